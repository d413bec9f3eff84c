import random

import pytest

from tests.ui.kit import Seat
from tests.ui.practice import slug_fight
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.menus.help import HelpScreen
from tui_battle.ui.menus.inspection import InspectScreen
from tui_battle.ui.menus.pause import PauseScreen
from tui_battle.ui.menus.settings import SettingsScreen


@pytest.fixture
def seat():
    return Seat(BattleScreen(slug_fight()), speed="instant").until("Fight")


def test_pause_offers_the_other_menus_and_its_own_key_resumes(seat):
    assert "Reduced motion" in seat.press("p").click("Settings").text
    assert isinstance(seat.press("escape", "p").screen, BattleScreen)


def test_a_click_outside_the_pause_menu_resumes(seat):
    assert isinstance(seat.press("p").point("click", 0, 0).screen, BattleScreen)


def test_pause_closes_before_taking_its_way_out(seat):
    tops = []
    seat.app.open(PauseScreen(leave=("To the title", lambda: tops.append(seat.screen))))

    seat.wait(0).click("To the title")

    assert [type(top) for top in tops] == [BattleScreen]


def test_pausing_restarts_a_prompt(seat):
    seat.press("enter").click("Arts").click("Stomp").press("enter").until("in the zone").wait(1.2)

    seat.press("p").wait(5).press("p").wait(0.5).press("space").wait(0.1)

    assert "EARLY" in seat.text


def test_help_gives_the_players_own_keys_and_the_present_rules():
    seat = Seat(BattleScreen(slug_fight()), speed="instant", keys={"repeat": ("f5",)}).until("Fight")

    seat.press("?")

    assert "F5" in seat.text
    assert "Classic rules" in seat.text


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["small", "large"])
@pytest.mark.parametrize("menu", [PauseScreen, HelpScreen, InspectScreen])
def test_each_menu_looks_as_it_did(menu, size, looks_the_same):
    battle = slug_fight()
    battle.advance()

    looks_the_same(Seat(menu(battle), size))


def test_inspect_opens_on_the_target_under_the_cursor(seat):
    assert "Weak to Fire" in seat.press("enter", "enter", "i").text


def test_inspect_opens_on_the_skill_under_the_cursor_and_goes_straight_back(seat):
    seat.press("enter").click("Arts").point("hover", *seat.find("Spark")).press("i")

    assert "40 damage, weak" in seat.text
    assert isinstance(seat.press("escape").screen, BattleScreen)


def test_inspect_reaches_states_equipment_and_the_bag(seat):
    seat.press("enter").click("Arts").click("Spark").press("enter").until("Turn 2").until("Fight")

    seat.press("i").click("Bag")
    assert "recovers 50 HP" in seat.text
    assert "Attack +2" in seat.press("escape", "up", "enter", "end").text
    assert "Loses 10% of its HP" in seat.press("escape", "home", "enter").text


def test_a_monkey_can_always_get_back_to_the_battle(seat):
    dice = random.Random(1)
    keys = ["up", "down", "left", "right", "enter", "enter", "escape", "i", "?", "w", "end", "pagedown", "3"]
    for _ in range(400):
        if isinstance(seat.screen, BattleScreen):
            seat.app.open(dice.choice([SettingsScreen(), InspectScreen(seat.screen.battle)]))
        if dice.random() < 0.7:
            seat.press(dice.choice(keys))
        else:
            seat.point(dice.choice(["click", "hover", "wheel_down"]), dice.randrange(80), dice.randrange(24))
        assert {len(line) for line in seat.lines} == {80}

    while len(seat.app.stack) > 1:
        seat.press("escape")
    assert "Fight" in seat.text
