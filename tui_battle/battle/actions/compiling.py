"""Working out, once for each skill, what its hits need to know."""

from functools import lru_cache

from tui_battle.battle.effects import shortcut
from tui_battle.battle.formulas import compiled_damage
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.targeting import FALLEN_SCOPES
from tui_battle.database.model.effects import Effect, Reserve
from tui_battle.database.model.records import Damage, Item, Skill
from tui_battle.database.model.tags import MoveTag

_NO_DAMAGE = Damage(formula=0)


@lru_cache(maxsize=8192)
def compile_skill(skill: Skill) -> CompiledSkill:
    damage = skill.damage or _NO_DAMAGE
    kind = MoveTag.ITEM if isinstance(skill, Item) else ""
    return CompiledSkill(
        skill=skill,
        tags=frozenset(filter(None, (*skill.tags, damage.element, kind, MoveTag.TEAM if skill.team else ""))),
        costs=isinstance(skill, Item) or any(skill.cost.values()),
        deals=skill.damage is not None,
        damage=damage,
        formula=compiled_damage(damage.formula),
        heals=damage.kind == "recover",
        drains=damage.kind == "drain",
        on_hp=skill.damage is not None and damage.pool == "hp",
        physical=skill.hit_type == "physical",
        magical=skill.hit_type == "magical",
        for_fallen=skill.target in FALLEN_SCOPES,
        for_anyone=skill.target in ("any_ally", "whole_side"),
        effects=tuple((shortcut(effect), effect) for effect in skill.effects if not _is_reserved(effect)),
        scripts=tuple(e.script for e in skill.effects if isinstance(e, Reserve) and _is_reserved(e)),
    )


def _is_reserved(effect: Effect) -> bool:
    """A plain script runs whether the skill hits or not."""
    return isinstance(effect, Reserve) and not effect.when
