"""An act's branching map, and who waits at its next places."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tui_battle.battle.protocol.setup import Opening
from tui_battle.campaign.run.facts import hold, meets
from tui_battle.campaign.run.state import Map, Node, PlaceKind, RunState
from tui_battle.database.model.tale import Act, Tale

OPENINGS: tuple[Opening, ...] = ("normal", "normal", "party", "enemy")
"""The fights of one step draw from these without putting any back."""


class Destination(NamedTuple):
    """A place that the party can go to next."""

    lane: int
    node: Node
    subject: str
    """The troop or event there, if any."""


def draw_map(act: Act, dice: Random) -> Map:
    pools = {"elite": act.elites, "event": act.events, "shop": act.supplies + act.stock}
    steps: list[list[PlaceKind]] = [[kind for kind in step if pools.get(kind, True)] for step in act.route]
    steps = [dice.sample(step, len(step)) for step in steps if step]
    rows = []
    for number, kinds in enumerate(steps):
        exits = _join(len(kinds), len(steps[number + 1]) if number + 1 < len(steps) else 1, dice)
        openings = dice.sample(OPENINGS, len(kinds))
        rows.append(
            tuple(
                Node(kind, opening if kind == "fight" and number else "normal", tuple(lanes))
                for kind, opening, lanes in zip(kinds, openings, exits, strict=True)
            )
        )
    return (*rows, (Node("boss"),))


def _join(width: int, next_width: int, dice: Random) -> list[list[int]]:
    """Zip two steps together from top to bottom, so that every place is on a path and no roads cross."""
    exits: list[list[int]] = [[] for _ in range(width)]
    here = there = 0
    exits[0].append(0)
    while here + 1 < width or there + 1 < next_width:
        lead = (here + 1) * next_width - (there + 1) * width
        if lead < 0 or (lead == 0 and dice.random() < 0.5):
            here += 1
        else:
            there += 1
        exits[here].append(there)
    return exits


def destinations(tale: Tale, act: Act, state: RunState, facts: Counter[str]) -> list[Destination]:
    """Troops and events are dealt a step ahead, the least met first, so that none repeats needlessly."""
    step = len(state.path)
    nodes = state.map[step]
    lanes = state.map[step - 1][state.path[-1]].exits if step else range(len(nodes))
    met = Counter(state.met)
    late = step >= len(state.map) // 2
    troops = {"fight": act.late if late and act.late else act.early, "elite": act.elites}
    found: list[Destination] = []
    for lane in lanes:
        kind, dice = nodes[lane].kind, state.dice(nodes[lane].kind)
        if kind == "event":
            deck = _event_deck(tale, act, met, facts, dice)
        elif kind == "boss":
            deck = [boss_of(act, state)]
        else:
            deck = _least_met(troops.get(kind, ()), "troop", met, dice)
        dealt = sum(other.node.kind == kind for other in found)
        found.append(Destination(lane, nodes[lane], deck[dealt % len(deck)] if deck else ""))
    return found


def boss_of(act: Act, state: RunState) -> str:
    """Known from the act's start, so that the party can be built against it."""
    reached = len(state.path) == len(state.map)
    if reached and (
        met := [key for entry in state.met if (key := entry.removeprefix("troop:")) in act.bosses]
    ):
        return met[-1]
    return _least_met(act.bosses, "troop", Counter(state.met), state.dice("boss", len(state.map) - 1))[0]


def _event_deck(tale: Tale, act: Act, met: Counter[str], facts: Counter[str], dice: Random) -> list[str]:
    events = [key for key in act.events if hold(tale.events[key].only, facts)]
    sequels = [key for key in events if tale.events[key].needs]
    due = [key for key in sequels if not met[f"event:{key}"] and meets(tale.events[key].needs, facts)]
    others = _least_met([key for key in events if key not in sequels], "event", met, dice)
    return due + [key for key in others if not (due and met[f"event:{key}"])]


def _least_met(pool: Sequence[str], table: str, met: Counter[str], dice: Random) -> list[str]:
    times = {key: met[f"{table}:{key}"] for key in dice.sample(pool, len(pool))}
    fewest = min(times.values(), default=0)
    return [key for key in times if times[key] == fewest]
