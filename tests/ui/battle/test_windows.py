import pytest
from msgspec.structs import replace

from tests.ui.battle.arena import asked, battle, database, fight, told
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Cancel, Command, Target


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_typed_ahead_keys_land_in_order_with_no_time_between_them(size):
    async with fight(size=size, speed="normal") as player:
        await player.burst("enter", "enter", "escape", "down", "down", "enter", "down", "enter", "2")
        assert player.screen.battle.answers == [
            Command("fight"),
            Command("attack"),
            Cancel(),
            Command("skill", "spark"),
            Target("e1"),
            Command("guard"),
        ]


async def test_going_back_from_a_target_returns_to_the_list_then_the_actor_then_the_party():
    async with fight() as player:
        windows = (await player.press("enter", "7", "1")).screen.windows
        assert player.app.focused is windows.allies
        for window in (windows.items, windows.actor_command, windows.party_command, windows.party_command):
            assert await player.press("escape") and player.app.focused is window
        assert player.screen.battle.answers.count(Cancel()) == 2


async def test_a_disabled_entry_says_why_and_is_not_chosen():
    async with fight("imp") as player:
        assert "no escaping" in (await player.press("2")).lines[-1]
        assert player.screen.battle.answers == []


async def test_each_hero_starts_on_its_last_choice_and_target():
    async with fight() as player:
        await asked(player, "enter", "3", "2", "2")
        labels = [player.app.focused.entry.label]
        labels += [await player.press("enter") and player.app.focused.entry.label for _ in range(2)]
    assert labels == ["Spark", "Slug B", "Guard"]


async def test_the_target_window_previews_damage_weakness_and_intent():
    async with fight() as player:
        text = (await player.press("enter", "3")).text
    assert "Slug A: 30 damage, weak spot" in text
    assert "Nip 7 ▸" in text and "Weak to Fire" in text


async def test_a_pack_that_hides_intents_shows_no_previews():
    hiding = replace(database(), system=replace(database().system, show_intents=False))
    async with fight(Battle(hiding, battle().setup, watched=True)) as player:
        text = (await player.press("enter", "3")).text
    assert "Weak" not in text and "Nip" not in text


async def test_a_move_at_every_foe_points_at_them_all_and_previews_each():
    async with fight() as player:
        assert "Each: 45 damage" in (await player.press("enter", "down", "down", "down")).text
        assert player.screen.windows.aimed_at() == ["e0", "e1"]


async def test_long_help_rises_over_the_stage_and_leaves_the_party_in_sight():
    usual = database()
    spark = replace(usual.skills["spark"], description="A very hot little flame. " * 7 + "Mind it.")
    wordy = replace(usual, skills=usual.skills | {"spark": spark})
    async with fight(Battle(wordy, battle().setup, watched=True)) as player:
        assert "Mind it." in (await player.press("enter", "down", "down")).text
        assert "▶ Maren" in player.text and "  Pim " in player.text
        assert player.text.count("flame.") == 7


async def test_the_mouse_picks_entries_and_sprites():
    async with fight() as player:
        await player.click("Fight")
        controller = (await player.click("1 Attack")).screen.controller
        sprite = controller.stage.locate("e1", controller.clock.now)
        cell = sprite.x + sprite.width // 2, sprite.y + sprite.height // 2
        assert await player.point("hover", *cell) and player.app.focused.entry.label == "Slug B"
        assert (await player.point("click", *cell)).screen.battle.answers[-1] == Target("e1")


async def test_a_click_on_the_board_picks_an_ally():
    async with fight() as player:
        await player.press("enter", "7", "1")
        assert (await player.click("  Pim ")).screen.battle.answers[-1] == Target("apim")


async def test_names_that_look_like_markup_stay_as_written():
    async with fight("imp") as player:
        assert "[b]Imp [/ takes 20 damage." in told(await asked(player, "enter", "enter", "2"))
        assert "[b]Imp [/: 20 damage" in player.text
