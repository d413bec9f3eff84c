# ruff: noqa: F811
import shlex
import shutil
from pathlib import Path

import pytest

from tests.cli.test_sim import lines, run, sim  # noqa: F401
from tests.cli.test_withholding import RULE_PLUGIN, enable
from tests.database.project_builder import ProjectBuilder
from tests.lab.rats import RATS
from tui_battle.lab.tuning import search

DUEL = """
system.party = ["ada"]
actors.ada.class = "guard"
classes.guard.stats = { mhp = 400, atk = 10, agi = 10 }
skills.attack.damage = { formula = "a.atk * 4", variance = 50 }
enemies.ogre.stats = { mhp = 900, atk = 25 }
troops.ogre.members = ["ogre"]
troops.twins.members = ["ogre", "ogre"]
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "pack.toml").write_text(DUEL)
    return tmp_path


@pytest.fixture
def tune(run, monkeypatch):
    monkeypatch.setattr(search, "MOST_A_ROUND", 60)
    return lambda pack, options: run(
        "tune", pack, "--policy", "attack", "--jobs", 1, "--battles", 300, *shlex.split(options)
    )


@pytest.mark.parametrize(("wins", "turns"), [(0.3, None), (0.6, 8)])
def test_the_values_found_give_the_rate_and_length_when_typed_in(tune, sim, duel, wins, turns):
    more = f"--vary mhp,atk --turns {turns}" if turns else "--vary mhp"
    (found,) = lines(tune(duel, f"--troop ogre --wins {wins} {more} --json"))
    assert (duel / "pack.toml").read_text() == DUEL

    text = DUEL
    for change in found["changes"]:
        text = text.replace("{stat} = {from}".format(**change), "{stat} = {to}".format(**change))
    (duel / "pack.toml").write_text(text)
    (checked,) = lines(sim("--troop ogre --battles 400 --json", duel))

    assert checked["win_rate"] == pytest.approx(wins, abs=0.08) == found["win_rate"]
    assert not turns or checked["turns_mean"] == pytest.approx(turns, rel=0.2)


@pytest.mark.parametrize("rate", [0.05, 0.5, 0.95])
def test_between_all_wins_and_none_the_next_try_is_well_inside(rate):
    assert 0.2 < search.crossing([search._Point(0, 200, 200), search._Point(1, 0, 200)], rate) < 0.8


def test_where_a_point_of_attack_is_too_big_a_step_hp_does_the_rest(tune, duel):
    coarse = DUEL.replace("mhp = 400, atk = 10", "mhp = 60, atk = 100")
    (duel / "pack.toml").write_text(coarse.replace("mhp = 900, atk = 25", "mhp = 3000, atk = 3"))

    (found,) = lines(tune(duel, "--troop ogre --vary mhp,atk --wins 60% --json"))

    assert found["win_rate"] == pytest.approx(0.6, abs=0.07)


def test_no_range_claims_certainty(tune):
    assert "100% (99-100%)" in tune(RATS, "--troop mouse --vary mhp --wins 1 --battles 900")[1]


def test_it_names_the_other_troops_that_the_change_touches(tune, duel):
    status, report, _ = tune(duel, "--troop ogre --vary hp --wins 50%")

    assert status == 0 and "Confirmed on fresh dice" in report and "also changes troop twins" in report


def test_a_fight_that_is_right_already_needs_no_change(tune):
    (found,) = lines(tune(RATS, "--troop mouse --vary mhp --wins 1 --json"))

    assert (found["changes"], found["win_rate"]) == ([], 1)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--troop king --vary luk --wins 0.5", "even with luk 0"),
        ("--troop wall --vary mhp --wins 0.5 --max-turns 5", "never end"),
        ("--troop rat --vary mhp --wins 0.55 --turns 30", "vary mhp for the length"),
    ],
)
def test_where_no_values_will_do_it_says_why(tune, options, reason):
    result = tune(RATS, f"{options} --json")

    assert result[0] == 1 and reason in result[2]
    assert (lines(result)[0]["changes"], lines(result)[0]["win_rate"]) == ([], None)


def test_a_rate_between_two_whole_numbers_is_not_claimed(tune, tmp_path):
    pack = Path(shutil.copytree(RATS, tmp_path / "rats"))
    (pack / "pack.toml").write_text((RATS / "pack.toml").read_text().replace("variance = 60", "variance = 0"))

    status, _, message = tune(pack, "--troop rat --vary atk --wins 0.5")

    assert status == 1 and "no whole number" in message and "atk 19" in message and "atk 20" in message


def test_withheld_figures_are_not_tuned(tune, tmp_path):
    enable(ProjectBuilder().write(tmp_path), Combo=RULE_PLUGIN)

    result = tune(tmp_path, "--troop 1 --vary mhp --wins 0.5 --json")

    assert result[0] == 1 and [lines(result)[0][key] for key in ("changes", "win_rate", "before")] == [
        [],
        None,
        None,
    ]


@pytest.mark.parametrize(
    "options",
    [
        "--vary speed --wins 1",
        "--vary mhp --wins lots",
        "--vary mhp --wins 1 --enemy king",
        "--vary mhp --wins 170",
    ],
)
def test_a_mistake_is_bad_usage(tune, options):
    assert tune(RATS, f"--troop rat {options}")[:2] == (2, "")
