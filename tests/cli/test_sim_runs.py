import json

import pytest
from typer.testing import CliRunner

from tests.campaign.walking import PACK
from tui_battle.cli.commands import app


def sim(*options):
    return CliRunner().invoke(
        app, ["sim", PACK, "--runs", "6", "--jobs", "1", "--policy", "attack", *options]
    )


def test_runs_without_loot_take_only_consumables_and_what_camps_teach():
    def taken(*options):
        return {row["reward"] for row in json.loads(sim("--json", *options).stdout)["rewards"]}

    consumables = {"tonic", "rock", "purse", "vigour"}
    assert taken("--without", "loot") <= consumables
    assert taken() - consumables


def test_runs_say_what_deals_the_damage():
    moves = json.loads(sim("--json").stdout)["moves"]
    assert moves == [{"move": "Attack", "damage_share": 1}]


@pytest.mark.parametrize(
    ("options", "message"),
    [("--kit rich", "no kits"), ("--rung 2", "no ladder"), ("--without swrod", "mean 'sword'")],
)
def test_a_start_that_the_tale_lacks_is_bad_usage(options, message):
    result = sim(*options.split())
    assert result.exit_code == 2 and message in result.stderr
