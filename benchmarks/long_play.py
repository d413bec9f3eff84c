"""Memory after long play: a bot's runs of each tale, drawn and heard by the real app on a stepped clock."""

import asyncio
import gc
import json
import sys
import time
from collections import defaultdict
from inspect import getfile
from itertools import cycle
from pathlib import Path

MINUTES, STEP = 30, 0.75
DONE = "Played."


def play_for_long(log):
    """Notes the CPU time from the bot's choice to each new screen's first frame, by the screen's class."""
    from tui_battle.ui.terminal import run_app

    def build():
        from tui_battle.campaign.new_run import RunChoices
        from tui_battle.sound.player import SoundPlayer, open_process
        from tui_battle.ui.app import GameApp
        from tui_battle.ui.run.summary import SummaryScreen
        from tui_battle.ui.title.library import Library
        from tui_battle.ui.title.title import TitleScreen

        class Hurried(GameApp):
            CSS_PATH = Path(getfile(GameApp)).with_name("game.tcss")
            now, before, drawn_at = 0.0, None, None

            def post_display_hook(self):
                if self.screen is not self.before and self.screen.outer_size:
                    self.drawn_at = self.drawn_at or time.process_time()

            def on_ready(self):
                self.run_worker(self.play())

            async def play(self):
                costs = defaultdict(list)
                self.freeze_heap()
                self.collects_garbage = False  # its timer would ring in the midst of a later screen
                for _ in range(int(MINUTES * 60 / STEP)):
                    before, start = self.screen, time.process_time()
                    self.before, self.drawn_at = before, None
                    Hurried.now += STEP
                    if isinstance(before, SummaryScreen):
                        before.dismiss()
                    self.frame()
                    await self.gate.settle()
                    await asyncio.sleep(0.002)  # for Textual to paint
                    if self.screen is not before:
                        await self.screen.wait_for_refresh()
                        costs[type(self.screen).__name__].append(self.drawn_at - start)
                        self.before = before = None
                        gc.collect()
                log.write_text(json.dumps(costs))
                self.say(DONE)

        async def watch_runs(actions):
            for seed, tale in enumerate(cycle(library.packs)):
                await actions.watch_run(tale, RunChoices(str(seed)))

        library = Library()
        list(library.warm_up())  # as the title does while it waits
        library.unload()
        title = TitleScreen(library, watch_runs)
        return Hurried(title, clock=lambda: Hurried.now, sound=SoundPlayer(open_process))

    run_app(build)


def rows():
    # Imported here, so that the game's process does not hold the harness in its memory.
    import statistics
    import tempfile

    from benchmarks.harness import SIZES, Game, Row
    from benchmarks.sound import megabytes, sound_process

    program = sys.executable, "-m", __spec__.name
    with tempfile.NamedTemporaryFile() as log, Game(log.name, size=SIZES[-1], program=program) as game:
        game.opening(DONE, patience=600)
        costs = json.load(log)
        played = f"{MINUTES} minutes ({len(costs['BotBattleScreen'])} battles), 160x48"
        yield Row(f"The game's peak memory in {played}", "70 MB", f"{game.megabytes:.0f} MB")
        both = sum(map(megabytes, (game.process.pid, sound_process(game))))
        yield Row("With its sound process, at the end", "100 MB", f"{both:.0f} MB")
    for name, measure in (("Slowest kind of screen, by its median", statistics.median), ("Slowest one", max)):
        cost, screen = max((measure(each), screen) for screen, each in costs.items())
        yield Row(name, "100 ms", f"CPU {cost * 1000:.0f} ms: `{screen}`")


if __name__ == "__main__":
    play_for_long(Path(sys.argv[1]))
