import math
from random import Random

import pytest

from tests.campaign.walking import PACK
from tests.ui.run.seating import at_stop, at_title, leave, play_on
from tui_battle.campaign.run.state import (
    Camp,
    Fight,
    Fitting,
    GameOver,
    Lesson,
    Meeting,
    Reading,
    Shop,
    Spoils,
)
from tui_battle.campaign.storage.records import read_records
from tui_battle.campaign.storage.saves import saved_runs
from tui_battle.ui.battle.replay import ReplayScreen
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.run.map import MapScreen
from tui_battle.ui.run.summary import SummaryScreen
from tui_battle.ui.run.title import TitleScreen

LONG = "\n".join(f"Line {number}." for number in range(1, 31))
STOPS = {
    "opening": [Reading("opening", "The Short Walk", "%1 wakes early.")],
    "act": [Reading("act", "The Hill", "It is steeper than it looked.")],
    "story": [Reading("story", "Company", "Cy falls in step.", "any_bird")],
    "lesson": [Lesson("Practice", "Bo props up a dummy.", "any_golem", "dummy")],
    "map": [],
    "reward": [Spoils(("sword", "ada:cleave", "heart_pin"), bounty=5)],
    "wear": [Fitting("sword")],
    "shop": [Shop(("tonic", "sword", "iron_pin", "ada:cleave"))],
    "camp": [Camp(("vigour",))],
    "event": [Meeting("well")],
    "game_over": [GameOver(), Fight("doom", "fight")],
    "ending": [Reading("ending", "The Short Walk", LONG)],
}


def at(kind, **changes):
    seat = at_stop(*STOPS[kind], **{"bag": {"tonic": 2, "sword": 1, "heart_pin": 1}, "hp": 30} | changes)
    seat.run.state.count("won", kind == "ending")
    return seat


@pytest.mark.parametrize("kind", STOPS)
def test_each_stop_looks_the_same(looks_the_same, kind):
    looks_the_same(at(kind))


@pytest.mark.parametrize("kind", ["map", "reward", "shop"])
def test_a_large_terminal_looks_the_same(looks_the_same, kind):
    looks_the_same(at(kind, size=(140, 40)))


@pytest.mark.parametrize("colours", ["16", "none"])
def test_the_map_in_letters_looks_the_same(looks_the_same, colours):
    seat = at("map", settings={"colours": colours, "ascii": True})

    assert seat.text.isascii()
    looks_the_same(seat)


@pytest.mark.parametrize("kind", [kind for kind in STOPS if kind != "ending"])
def test_a_stop_is_still_and_has_pause_and_help(kind):
    seat = at(kind)

    assert seat.app.frame() == math.inf
    assert "A run is a few acts" in seat.press("?").text
    assert "Save and go to title" in seat.press("escape", "p").text


def test_a_tale_can_be_played_from_title_to_ending_and_is_then_in_the_records(looks_the_same):
    seat = at_title(lambda lobby: lobby.open_tale(PACK, 3)).press("up")

    play_on(seat, lambda: isinstance(seat.screen, SummaryScreen))
    looks_the_same(seat)
    seat.press("enter")

    assert isinstance(seat.screen, TitleScreen) and saved_runs() == []
    assert read_records(PACK).runs[0].won
    assert "Beaten" in seat.click("Records").text
    assert "Finished The Short Walk" in seat.click("History").text
    assert isinstance(seat.press("right", "enter").screen, ReplayScreen)


def test_a_bot_plays_a_whole_run_and_saves_nothing():
    seat = at_title(lambda lobby: lobby.watch_run(PACK, 3))

    seat.until("The tale is told")

    assert saved_runs() == [] and not read_records(PACK).met


def test_a_battle_left_half_fought_resumes_after_its_last_answer():
    seat = at_stop(Fight("king", "boss"))
    battle = seat.screen.battle
    play_on(seat, lambda: battle.turn >= 1 and len(battle.answers) > 6)

    resumed = leave(seat).press("enter").screen.battle

    assert resumed is not battle and not battle.over
    assert resumed.answers == battle.answers


@pytest.mark.parametrize(("clicked", "screen"), [("Try it", BattleScreen), ("Skip it", MapScreen)])
def test_the_teaching_fight_can_be_fought_or_skipped(clicked, screen):
    assert isinstance(at("lesson").click(clicked).screen, screen)


def test_long_text_is_read_a_page_at_a_time_before_the_run_goes_on():
    seat, seen = at_stop(Reading("story", "Long", LONG)), ""

    while seat.run.request.kind == "story":
        seen += seat.text
        seat.press("enter")

    assert all(line in seen for line in LONG.splitlines())


def test_the_ending_rolls_to_its_last_line_and_stops():
    seat = at("ending")
    assert "Line 30." not in seat.text

    seat.until("Line 30.", step=1).wait(9, 1)

    assert "Line 30." in seat.text and seat.app.frame() == math.inf


def test_a_place_on_the_map_can_be_pointed_at_and_clicked():
    seat = at("map")
    x, y = lower_fight(seat)

    assert seat.point("hover", x, y - 2).screen.menu.index == 1
    assert seat.point("click", x, y - 2).run.state.path == [1]


def lower_fight(seat):
    y, line = [(y, line) for y, line in enumerate(seat.lines[:18]) if "Fight" in line[:35]][-1]
    return line.index("Fight") + 2, y


def test_a_map_too_wide_to_show_scrolls_as_far_as_the_boss():
    seat = at("map")
    assert "Boss" not in seat.text

    assert "Boss" in seat.press(*["right"] * 9).text
    assert "Boss" in seat.press(*["left"] * 9).resize(140, 40).text


@pytest.mark.parametrize(("clicked", "taken"), [("A wide swing", ["ada:cleave"]), ("Take nothing", [])])
def test_a_reward_is_taken_or_left_with_a_click(clicked, taken):
    seat = at("reward").click(clicked)

    assert seat.run.state.taken == taken and isinstance(seat.screen, MapScreen)


def test_the_shop_keeps_its_cursor_and_says_what_is_too_dear():
    seat = at("shop", gold=45).press("down", "down", "enter")
    assert "You need 455 G more" in seat.lines[-1]

    seat.press("down", "enter")

    assert seat.screen.menu.entry.detail == "Sold" and "15 G" in seat.lines[0]


def test_selling_the_last_thing_goes_back_to_the_shop():
    seat = at("shop", bag={"rock": 1}).click("Sell").press("enter")

    assert seat.run.state.party.bag == {} and seat.screen.menu.entry.label == "Sell"


def test_a_camp_shows_what_resting_would_restore():
    assert "HP 30 → 60" in at("camp").text


def test_a_game_over_retries_at_once_but_asks_before_giving_up(looks_the_same):
    seat = at("game_over").click("Give up").press("enter")
    assert not seat.run.over

    seat.click("Retry")
    play_on(seat, lambda: "Game over" in seat.text).click("Give up").click("End the run")

    assert "Fell to Doom in The Hill" in seat.text
    looks_the_same(seat)


def test_an_achievement_is_announced(looks_the_same):
    seat = at_stop(Fight("king", "elite"))

    looks_the_same(play_on(seat, lambda: "Regicide" in seat.text))


def test_the_party_menu_shows_everyones_figures(looks_the_same):
    looks_the_same(at("map").press("escape"))


def test_the_party_menu_shows_what_a_piece_would_change(looks_the_same):
    seat = at("map").press("escape").click("Equipment").press("enter", "enter")

    looks_the_same(seat)
    assert "Attack 9 → 12" in seat.text
    assert seat.press("enter").run.state.party.members[0].equips[0] == "sword"


def test_an_item_can_be_used_until_there_is_no_need():
    seat = at("map").press("escape", "enter", "enter")
    assert "HP 30 → 50" in seat.text

    seat.press("enter", "enter", "escape")

    assert seat.run.status().members[0].hp == 60 and "30/60" not in seat.lines[0]
    assert isinstance(seat.screen, MapScreen)


def test_the_order_can_be_changed():
    seat = at("map").press("escape").click("Order").press("enter", "enter")

    assert [member.actor for member in seat.run.state.party.members] == ["bo", "ada"]


def test_wearing_a_new_piece_from_the_party_menu_settles_who_wears_it():
    seat = at("wear").press("escape").click("Equipment").press("enter", "enter", "enter", *["escape"] * 3)

    assert isinstance(seat.screen, MapScreen)


def test_inspect_explains_the_option_under_the_cursor(looks_the_same):
    looks_the_same(at("reward").press("right", "i"))


@pytest.mark.parametrize("kind", STOPS)
def test_no_run_of_keys_clicks_and_resizes_breaks_a_screen(kind):
    seat, dice = at(kind), Random(kind)
    keys = ["up", "down", "left", "right", "enter", "enter", "escape", "i", "pagedown", "end", "2", "3", "?"]

    for _ in range(70):
        width, height = seat.app.cells
        if (roll := dice.random()) < 0.03:
            seat.resize(dice.randint(76, 130), dice.randint(23, 40))
        elif roll < 0.2:
            seat.point(
                dice.choice(["hover", "click", "wheel_down"]),
                dice.randrange(width),
                dice.randrange(height - 1),
            )
        else:
            seat.press(dice.choice(keys))

        assert all(len(line) == seat.app.cells.width for line in seat.lines)
