import pytest

from tests.database.project_builder import ProjectBuilder, command, say
from tests.ui.picker.projects import trial
from tui_battle.battle.manager import Battle
from tui_battle.ui.picker.debug import DebugScreen


@pytest.fixture
def project():
    project = ProjectBuilder()
    project.system["switches"][12] = "Boss is angry"
    project.system["variables"][2] = "怒り"
    return project


def test_enter_turns_a_switch_on_and_off(project, tmp_path, looks_the_same):
    seat = trial(project, tmp_path).until("Fight")
    battle = seat.screen.battle
    looks_the_same(seat.press("f9", "down", "enter", "down", "enter"))
    assert battle.state.switches == {"12"}
    seat.click("Boss is angry")
    assert not battle.state.switches


def test_a_variable_goes_in_steps_of_one_and_ten(project, tmp_path, looks_the_same):
    seat = trial(project, tmp_path).until("Fight")
    battle = seat.screen.battle
    seat.press("f9", "down", "down", "enter", "down", "right", "right", "pagedown", "pagedown", "left")
    looks_the_same(seat)
    assert battle.state.variables == {"2": 21}
    seat.press("pageup", "pageup", "pageup", "f9")
    assert battle.state.variables == {"2": -9} and "Fight" in seat.text


def test_an_edit_sets_off_a_page_and_is_part_of_the_record(project, tmp_path):
    project.page(*say("Now I am cross."), switchValid=True, switchId=1)
    seat = trial(project, tmp_path).until("Fight").press("f9", "enter", "enter", "escape", "escape")
    battle = seat.press("enter", "enter", "enter").until("Now I am cross.").screen.battle
    assert Battle.resumed(battle.database, battle.setup, battle.answers).state.switches == {"1"}


def test_while_the_battle_is_busy_it_opens_at_the_next_question(project, tmp_path):
    project.page(command(230, 60))
    seat = trial(project, tmp_path, speed="normal").wait(0.2).press("f9")
    assert "next question" in seat.text
    seat.until(lambda: isinstance(seat.screen, DebugScreen))


def test_a_battle_with_nothing_to_edit_says_so(project, tmp_path):
    project.system |= {"switches": [], "variables": []}
    assert "no switches or variables" in trial(project, tmp_path).until("Fight").press("f9").text
