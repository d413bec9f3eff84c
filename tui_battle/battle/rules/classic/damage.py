"""RPG Maker's steps of damage, in its order, since the order decides how doubles round."""

from math import floor

from tui_battle.battle.actions.per_hit_traits import live_rate, live_sum
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.stats import LARGEST
from tui_battle.battle.protocol.views import Affinity


def damage(recipe: CompiledSkill, user: Battler, target: Battler, critical: bool) -> int:
    field = user.field
    value = recipe.formula(user, target, field)
    if not value > 0:  # NaN too
        return 0
    if value > LARGEST:
        value = LARGEST
    stats = target.stats
    if recipe.heals:
        value = -value
    if stats.element_rate:
        value *= _element_rate(recipe, user, target)
    if recipe.physical:
        value *= stats.pdr
    elif recipe.magical:
        value *= stats.mdr
    if recipe.heals:
        value *= stats.rec
    if critical:
        value *= field.database.system.critical_rate
    if variance := recipe.damage.variance:
        spread = floor(abs(value) * variance / 100)
        shift = floor((spread + 1) * field.dice()) + floor((spread + 1) * field.dice()) - spread
        value = value + shift if value >= 0 else value - shift
    if value > 0:
        if stats.guarding:
            value = value / (2 * stats.grd) if stats.grd else LARGEST
        if field.tricks or not user.is_actor:
            value = _with_tricks(value, user, target) if field.tricks else value * field.setup.enemy_damage
    return floor(value + 0.5)


def _with_tricks(value: float, user: Battler, target: Battler) -> float:
    field = user.field
    if user.stats.live or target.stats.live:
        value += live_sum("attack_bonus", user, target) + live_sum("damage_bonus", target, user)
        value -= live_sum("defence_bonus", target, user)
        value *= live_rate("damage_dealt", user, target) * live_rate("damage_taken", target, user)
    if field.move.blocked:
        value = value / 2 - live_sum("block_bonus", target, user)
    if "invulnerable" in target.stats.tags or "shielded" in target.stats.tags:
        return 0
    return max(value, 0) * (1 if user.is_actor else field.setup.enemy_damage)


def _element_rate(recipe: CompiledSkill, user: Battler, target: Battler) -> float:
    rates, element = target.stats.element_rate, recipe.damage.element
    if element != "attack":
        return rates.get(element, 1)
    best = None
    for element in user.stats.attack_element:
        rate = rates.get(element, 1)
        if best is None or rate > best:
            best = rate
    return 1 if best is None else best


def affinity(recipe: CompiledSkill, user: Battler, target: Battler) -> Affinity:
    rate = _element_rate(recipe, user, target)
    return "weak" if rate > 1 else "resisted" if rate < 1 else ""
