"""What an event's commands do that bears on battles, and what each of those waits for."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from tui_battle.database.rpgmaker import rows
from tui_battle.database.rpgmaker.project import GOODS, key

GOLD = "gold"
FLAG_TABLES: dict[str, Literal["switches", "variables"]] = {"switch": "switches", "variable": "variables"}
"""The kinds of flag that a battle can read."""
HEALS_FULLY = 500
"""Change HP by this much counts as a rest."""
WIDEST_RANGE = 100
"""A command that sets more switches or variables than this is a reset, and opens no way."""


class Flag(NamedTuple):
    """Something that events set and wait for: a `switch`, `variable`, `self` switch, `good` or `actor`."""

    kind: str
    key: str


class Need(NamedTuple):
    flag: Flag
    least: int = 1


class Fight(Struct, frozen=True):
    troop: str
    """Empty for one of the map's random encounters."""
    can_escape: bool
    can_lose: bool
    event: str


class Transfer(Struct, frozen=True):
    map: int


class Sale(Struct, frozen=True):
    good: str
    price: int | None
    """None for the database's."""


class Rest(Struct, frozen=True):
    pass


class Join(Struct, frozen=True):
    actor: str
    leave: bool


class Gain(Struct, frozen=True):
    good: str
    amount: int


class Growth(Struct, frozen=True):
    actor: str
    """`0` for the whole party."""
    exp: int = 0
    levels: int = 0
    skill: str = ""


class Assign(Struct, frozen=True):
    flag: Flag
    value: int | None
    """None where only the running game knows."""
    add: bool = False


class Call(Struct, frozen=True):
    common_event: int


Happening: TypeAlias = Fight | Transfer | Sale | Rest | Join | Gain | Growth | Assign | Call


class Line(NamedTuple):
    needs: tuple[Need, ...]
    happening: Happening


def lines_of(commands: Sequence[rows.Command], event: str, needs: tuple[Need, ...] = ()) -> Iterator[Line]:
    """Every branch counts as taken, once what it asks for is there. `event` is unique in the project.

    Raises TypeError, ValueError or OverflowError at a parameter that should be a number.
    """
    branches: list[tuple[int, tuple[Need, ...], tuple[Need, ...]]] = []
    values: dict[int, range] = {}
    for command in commands:
        indent, code = command.indent or 0, command.code
        while branches and branches[-1][0] >= indent:
            _, _, otherwise = branches.pop()
            if code == 411 and otherwise:
                branches.append((indent, otherwise, ()))
                break
        if code == 111:
            branches.append((indent, *_branch(command.parameters, event)))
        elif code in _CODES:
            inside = needs + tuple(need for _, some, _ in branches[:_DEEPEST] for need in some)
            for happening in _happenings(code, command.parameters, event, values):
                yield Line(inside, happening)


_CODES = {117, 121, 122, 123, 125, 126, 127, 128, 129, 201, 301, 302, 311, 314, 315, 316, 318, 605}
_DEEPEST = 20


def _numbers(parameters: list[Any], count: int) -> list[int]:
    return [int(each or 0) for each in (*parameters, *[0] * count)[:count]]


def _branch(parameters: list[Any], event: str) -> tuple[tuple[Need, ...], tuple[Need, ...]]:
    """What its first arm needs, and what its Else does."""
    match parameters:
        case [0, number, off, *_]:
            on = (Need(Flag("switch", str(number))),)
            return ((), on) if off else (on, ())
        case [1, number, 0, int(value), comparison, *_] if comparison in (0, 1, 2, 3, 4):
            reached = (Need(Flag("variable", str(number)), value + (comparison in (2, 3))),)
            return ((), reached) if comparison in (2, 4) else (reached, ())
        case [2, letter, off, *_]:
            on = (Need(Flag("self", f"{event}{letter}")),)
            return ((), on) if off else (on, ())
        case [4, actor, 0, *_]:
            return (Need(Flag("actor", str(actor))),), ()
        case [8, item, *_]:
            return (Need(Flag("good", str(item))),), ()
    return (), ()


def _happenings(code: int, given: list[Any], event: str, values: dict[int, range]) -> Iterator[Happening]:
    """`values` has what this page has put in each variable, since a troop or a map may be named by one."""
    if code == 123:
        letter, off, *_ = *given, 0
        yield Assign(Flag("self", f"{event}{letter}"), int(not off))
        return
    a, b, c, d = _numbers(given, 4)
    match code:
        case 117:
            yield Call(a)
        case 121 if b - a < WIDEST_RANGE:
            yield from (Assign(Flag("switch", str(number)), int(not c)) for number in range(a, b + 1))
        case 122 if b - a < WIDEST_RANGE:
            low, high = _numbers(given[4:], 2) if d in (0, 2) else (0, 0)
            value = None if d or c > 2 else -low if c == 2 else low
            for number in range(a, b + 1):
                is_known = c == 0 and d in (0, 2)
                values[number] = range(low, max(low, high if d else low) + 1) if is_known else range(0)
                yield Assign(Flag("variable", str(number)), value, add=c > 0)
        case 125 if not a and not b:
            yield Gain(GOLD, c)
        case 126 | 127 | 128 if not b:
            yield Gain(key(GOODS[code - 126], a), 1 if c else d)
        case 129:
            yield Join(str(a), leave=bool(b))
        case 201:
            yield from map(Transfer, values.get(b, range(0))[:WIDEST_RANGE] if a else [b])
        case 301:
            troops = [b] if a == 0 else values.get(b, range(0))[:WIDEST_RANGE] if a == 1 else [""]
            yield from (Fight(str(troop), bool(c), bool(d), event) for troop in troops)
        case 302 | 605 if 0 <= a < len(GOODS):
            yield Sale(key(GOODS[a], b), d if c else None)
        case 314:
            yield Rest()
        case 311 if not (c or d) and _numbers(given[4:], 1)[0] >= HEALS_FULLY:
            yield Rest()
        case 315 | 316 if not (a or c or d):
            (amount,) = _numbers(given[4:], 1)
            yield Growth(str(b), exp=amount) if code == 315 else Growth(str(b), levels=amount)
        case 318 if not (a or c):
            yield Growth(str(b), skill=str(d))
