"""Formulas as functions of the user `a`, the target `b` and the battle. No error in one escapes it."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from tui_battle.battle.formulas.compiler import damage_function, number_function, truth_function
from tui_battle.battle.formulas.values import to_truth
from tui_battle.database.formula.checker import check
from tui_battle.database.model.base import Formula

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.state import BattleState

_CACHED = 8192


@lru_cache(maxsize=_CACHED)
def compiled(formula: Formula) -> Callable[[Battler | None, Battler | None, BattleState], float]:
    """The formula's value as a double: NaN if it has none or meets an error."""
    if isinstance(formula, str):
        return number_function(check(formula))
    number = float(formula)
    return lambda a, b, battle: number


@lru_cache(maxsize=_CACHED)
def compiled_damage(formula: Formula) -> Callable[[Battler | None, Battler | None, BattleState], float]:
    """Like `compiled`, but in a project, NaN is reported as something that can't be followed."""
    return damage_function(check(formula)) if isinstance(formula, str) else compiled(formula)


@lru_cache(maxsize=_CACHED)
def holds(formula: Formula) -> Callable[[Battler | None, Battler | None, BattleState], bool]:
    """Whether the formula's value is true to JavaScript. An error is false, and so is an empty formula."""
    if isinstance(formula, str):
        return truth_function(check(formula))
    truth = to_truth(formula)
    return lambda a, b, battle: truth
