import random

import pytest
from rich.cells import cell_len

from tests.database.project_builder import ProjectBuilder, command, member
from tests.ui.kit import Seat
from tests.ui.picker.projects import picker, village
from tui_battle.database.loading import load
from tui_battle.ui.picker.screen import PickerScreen
from tui_battle.ui.picker.trial import TrialScreen


@pytest.fixture
def seat(tmp_path):
    return picker(village(), tmp_path, seed=1)


def listed(seat):
    return [entry.label for entry in seat.screen.troops.entries]


def win(seat):
    while isinstance(seat.screen, TrialScreen):
        seat.wait(0.1, 0.1).press("enter")
    return seat


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["small", "large"])
def test_the_picker_looks_the_same(seat, size, looks_the_same):
    looks_the_same(seat.resize(*size).press("down", "enter", "down", "down", "down"))
    assert {cell_len(line) for line in seat.lines} == {size[0]}


@pytest.mark.parametrize(
    ("typed", "found"),
    [("/LOUP gate", ["The pack"]), ("ゴ", ["The pack", "[/"]), ("4", ["[/"]), ("/[/", ["[/"]), ("/zx", [])],
)
def test_a_search_finds_troops_by_number_name_or_enemy_whatever_the_case_and_accents(seat, typed, found):
    assert listed(seat.press(*typed)) == found


def test_a_number_typed_whole_comes_first_among_thousands(tmp_path):
    project = ProjectBuilder()
    for number in range(2, 2001):
        project.add("Troops", name=f"Band {2001 - number}")
    seat = picker(project, tmp_path).press(*"1500")
    assert listed(seat) == ["Band 501", "Band 1500"]
    assert seat.press("enter", "enter").screen.battle.setup.troop == "1500"


def test_a_search_with_no_match_chooses_nothing_and_can_be_taken_back(seat):
    assert "Nothing matches" in seat.press(*"/packx", "enter").text
    assert listed(seat.press("backspace")) == ["The pack"]
    seat.press("escape")
    assert (len(listed(seat)), seat.screen.troops.entry.label) == (3, "The pack")
    assert seat.press("escape").has_quit


def test_the_battle_is_the_one_that_was_set_up(seat):
    seat.press("down", "enter", "down", "down", "pagedown", "down", "left", "down", "right", "1")
    setup = seat.screen.battle.setup
    assert (setup.troop, setup.opening, setup.party.bag, setup.seed) == ("3", "party", {}, 1)
    assert [member.level for member in setup.party.members] == [11, 14]


def test_the_mouse_can_do_the_same(seat):
    seat.click("The pack").point("hover", 5, 2).click("◂ Modest").click("Opening").click("Start")
    setup = seat.screen.battle.setup
    assert (setup.troop, setup.opening, setup.party.bag) == ("3", "party", {})


def test_after_a_battle_it_can_be_fought_again_with_new_dice_or_the_same(tmp_path):
    battles = []
    seat = picker(village(), tmp_path, on_battle=battles.append).press("enter", "enter")
    assert "Victory after" in win(seat).text
    win(seat.press("2")).press("3")
    assert isinstance(seat.screen, PickerScreen)
    assert len(battles) == 2 and battles[0].setup == battles[1].setup


def test_what_was_not_followed_is_listed_after_the_battle(tmp_path, looks_the_same):
    project = village()
    project.page(command(355, "meteor()"), command(356, "Weather rain"))
    seat = win(picker(project, tmp_path, seed=1).press("enter", "enter"))
    assert "script `meteor()` in troop 1" in seat.text
    looks_the_same(seat)


def test_the_pause_menu_leads_back_to_the_picker(seat):
    seat.press("enter", "enter").until("Fight").press("p").click("Back to the picker")
    assert isinstance(seat.screen, PickerScreen)


def test_plugins_are_mentioned_once(tmp_path):
    (tmp_path / "js").mkdir()
    (tmp_path / "js" / "plugins.js").write_text('var $plugins = [{"status":true},{"status":true}];')
    seat = picker(village(), tmp_path)
    assert "2 plugins enabled" in seat.text
    assert "plugin" not in seat.press("enter", "enter").until("Fight").text
    assert "plugin" not in win(seat).press("escape").text


def test_a_project_with_no_actors_opens_and_says_why_it_cannot_start(tmp_path):
    project = ProjectBuilder()
    project.tables["Actors"] = [None]
    seat = picker(project, tmp_path, size=(160, 48)).press("enter", "enter")
    assert "nobody in the party" in seat.text
    assert "nobody else" in seat.press("2", "enter").text


def test_eight_enemies_are_all_named_in_the_smallest_preview(tmp_path):
    project, names = ProjectBuilder(), ["Slime", "Bat", "Orc", "Golem", "Wolf", "Crow", "Eel", "Imp"]
    project.row("Troops")["members"] = [member(project.add("Enemies", name=name)) for name in names]
    picture = "\n".join(picker(project, tmp_path).lines[:15])
    assert all(name in picture for name in names)


@pytest.mark.parametrize("pack", ["project", "classic", "duo", "relay"])
def test_no_run_of_keys_and_clicks_breaks_it(pack, seat):
    database = seat.screen.database if pack == "project" else load(pack)
    dice, seat = random.Random(pack), Seat(PickerScreen(database, seed=1), speed="instant")
    keys = [
        "up",
        "down",
        "down",
        "left",
        "right",
        "enter",
        "enter",
        "escape",
        "pagedown",
        "2",
        "/",
        "a",
        "f9",
    ]
    for _ in range(100):
        if seat.has_quit or isinstance(seat.screen, TrialScreen):
            seat = Seat(PickerScreen(database, seed=1), speed="instant").press("enter", "2")
        elif dice.random() < 0.2:
            seat.point(dice.choice(["click", "hover", "wheel_down"]), dice.randrange(80), dice.randrange(24))
        else:
            seat.press(dice.choice(keys))
        assert {cell_len(line) for line in seat.lines} <= {80}
