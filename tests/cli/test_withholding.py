import io
import json
import shlex
import sys
import tomllib

import pytest

from tests.cli.test_sim import lines, run  # noqa: F401
from tests.database.project_builder import ProjectBuilder, action, block, command, damage, effect, member, say

RULE_PLUGIN = "Game_Action.prototype.apply = function() {};"
HURT_EVERYONE = command(311, 0, 0, 1, 0, 9999, True)


@pytest.fixture
def project():
    """Troop 1 is for a test to spoil. Troop 2 stays as it is."""
    project = ProjectBuilder()
    project.add("Troops", name="Plain", members=[member(project.add("Enemies", name="Grub"))])
    return project


@pytest.fixture
def sim(run, project, tmp_path):  # noqa: F811
    def sim(options=""):
        return run("sim", project.write(tmp_path), "--battles", 4, "--jobs", 1, *shlex.split(options))

    return sim


@pytest.fixture
def rates(sim):
    return lambda options="": [line["win_rate"] for line in lines(sim(f"--json {options}"))]


def enable(root, **plugins):
    (root / "js" / "plugins").mkdir(parents=True)
    listing = json.dumps([{"name": name, "status": True} for name in plugins])
    (root / "js" / "plugins.js").write_text(f"var $plugins = {listing};")
    for name, source in plugins.items():
        (root / "js" / "plugins" / f"{name}.js").write_text(source)


def give_enemy(project, formula):
    project.row("Enemies")["actions"] = [action(project.add("Skills", name="Hex", damage=damage(formula)))]


def teach(project, formula):
    skill = project.add("Skills", name="Hex", damage=damage(formula))
    project.row("Classes")["learnings"] = [{"level": 1, "skillId": skill}]


def branch(*condition, then=(HURT_EVERYONE,)):
    return [command(111, *condition), *block(*then), command(412)]


def test_a_plugin_that_redefines_a_rule_withholds_every_form_of_figure_until_vouched_for(
    sim, rates, tmp_path
):
    enable(tmp_path, Combo=RULE_PLUGIN, Menu="Window_Base.prototype.draw = f;")

    report = sim()[1]
    line = lines(sim("--json --detail"))[0]

    assert "100%" not in report and report.count("Combo redefines Game_Action.apply") == 1
    assert all(line[key] is None for key in ("win_rate", "outcomes", "turns_mean", "typical_win", "detail"))
    assert line["unsupported"] == ["plugin Combo redefines Game_Action.apply"]
    assert [sim(f"--expect 0..1 {more}")[0] for more in ("", "--stock")] == [1, 0]
    assert rates("--stock") == [1, 1] and "bare engine" in sim("--stock")[1]
    assert lines(sim("--trace"))[0]["outcome"] == "victory"
    assert {line["fair_level"] for line in lines(sim("--level 1..2 --json"))} == {None}
    assert lines(sim(f"--against {tmp_path} --json"))[0]["beyond_noise"] is None
    assert not (tmp_path / "tui-battle.toml").exists()

    (tmp_path / "tui-battle.toml").write_text("\ufeff[plugins]\r\nCombo = true\r\n", encoding="utf-8")
    assert rates() == [1, 1] and "vouched for: Combo" in sim()[1]


def edit_engine(root):
    (root / "js").mkdir(exist_ok=True)
    (root / "js" / "rpg_objects.js").write_text(RULE_PLUGIN)


def test_an_edit_to_the_engine_withholds_figures_until_vouched_for(run, sim, rates, answer, tmp_path):  # noqa: F811
    edit_engine(tmp_path)
    cause = "js/rpg_objects.js differs from every release that we know in Game_Action.apply"

    assert [rates(), rates("--stock")] == [[None, None], [1, 1]]
    assert lines(sim("--json"))[0]["unsupported"][0].startswith(cause)
    assert f"- {cause}" in run("check", tmp_path)[1] and "plugin" not in "".join(sim()[1:])

    line = lines(answer("all", "y"))[0]

    assert line["win_rate"] == 1 and line["assumptions"]["engine_edits_vouched_for"] == ["js/rpg_objects.js"]
    assert tomllib.loads((tmp_path / "tui-battle.toml").read_text()) == {
        "plugins": {"js/rpg_objects.js": True}
    }
    assert "Edits to js/rpg_objects.js not run; vouched for" in sim()[1]


@pytest.mark.parametrize(
    ("spoil", "lethal", "mild"),
    [
        (lambda p: give_enemy(p, "v[1] * 99"), "--variable 1=9", "--variable 0001=0"),
        (lambda p: give_enemy(p, "$gameParty.gold()"), "--variable gold=999", "--variable gold=1"),
        (
            lambda p: give_enemy(p, "$gameVariables.value(a.index() + 1)"),
            "--variable 1=999,*=0",
            "--variable *=0",
        ),
        (lambda p: p.page(HURT_EVERYONE, switchValid=True, switchId=2), "--switch 2=on", "--switch 2=OFF"),
        (lambda p: p.page(*branch(0, 2, 0)), "--switch 2", "--switch 2=off"),
        (
            lambda p: p.page(*branch(0, 2, 1, then=[command(115)]), HURT_EVERYONE),
            "--switch 2",
            "--switch 2=0",
        ),
        (lambda p: p.page(*branch(13, 0)), "--variable vehicle=1", "--variable vehicle=0"),
        (
            lambda p: p.page(command(122, 1, 1, 0, 3, 7, 0), *branch(1, 1, 0, 7, 0)),
            "--variable map_id=7",
            "--variable map_id=1",
        ),
    ],
)
def test_what_no_battle_sets_withholds_the_troops_that_read_it_until_given(
    project, rates, spoil, lethal, mild
):
    spoil(project)
    assert [rates(), rates(lethal), rates(mild)] == [[None, 1], [0, 1], [1, 1]]


def test_a_switch_that_the_battle_sets_or_that_decides_only_talk_withholds_nothing(project, rates):
    project.page(command(121, 1, 1, 0))
    project.page(command(313, 0, 0, 0, 2), switchValid=True, switchId=1)
    project.page(*say("Hello"), switchValid=True, switchId=2)
    project.page(*branch(0, 3, 0, then=say("Again?")), command(313, 0, 0, 0, 2))
    assert rates() == [1, 1]


def test_the_authors_file_is_found_in_any_letter_case(project, rates, tmp_path):
    project.page(HURT_EVERYONE, switchValid=True, switchId=2)
    (tmp_path / "TUI-Battle.TOML").write_text("switches.2 = true")

    assert rates() == [0, 1]


def test_a_null_in_the_starting_party_is_passed_over(project, rates):
    project.system["partyMembers"] = [None, 1]

    assert rates() == [1, 1]


def test_ids_may_be_padded_with_zeros_as_the_editor_shows_them(project, rates, tmp_path):
    project.page(HURT_EVERYONE, switchValid=True, switchId=2)
    (tmp_path / "tui-battle.toml").write_text("switches.0002 = true\n[chapters.01]\nswitches.002 = false")

    assert [rates("--troop 0001 --party 0001"), rates("--troop 1 --chapter 01")] == [[0], [1]]


def test_a_switch_that_a_map_turns_on_must_be_given_though_the_battle_sets_it_too(project, rates):
    project.page(HURT_EVERYONE, command(121, 1, 1, 1), switchValid=True, switchId=1)
    project.map([command(121, 1, 1, 1)])
    assert rates() == [1, 1]

    project.map([command(121, 1, 1, 0)])
    assert [rates(), rates("--switch 1=on"), rates("--switch 1=off")] == [[None, 1], [0, 1], [1, 1]]


@pytest.mark.parametrize(("operation", "rate"), [(0, 1), (1, None)], ids=["set", "add"])
def test_a_counter_that_a_map_starts_must_be_given_but_scratch_work_need_not(project, rates, operation, rate):
    project.page(command(122, 1, 1, operation, 0, 1), *branch(1, 1, 0, 5, 1))
    project.map([command(122, 1, 1, 0, 0, 5)])

    assert rates() == [rate, 1]


RESET = command(122, 1, 1, 0, 0, 0)
READ = branch(1, 1, 0, 5, 1)
LATER = {"turnValid": True, "turnA": 1}


def perhaps(*then):
    return branch(5, 0, 0, then=then)


def either(then, otherwise):
    return [*perhaps(*then)[:-1], command(411), *block(*otherwise), command(412)]


def call(project, *commands):
    return command(117, project.add("CommonEvents", list=[*commands, command(0)]))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda p: p.page(*READ, RESET),
        lambda p: (p.page(*READ), p.page(RESET, **LATER)),
        lambda p: (p.page(RESET, **LATER), p.page(*READ)),
        lambda p: (p.page(RESET, turnValid=True, turnEnding=True), p.page(*READ)),
        lambda p: (p.page(*perhaps(command(115)), RESET), p.page(*READ)),
        lambda p: p.page(*perhaps(RESET), *READ),
        lambda p: p.page(command(119, "a"), RESET, command(118, "a"), *READ),
        lambda p: p.page(
            *perhaps(command(119, "b")), RESET, command(118, "a"), *READ, command(115),
            command(118, "b"), command(119, "a"),
        ),
        lambda p: p.page(command(122, 1, 1, 0, 1, 1), *READ),
        lambda p: p.page(reading := call(p, *READ), RESET, reading),
        lambda p: p.page(call(p, *perhaps(command(115)), RESET), *READ),
        lambda p: p.page(call(p, *READ, RESET, *perhaps(command(117, 1)))),
        lambda p: (give_enemy(p, "v[1] * 99"), p.page(RESET, **LATER)),
    ],
)  # fmt: skip
def test_a_variable_that_may_be_read_before_the_fight_overwrites_it_must_be_given(project, sim, spoil):
    spoil(project)
    project.map([command(122, 1, 1, 0, 0, 5)])

    assert lines(sim("--json --troop 1"))[0]["unsupported"] == ["variable 1 is read, but not set or given"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda p: p.page(RESET, *READ, **LATER),
        lambda p: p.page(*perhaps(RESET, *READ), **LATER),
        lambda p: p.page(*either([RESET], [RESET]), *READ, **LATER),
        lambda p: p.page(*either([command(115)], [RESET]), *READ, **LATER),
        lambda p: p.page(command(112), *block(RESET, command(113)), command(413), *READ, **LATER),
        lambda p: p.page(RESET, call(p, call(p, *READ)), **LATER),
        lambda p: p.page(call(p, call(p, RESET)), *READ, **LATER),
        lambda p: p.page(RESET, command(339, 0, 0, p.add("Skills", damage=damage("v[1]")), 0), **LATER),
        lambda p: (p.page(RESET), p.page(*READ, **LATER), give_enemy(p, "v[1]"), teach(p, "v[1] || 0")),
    ],
)
def test_a_variable_that_is_overwritten_first_on_every_path_is_scratch_work(project, rates, spoil):
    spoil(project)
    project.map([command(122, 1, 1, 0, 0, 5)])

    assert rates("--troop 1") == [1]


def test_a_variable_that_a_map_sets_must_be_given_though_some_skill_sets_it_too(project, rates):
    give_enemy(project, "$gameVariables.value(1) * 99")
    project.add("Skills", name="Curse", damage=damage("v[1] = 5"))
    assert rates() == [1, 1]

    project.map([command(122, 1, 1, 0, 0, 9)])
    assert [rates(), rates("--variable 1=9")] == [[None, 1], [0, 1]]


@pytest.mark.parametrize(
    ("formula", "rate"), [("a.level * 2", None), ("a.actorId()", None), ("b.addState(2)", 1), ("if (0) 5", 1)]
)
def test_nan_withholds_but_a_formula_with_no_value_does_not(project, rates, formula, rate):
    give_enemy(project, formula)
    assert rates() == [rate, 1]


@pytest.mark.parametrize("formula", ["b.level * 99", "a.rage * 99"])
def test_a_skill_that_the_bot_would_misjudge_withholds_though_it_is_never_used(project, rates, formula):
    teach(project, formula)
    assert [rates(), rates("--policy attack")] == [[None, None], [1, 1]]


def test_time_progress_is_played_and_said_to_be(project, sim):
    project.system["battleSystem"] = 1
    line = lines(sim("--json"))[0]
    assert line["win_rate"] is not None and "time progress (active" in line["assumptions"]["battle_system"]


@pytest.fixture
def answer(monkeypatch, sim):
    def answer(*replies):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(reply + "\n" for reply in replies)))
        for stream in sys.stdin, sys.stdout, sys.stderr:
            monkeypatch.setattr(stream, "isatty", lambda: True)
        return sim("--json")

    return answer


def test_one_round_of_questions_brings_figures_and_is_remembered(project, answer, tmp_path):
    enable(tmp_path, Gauge=RULE_PLUGIN, Menu="_0xabc " * 20)
    project.page(*branch(0, 2, 0, then=[command(356, 'Sparkle "x"'), command(355, 'say("a\\b") # c')]))
    project.page(*branch(1, 4, 0, 9, 1), *branch(0, 5, 0))
    file = tmp_path / "tui-battle.toml"
    file.write_text("# Mine.\n[switches]\n7 = true # kept\n")

    result = answer("what?", "1-2", "all", "1", "2", "4 = 3", "y")

    assert [line["win_rate"] for line in lines(result)] == [1, 1]
    assert file.read_text().startswith("# Mine.\n[switches]\n7 = true # kept\n")
    assert tomllib.loads(file.read_text()) == {
        "plugins": {"Gauge": True, "Menu": True},
        "commands": {"Sparkle": True, 'say("a\\b") # c': True},
        "switches": {"7": True, "2": True, "5": False},
        "variables": {"4": 3},
    }
    again = answer()
    assert again[1] == result[1] and "Which" not in again[2]


@pytest.mark.parametrize(("replies", "rate"), [(["y", "n"], 1), ([""], None), ([], None)])
def test_nothing_is_written_without_a_yes(answer, tmp_path, replies, rate):
    enable(tmp_path, Gauge=RULE_PLUGIN)
    assert lines(answer(*replies))[0]["win_rate"] == rate
    assert not (tmp_path / "tui-battle.toml").exists()


def test_a_plugin_that_is_not_harmless_ends_the_questions_for_good(project, answer, tmp_path):
    enable(tmp_path, Combo=RULE_PLUGIN)
    project.page(*branch(0, 2, 0))
    assert "Which are on" not in answer("none", "y")[2]
    again = answer()
    assert lines(again)[0]["win_rate"] is None and "Which" not in again[2]


@pytest.mark.parametrize(
    "text", ["[plugin]\nA = true", "[plugins]\nA = 'yes'", "[variables]\n1 = true", "[x"]
)
def test_a_mistake_in_the_authors_file_is_named(sim, tmp_path, text):
    (tmp_path / "tui-battle.toml").write_text(text)
    status, _, message = sim()
    assert status == 1 and "tui-battle.toml" in message


def test_a_report_states_what_it_assumed(project, sim):
    project.add("Weapons", name="Pike")
    project.add("Armors", name="Buckler")
    project.system["testBattlers"] = [{"actorId": 1, "level": 7, "equips": [1]}, {"actorId": 9}]
    project.row("Troops")["members"].append(member(8))

    report = " ".join(sim("--equip 1=armor:1")[1].split())
    assumed = lines(sim("--json --level 7 --equip 1=1+1"))[0]["assumptions"]

    assert "Ansa, level 7: Pike, Buckler" in report
    assert "actor 9 of the battle test, enemy 8 of troop 1" in report
    assert [piece["id"] for piece in assumed["party"][0]["equipment"]] == ["weapon:1", "armor:1"]
    assert "no equipment" in sim("--level 7")[1] and "no equipment" in sim("--equip 1=none")[1]


def test_a_bag_brings_a_bot_that_opens_it(project, sim):
    project.add("Items", name="Tonic", effects=[effect(11, 0, 1)])
    assert lines(sim("--bag 1=2 --json"))[0]["policy"] == "smart"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bag 1 --policy auto", "uses no items"),
        ("--bag 2", "can't be used in battle"),
        ("--switch 3=on", "no battle reads switch 3"),
        ("--switch 99=on", "no switch '99'"),
        ("--switch 3=maybe", "3=on or 3=off"),
        ("--variable 3=1.5", "whole number"),
        ("--variable mapid=1", "no battle reads"),
        ("--equip 1=1", "can't equip"),
        ("--equip 2=none", "not in the party"),
        ("--accuracy 1", "no timing prompts"),
        ("--level 150", "from 1 to 99"),
    ],
)
def test_an_option_that_cannot_take_effect_is_refused(project, sim, options, cause):
    project.add("Items", name="Tonic")
    project.add("Items", name="Map", occasion=3)
    project.add("Weapons", name="Bow", wtypeId=2)
    project.add("Actors", name="Bo")
    status, report, message = sim(options)
    assert (status, report) == (2, "") and cause in message


def test_an_enemy_that_never_attacked_is_pointed_out(project, sim):
    project.row("Enemies")["actions"] = [action(2)]
    assert "never attacked: Mudling in troop 1." in sim()[1]
    assert [line["never_attacked"] for line in lines(sim("--json"))] == [["Mudling"], []]


def test_healing_is_what_was_restored_and_damage_what_was_taken(project, sim):
    project.row("Skills")["damage"] = damage("b.isEnemy() ? ($gameTroop.turnCount() > 1 ? 130 : 30) : 0")
    mend = project.add("Skills", name="Mend", scope=11, damage=damage("50", kind=3))
    project.row("Enemies")["actions"] = [action(mend)]
    moves = lines(sim("--troop 1 --battles 1 --roll 0.5 --detail --json"))[0]["detail"]["moves"]
    assert [(m["damage"], m["overkill"], m["healing"], m["overheal"]) for m in moves] == [
        (0, 0, 30, 20),
        (130, 30, 0, 0),
    ]


def test_check_names_each_cause_once_with_its_places(run, project, tmp_path):  # noqa: F811
    for troop in 1, 2:
        project.page(command(356, "Summon a"), command(356, "Summon b"), *branch(0, 2, 0), troop=troop)
    project.row("Enemies")["battlerName"] = "Mud"
    project.row("Actors")["battlerName"] = "Unused in a front view"
    (project.write(tmp_path) / "img").mkdir()

    status, report, _ = run("check", tmp_path)

    assert status == 1 and report.count("Summon") == report.count("switch 2") == 1
    assert "troop 1 (One Mudling) x2; troop 2 (Plain) x2" in report
    assert "enemy 1 (Mudling): the picture img/enemies/Mud.png is missing" in report
    (tmp_path / "tui-battle.toml").write_text("commands.Summon = true\nswitches.2 = false")
    assert len(run("check", tmp_path)[1].splitlines()) == 1
