import pytest

from tests.database.project_builder import ProjectBuilder, command, say
from tests.ui.battle.arena import asked
from tests.ui.workshop.projects import first_troop, trial
from tui_battle.battle.manager import Battle
from tui_battle.ui.workshop.debug import DebugScreen

TO_A_SWITCH = "f9", "down", "enter", "down"
TO_A_VARIABLE = "f9", "down", "down", "enter", "down"


@pytest.fixture
def project():
    project = ProjectBuilder()
    project.system["switches"][12] = "Boss is angry"
    project.system["variables"][2] = "怒り"
    return project


@pytest.mark.parametrize("keys", [TO_A_SWITCH, TO_A_VARIABLE], ids=["switches", "variables"])
def test_it_looks_the_same(project, tmp_path, looks_the_same, keys):
    async def edit(player):
        await asked(player)
        await player.press(*keys, "enter")

    looks_the_same(first_troop(project, tmp_path), edit, speed="instant", colours="16")


async def test_enter_turns_a_switch_on_and_off(project, tmp_path):
    async with trial(project, tmp_path) as player:
        state = (await asked(player)).screen.battle.state
        await player.press(*TO_A_SWITCH, "enter")
        assert state.switches == {"12"}
        await player.click("Boss is angry")
        assert not state.switches


async def test_a_variable_goes_in_steps_of_one_and_ten(project, tmp_path):
    async with trial(project, tmp_path) as player:
        state = (await asked(player)).screen.battle.state
        await player.press(*TO_A_VARIABLE, "right", "right", "pagedown", "pagedown", "left")
        assert state.variables == {"2": 21}
        await player.press("pageup", "pageup", "pageup", "f9")
        assert state.variables == {"2": -9} and "Fight" in player.text


async def test_an_edit_sets_off_a_page_and_is_part_of_the_record(project, tmp_path):
    project.page(*say("Now I am cross."), switchValid=True, switchId=1)
    async with trial(project, tmp_path) as player:
        await asked(player)
        await player.press("f9", "enter", "enter", "escape", "escape", "enter", "enter", "enter")
        battle = (await player.until("Now I am cross.")).screen.battle
    assert Battle.resumed(battle.database, battle.setup, battle.answers).state.switches == {"1"}


async def test_while_the_battle_is_busy_it_opens_at_the_next_question(project, tmp_path):
    project.page(command(230, 60))
    async with trial(project, tmp_path, speed="normal") as player:
        await player.wait(0.2, 0.2)
        assert "next question" in (await player.press("f9")).text
        await player.until(lambda: isinstance(player.screen, DebugScreen))


async def test_a_battle_with_nothing_to_edit_says_so(project, tmp_path):
    project.system |= {"switches": [], "variables": []}
    async with trial(project, tmp_path) as player:
        await asked(player)
        assert "no switches or variables" in (await player.press("f9")).text
