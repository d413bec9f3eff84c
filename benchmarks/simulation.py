"""Measures the simulator: actions a second in each rule set, the gain from a second core, and memory.

    python benchmarks/simulation.py [--most-battles N]

It runs the real command, and takes off the cost of starting up. It needs `os.wait4`, so not Windows.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from typing import NamedTuple

PACKS = ("classic", "duo", "relay")
BATTLES_A_TROOP = {"attack": 100, "smart": 10}


class Measure(NamedTuple):
    actions: float
    cpu: float
    wall: float
    megabytes: float


def sim(pack: str, battles: int, policy: str, jobs: int = 1, troop: str = "all") -> Measure:
    options = f"--troop {troop} --battles {battles} --policy {policy} --jobs {jobs} --max-turns 20 --json"
    start = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "tui_battle", "sim", pack, *options.split()], stdout=subprocess.PIPE
    ) as process:
        lines = [json.loads(line) for line in process.stdout]
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"sim {pack} {options} failed")
    return Measure(
        actions=sum(line["battles"] * line["actions_mean"] for line in lines),
        cpu=usage.ru_utime + usage.ru_stime,
        wall=time.perf_counter() - start,
        megabytes=usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    )


def speed() -> None:
    print("Actions a CPU second, over all of a pack's troops")
    for pack in PACKS:
        rates = []
        for policy, battles in BATTLES_A_TROOP.items():
            few, many = sim(pack, 1, policy), sim(pack, battles + 1, policy)
            rates.append(f"{policy} {(many.actions - few.actions) / (many.cpu - few.cpu):,.0f}")
        print(f"  {pack}: {', '.join(rates)}")


def scaling() -> None:
    start_up = sim("classic", 1, "attack").wall
    one, two = (sim("classic", 300, "attack", jobs) for jobs in (1, 2))
    print(f"Two cores against one: {(one.wall - start_up) / (two.wall - start_up):.2f}x")
    print(f"  (two use {two.cpu / one.cpu:.2f}x the CPU time; other work on the machine lowers the gain)")


def memory(most: int) -> None:
    listed = subprocess.check_output([sys.executable, "-m", "tui_battle", "list", "classic", "--json"])
    troop = json.loads(listed)["troops"][0]["id"]
    print("Peak memory")
    for battles in (1000, most):
        print(f"  {battles:,} battles: {sim('classic', battles, 'attack', troop=troop).megabytes:.1f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most-battles", type=int, default=100_000, help="for the test of memory")
    most_battles = parser.parse_args().most_battles
    speed()
    scaling()
    memory(most_battles)
