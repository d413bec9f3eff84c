import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from tests.database.project_builder import ProjectBuilder, command
from tests.lab.rats import RATS
from tests.lab.test_runs import SHORT_WALK
from tui_battle.cli import main
from tui_battle.cli.balancing import battles


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tui-battle", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def sim(run):
    def sim(options, pack=RATS):
        return run("sim", pack, "--policy", "attack", "--jobs", 1, *shlex.split(options))

    return sim


def lines(result):
    return [json.loads(line) for line in result[1].splitlines()]


def test_a_pack_is_played_by_smart_and_a_project_by_auto_unless_told(run, tmp_path):
    project = ProjectBuilder().write(tmp_path)
    policies = [lines(run("sim", pack, "--battles", 1, "--json"))[0]["policy"] for pack in (RATS, project)]

    assert policies == ["smart", "auto"]
    assert "--policy smart --replay" in run("sim", project, "--battles", 1, "--policy", "smart")[1].replace(
        "\\\n    ", ""
    )


def test_a_long_command_is_folded_only_where_the_shell_can_join_it_again(sim, monkeypatch):
    options = "--troop mouse --battles 1 --level 1 --max-turns 50 --opening normal --seed 12345"
    monkeypatch.setattr(battles, "CAN_FOLD", True)
    assert " \\\n" in sim(options)[1]

    monkeypatch.setattr(battles, "CAN_FOLD", False)
    assert " \\\n" not in sim(options)[1]


def test_json_has_a_line_for_each_troop_with_time_outs_apart(sim):
    mouse, _, king, wall = lines(sim("--json --battles 10 --max-turns 20"))

    assert {"troop", "level", "policy", "max_turns", "turns_sd", "actions_mean"} < set(mouse)
    assert (mouse["troop"], mouse["battles"], mouse["win_rate"], mouse["turns_mean"]) == ("mouse", 10, 1, 3)
    assert (king["outcomes"], wall["outcomes"]) == ({"defeat": 10}, {"timeout": 10})


def test_a_trace_has_the_opening_and_an_entry_for_each_turn(sim):
    (battle,) = lines(sim("--troop mouse --roll 0.5 --trace"))

    assert (battle["outcome"], battle["turns"], len(battle["log"])) == ("victory", 3, 4)
    assert battle["log"][1]["actions"] == [["aada", "attack", ["e0"]], ["e0", "bite", ["aada"]]]
    assert battle["log"][3]["battlers"]["e0"][::3] == [0, ["knockout"]]


@pytest.mark.parametrize("options", ["--troop rat --battles 120", "--troop rat,king --battles 60 --trace"])
def test_the_output_is_the_same_on_any_number_of_cores(sim, options):
    assert sim(options) == sim(f"{options} --jobs 3")


def test_one_troop_is_reported_in_detail_within_80_columns_with_names_as_they_are(sim):
    status, report, messages = sim("--troop rat --battles 30")

    assert (status, messages) == (0, "")
    for words in "95% range", "How long it takes", "[b]Rat: Bite":
        assert words in report
    assert max(cell_len(line) for line in report.splitlines() if str(RATS) not in line) <= 80
    assert "[/" in sim("--troop wall --battles 1")[1]


def test_the_reports_commands_replay_the_battles_that_they_name(run, sim, tmp_path):
    report = sim("--troop rat --battles 30 --seed 4")[1].replace("\\\n", "")
    commands = [shlex.split(line)[1:] for line in report.splitlines() if "tui-battle sim" in line]

    for arguments, outcome in zip(commands, ["victory", "defeat"], strict=True):
        run(*arguments, "--record", tmp_path / "battle.json")
        status, verdict, _ = run("replay", tmp_path / "battle.json", "--verify")
        assert status == 0 and outcome in verdict


def test_a_sweep_names_the_level_at_which_each_fight_becomes_fair(sim):
    assert "rat is fair from level 2." in sim("--troop rat --level 1..3 --battles 30")[1]
    overview = sim("--troop mouse,king --level 1..3 --battles 5")[1]
    assert "by level 1" in overview and "at no level to 3" in overview
    assert [line["fair_level"] for line in lines(sim("--troop rat --level 1..2 --battles 30 --json"))] == [
        2,
        2,
    ]


def test_a_gauntlet_wears_the_party_down_unless_it_brings_a_bag(sim):
    row = "--troop mouse,mouse,mouse,mouse --gauntlet --battles 10 --policy smart"
    (bare,), (stocked,) = lines(sim(f"{row} --json")), lines(sim(f"{row} --bag tonic=3 --json"))

    assert bare["fights"][0]["win_rate"] == 1
    assert bare["win_rate"] < 0.2 and stocked["win_rate"] > 0.8
    assert "not reached" in sim("--troop king,mouse --gauntlet --battles 2")[1]


def test_against_tells_a_real_change_from_none(sim, tmp_path):
    edited = Path(shutil.copytree(RATS, tmp_path / "edited"))
    (edited / "pack.toml").write_text((RATS / "pack.toml").read_text().replace("mhp = 110", "mhp = 50"))
    options = f"--troop mouse,rat --battles 40 --against {shlex.quote(str(RATS))}"

    mouse, rat = lines(sim(f"{options} --json", edited))

    assert (mouse["beyond_noise"], rat["beyond_noise"]) == ([], ["wins", "turns"])
    assert rat["against"]["win_rate"] < rat["win_rate"] == 1
    assert "1 of 2 troops changed beyond noise" in sim(options, edited)[1]


def test_a_win_rate_outside_the_expected_range_fails_and_is_named(sim):
    assert sim("--troop mouse --battles 5 --expect 0.9..1")[0] == 0
    status, _, message = sim("--troop mouse,king --battles 5 --expect 90..100%")
    assert status == 1 and message.startswith("king at level 1: the win rate is 0.0%")


def test_a_troop_that_met_a_script_shows_the_cause_in_place_of_a_win_rate(sim, tmp_path):
    builder = ProjectBuilder()
    builder.page(command(355, "summonMeteor()"), turnValid=True)
    project = builder.write(tmp_path)
    (project / "js").mkdir(exist_ok=True)
    (project / "js" / "plugins.js").write_text('var $plugins = [{"name":"Meteors","status":true}];')

    _, report, messages = sim("--battles 3", project)

    assert "summonMeteor" in report and "100%" not in report
    assert messages.count("1 plugin enabled") == 1
    assert "100%" in sim("--battles 3 --stock", project)[1]
    assert [sim(f"--battles 3 --expect 0..1 {more}", project)[0] for more in ("", "--stock")] == [1, 0]
    for form in "--json", "--trace":
        (line,) = lines(sim(f"--battles 1 {form}", project))
        assert line["troop"] == 1 and "summonMeteor" in line["unsupported"][-1]


def test_runs_report_where_they_end_and_what_rewards_do(sim):
    (figures,) = lines(sim("--runs 2 --json", SHORT_WALK))
    assert figures["runs"] == 2 and figures["battles_mean"] > 1 and figures["turns_per_battle"] >= 1
    assert figures["assumptions"]["party"][0]["level"] == 1
    report = sim("--runs 2 --difficulty hard", SHORT_WALK)[1]
    assert "on hard" in report and "Where runs end" in report and "What rewards do" in report


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--troop rta", 2, "Did you mean 'rat'?"),
        ("--party nobody", 2, "no actor 'nobody'"),
        ("--bag tonic=lots", 2, "like potion=3"),
        ("--level 9..2", 2, "rising range"),
        ("--roll 1", 2, "--roll"),
        ("--accuracy nan", 2, "--accuracy"),
        ("--battles 0", 2, "--battles"),
        ("--expect half", 2, "range of win rates"),
        ("--json --trace", 2, "can't be used together"),
        ("--difficulty hard", 2, "needs --runs"),
        ("--troop all --replay 0", 2, "one troop"),
        ("--runs 1", 1, "has no tale"),
        ("--against nowhere", 1, "nowhere"),
    ],
)
def test_a_mistake_gets_one_message_that_names_its_cause(sim, options, status, cause):
    result = sim(options)
    assert result[:2] == (status, "") and cause in result[2]


def test_a_missing_replay_is_named(run, tmp_path):
    status, _, message = run("replay", tmp_path / "gone.json", "--verify")
    assert status == 1 and "gone.json" in message
