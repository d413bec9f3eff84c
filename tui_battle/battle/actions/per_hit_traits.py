"""Traits that are worked out for each hit, since they may ask about the move and the other battler."""

from __future__ import annotations

from math import isnan
from typing import TYPE_CHECKING

from tui_battle.battle.formulas import compiled, holds
from tui_battle.battle.model.stats import LARGEST
from tui_battle.database.model.base import Formula

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.state import BattleState


def evaluate(formula: Formula, a: Battler | None, b: Battler | None, battle: BattleState) -> float:
    """A formula's value as a finite number; no value is 0."""
    value = compiled(formula)(a, b, battle) if isinstance(formula, str) else formula
    if -LARGEST <= value <= LARGEST:
        return value
    return max(min(value, LARGEST), -LARGEST) if not isnan(value) else 0


def live_sum(kind: str, holder: Battler, other: Battler) -> float:
    total = 0.0
    for trait in holder.stats.live.get(kind, ()):
        if not trait.when or holds(trait.when)(holder, other, holder.battle):
            total += evaluate(trait.value, holder, other, holder.battle)
    return total


def live_rate(kind: str, holder: Battler, other: Battler) -> float:
    rate = 1.0
    for trait in holder.stats.live.get(kind, ()):
        if not trait.when or holds(trait.when)(holder, other, holder.battle):
            rate = min(rate * max(evaluate(trait.value, holder, other, holder.battle), 0), LARGEST)
    return rate
