"""How a relic or a challenge changes a run outside its battles."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from tui_battle.database.model.base import Record

Factor: TypeAlias = Annotated[float, Meta(ge=0, le=10)]


class RunRules(Record, frozen=True, kw_only=True):
    """Changes to a run. Those of several pieces multiply, or add."""

    enemy_hp: Annotated[float, Meta(ge=0.1, le=10)] = 1
    """Multiplies enemies' HP."""
    enemy_damage: Factor = 1
    """Multiplies their damage."""
    healing: Factor = 1
    """Multiplies what comes back after each battle."""
    rest: Factor = 1
    """Multiplies what a camp, and the end of an act, give back."""
    gold: Factor = 1
    """Multiplies the gold that battles pay."""
    prices: Factor = 1
    """Multiplies what shops and rerolls cost."""
    offers: Annotated[int, Meta(ge=-2, le=1)] = 0
    """Added to the three prizes that a fight or a level offers."""
    retries: int = 0
    """Added to the run's retries."""
    advantage: bool = True
    """If false, the party never strikes first."""
    training: bool = True
    """If false, a camp offers only rest."""
