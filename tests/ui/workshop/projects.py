"""Small RPG Maker projects, opened as the game opens them."""

from tests.database.project_builder import ProjectBuilder, effect, member
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.ui.workshop import test_battle
from tui_battle.ui.workshop.picker import PickerScreen


def village():
    """Three actors, of whom two start; four troops, of which one is empty; a little to wear and use."""
    project = ProjectBuilder()
    project.system["partyMembers"] = [1, project.add("Actors", name="リード", initialLevel=4)]
    project.add("Actors", name="[b]Imp")
    wolf, ghost = project.add("Enemies", name="Loup gâté"), project.add("Enemies", name="ゴースト")
    project.add("Troops", name="Nobody", members=[])
    project.add("Troops", name="The pack", members=[member(wolf), member(wolf), member(ghost, hidden=True)])
    project.add("Troops", name="[/", members=[member(ghost)])
    project.add("Weapons", name="Hatchet", params=[0, 0, 7, 0, 0, 0, 0, 0], description=r"\C[2]Sharp\C[0].")
    project.add("Weapons", name="Halberd", wtypeId=2)
    project.add("Armors", name="Pot lid")
    project.add("Items", name="Tonic", effects=[effect(11, 0, 0, 50)])
    project.add("Items", name="Rusty key", itypeId=2, occasion=3)
    project.add("Items")
    return project


def opened(project, folder):
    return load(str(project.write(folder)))


def picker(project, folder, size=(80, 24), **options):
    return play(PickerScreen(opened(project, folder), **options), size, speed="instant")


def first_troop(project, folder, warning=""):
    database = opened(project, folder)
    return test_battle.TestBattleScreen(
        Battle(database, make_setup(database, "1"), watched=True), warning=warning
    )


def trial(project, folder, warning="", speed="instant"):
    return play(first_troop(project, folder, warning), speed=speed)
