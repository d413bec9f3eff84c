import json

import pytest

from tests.database.project_builder import command
from tui_battle.database.faults import ContentError
from tui_battle.database.folders import Folder
from tui_battle.database.rpgmaker.javascript.plugins import enabled_names, examine


def folder(root, listing="", **plugins):
    (root / "js" / "plugins").mkdir(parents=True)
    (root / "js" / "plugins.js").write_text(listing, encoding="utf-8")
    for name, source in plugins.items():
        (root / "js" / "plugins" / f"{name}.js").write_text(source)
    return Folder(root)


@pytest.mark.parametrize(
    "listing",
    [
        "var $plugins =\n"
        + json.dumps([{"name": "É", "status": True}, {"name": "B", "status": False}])
        + ";",
        "\ufeff// [old]\r\nlet $plugins=[{ status: true, name: 'É', }, /* { name: 'B', status: true } */ ]",
        'var $plugins=[{name:"É",status:!0,parameters:{name:"B",status:!1}},{name:"B",status:!1}];',
        'var $plugins = [{"name":"É","description":"it\'s // ] }","status":true}]; go([1]);',
    ],
)
def test_the_list_is_read_however_it_is_formatted(tmp_path, listing):
    assert enabled_names(folder(tmp_path, listing)) == ["É"]


@pytest.mark.parametrize(
    "listing", ['var $plugins = [{"name":"A","status":true},{"name":', "gibberish", "// x"]
)
def test_a_list_that_is_cut_short_is_not_taken_for_an_empty_one(tmp_path, listing):
    with pytest.raises(ContentError, match=r"plugins\.js: is damaged"):
        enabled_names(folder(tmp_path, listing))


@pytest.mark.parametrize(
    "source",
    [
        "Game_Action.prototype.apply = function(target) {};",
        "var u='http://x';Game_Action.prototype.apply=function(t){}",
        "Game_Action\n  .prototype\n  .apply = t => 0;",
        "Game_Action.prototype['apply'] = function() {};",
        "const p = Game_Action.prototype; p.apply = function() {};",
        "Object.assign(Game_Action.prototype, { apply(target) { } });",
        "Object.defineProperty(Game_Action.prototype, 'apply', { value: f });",
        "Game_Action = class extends Game_Action { apply(target) { } };",
        "const { prototype } = Game_Action; prototype.apply = f;",
        "Window_X.prototype.a = 1; wrap(Game_Action.prototype, `apply`, f);",
    ],
)
def test_a_plugin_that_redefines_a_rule_is_found_however_it_does_so(tmp_path, source):
    assert examine(folder(tmp_path, A=source), "A").concern == "redefines Game_Action.apply"


@pytest.mark.parametrize(
    "source",
    [
        "/*:\n * @help Game_Action.prototype.apply = mine;\n */\n// BattleManager.startTurn = f;",
        "go(); /* BattleManager.startTurn = f; */ go(); // BattleManager.startTurn = f;",
        "const old = Game_Battler.prototype.refresh; Game_Battler.prototype.refresh = function() {};",
        "Game_Actor.prototype.setup = f; BattleManager.processDefeat = f; Game_Party.prototype.addActor = f;",
        "Game_Unit.prototype.onBattleStart = f; Game_Action.prototype.sync = function(b) { b.gainHp(1); };",
        "if (Game_Action.prototype.apply === f) draw(new Game_Action(a), { speed: 3 });",
        "Sprite_Gauge.prototype.apply = function() { Game_Action.prototype.itemHit.call(this); };",
    ],
)
def test_a_plugin_that_only_watches_is_no_concern(tmp_path, source):
    assert examine(folder(tmp_path, A=source), "A").concern == ""


@pytest.mark.parametrize(
    "source",
    [
        "Game_Enemy.prototype.setup = function() { this.addParam(0, 500); };",
        "for (const foe of $dataEnemies) foe.params[2] *= 2;",
        "Game_Battler.prototype.onBattleStart = function() { this.addState(9); };",
    ],
)
def test_a_plugin_that_changes_battlers_from_a_harmless_method_is_found(tmp_path, source):
    assert examine(folder(tmp_path, A=source), "A").concern


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("A", "var _0x1a2b = [];" * 20),
        ("A", "eval(function(p,a,c,k,e,d){return p}('0'))"),
        ("A", "eval(atob('QQ=='))"),
        ("A", "Game_Action.prototype[names[3]] = f;"),
        ("Absent", ""),
        ("../../../outside", ""),
    ],
)
def test_a_plugin_that_cannot_be_read_is_a_concern(tmp_path, name, source):
    assert examine(folder(tmp_path, A=source), name).concern.startswith("can't be read")


@pytest.mark.parametrize(
    ("line", "skipped"),
    [
        (command(356, "GabText Hello there"), False),
        (command(356, "BATTLEBACK 1 SCROLL SPEED X: +2"), False),
        (command(357, "VisuMZ_1_BattleCore", "ActSeq_Movement_Jump"), False),
        (
            command(355, "AudioManager.playSe({name: 'Bell (2)', pan: 0}); $gameScreen.startShake(5, 5, 9)"),
            False,
        ),
        (command(122, 1, 1, 0, 4, "0.5"), False),
        (command(122, 1, 1, 0, 4, "'Hard mode'"), False),
        (command(356, "Combustion"), True),
        (command(356, "WeatherDamage 5"), True),
        (command(357, "GabeMZ_Summons", "call"), True),
        (command(356, "ForceAdvantage Player"), True),
        (command(357, "VisuMZ_1_BattleCore", "ActSeq_Mechanics_HpMpTp"), True),
        (command(355, "console.log($gameParty.leader().gainHp(9))"), True),
        (command(355, "console.log('a'); $gameSwitches.setValue(1, true)"), True),
    ],
)
def test_common_cosmetic_commands_are_known(project, tmp_path, line, skipped):
    project.page(line)
    assert bool(project.faults(tmp_path)) == skipped
