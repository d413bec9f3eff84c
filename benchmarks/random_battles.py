"""Has a random player fight every troop of a pack, checking at each request what must hold in any battle.

    python -m benchmarks.random_battles [PACK ...] [--battles N]

Then it measures actions a second, headless, for the attack and random policies. It exits 1 on a failure.
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from itertools import cycle

from msgspec.structs import replace

from tests.battle.invariants import random_battle
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.database.model.records import Database

SEEDS_A_TROOP = 20
TRIALS = 5


def check(database: Database, battles: int) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for seed, troop in zip(range(battles), cycle(database.troops)):
        try:
            outcomes[random_battle(database, troop, seed).outcome] += 1
        except Exception:
            outcomes["FAILED"] += 1
            print(f"troop {troop}, seed {seed}:\n{traceback.format_exc()}")
    return outcomes


def actions_a_second(database: Database, policy: str) -> float:
    setups = [make_setup(database, troop, max_turns=20) for troop in database.troops]
    actions, start = 0, time.process_time()
    for setup in setups:
        for seed in range(SEEDS_A_TROOP):
            battle = Battle(database, replace(setup, seed=seed), reporting=False)
            play_out(battle, make_player(policy, seed, accuracy=0.7))
            actions += battle.action_count
    return actions / (time.process_time() - start)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packs", nargs="*", default=["duo", "relay"])
    parser.add_argument("--battles", type=int, default=10_000, help="for each pack")
    options = parser.parse_args()
    failures = 0
    for pack in options.packs:
        database = load(pack)
        outcomes = check(database, options.battles)
        failures += outcomes["FAILED"]
        print(
            f"{pack}: {options.battles:,} battles", *(f"{n:,} {end}" for end, n in outcomes.items()), sep="; "
        )
        for policy in ("attack", "random"):
            best = max(actions_a_second(database, policy) for _ in range(TRIALS))
            print(f"  {policy}: {best:,.0f} actions a CPU second (best of {TRIALS})")
    sys.exit(failures > 0)
