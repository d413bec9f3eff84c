"""A formula's value, in a form that the rules can always count with."""

from math import isnan

from tui_battle.battle.formulas import compiled
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.model.stats import LARGEST
from tui_battle.database.model.base import Formula


def evaluate(formula: Formula, a: Battler | None, b: Battler | None, battle: BattleState) -> float:
    """A formula's value as a finite number; no value is 0."""
    value = compiled(formula)(a, b, battle) if isinstance(formula, str) else formula
    if -LARGEST <= value <= LARGEST:
        return value
    return max(min(value, LARGEST), -LARGEST) if not isnan(value) else 0
