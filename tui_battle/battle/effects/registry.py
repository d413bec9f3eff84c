"""From an effect's record to its function, and to the battlers that it is on."""

from collections.abc import Callable, Sequence
from math import floor, isfinite
from typing import Any, TypeAlias, TypeVar

from tui_battle.battle.formulas import holds
from tui_battle.battle.formulas.evaluation import evaluate
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.targeting import random_target
from tui_battle.database.model.base import Formula
from tui_battle.database.model.effects import BaseEffect, BattlerEffect

Handler: TypeAlias = Callable[[Any, Battler, Battler, BattleState], None]
"""Takes the effect, its user `a`, its target `b` and the battle."""

_Kind = TypeVar("_Kind", bound=BaseEffect)
HANDLERS: dict[type[BaseEffect], Handler] = {}


def handles(kind: type[_Kind]) -> Callable[[Callable[[_Kind, Battler, Battler, BattleState], None]], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS[kind] = handler
        return handler

    return register


def apply(effect: BaseEffect, a: Battler, b: Battler, battle: BattleState) -> None:
    handler, on = HANDLERS[type(effect)], getattr(effect, "on", "target")
    for each in (b,) if on == "target" else group(on, a, b, battle):
        if not effect.when or holds(effect.when)(a, each, battle):
            handler(effect, a, each, battle)


def shortcut(effect: BaseEffect) -> Handler:
    """What `apply` would come to, without its detours where the effect needs none."""
    direct = not effect.when and (not isinstance(effect, BattlerEffect) or effect.on == "target")
    return HANDLERS[type(effect)] if direct else apply


def whole(formula: Formula, a: Battler, b: Battler, battle: BattleState) -> int:
    return floor(evaluate(formula, a, b, battle))


def group(on: str, a: Battler, b: Battler, battle: BattleState) -> Sequence[Battler]:
    """Whom an effect's `on` names."""
    match on:
        case "target":
            return (b,)
        case "user":
            return (a,)
        case "allies":
            return a.side.alive
        case "other_allies":
            return [ally for ally in a.side.alive if ally is not a]
        case "foes":
            return a.side.other.alive
        case "random_foe":
            foes = [foe for foe in a.side.other.alive if foe.has_hp]
            return (random_target(foes),) if foes else ()
        case "party" | "actor:0":
            return battle.party.members
        case "troop":
            return battle.troop.members
    kind, _, name = on.partition(":")
    if kind == "enemy":
        return battle.troop.members[int(name) :][:1]
    if kind == "actor_in":
        number = battle.variables.get(name, 0)
        return group(f"actor:{number:.0f}" if isfinite(number) else "party", a, b, battle)
    hero = battle.actor(name)
    return (hero,) if hero else ()
