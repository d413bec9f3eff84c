import pytest

from tests.database.project_builder import ProjectBuilder, command, damage, member, trait
from tui_battle.battle.formulas import holds
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.roster import make_setup


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    project = ProjectBuilder()
    project.add("States", name="Resisted")
    project.add("Weapons", params=[0, 0, 5, 0, 0, 0, 0, 0])
    project.add("Items")
    project.add("Actors", name="Bo")
    project.add("Enemies", name="Ogre", gold=7)
    project.row("Troops")["members"].append(member(1))
    project.row("Actors")["traits"] = [trait(14, 3), trait(23, 9, 1.5), trait(22, 7, 0.1)]
    return project.read(tmp_path_factory.mktemp("project"))


@pytest.mark.parametrize(
    "text",
    [
        "a.isStateAddable(2) && !a.isStateAddable(3) && !a.isStateAddable(9)",
        "a.gainExp(15); a.currentExp() == 23",
        "a.changeLevel(5); a.levelUp(); a.level == 6 && a._level == 6 && b._level === undefined",
        "a.learnSkill(2); x = a.hasSkill(2); a.forgetSkill(2); x && !a.hasSkill(2)",
        "a.setHp(50); a.regenerateAll(); a.hp == 70",
        "b.die(); x = b.isDead() && !b.isStateAddable(2); b.revive(); x && b.hp == 1",
        "b.transform(2); b.die(); b.enemyId() == 2 && $gameTroop.goldTotal() == 7",
        "b.escape(); b.isHidden() && $gameTroop.smoothTarget(0).index() == 1",
        "a.increaseBuff(2); x = a.buff(2); a.clearBuffs(); x == 1 && a.buff(2) == 0",
        "$gameParty.gainItem($dataWeapons[1], 2); a.changeEquipById(1, 1); a.atk == 25",
        "a.forceChangeEquip(0, $dataWeapons[1]); a.clearEquipments(); $gameParty.hasItem($dataWeapons[1])",
        "$gameParty.gainGold(9); $gameParty.loseGold(4); $gameParty.gold() == 5",
        "$gameParty.addActor(2); $gameParty.swapOrder(0, 1); $gameParty.leader().name() == 'Bo'",
        "b.performDamage(); $gameMessage.add('Hi'); this.subject() === a && $gameSystem.battleCount() == 1",
    ],
)
def test_a_stock_method_does_what_the_engines_does(database, text):
    state = Battle(database, make_setup(database, "1")).state
    assert holds(text)(state.heroes[0], state.foes[0], state)
    assert not state.unsupported


def test_a_formula_can_reserve_a_common_event(tmp_path):
    project = ProjectBuilder()
    project.add("CommonEvents", list=[command(340), command(0)])
    project.row("Skills")["damage"] = damage("$gameTemp.reserveCommonEvent(1); this.isPhysical() ? 1 : 999")
    database = project.read(tmp_path)
    battle = Battle(database, make_setup(database, "1"), reporting=False)
    play_out(battle, make_player("attack"))
    assert (battle.outcome, battle.turn) == ("abort", 1)
