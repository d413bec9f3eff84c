"""Relay's steps of damage: small whole numbers, with blocks, exhaustion and the front bonus."""

from math import floor

from tui_battle.battle.actions.per_hit_traits import live_rate, live_sum
from tui_battle.battle.model.action import Move
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.protocol.revisions import Mend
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


def damage(compiled: CompiledSkill, user: Battler, target: Battler, critical: bool) -> int:
    if compiled.heals:
        return healing(compiled, user, target)
    battle, tags = user.battle, target.stats.tags
    move = battle.move
    is_safe = BattlerTag.SHIELDED in tags or BattlerTag.INVULNERABLE in tags
    if move.hit and user.is_actor and (not is_safe or Mend.SHIELDS_STOP_LATER_HITS in battle.lacks):
        return max(move.damage - 1, 0)  # direct, so that bonuses do not multiply
    if is_safe:
        return 0
    amount = at_difficulty(battle, user, power(compiled, user, target))
    if move.blocked:
        amount -= blocked_off(battle, amount) * (2 if move.timing.grade == "perfect" else 1)
        amount -= live_sum("block_bonus", target, user)
    elif move.timing.parry:
        amount += parry_risk(battle)
    if move.kind != "projectile" and MoveTag.FIXED not in move.tags and MoveTag.ITEM not in move.tags:
        amount += 0 if move.helpers else _attackers_side(user, target)
        amount *= live_rate("damage_dealt", user, target)
    amount -= _defence(move, user, target)
    if target.stats.live:
        amount = (amount + live_sum("damage_bonus", target, user)) * live_rate("damage_taken", target, user)
    flips = MoveTag.FLIP in move.tags and BattlerTag.FLIPPABLE in tags and BattlerTag.FLIPPED not in tags
    least = 1 if flips or not (user.is_actor or move.blocked) else 0
    return floor(min(max(amount, least), MOST_DAMAGE))


def _attackers_side(user: Battler, target: Battler) -> float:
    standing = user.is_front if user.is_actor else user.battle.setup.hard
    return standing - user.tired + live_sum("attack_bonus", user, target)


def _defence(move: Move, user: Battler, target: Battler) -> float:
    """One total, of which piercing ignores all and flipping one point. Neither works on the party."""
    total = armour(target) + live_sum("defence_bonus", target, user)
    if target.is_actor:
        return total
    return 0 if MoveTag.PIERCE in move.tags else max(total - (MoveTag.FLIP in move.tags), 0)


def team_power(team: tuple[Battler, ...]) -> int:
    total = sum(member.stats.atk + live_sum("attack_bonus", member, member) - member.tired for member in team)
    return max(floor(total), 1)
