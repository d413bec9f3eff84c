"""RPG Maker's steps of damage, in its order, since the order decides how doubles round."""

from math import floor

from tui_battle.battle.actions.per_hit_traits import live_rate, live_sum
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.stats import LARGEST
from tui_battle.battle.protocol.views import Affinity
from tui_battle.database.model.tags import BattlerTag


def damage(compiled: CompiledSkill, user: Battler, target: Battler, critical: bool) -> int:
    battle = user.battle
    formula = compiled.formula  # calling an attribute in one step takes a slow path
    value = formula(user, target, battle)
    if not value > 0.0:  # NaN too
        return 0
    if value > LARGEST:
        value = LARGEST
    stats = target.stats
    if compiled.heals:
        value = -value
    if stats.element_rate:
        value *= stats.rate_for(compiled.damage.element, user.stats)
    if compiled.physical:
        value *= stats.pdr
    elif compiled.magical:
        value *= stats.mdr
    if compiled.heals:
        value *= stats.rec
    if critical:
        value *= battle.database.system.critical_rate
    if variance := compiled.damage.variance:
        if value >= 0.0:
            value += battle.dice.spread(floor(value * variance / 100.0), "variance")
        else:
            value -= battle.dice.spread(floor(-value * variance / 100.0), "variance")
    if value > 0.0:
        if stats.guarding:
            value = value / (2 * stats.grd) if stats.grd else LARGEST
        if battle.dialect.per_hit_traits:
            value = _with_per_hit_traits(value, user, target)
        if not user.is_actor:
            value *= battle.setup.enemy_damage
    return floor(value + 0.5)


def _with_per_hit_traits(value: float, user: Battler, target: Battler) -> float:
    battle = user.battle
    if user.stats.live or target.stats.live:
        value += live_sum("attack_bonus", user, target) + live_sum("damage_bonus", target, user)
        value -= live_sum("defence_bonus", target, user)
        value *= live_rate("damage_dealt", user, target) * live_rate("damage_taken", target, user)
    if battle.move.blocked:
        value = value / 2 - live_sum("block_bonus", target, user)
    if BattlerTag.INVULNERABLE in target.stats.tags or BattlerTag.SHIELDED in target.stats.tags:
        return 0
    return max(value, 0)


def affinity(compiled: CompiledSkill, user: Battler, target: Battler) -> Affinity:
    rate = target.stats.rate_for(compiled.damage.element, user.stats)
    return "weak" if rate > 1 else "resisted" if rate < 1 else ""
