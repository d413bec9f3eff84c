"""Measures the simulator: actions a second in each rule set, the gain from a second core, and memory.

It runs the real command, and takes off the cost of starting up.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import GAME, TALES, Row
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.dice import FixedDice
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import CommandRequest
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.database.loading import load

BATTLES_A_TROOP = {"attack": 40, "smart": 4}
FEW, MANY = 1000, 20_000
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


def speed(pack: str) -> Row:
    rates = []
    for policy, battles in BATTLES_A_TROOP.items():
        few, many = sim(pack, 1, policy), sim(pack, battles + 1, policy)
        rates.append(f"`{policy}` {(many.actions - few.actions) / (many.cpu - few.cpu):,.0f}")
    return Row(f"Actions a CPU second, all of `{pack}`", "20,000 with `attack`", ", ".join(rates))


def forks() -> Row:
    """At the first command of the first troop's battle."""
    rates = []
    for pack in TALES:
        database = load(pack)
        battle = Battle(database, make_setup(database, fightable_troops(database)[0]), reporting=False)
        battle.advance()
        while not isinstance(battle.request, CommandRequest):
            battle.answer(make_player("attack").decide(battle))
            battle.advance()
        start, dice = time.process_time(), FixedDice(0.5)
        for _ in range(MANY):
            battle.fork(dice=dice)
        rates.append(f"`{pack}` {MANY / (time.process_time() - start):,.0f}")
    return Row("Forks a CPU second", "", ", ".join(rates))


def scaling() -> Row:
    start_up = sim("classic", 1, "attack").wall
    one, two = (sim("classic", 150, "attack", jobs) for jobs in (1, 2))
    gain = (one.wall - start_up) / (two.wall - start_up)
    return Row("Two cores against one", "", f"{gain:.2f}x, for {two.cpu / one.cpu:.2f}x the CPU")


def memory() -> Row:
    troop = json.loads(subprocess.check_output([GAME, "list", "classic", "--json"]))["troops"][0]["id"]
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
    yield forks()
    yield scaling()
    yield memory()
    if STOCK_COMPARISON.exists():
        yield from against_stock()
