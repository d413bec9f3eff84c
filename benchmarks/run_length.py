"""How long a won run lasts: the real playback at normal speed, and a guess at a player's time to choose."""

import asyncio
from collections import Counter
from itertools import count, islice
from statistics import fmean

from benchmarks.harness import TALES, Row
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol.requests import Command, Timing
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.campaign.bot import decide
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.start import Start
from tui_battle.database.loading import load
from tui_battle.ui.battle.screen import BattleScreen

RUNS, FRAME = 3, 1 / 60
ORDER_SECONDS, PRESS_SECONDS, STOP_SECONDS = 3, 0.5, 5
WORDS_A_SECOND = 4


def bot(setup):
    return make_player("smart", setup.seed, 0.95)


def won_runs(database):
    """Each as its battles, and the requests between them."""
    for seed in count():
        run, battles, stops = Run.begin(database, Start(seed)), [], []
        while request := run.request:
            if request.setup:
                battles.append(Battle(database, request.setup, reporting=False))
                play_out(battles[-1], bot(request.setup))
                run.finish_battle(battles[-1])
            else:
                stops.append(request)
                run.answer(decide(run))
        if run.won:
            yield battles, stops


async def playback_seconds(fought):
    """Nothing is painted, which changes no wait."""
    screen = BattleScreen(Battle(fought.database, fought.setup, watched=True), bot(fought.setup))
    controller = screen.controller
    async with play(screen) as player:
        start = now = player.clock.now
        while not controller.finished:
            controller.message.advance(now)
            due = controller.advance(now)
            now = now + FRAME if controller.message.unread or controller.finished else max(due, now + FRAME)
    return now - start


def choosing_seconds(answer):
    if isinstance(answer, Timing):
        return PRESS_SECONDS
    return ORDER_SECONDS if isinstance(answer, Command) and answer.verb != Verb.FIGHT else 0


def minutes(battles, stops):
    words = sum(len(text.split()) for text in {stop.text for stop in stops})
    seconds = {
        "watching": sum(asyncio.run(playback_seconds(battle)) for battle in battles),
        "choosing": sum(choosing_seconds(answer) for battle in battles for answer in battle.answers),
        "between battles": len(stops) * STOP_SECONDS + words / WORDS_A_SECOND,
    }
    return Counter({part: spent / 60 for part, spent in seconds.items()})


def rows():
    for tale in TALES:
        runs = [minutes(*run) for run in islice(won_runs(load(tale)), RUNS)]
        parts = ", ".join(f"{fmean(run[part] for run in runs):.0f} {part}" for part in runs[0])
        yield Row(
            f"Minutes in a won run of `{tale}`", "About 40", f"{fmean(map(Counter.total, runs)):.0f}: {parts}"
        )
