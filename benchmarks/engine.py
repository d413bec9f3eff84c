"""The CPU time of single calls: forks, forecasts, starting a run, editions and formulas."""

import statistics
import time
from functools import partial
from timeit import repeat

from benchmarks.harness import TALES, Row, p95
from tui_battle.battle.forecast import forecast_round
from tui_battle.battle.formulas import compiled
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.dice import FixedDice
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import CommandRequest
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage import editions
from tui_battle.database.formula.tokens import MAX_LENGTH
from tui_battle.database.loading import load
from tui_battle.database.model.records import Actor, Database, Enemy, Troop

CALLS = 100_000
PAIRS = {
    "a.atk * 4 - b.def * 2": lambda a, b, battle: a.stats.atk * 4 - b.stats.def_ * 2,
    "b.hpRate() < 0.5 ? a.mat : Math.max(a.atk, 1)": lambda a, b, battle: (
        a.stats.mat if b.hp / b.stats.mhp < 0.5 else max(a.stats.atk, 1)
    ),
}
AWKWARD_PIECES = ("x=1;", "x=1;x++;", "zz;", "a.zz;", "(", "v[1]+=1;", "'", "/*")


def nanoseconds(function, *arguments):
    return min(repeat(partial(function, *arguments), number=CALLS, timer=time.process_time)) / CALLS * 1e9


def milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return (time.process_time() - start) * 1000


def first_commands(database):
    """Each troop's battle, as it waits for its first command."""
    player = make_player("attack")
    for troop in fightable_troops(database):
        battle = Battle(database, make_setup(database, troop, seed=1), watched=True)
        battle.advance()
        while not (battle.over or isinstance(battle.request, CommandRequest)):
            battle.answer(player.decide(battle))
            battle.advance()
        if not battle.over:
            yield battle


def looking_ahead(tale):
    battles, dice = list(first_commands(load(tale))), FixedDice(0.5)
    forks = milliseconds(lambda: [battle.fork(dice=dice, reporting=False) for battle in battles * 10])
    forecasts = [milliseconds(forecast_round, battle) for battle in battles]
    measured = (
        f"{forks * 100 / len(battles):.0f} µs; {statistics.median(forecasts):.1f} ms, {p95(forecasts):.1f} ms"
    )
    return Row(f"`{tale}`: a fork; the board's forecast of a round, median and p95", "", measured)


def runs():
    databases = list(map(load, TALES))
    starts = [(each, Start(1, kit=kit)) for each in databases for kit in each.tale.kits or [""]]
    slowest = max(milliseconds(Run.begin, *start) for start in starts)
    yield Row(f"Beginning a run, slowest of {len(starts)} kits", "", f"{slowest:.1f} ms")
    largest = max(databases, key=lambda database: len(editions.compressed(database)))
    writing, size = milliseconds(editions.keep_for_good, largest), len(editions.compressed(largest))
    reading = milliseconds(editions.read, editions.name_of(largest))
    measured = f"{writing:.0f} ms; {reading:.0f} ms; {size / 1000:.0f} KB"
    yield Row("The largest tale's edition: writing; reading; size", "", measured)


def formulas():
    database = Database(
        actors={"hero": Actor(id="hero")},
        enemies={"foe": Enemy(id="foe")},
        troops={"fight": Troop(id="fight", members=("foe",))},
    )
    battle = Battle(database, make_setup(database, "fight", actors=("hero",)))
    battle.advance()
    arguments = (battle.state.heroes[0], battle.state.foes[0], battle.state)
    for text, plain in PAIRS.items():
        reading = milliseconds(compiled, text)
        ours, theirs = nanoseconds(compiled(text), *arguments), nanoseconds(plain, *arguments)
        yield Row(f"`{text}`", "", f"{ours:.0f} ns; plain Python {theirs:.0f} ns; compiling {reading:.1f} ms")
    slowest = max(milliseconds(compiled, piece * (MAX_LENGTH // len(piece))) for piece in AWKWARD_PIECES)
    yield Row(f"Compiling the slowest awkward text of {MAX_LENGTH:,} characters", "", f"{slowest:.0f} ms")


def rows():
    yield from map(looking_ahead, TALES)
    yield from runs()
    yield from formulas()
