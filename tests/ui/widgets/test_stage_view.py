from tests.ui.battle.arena import fight


def cells(strips):
    return [[(letter, segment.style) for segment in strip for letter in segment.text] for strip in strips]


async def test_what_is_sent_of_each_frame_is_little_and_adds_up_to_the_picture(monkeypatch):
    async with fight(speed="normal") as player:
        await player.wait(1, step=1)
        terminal, sent = cells(player.strips), []

        def display(screen, update):
            picture = cells(player.strips)
            for y, left, right in getattr(update, "spans", [(y, 0, 80) for y in range(24)] * bool(update)):
                terminal[y][left:right] = picture[y][left:right]
                sent.append(right - left)

        monkeypatch.setattr(player.app, "_display", display)
        await player.press("enter", "2", "2", "3")
        for _ in range(20):
            assert cells((await player.wait(0.05, step=1)).strips) == terminal
        assert sum(sent) < 24 * 80 * 24 / 3


async def test_on_a_slow_link_the_picture_follows_a_few_rows_at_a_time(monkeypatch):
    async with fight(reduced_motion=True) as player:
        monkeypatch.setattr(type(player.app), "link_is_slow", True)
        view, before = player.screen.stage_view, cells(player.strips)
        view.stage.tint(0, "#ff0000", 0.5, 0)
        now = player.screen.controller.clock.now

        assert view.advance(now, changed=True) == now
        assert 1 <= sum(new != old for new, old in zip(cells(player.strips), before, strict=True)) <= 3
        after = cells((await player.wait(1)).strips)
        assert sum(new != old for new, old in zip(after, before, strict=True)) == view.size.height
