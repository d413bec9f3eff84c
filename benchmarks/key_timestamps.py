"""How far a key's timestamp is from the moment it was sent, while a bot's battle animates."""

import json
import random
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from benchmarks.harness import SIZES, Game, Row, p95

KEYS = 100
PROBES = "~`"
"""In turn, since the game ignores a key that seems to be held."""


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
        from tui_battle.ui.screen import GameScreen

        class Probed(BattleScreen):
            def on_key(self, event):
                times.append((event.time, clock()))
                event.stop().prevent_default()
                if self.battle.over:
                    self.finish()

        class Rematches(GameScreen):
            def on_mount(self):
                self.run_worker(self.fight())

            async def fight(self):
                while True:
                    battle = Battle(database, make_setup(database, troop.id), watched=True)
                    await self.app.ask(Probed(battle, make_player("attack")))

        return GameApp(Rematches())

    run_app(build)
    log.write_text(json.dumps(times))


def measure(pack: str, keys: int) -> dict[str, list[float]]:
    """Each key's delays in milliseconds."""
    dice, sent, probes = random.Random(0), [], cycle(PROBES)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "times.json"
        with Game(pack, log, size=SIZES[-1], program=(sys.executable, "-m", __spec__.name)) as terminal:
            terminal.opening("Pause")
            for _ in range(keys):
                terminal.wait(dice.uniform(0.03, 0.09))
                sent.append(time.monotonic())
                terminal.send(next(probes))
            terminal.wait(0.5)
            terminal.send("\x11")
            terminal.status()
        stamped, handled = zip(*json.loads(log.read_text()), strict=True)
    return {
        name: [(then - first) * 1000 for first, then in zip(sent, times, strict=True)]
        for name, times in (("stamped", stamped), ("handled", handled))
    }


def rows():
    delays = measure("duo", KEYS)
    yield Row("Error of a key's timestamp, p95, 160x48", "5 ms", f"{p95(delays['stamped']):.1f} ms")
    yield Row("Until the screen is given that key, p95", "", f"{p95(delays['handled']):.1f} ms")


if __name__ == "__main__":
    play(sys.argv[1], Path(sys.argv[2]))
