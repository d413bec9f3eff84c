import math

import pytest
from msgspec.structs import replace

from tests.battle.formulas.bench import Bench
from tui_battle.battle.forecast import forecast_move
from tui_battle.battle.formulas import compiled
from tui_battle.battle.formulas.meanings import MEANINGS
from tui_battle.battle.model.action import Move
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Timing
from tui_battle.database.formula import formula_fault
from tui_battle.database.formula.vocabulary import WORDS
from tui_battle.database.formula.words import Kind

SUBJECTS = {
    None: [""],
    Kind.BATTLER: ["a.", "b."],
    Kind.SIDE: ["$gameParty.", "$gameTroop."],
    Kind.ENTRY: ["$dataSkills['zap'].", "$dataWeapons['sword']."],
    Kind.RESULT: ["b.result()."],
    Kind.LIST: ["[1, 2]."],
    Kind.NUMBER: ["(5)."],
}
CHECKS = {
    Kind.NUMBER: "(x = {}) === +x",
    Kind.BOOLEAN: "(x = {}) === !!x",
    Kind.TEXT: "(x = {}) === '' + x",
    **dict.fromkeys((Kind.LIST, Kind.BATTLERS, Kind.ENTRIES), "(x = 0 || {}).length >= 0"),
}


def test_the_vocabulary_and_its_meanings_have_the_same_words():
    meant = [(owner, key) for owner, meanings in MEANINGS.items() for key in meanings]
    assert sorted(map(str, meant)) == sorted(str((word.owner, word.key)) for word in WORDS)


def test_every_word_runs_and_gives_the_kind_of_value_that_it_promises():
    unchanged = Bench()
    given = "id = tag = 'rash'; entry = $dataSkills['zap']; n = y = low = high = turns = amount = value = 1;"
    given += "x = on = worn = 1;"
    special = {"this": "value = b;", "BattleManager": "value = a;", "forceAction": "id = 'zap';"}
    for word in WORDS:
        bench = Bench() if word.changes else unchanged
        uses = [subject + word.signature.replace(", ...", "") for subject in SUBJECTS[word.owner]]
        own = given + special.get(word.name.partition(".")[0], "")
        check = "isNaN({})" if word.name == "NaN" else CHECKS.get(word.result, "{}; true")
        assert any(bench.holds(own + check.format(use.replace(".[", "["))) for use in uses), word.signature
        assert not bench.battle.unsupported


@pytest.mark.parametrize(
    "text",
    [
        "a.isActor() && b.isEnemy() && a.name() == 'Ash' && b.kind == 'foe' && a.actorId() == 'hero'",
        "a.param(2) == 35 && a.paramBase(2) == 30 && a.paramPlus(2) == 5 && isNaN(a.param(8))",
        "b.elementRate('fire') == 2 && a.elementRate('fire') == 1 && b.mpRate() == 0 && a.hpRate() == 1",
        "a.xparam(0) == a.hit && a.sparam(9) == a.exr",
        "b._enemyId == 'foe' && a._enemyId === undefined && b.enemy().params[3] == 7",
        "a.hasSkill('zap') && !a.hasSkill('wait') && a.isClass($dataClasses['hero'])",
        "a.canUse($dataSkills['zap']) && a.skillMpCost($dataSkills['zap']) == 4 && !a.canUse($dataSkills[9])",
        "a.hasWeapon($dataWeapons['sword']) && a.hasArmor($dataArmors['coat']) && !a.hasArmor()",
        "$gameParty.numItems($dataItems['tonic']) == 2 && $gameParty.gold() == 50 && $gameParty.size() == 2",
        "$gameParty.hasItem($dataArmors['coat'], true) && !$gameParty.hasItem($dataArmors['coat'])",
        "$gameParty.members().contains($gameActors.actor('mate')) && !$gameActors.actor('nobody')",
        "a.opponentsUnit() == $gameTroop && $gameTroop.members()[2].index() == 2 && $gameParty.leader() == a",
        "allies == 2 && foes == 3 && pool('fp') == 7 && a.hasTag('brave') && b.position == 'ground'",
        "b.isFront() && !b.isBack() && $gameTroop.members()[2].isBack()",
        "v['x'] === undefined && $gameVariables.value('x') === 0 && !$gameSwitches.value('x')",
        "b.addState('rash'); b.addState('rash'); b.stacks('rash') == 2 && b.states()[0].id == 'rash'",
        "b.addState('rash'); b.removeState('rash'); !b.isStateAffected('rash')",
        "a.addBuff(3, 2); b.addDebuff(2, 2); a.def == 10 && a.isBuffAffected(3) && b.buff(2) == -1",
        "a.addBuff(3, 2); a.removeBuff(3); a.def == 8",
        "a.gainHp(-80.4); a.setMp(3); a.setTp(1e400); a.hp == 20 && a.isDying() && a.mp == 3 && a.tp == 100",
        "b.setHp(0); b.isDead() && foes == 2 && $gameTroop.deadMembers().length == 1",
        "b.setHp(0); b.recoverAll(); b.isAlive() && b.hp == 100",
        "v[1] = 2.9; v[1] += 3; $gameVariables.setValue(2, v[1]++); v[1] == 6 && v['2'] == 5",
        "$gameSwitches.setValue('met', 1); $gameSwitches.value('met')",
    ],
)
def test_a_formula_sees_the_battle_as_it_is(text):
    assert formula_fault(text) is None
    assert Bench().holds(text)


@pytest.mark.parametrize("text", ["b.actorId()", "a.enemyId()", "b.hasSkill(1)", "$gameTroop.gold()"])
def test_a_word_of_one_side_is_an_error_on_the_other(text):
    assert math.isnan(Bench().value(f"{text}; 1"))


def test_a_formula_sees_the_move():
    bench = Bench()
    bench.battle.state.move = Move(tags=frozenset({"jump"}), timing=Timing("good", 0.5, 3), hit=1, damage=4)
    assert bench.holds("good && !perfect && fill == 0.5 && count == 3 && hit == 1 && damage == 4")
    assert bench.holds("tagged('jump') && !tagged('hammer') && !blocked && !firstStrike")


def test_an_rpg_maker_enemy_has_no_level():
    bench = Bench()
    assert bench.value("b.level") == 1
    database = bench.battle.database
    bench.battle.state.database = replace(database, system=replace(database.system, rpg_maker=True))
    assert math.isnan(bench.value("b.level"))


def test_changes_happen_when_the_hit_lands_and_not_in_a_preview():
    bench = Bench("""skills.zap.damage = "b.addState('rash'); a.gainHp(-9); v[1] = 1; 10" """)
    battle, hero, foe = bench.battle, bench["hero"], bench["foe"]

    assert forecast_move(battle, hero.key, battle.database.skills["zap"], foe.key).hp[hero.key] == (91, 91)
    assert (foe.stacks, hero.hp, battle.state.variables) == ({}, 100, {})

    bench.do("skill", "zap").do("guard")
    assert (foe.stacks, hero.hp, battle.state.variables) == ({"rash": 1}, 91, {"1": 1})
    assert bench.damage_to("hero") == [9]


def test_a_formula_can_show_a_hit_as_critical_without_tripling_it():
    bench = Bench("""skills.zap.damage = "b.result().critical = true; 10" """)
    bench.do("skill", "zap").do("guard")
    assert [(hit.amount, hit.critical) for hit in bench.events(events.Damaged)] == [(10, True)]


def test_a_condition_that_sets_itself_off_comes_to_an_end():
    bench = Bench("""states.rash.traits = [{ kind = "eva", when = "a.gainMp(1); a.gainMp(1); true" }]""")
    assert compiled("b.addState('rash'); 1")(None, bench["foe"], bench.battle.state) == 1
    assert "may only read" in bench.battle.unsupported[0]
