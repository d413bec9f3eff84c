"""Traits that are worked out for each hit, since they may ask about the move and the other battler."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui_battle.battle.formulas import holds
from tui_battle.battle.formulas.evaluation import evaluate
from tui_battle.battle.model.stats import LARGEST

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler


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
