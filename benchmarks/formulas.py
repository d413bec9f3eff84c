"""Times compiled formulas against the same sums in plain Python, and the slowest texts to read."""

import time
from functools import partial
from timeit import repeat

from benchmarks.harness import Row
from tui_battle.battle.formulas import compiled
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.formula.tokens import MAX_LENGTH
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


def milliseconds_to_compile(text):
    start = time.process_time()
    compiled(text)
    return (time.process_time() - start) * 1000


def rows():
    database = Database(
        actors={"hero": Actor(id="hero")},
        enemies={"foe": Enemy(id="foe")},
        troops={"fight": Troop(id="fight", members=("foe",))},
    )
    battle = Battle(database, make_setup(database, "fight", actors=("hero",)))
    battle.advance()
    arguments = (battle.state.heroes[0], battle.state.foes[0], battle.state)
    for text, plain in PAIRS.items():
        reading = milliseconds_to_compile(text)
        ours, theirs = nanoseconds(compiled(text), *arguments), nanoseconds(plain, *arguments)
        yield Row(f"`{text}`", "", f"{ours:.0f} ns; plain Python {theirs:.0f} ns; compiling {reading:.1f} ms")
    slowest = max(milliseconds_to_compile(piece * (MAX_LENGTH // len(piece))) for piece in AWKWARD_PIECES)
    yield Row(f"Compiling the slowest awkward text of {MAX_LENGTH:,} characters", "", f"{slowest:.0f} ms")
