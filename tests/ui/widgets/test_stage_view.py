import pytest

from tests.ui.battle.arena import fight


def cells(strips):
    return [[(letter, segment.style) for segment in strip for letter in segment.text] for strip in strips]


def mirror(player, monkeypatch):
    """What a terminal would hold, and the length of each span that it is sent."""
    terminal, sent = cells(player.strips), []

    def display(screen, update):
        picture = cells(player.strips)
        whole = [(y, 0, len(row)) for y, row in enumerate(picture)]
        for y, left, right in getattr(update, "spans", whole * bool(update)):
            terminal[y][left:right] = picture[y][left:right]
            sent.append(right - left)

    monkeypatch.setattr(player.app, "_display", display)
    return terminal, sent


async def test_what_is_sent_of_each_frame_is_little_and_adds_up_to_the_picture(monkeypatch):
    async with fight(speed="normal") as player:
        terminal, sent = mirror(await player.wait(1, step=1), monkeypatch)
        await player.press("enter", "2", "2", "3")
        for _ in range(20):
            assert cells((await player.wait(0.05, step=1)).strips) == terminal
        assert sum(sent) < 24 * 80 * 24 / 3


@pytest.mark.parametrize(
    ("troop", "keys"),
    [
        (
            "slugs",
            "p p p down enter x down down enter end up up up right right x x pageup x i x i down i ? x",
        ),
        ("talker", "pageup x 2 4 enter enter i x enter enter p p enter"),
    ],
    ids=["modals", "messages"],
)
async def test_whatever_opens_or_closes_is_sent_but_not_over_and_over(troop, keys, monkeypatch):
    async with fight(troop) as player:
        terminal, sent = mirror(player, monkeypatch)
        for key in keys.split():
            assert cells((await player.press(key)).strips) == terminal, key
        assert sum(sent) < len(keys.split()) * 80 * 24 * 1.4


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


async def test_on_a_slow_link_an_uncovered_stage_is_blank_until_the_picture_follows(monkeypatch):
    async with fight(reduced_motion=True) as player:
        monkeypatch.setattr(type(player.app), "link_is_slow", True)
        before = cells((await player.wait(1, step=1)).strips)
        for keys in (("pageup", "escape"), ("p", "p")):
            assert not (await player.press(*keys)).lines[player.screen.stage_view.size.height - 1].strip()
            assert cells((await player.wait(0.7)).strips) == before
