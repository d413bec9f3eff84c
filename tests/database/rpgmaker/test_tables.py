from pathlib import Path

import pytest
from msgspec import to_builtins

from tests.database.project_builder import ProjectBuilder, damage, effect, member, spelt_out, trait
from tui_battle.database.faults import ContentError
from tui_battle.database.model import effects
from tui_battle.database.rpgmaker.files import find_project
from tui_battle.database.rpgmaker.reader import read_project

REAL_PROJECTS = sorted((Path(__file__).parents[4] / "shared" / "rpgmaker" / "projects").glob("*"))


def test_a_project_is_mz_if_it_has_a_battle_system(project, mz_project, tmp_path):
    assert project.read(tmp_path).system.dialect == "mv"
    assert mz_project.read(tmp_path).system.dialect == "mz"


def test_the_system_lists_every_slot_switch_and_variable(project, tmp_path):
    project.system.update(switches=[None, "Door", None], variables=["", "Count"], optSlipDeath=True)
    system = project.read(tmp_path).system
    assert (system.switches, system.variables) == ({"1": "Door", "2": ""}, {"1": "Count"})
    assert list(system.slots) == ["1", "2", "3", "4", "5"]
    assert (system.attack_skill, system.guard_skill, system.knockout_state) == ("1", "2", "1")
    assert (system.rpg_maker, system.slip_kills, system.show_intents) == (True, True, False)


def test_null_rows_are_skipped_and_nameless_ones_still_work(project, tmp_path):
    project.tables["Enemies"].append(None)
    project.add("Troops", members=[member(project.add("Enemies"))])
    database = project.read(tmp_path)
    assert [(enemy.id, enemy.number, enemy.name) for enemy in database.enemies.values()] == [
        ("1", 1, "Mudling"),
        ("3", 3, "Enemy 3"),
    ]
    assert (database.troops["2"].name, database.troops["2"].lineup()[0].enemy) == ("Troop 2", "3")


def test_a_skill_keeps_its_figures(project, tmp_path):
    project.add(
        "Skills", scope=5, hitType=2, successRate=70, repeats=2, speed=-5, tpGain=4, mpCost=6,
        requiredWtypeId2=3, occasion=2, damage=damage(" a.mat * 2 ", kind=6, variance=20, critical=True),
    )  # fmt: skip
    skill = project.read(tmp_path).skills["3"]
    assert (skill.target, skill.random_targets, skill.hit_type) == ("random_foes", 3, "magical")
    assert (skill.success, skill.repeats, skill.speed, skill.tp_gain) == (70 * 0.01, 2, -5, 4)
    assert (skill.cost, skill.weapon_types, skill.in_battle) == ({"mp": 6, "tp": 0}, ("3",), False)
    assert to_builtins(skill.damage) == {
        "formula": "a.mat * 2", "kind": "drain", "pool": "mp", "element": "0", "variance": 20,
        "critical": True,
    }  # fmt: skip


@pytest.mark.parametrize(("written", "read"), [("", 0), (None, 0), (25, 25), ("1;\r\n2", "1;\n2")])
def test_a_formula_may_be_blank_a_number_or_several_lines(project, tmp_path, written, read):
    project.add("Skills", damage=damage(written))
    assert project.read(tmp_path).skills["3"].damage.formula == read


@pytest.mark.parametrize(
    ("mz", "target", "kinds"), [(False, "none", []), (True, "everyone", ["attack_skill"])]
)
def test_only_mz_has_its_extra_scopes_and_the_attack_skill_trait(tmp_path, mz, target, kinds):
    project = ProjectBuilder(mz)
    project.row("Actors")["traits"] = [trait(35, project.add("Skills", scope=14))]
    database = project.read(tmp_path)
    assert database.skills["3"].target == target
    assert [each.kind for each in database.actors["1"].traits] == kinds


def test_traits_keep_their_order_and_meaning(project, tmp_path):
    expected = {
        (23, 9, 0.5): ("exr", "", 0.5), (22, 9, 0.1): ("trg", "", 0.1), (11, 0, 2): ("element_rate", "0", 2),
        (12, 3, 0): ("debuff_rate", "def", 0), (13, 2, 0.5): ("state_rate", "2", 0.5),
        (14, 1, 0): ("state_resist", "1", 1), (21, 7, 1.5): ("param_rate", "luk", 1.5),
        (31, 2, 0): ("attack_element", "2", 1), (32, 2, 0.3): ("attack_state", "2", 0.3),
        (33, 0, -4): ("attack_speed", "", -4), (34, 0, 1): ("attack_hits", "", 1),
        (42, 0, 0): ("seal_skill_type", "0", 1), (43, 2, 0): ("add_skill", "2", 1),
        (51, 0, 0): ("weapon_type", "0", 1), (54, 2, 0): ("seal_slot", "2", 1),
        (61, 0, 0.5): ("extra_action", "", 0.5), (62, 2, 0): ("tag", "substitute", 1),
        (63, 1, 0): ("tag", "boss_collapse", 1), (64, 5, 0): ("tag", "double_drops", 1),
    }  # fmt: skip
    unread = [(64, 0, 0), (55, 0, 0), (22, 10, 1), (21, -1, 1), (99, 0, 0)]
    project.row("Enemies")["traits"] = [trait(*each) for each in (*unread, *expected)]
    enemy = project.read(tmp_path).enemies["1"]
    assert [(each.kind, each.of, each.value) for each in enemy.traits] == list(expected.values())
    assert enemy.boss


def test_effects_keep_their_order_and_meaning(project, tmp_path):
    expected = {
        (11, 0, 0.5, 20): effects.Recover(share=0.5, amount=20),
        (12, 0, 0, 5): effects.Recover(pool="mp", amount=5),
        (13, 0, 7.9): effects.Gain(pool="tp", amount=7),
        (21, 0, 1): effects.AttackStates(),
        (21, 2, 0.4): effects.AddState(state="2", chance=0.4),
        (22, 1, 1): effects.RemoveState(state="1"),
        (31, 2, 5): effects.Buff(param="atk", turns=5),
        (32, 6, 2): effects.Debuff(param="agi", turns=2),
        (33, 0): effects.RemoveBuff(param="mhp"),
        (34, 1): effects.RemoveDebuff(param="mmp"),
        (41, 0): effects.Flee(),
        (42, 4, 3): effects.Grow(param="mat", amount=3),
        (43, 2): effects.Learn(skill="2"),
        (44, project.add("CommonEvents")): effects.Reserve(script="1"),
    }
    project.add("Items", effects=[effect(*each) for each in expected], itypeId=2, consumable=False)
    item = project.read(tmp_path).items["1"]
    assert spelt_out(item.effects) == spelt_out(tuple(expected.values()))
    assert (item.category, item.consumable, item.cost) == ("key", False, {})


def test_a_state_keeps_its_ways_of_ending(project, tmp_path):
    project.add(
        "States", restriction=2, autoRemovalTiming=1, minTurns=2, maxTurns=4, removeByDamage=True,
        chanceByDamage=50, removeByRestriction=True,
    )  # fmt: skip
    states = project.read(tmp_path).states
    state = states["3"]
    assert (state.restriction, state.expires, state.turns, state.max_turns) == (
        "attack_anyone",
        "action_end",
        2,
        4,
    )
    assert (state.damage_removes, state.restriction_removes, state.ends_with_battle) == (50, True, False)
    assert (states["1"].damage_removes, states["1"].expires) == (0, "never")


def test_a_class_has_a_figure_for_every_level_and_teaches_a_skill_at_its_earliest(project, tmp_path):
    learnings = [{"level": level, "skillId": 2} for level in (9, 4, 7)]
    project.row("Classes").update(params=[[1, 10, 20]] * 8, learnings=learnings)
    project.row("Actors").update(initialLevel=150, maxLevel=255)
    database = project.read(tmp_path)
    assert database.classes["1"].curves["agi"] == (1, 10) + (20,) * 98
    assert database.classes["1"].learns == {"2": 4}
    assert (database.actors["1"].level, database.actors["1"].max_level) == (99, 99)


@pytest.mark.parametrize(
    ("holder", "second"), [("Actors", "weapon"), ("Classes", "weapon"), ("Weapons", "armor")]
)
def test_only_an_actor_or_its_class_makes_the_second_piece_a_weapon(project, tmp_path, holder, second):
    project.add("Weapons", wtypeId=0, params=[0, 0, 8, 0, 0, 0, 0, 0])
    project.add("Armors")
    project.row(holder)["traits"] = [trait(55, 1)]
    project.row("Actors")["equips"] = [1, 1, 9]
    project.system["testBattlers"] = [
        {"actorId": 1, "level": 7, "equips": [0, 1, 1, 0, 0, 1]},
        {"actorId": 4},
    ]
    database = project.read(tmp_path)
    assert database.actors["1"].equips == ("weapon:1", f"{second}:1", "", "", "")
    (tester,) = database.system.test_battlers
    assert (tester.level, tester.equips) == (7, ("", f"{second}:1", "armor:1", "", ""))
    weapon = database.equipment["weapon:1"]
    assert (weapon.kind, weapon.slot, weapon.type, weapon.stats) == ("weapon", "1", "0", {"atk": 8})


def test_an_enemy_drops_items_weapons_and_armour(project, tmp_path):
    for table in ("Items", "Weapons", "Armors"):
        project.add(table)
    project.row("Enemies")["dropItems"] = [
        {"kind": kind, "dataId": 1, "denominator": kind} for kind in range(4)
    ]
    drops = project.read(tmp_path).enemies["1"].drops
    assert [(drop.item, drop.one_in) for drop in drops] == [("1", 1), ("weapon:1", 2), ("armor:1", 3)]


def test_members_with_no_enemy_are_dropped_and_so_are_troops_left_empty(project, tmp_path):
    project.add("Troops", members=[member(9)])
    project.add("Troops", members=[member(9), member(1, hidden=True)])
    troops = project.read(tmp_path).troops
    assert list(troops) == ["1", "3"]
    assert [(each.enemy, each.hidden) for each in troops["3"].lineup()] == [("1", True)]


def test_a_missing_guard_skill_cannot_be_used(project, tmp_path):
    project.tables["Skills"].pop()
    assert not project.read(tmp_path).skills["2"].in_battle


def test_a_project_without_the_knockout_state_is_refused(project, tmp_path):
    project.tables["States"][1] = None
    with pytest.raises(ContentError, match=r"States\.json: state 1: is missing"):
        project.read(tmp_path)


@pytest.mark.parametrize("root", REAL_PROJECTS, ids=lambda root: root.name)
def test_a_real_project_opens(root):
    assert read_project(find_project(root)).database.troops
