"""The checks that stand between a running formula and the battle."""

import math
from collections.abc import Callable
from contextvars import ContextVar

from tui_battle.battle.formulas.values import ThrownError, is_nullish
from tui_battle.battle.model.action import Move
from tui_battle.battle.model.side import Side
from tui_battle.battle.model.state import BattleState
from tui_battle.database.formula.words import Kind, Word
from tui_battle.database.model.base import Entry

_inside_engine = ContextVar("inside_engine", default=False)

_IS_OF_KIND: dict[Kind | None, Callable[[object], bool]] = {
    Kind.BATTLER: lambda value: hasattr(value, "is_actor"),  # its class can't be imported: it uses formulas
    Kind.SIDE: lambda value: isinstance(value, Side),
    Kind.ENTRY: lambda value: isinstance(value, Entry),
    Kind.RESULT: lambda value: isinstance(value, Move),
    Kind.LIST: lambda value: isinstance(value, list | str),
    Kind.NUMBER: lambda value: isinstance(value, float | int),
}


def no_number(battle: BattleState) -> float:
    """The bare engine takes it for 0, but it most often means that a plugin supplies what is missing."""
    skill = battle.move.skill
    explained = skill.name and any(what.startswith(f"{skill.name}: ") for what in battle.unsupported)
    if battle.database.system.rpg_maker and not explained:
        battle.cannot_follow("the formula gave NaN, or met an error")
    return math.nan


def report(battle: BattleState, reason: str, stops: bool) -> None:
    battle.cannot_follow(reason)
    if stops:
        raise ThrownError


def owner_of(battle: BattleState, subject: object, word: Word) -> object:
    """Lets a subject of unknown kind through only if the word is meant for it."""
    if is_nullish(subject):
        raise ThrownError
    if not _IS_OF_KIND[word.owner](subject):
        report(battle, f"{word.signature!r} is asked of the wrong kind of value", stops=True)
    return subject


def flat_list(battle: BattleState, *items: object) -> list[object]:
    """Lists of lists are refused, since each level could double the cost of reading them."""
    if any(isinstance(item, list) for item in items):
        report(battle, "a list can't hold a list", stops=True)
    return list(items)


def unnested(action: Callable[..., object], battle: BattleState, *operands: object) -> object:
    """Calls a part of the engine that runs formulas of its own, which might otherwise call it without end."""
    if _inside_engine.get():
        report(battle, "a formula that another one set off may only read the battle", stops=True)
    token = _inside_engine.set(True)
    try:
        return action(battle, *operands)
    finally:
        _inside_engine.reset(token)


def change(action: Callable[..., object], battle: BattleState, *operands: object) -> None:
    """Thinking about a move must not perform it."""
    if not battle.previewing:
        unnested(action, battle, *operands)
