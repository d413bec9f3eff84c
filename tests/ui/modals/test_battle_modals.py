import gc
import weakref

import pytest

from tests.ui.battle.arena import fight
from tests.ui.practice import slug_fight
from tui_battle.ui.battle.screen import BattleScreen


async def click(player, *texts):
    for text in texts:
        await player.click(text)


async def test_pause_offers_the_other_menus_and_its_own_key_resumes():
    async with fight(slug_fight()) as player:
        await player.press("p")
        assert "Reduced motion" in (await player.click("Settings")).text
        assert isinstance((await player.press("escape", "p")).screen, BattleScreen)


async def test_a_click_outside_the_pause_menu_resumes():
    async with fight(slug_fight()) as player:
        await player.press("p")
        assert isinstance((await player.point("click", 0, 0)).screen, BattleScreen)


async def test_pause_closes_before_taking_its_way_out():
    tops = []
    async with fight(slug_fight()) as player:
        player.screen.way_out = "To the title", lambda: tops.append(player.screen)
        await player.press("p")
        await player.click("To the title")
    assert [type(top) for top in tops] == [BattleScreen]


async def test_the_pause_menu_quits():
    async with fight(slug_fight()) as player:
        assert (await player.press("p", "up", "enter")).has_quit


async def test_pausing_restarts_a_prompt():
    async with fight(slug_fight()) as player:
        await player.press("1", "3")
        await player.until("as it lands")
        for seconds, key in ((1.2, "p"), (5, "p"), (0.5, "space")):
            await player.wait(seconds, step=1)
            await player.press(key)
        assert "EARLY" in (await player.wait(0.1)).text


async def test_help_gives_the_players_own_keys_and_the_present_rules():
    async with fight(slug_fight(), keys={"repeat": ("f5",)}) as player:
        await player.press("?")
        assert "F5" in player.text and "Classic rules" in player.text


@pytest.mark.parametrize(
    ("key", "size"),
    [("p", (80, 24)), ("?", (80, 24)), ("i", (80, 24)), ("i", (160, 48))],
    ids=["pause", "help", "inspect", "inspect_large"],
)
def test_each_modal_looks_the_same(key, size, looks_the_same):
    async def script(player):
        await player.until("Fight")
        await player.press(key)

    looks_the_same(BattleScreen(slug_fight()), script, size, speed="instant")


async def test_inspect_opens_on_the_target_under_the_cursor():
    async with fight("slugs") as player:
        assert (await player.press("enter", "enter", "down", "i")).screen.menu.entry.label == "Slug B"


async def test_inspect_opens_on_the_skill_under_the_cursor_and_goes_straight_back():
    async with fight(slug_fight()) as player:
        await click(player, "Fight")
        await player.point("hover", *player.find("Spark"))
        assert "40 damage, weak" in (await player.press("i")).text
        assert isinstance((await player.press("escape")).screen, BattleScreen)


async def test_inspect_reaches_states_equipment_and_the_bag():
    async with fight(slug_fight()) as player:
        await click(player, "Fight", "Spark")
        await player.until("Turn 2")
        await player.press("i", "left")
        assert "recovers 50 HP" in (await player.click("Bag")).text
        assert "Attack +2" in (await player.press("escape", "up", "enter", "end")).text
        assert "Loses 10% of its HP" in (await player.press("escape", "home", "enter")).text


async def test_inspect_is_filled_afresh_each_time_and_keeps_nothing_once_closed():
    async with fight("slugs") as player:
        screen = (await player.press("enter", "enter", "i")).screen
        topic = weakref.ref(screen.page.topic)
        assert topic().name == "Slug A"
        await player.press("i")
        gc.collect()
        assert topic() is None
        assert (await player.press("down", "i")).screen is screen and "─ Slug B" in player.text


async def test_a_modal_that_is_opened_again_ends_up_sent_whole(monkeypatch):
    async with fight(slug_fight()) as player:
        first, sent = (await player.press("p")).strips, []
        await player.press("p")
        monkeypatch.setattr(player.app, "_display", lambda screen, update: sent.append(type(update).__name__))
        assert (await player.press("p")).strips == first
    assert sent[0] == "ChopsUpdate" and "LayoutUpdate" in sent
