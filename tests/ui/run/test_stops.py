import math

import pytest

from tests.ui.kit import play
from tests.ui.run.stops import LONG, STOPS, at, click, run_in, run_of
from tui_battle.campaign.run.state import Reading, Spoils
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.run.map import MapScreen
from tui_battle.ui.run.reward import RewardScreen


def is_still(player):
    return player.screen.advance(player.clock.now) == math.inf


@pytest.mark.parametrize("kind", ["opening", "map", "reward", "shop", "event"])
async def test_a_stop_is_still_and_has_pause_and_help(kind):
    async with at(kind) as player:
        assert is_still(player)
        assert "A run is a few acts" in (await player.press("?")).text
        assert "Save and go to title" in (await player.press("escape", "p")).text


@pytest.mark.parametrize(("clicked", "screen"), [("Try it", BattleScreen), ("Skip it", MapScreen)])
async def test_the_teaching_fight_can_be_fought_or_skipped(clicked, screen):
    async with at("lesson") as player:
        assert isinstance((await player.click(clicked)).screen, screen)


async def test_long_text_is_read_a_page_at_a_time_before_the_run_goes_on():
    async with play(run_of(Reading("story", "Long", LONG))) as player:
        seen = ""
        while run_in(player).request.kind == "story":
            seen += player.text
            await player.press("enter")

    assert all(line in seen for line in LONG.splitlines())


async def test_the_ending_rolls_to_its_last_line_and_stops():
    async with at("ending") as player:
        assert "Line 30." not in player.text

        await player.until("Line 30.", limit=90, step=2)
        await player.wait(9, 2)

        assert "Line 30." in player.text and is_still(player)


async def test_scrolling_the_ending_by_hand_stops_it():
    async with at("ending") as player:
        text = (await player.press("down")).text

        assert (await player.wait(9, 2)).text == text


async def test_a_place_on_the_map_can_be_pointed_at_and_clicked():
    async with at("map") as player:
        y, line = [(y, line) for y, line in enumerate(player.lines[:18]) if "Fight" in line[:35]][-1]
        place = line.index("Fight") + 2, y - 2

        assert (await player.point("hover", *place)).screen.menu.index == 1
        assert run_in(await player.point("click", *place)).state.path == [1]


async def test_a_map_too_wide_to_show_scrolls_as_far_as_the_boss():
    async with at("map") as player:
        assert "Boss" not in chart(player)

        assert "Boss" in chart(await player.press(*["right"] * 9))
        await player.press(*["left"] * 9)
        assert "Boss" in chart(await player.resize(140, 40))


@pytest.mark.parametrize(("clicked", "taken"), [("A wide swing", ["ada:cleave"]), ("Take nothing", [])])
async def test_a_reward_is_taken_or_left_with_a_click(clicked, taken):
    async with at("reward") as player:
        await player.click(clicked)

        assert run_in(player).state.taken == taken and isinstance(player.screen, MapScreen)


@pytest.mark.parametrize("keys", [["2"], ["right", "enter"], ["end", "left", "left", "enter"]])
async def test_a_reward_is_taken_by_its_digit_or_with_the_cursor(keys):
    async with at("reward") as player:
        assert run_in(await player.press(*keys)).state.taken == ["ada:cleave"]


@pytest.mark.parametrize("every", [1 / 30, 0.2], ids=["held", "tapped"])
async def test_an_enter_left_over_from_the_story_takes_no_reward(every):
    async with play(run_of(*STOPS["story"], Spoils(("sword", "heart_pin")))) as player:
        await player.hold("enter", 1, every)
        assert isinstance(player.screen, RewardScreen)

        await player.wait(1, 1)
        assert run_in(await player.burst("enter")).state.taken == ["sword"]


async def test_a_held_enter_buys_once():
    async with at("shop", gold=100, bag={}) as player:
        await player.hold("enter", 0.5)

        assert run_in(player).state.party.bag == {"tonic": 1}


async def test_the_shop_keeps_its_cursor_and_says_what_is_too_dear():
    async with at("shop", gold=45) as player:
        await player.press("down", "down", "enter")
        assert "You need 455 G more" in player.lines[-1]

        await player.press("down", "enter")

        assert player.screen.menu.entry.detail == "Sold" and "15 G" in player.lines[0]


async def test_selling_the_last_thing_goes_back_to_the_shop():
    async with at("shop", bag={"rock": 1}) as player:
        await player.click("Sell")
        await player.press("enter")

        assert run_in(player).state.party.bag == {} and player.screen.menu.entry.label == "Sell"


async def test_a_camp_shows_what_resting_would_restore():
    async with at("camp") as player:
        assert "HP 30 → 60" in player.text


async def test_the_party_menu_shows_what_a_piece_would_change():
    async with at("map") as player:
        await click(await player.press("escape"), "Equipment")

        assert "Attack 9 → 12" in (await player.press("enter", "enter")).text
        assert run_in(await player.press("enter")).state.party.members[0].equips[0] == "sword"


async def test_an_item_can_be_used_until_there_is_no_need():
    async with at("map") as player:
        assert "HP 30 → 50" in (await player.press("escape", "enter", "enter")).text

        await player.press("enter", "enter", "escape")

        assert run_in(player).status().members[0].hp == 60 and "30/60" not in player.lines[0]
        assert isinstance(player.screen, MapScreen)


async def test_the_order_can_be_changed():
    async with at("map") as player:
        await click(await player.press("escape"), "Order")
        await player.press("enter", "enter")

        assert [member.actor for member in run_in(player).state.party.members] == ["bo", "ada"]


async def test_wearing_a_new_piece_from_the_party_menu_settles_who_wears_it():
    async with at("wear") as player:
        await click(await player.press("escape"), "Equipment")
        await player.press("enter", "enter", "enter", *["escape"] * 3)

        assert isinstance(player.screen, MapScreen)


def chart(player):
    return "".join(player.lines[: player.screen.chart.region.bottom])


async def test_the_map_names_the_boss_and_shows_it_at_a_key():
    async with at("map") as player:
        assert "The road ends at The King" in player.text
        assert "King" in (await player.press("b")).text and isinstance(player.screen, Dialog)


async def test_a_shop_names_a_key_that_leaves_it():
    async with at("shop") as player:
        assert "0 Leave" in player.lines[-1]
        assert (await player.press("0")).screen.request.kind != "shop"
