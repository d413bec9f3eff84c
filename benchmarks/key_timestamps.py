"""How far a key's timestamp is from the moment it was sent, while a bot's battle animates.

    python -m benchmarks.key_timestamps [PACK] [--keys N]

The game runs in a pseudo-terminal at 160x48 and 60 frames a second. POSIX only.
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.ui.pseudo_terminal import PseudoTerminal

GOAL_MS = 5
PROBE = "~"


def play(pack: str, log: Path) -> None:
    """Watch the largest troop's battle over and over, noting when each probe is stamped and handled."""
    from tui_battle.battle.manager import Battle
    from tui_battle.battle.players import make_player
    from tui_battle.battle.roster import make_setup
    from tui_battle.database.loading import load
    from tui_battle.ui.terminal import clock, run_app

    database = load(pack)
    troop = max(database.troops.values(), key=lambda troop: len(troop.members))
    times = []

    def build():
        from tui_battle.ui.app import GameApp
        from tui_battle.ui.battle.screen import BattleScreen

        class Probed(BattleScreen):
            def __init__(self):
                setup = make_setup(database, troop.id)
                super().__init__(Battle(database, setup, watched=True), make_player("attack"))

            def press(self, press):
                times.append((press.time, clock()))
                if self.battle.over:
                    self.game.replace(self, Probed())

        return GameApp(Probed())

    run_app(build)
    log.write_text(json.dumps(times))


def measure(pack: str, keys: int) -> dict[str, list[float]]:
    """Each key's delays in milliseconds."""
    dice, sent = random.Random(0), []
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "times.json"
        command = [sys.executable, "-m", "benchmarks.key_timestamps", pack, "--log", str(log)]
        with PseudoTerminal(command, 160, 48) as terminal:
            terminal.until("Pause")
            for _ in range(keys):
                terminal.wait(dice.uniform(0.03, 0.09))
                sent.append(time.monotonic())
                terminal.send(PROBE)
            terminal.wait(0.5)
            terminal.send("\x11")
            terminal.status()
        stamped, handled = zip(*json.loads(log.read_text()), strict=True)
    return {
        name: [(then - first) * 1000 for first, then in zip(sent, times, strict=True)]
        for name, times in (("stamped", stamped), ("handled", handled))
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pack", nargs="?", default="classic")
    parser.add_argument("--keys", type=int, default=300)
    parser.add_argument("--log", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.log:
        play(options.pack, options.log)
        return
    for name, delays in measure(options.pack, options.keys).items():
        middle, high = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
        goal = f"  (goal: p95 within {GOAL_MS})" if name == "stamped" else ""
        print(f"key {name} late by, ms: p50 {middle:.1f}  p95 {high:.1f}  most {max(delays):.1f}{goal}")


if __name__ == "__main__":
    main()
