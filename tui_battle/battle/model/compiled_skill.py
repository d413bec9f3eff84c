"""What each hit of a skill needs to know, in the form that is quickest to read."""

from collections.abc import Callable

from msgspec import Struct

from tui_battle.database.model.effects import Effect
from tui_battle.database.model.records import Damage, Skill


class CompiledSkill(Struct, frozen=True, kw_only=True):
    skill: Skill
    tags: frozenset[str]
    costs: bool
    deals: bool
    damage: Damage
    formula: Callable[..., float]
    """Of the user, the target and the battle."""
    heals: bool
    drains: bool
    on_hp: bool
    physical: bool
    magical: bool
    for_fallen: bool
    for_anyone: bool
    effects: tuple[tuple[Callable[..., None], Effect], ...]
    """Each with its handler."""
    scripts: tuple[str, ...]
