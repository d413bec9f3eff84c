"""Against battles recorded from RPG Maker's own engines. Those files are not ours, so they live outside."""

import json
import math
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REFERENCE = Path(__file__).resolve().parents[3] / "shared" / "rpgmaker"
COMMAND = [sys.executable, "-m", "tui_battle"]
PROJECTS = ["crystal-quest", "terra", "romulus", "trente-elus", "tenchi", "platina", "coverage"]
MATCHUPS = [
    matchup
    for file in sorted(REFERENCE.glob("**/statistics.json"))
    for matchup in json.loads(file.read_bytes())["matchups"]
]

pytestmark = pytest.mark.skipif(not REFERENCE.is_dir(), reason="needs the reference battles in ../shared")


@pytest.mark.parametrize(
    ("folder", "project"),
    [*(("traces", each) for each in PROJECTS), *(("time-traces", each) for each in PROJECTS[-3:])],
)
def test_every_recorded_battle_plays_out_the_same(folder, project):
    compare = [sys.executable, "compare.py", f"{folder}/index.json", shlex.join(COMMAND), "--only", project]

    result = subprocess.run(compare, cwd=REFERENCE, capture_output=True, text=True, check=False)

    _, matched, _, recorded, _ = result.stdout.splitlines()[-1].split()
    assert matched == recorded != "0", result.stdout


@pytest.mark.parametrize("stock", MATCHUPS, ids=lambda stock: f"{stock['project']}-{stock['troop']}")
def test_real_dice_give_the_stock_engines_statistics(stock, tmp_path):
    options = [f"--{key.replace('_', '-')}={stock[key]}" for key in ("troop", "level", "policy", "max_turns")]
    project = REFERENCE / "projects" / stock["project"]
    if "battle_system" in stock:
        data = shutil.copytree(project / "data", tmp_path / "data", copy_function=shutil.copyfile)
        system = json.loads((data / "System.json").read_bytes()) | {"battleSystem": stock["battle_system"]}
        (data / "System.json").write_text(json.dumps(system), encoding="utf-8")
        project = tmp_path

    output = subprocess.check_output(
        [*COMMAND, "sim", project, *options, "--battles=1000", "--jobs=1", "--json", "--stock"]
    )

    ours = json.loads(output)
    win_error = math.sqrt(
        sum(one["win_rate"] * (1 - one["win_rate"]) / one["battles"] for one in (ours, stock))
    )
    turn_error = math.sqrt(sum(one["turns_sd"] ** 2 / one["battles"] for one in (ours, stock)))
    assert abs(ours["win_rate"] - stock["win_rate"]) <= 4 * win_error
    assert abs(ours["turns_mean"] - stock["turns_mean"]) <= 4 * turn_error
