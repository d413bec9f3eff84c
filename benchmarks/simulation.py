"""Measures the simulator: actions a second in each rule set, a second core, memory, runs and balancing.

It runs the real command, and takes off the cost of starting up.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import GAME, TALES, Row, command_cost
from tui_battle.database.loading import load

BATTLES_A_TROOP = {"attack": 20, "smart": 2}
RUNS = 16
FEW, MANY = 1000, 10_000
STOCK_COMPARISON = Path(__file__).resolve().parents[2] / "shared/rpgmaker/speed.py"


class Measure(NamedTuple):
    actions: float
    cpu: float
    wall: float
    megabytes: float


def sim(pack: str, battles: int, policy: str, jobs: int = 1, troop: str = "all") -> Measure:
    options = f"--troop {troop} --battles {battles} --policy {policy} --jobs {jobs} --max-turns 20 --json"
    start = time.perf_counter()
    with subprocess.Popen([GAME, "sim", pack, *options.split()], stdout=subprocess.PIPE) as process:
        lines = [json.loads(line) for line in process.stdout]
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"sim {pack} {options} failed")
    return Measure(
        actions=sum(line["battles"] * line["actions_mean"] for line in lines),
        cpu=usage.ru_utime + usage.ru_stime,
        wall=time.perf_counter() - start,
        megabytes=usage.ru_maxrss / 1024,
    )


def first_troop(pack: str) -> str:
    return json.loads(subprocess.check_output([GAME, "list", pack, "--json"]))["troops"][0]["id"]


def speed(pack: str) -> Row:
    rates, few = [], sim(pack, 1, "attack")
    for policy, battles in BATTLES_A_TROOP.items():
        many = sim(pack, battles, policy)
        actions = many.actions - (few.actions if policy == "attack" else 0)
        rates.append(f"`{policy}` {actions / (many.cpu - few.cpu):,.0f}")
    return Row(f"Actions a CPU second, all of `{pack}`", "20,000 with `attack`", ", ".join(rates))


def whole_runs() -> Iterator[Row]:
    for tale in TALES:
        cost = command_cost("sim", tale, "--runs", RUNS, "--jobs", 2)
        measured = f"{cost.wall * 200 / RUNS:.0f} s, going by {RUNS} in {cost.wall:.1f} s"
        yield Row(f"200 runs of `{tale}` by `smart`, on two cores", "60 s", measured)


def balancing() -> Iterator[Row]:
    act, first = next(iter(load("classic").tale.acts.items()))
    tune = "tune", "classic", "--troop", first.bosses[0], "--vary", "mhp", "--wins", 0.7
    yield Row("`tune` of the first boss of `classic`", "", f"{command_cost(*tune).wall:.1f} s")
    with tempfile.TemporaryDirectory() as folder:
        cost = command_cost("report", "classic", "--chapter", act, "--html", Path(folder, "report.html"))
    yield Row("`report --html` of its first act", "", f"{cost.wall:.1f} s")


def scaling() -> Row:
    start_up = sim("classic", 1, "attack").wall
    one, two = (sim("classic", 50, "attack", jobs) for jobs in (1, 2))
    gain = (one.wall - start_up) / (two.wall - start_up)
    return Row("Two cores against one", "", f"{gain:.2f}x, for {two.cpu / one.cpu:.2f}x the CPU")


def memory() -> Row:
    troop = first_troop("classic")
    sizes = (f"{sim('classic', battles, 'attack', troop=troop).megabytes:.0f} MB" for battles in (FEW, MANY))
    return Row(f"Memory for {FEW:,} battles; for {MANY:,}", "The same", "; ".join(sizes))


def against_stock():
    report = subprocess.run(
        [sys.executable, STOCK_COMPARISON, shlex.quote(GAME)], stdout=subprocess.PIPE, text=True
    )
    for project, policy, ours, ratio in re.findall(
        r"(\S+) \d+ \d+ (\w+) (\d+) battles/s.*: (\S+)", report.stdout
    ):
        measured = f"{ratio} ({int(ours):,} battles a CPU second)"
        yield Row(f"Against RPG Maker's engine: {project}, `{policy}`", "5x", measured)


def rows():
    yield from map(speed, TALES)
    yield scaling()
    yield memory()
    yield from whole_runs()
    yield from balancing()
    if STOCK_COMPARISON.exists():
        yield from against_stock()
