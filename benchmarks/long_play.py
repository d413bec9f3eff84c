"""Memory after an hour's play: a bot's runs of each tale, drawn by the real app on a stepped clock."""

import asyncio
import sys
import time
from inspect import getfile
from itertools import cycle
from pathlib import Path

from benchmarks.harness import SIZES, TALES, Game, Row, new_player

HOUR, STEP = 3600, 0.5
DONE = "Played:"


def play_for_an_hour():
    """Leaves a notice on screen, with the count of battles and the screen that took longest to come."""
    import tui_battle.cli  # noqa: F401 - the game has it in memory too
    from tui_battle.ui.terminal import run_app

    def build():
        from tests.ui.kit import SteppedClock
        from tui_battle.campaign.new_run import RunChoices
        from tui_battle.ui.app import GameApp
        from tui_battle.ui.battle.screen import BattleScreen
        from tui_battle.ui.run.summary import SummaryScreen
        from tui_battle.ui.title.library import Library
        from tui_battle.ui.title.title import TitleScreen

        async def watch_runs(actions):
            for seed, tale in enumerate(cycle(TALES)):
                await actions.watch_run(tale, RunChoices(str(seed)))

        class Hurried(GameApp):
            CSS_PATH = Path(getfile(GameApp)).with_name("game.tcss")

            def on_ready(self):
                self.run_worker(self.play())

            async def play(self):
                battles, slowest = 0, (0, "")
                for _ in range(int(HOUR / STEP)):
                    before, start = self.screen, time.process_time()
                    self.clock.now += STEP
                    if isinstance(before, SummaryScreen):
                        before.dismiss()
                    self.frame()
                    await self.gate.settle()
                    await asyncio.sleep(0.004 if self.screen is before else 0.05)  # for Textual to paint
                    if self.screen is not before:
                        battles += isinstance(self.screen, BattleScreen)
                        slowest = max(slowest, (time.process_time() - start, type(self.screen).__name__))
                self.say(f"{DONE} {battles} {slowest[0] * 1000:.0f} {slowest[1]} .")

        library = Library()
        list(library.warm_up())  # as the title does while it waits
        return Hurried(TitleScreen(library, watch_runs), clock=SteppedClock())

    run_app(build)


def rows():
    with new_player(), Game(size=SIZES[-1]) as game:
        game.opening("New run")
        game.wait(0.5)
        game.settle()
        game.answer("3", "Stop watching")
        game.wait(3)
        yield Row("Memory in a battle, every tale loaded, 160x48", "70 MB", f"{game.megabytes:.0f} MB")
    with new_player(), Game(size=SIZES[-1], program=(sys.executable, "-m", __spec__.name)) as game:
        game.opening(DONE, patience=600)
        game.wait(0.2)
        battles, slowest, screen, *_ = game.text.rpartition(DONE)[2].split()
        yield Row(
            "Memory after an hour's play, 160x48", "70 MB", f"{game.megabytes:.0f} MB ({battles} battles)"
        )
        yield Row("Slowest screen of that hour", "100 ms", f"CPU {slowest} ms: `{screen}`")


if __name__ == "__main__":
    play_for_an_hour()
