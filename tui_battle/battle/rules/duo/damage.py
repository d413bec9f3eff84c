"""Duo's steps of damage: attack less defence, with no variance and no critical hits."""

from math import floor

from tui_battle.battle.actions.per_hit_traits import live_rate, live_sum
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.rules.flat import (
    MOST_DAMAGE,
    armour,
    at_difficulty,
    blocked_off,
    healing,
    parry_risk,
    power,
)
from tui_battle.database.model.tags import BattlerTag, MoveTag

IMMUNE = 99


def damage(compiled: CompiledSkill, user: Battler, target: Battler, critical: bool) -> int:
    if compiled.heals:
        return healing(compiled, user, target)
    move = user.battle.move
    if BattlerTag.INVULNERABLE in target.stats.tags or (move.blocked and not target.has_hp):
        return 0
    attack = at_difficulty(user.battle, user, power(compiled, user, target))
    if user.stats.live and MoveTag.FIXED not in move.tags:
        attack += live_sum("attack_bonus", user, target)
        rate = live_rate("damage_dealt", user, target)
        attack = max(floor(attack * rate), 1 if user.is_actor and attack >= 1 and rate else 0)
    defence = armour(target)
    if defence >= IMMUNE:
        return 0
    if MoveTag.PIERCE in move.tags:
        defence = min(defence, 0)
    elif target.stats.live:
        defence += live_sum("defence_bonus", target, user)
    amount = min(attack, MOST_DAMAGE) - defence
    if target.stats.live:
        amount = max(amount + live_sum("damage_bonus", target, user), 0) * live_rate(
            "damage_taken", target, user
        )
    if move.blocked:
        amount -= blocked_off(user.battle, amount) + live_sum("block_bonus", target, user)
    elif move.timing.parry:
        amount = max(amount, 0) + parry_risk(user.battle)
    return max(floor(amount), 0)
