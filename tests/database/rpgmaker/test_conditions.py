import pytest

from tests.database.project_builder import ProjectBuilder, action, command
from tui_battle.database.formula import formula_fault

ACTOR = "$gameActors.actor(1)"
ENEMY = "$gameTroop.members()[2]"


def stocked(mz=False):
    project = ProjectBuilder(mz)
    for table in ("Items", "Weapons", "Armors"):
        project.add(table)
    return project


@pytest.mark.parametrize(
    ("mz", "condition", "formula"),
    [
        (False, (1, 2, 0), "turn === 2"),
        (True, (1, 2, 0), "(turn + 1) === 2"),
        (False, (1, 4, 3), "turn > 0 && turn >= 4 && turn % 3 === 4 % 3"),
        (False, (2, 0, 0.35), "a.hpRate() >= 0 && a.hpRate() <= 0.35"),
        (False, (3, 0.5, 1), "a.mpRate() >= 0.5 && a.mpRate() <= 1"),
        (False, (4, 2), "a.isStateAffected(2)"),
        (False, (4, 9), "false"),
        (False, (5, 10), "$gameParty.highestLevel() >= 10"),
        (False, (6, 3), "$gameSwitches.value(3)"),
    ],
)
def test_an_enemys_condition_becomes_a_formula(tmp_path, mz, condition, formula):
    project = ProjectBuilder(mz)
    project.row("Enemies")["actions"] = [action(1), action(1, *condition)]
    assert [each.when for each in project.read(tmp_path).enemies["1"].actions] == ["", formula]
    assert formula_fault(formula) is None


def test_a_page_needs_all_its_conditions_and_at_least_one(project, tmp_path):
    project.page(turnValid=False)
    project.page(turnEnding=True, span=1)
    project.page(
        turnValid=True, turnA=3, enemyValid=True, enemyIndex=2, enemyHp=40, actorValid=True, actorHp=25,
        switchValid=True, switchId=5, span=2,
    )  # fmt: skip
    ending, full = project.read(tmp_path).troops["1"].pages
    assert (ending.when, ending.turn_end, ending.span, full.span) == ("", True, "turn", "moment")
    assert full.when.split(" && ") == [
        "$gameTroop.turnCount() === 3",
        ENEMY,
        f"{ENEMY}.hpRate() * 100 <= 40",
        f"{ACTOR}.hpRate() * 100 <= 25",
        "$gameSwitches.value(5)",
    ]
    assert formula_fault(full.when) is None


@pytest.mark.parametrize(
    ("given", "formula"),
    [
        ((0, 3, 1), "!$gameSwitches.value(3)"),
        ((1, 2, 0, -7, 5), "$gameVariables.value(2) !== -7"),
        ((1, 2, 1, 3, 2), "$gameVariables.value(2) <= $gameVariables.value(3)"),
        ((4, 1, 0), f"$gameParty.members().contains({ACTOR})"),
        ((4, 1, 1, 'Zo"ë'), f'{ACTOR}.name() === "Zo\\"ë"'),
        ((4, 1, 2, 1), f"{ACTOR}.isClass($dataClasses[1])"),
        ((4, 1, 3, 2), f"{ACTOR}.hasSkill(2)"),
        ((4, 1, 4, 1), f"{ACTOR}.hasWeapon($dataWeapons[1])"),
        ((4, 1, 5, 1), f"{ACTOR}.hasArmor($dataArmors[1])"),
        ((4, 1, 6, 2), f"{ACTOR}.isStateAffected(2)"),
        ((5, 2, 0), f"{ENEMY} && {ENEMY}.isAlive()"),
        ((5, 2, 1, 2), f"{ENEMY} && {ENEMY}.isStateAffected(2)"),
        ((7, 100, 2), "$gameParty.gold() < 100"),
        ((8, 1), "$gameParty.hasItem($dataItems[1], false)"),
        ((10, 1, True), "$gameParty.hasItem($dataArmors[1], true)"),
    ],
)
def test_a_branch_is_jumped_over_unless_its_formula_holds(tmp_path, given, formula):
    project = stocked()
    project.page(command(111, *given))
    when = project.read(tmp_path).troops["1"].pages[0].steps[0].when
    assert when == f"!({formula})"
    assert formula_fault(when) is None


@pytest.mark.parametrize("given", [(4, 9, 0), (4, 1, 3, 9), (8, 9), (2, "A", 0), (11, "ok")])
def test_a_branch_on_something_missing_or_on_the_map_is_always_jumped_over(project, tmp_path, given):
    project.page(command(111, *given))
    assert project.read(tmp_path).troops["1"].pages[0].steps[0].when == ""


@pytest.mark.parametrize(
    ("mz", "given", "value"),
    [
        (False, (1, 1), "$gameParty.numItems($dataWeapons[1])"),
        (False, (3, 1, 0), f"{ACTOR}.level"),
        (False, (3, 1, 1), f"{ACTOR}.currentExp()"),
        (False, (3, 1, 11), f"{ACTOR}.param(7)"),
        (False, (3, 1, 12), 0),
        (True, (3, 1, 12), f"{ACTOR}.tp"),
        (False, (4, 2, 1), f"{ENEMY} ? {ENEMY}.mp : 0"),
        (True, (4, 2, 10), f"{ENEMY} ? {ENEMY}.tp : 0"),
        (False, (6, 1), "$gameParty.members()[1] ? $gameParty.members()[1].actorId() : 0"),
        (False, (7, 1), "$gameParty.size()"),
        (False, (7, 7), "$gameSystem.battleCount()"),
        (False, (7, 3), "$gameParty.steps()"),
        (False, (5, -1, 0), '$gameVariables.value("player_x")'),
        (False, (5, 3, 0), 0),
        (False, (8, 2), 0),
        (True, (8, 2), "$gameTemp.lastActionData(2)"),
    ],
)
def test_game_data_becomes_a_formula(tmp_path, mz, given, value):
    project = stocked(mz)
    project.page(command(122, 1, 1, 0, 3, *given))
    assert project.read(tmp_path).troops["1"].pages[0].steps[0].value == value
    assert formula_fault(str(value)) is None
