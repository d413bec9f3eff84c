"""One hit: who takes it, whether it lands, and what it does."""

from collections.abc import Sequence
from math import floor
from typing import Literal

from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.effects.poise import lose_poise
from tui_battle.battle.effects.pools import shift
from tui_battle.battle.model.action import Move
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.revisions import Mend
from tui_battle.battle.triggers import fire, fire_at
from tui_battle.database.model.tags import MoveTag
from tui_battle.database.model.traits import Trigger


def strike(move: Move, compiled: CompiledSkill, user: Battler, target: Battler) -> None:
    """A hit is countered, reflected, taken by a substitute, or lands: the first that applies."""
    battle, stats = user.battle, target.stats
    if battle.reporting and (target.alive or compiled.for_fallen or compiled.for_anyone):
        battle.emit(events.HitStarted(user.key, target.key, move.hit))
    if (
        stats.cnt > 0.0
        and compiled.physical
        and target.can_move
        and battle.dice.happens(stats.cnt, "counter")
    ):
        _intercept(target, target, "counter")
        counter = compile_skill(stats.attack)
        battle.move = Move(target, stats.attack, counter.tags, "reaction")
        land(battle.move, counter, target, user)
        battle.move = move
    elif stats.mrf > 0.0 and compiled.magical and battle.dice.happens(stats.mrf, "reflection"):
        _intercept(target, target, "reflection")
        move.reflector = target
        land(move, compiled, user, user)
    elif target.hp * 4 < stats.mhp and target.alive and (compiled.physical or compiled.magical):
        land(move, compiled, user, _substitute(target))
    else:
        land(move, compiled, user, target)
    user.last_target = target.place


def parry(move: Move, compiled: CompiledSkill, user: Battler, target: Battler) -> None:
    """The hit never lands, but it counts as blocked."""
    battle = user.battle
    battle.emit(events.HitStarted(user.key, target.key, move.hit))
    battle.emit(events.Missed(target.key, "parry"))
    move.damage = 0
    fire_at("blocked", target, user)
    move.stopped |= user.knocked_out
    user.last_target = target.place


def _intercept(by: Battler, target: Battler, how: Literal["counter", "reflection", "substitute"]) -> None:
    by.battle.emit(events.Intercepted(by.key, target.key, how))


def _substitute(target: Battler) -> Battler:
    looks_past = target.battle.dialect.substitute_looks_past_target
    for friend in target.side.members:
        if friend.stats.substitutes and friend.can_move:
            if friend is not target:
                _intercept(friend, target, "substitute")
                return friend
            if not looks_past:
                break
    return target


def land(move: Move, compiled: CompiledSkill, user: Battler, target: Battler) -> None:
    battle = user.battle
    battle.last_hit[target.is_actor] = target
    if (compiled.for_fallen or not target.alive) and not _takes_effect(compiled, target):
        return
    skill = compiled.skill
    if compiled.physical:
        chance, evasion = skill.success * user.stats.hit, target.stats.eva
    else:
        chance, evasion = skill.success, target.stats.mev if compiled.magical else 0.0
    if chance < 1.0 and not battle.dice.happens(chance, "hit"):
        battle.emit(events.Missed(target.key, "miss"))
        return
    if evasion > 0.0 and battle.dice.happens(evasion, "evasion"):
        battle.emit(events.Missed(target.key, "evasion" if compiled.physical else "magic_evasion"))
        return
    hostile = battle.dialect.triggers and user.side is not target.side and MoveTag.HARMLESS not in move.tags
    if hostile:
        if "before_hit" in target.stats.triggers:
            fire_at("before_hit", target, user)
        if move.stopped or not target.alive:
            return
        # Taken now, so that a state which this hit inflicts does not answer to it.
        triggers = target.stats.triggers
    told = len(battle.events) if battle.reporting else 0
    if not battle.dialect.states_return_in_a_hit:
        move.removed = ()
    if compiled.deals:
        _deal(move, compiled, user, target, battle)
    for handler, effect in compiled.effects:
        handler(effect, user, target, battle)
    if battle.reporting and len(battle.events) == told and compiled.effects and skill.target != "user":
        battle.emit(events.Missed(target.key, "no_effect"))
    if skill.tp_gain or not user.settled:
        user.gain_tp(floor(skill.tp_gain * user.stats.tcr))
    move.removed = None
    if hostile:
        _fire_hit_triggers(move, user, target, triggers.get("hit_taken"), triggers.get("blocked"))


def _takes_effect(compiled: CompiledSkill, target: Battler) -> bool:
    if compiled.for_fallen:
        return target.dead
    return compiled.for_anyone or (target.hidden and target.battle.dialect.hits_the_hidden)


def _deal(move: Move, compiled: CompiledSkill, user: Battler, target: Battler, battle: BattleState) -> None:
    flow, critical = battle.flow, False
    if compiled.damage.critical:
        chance = user.stats.cri * (1.0 - target.stats.cev)
        critical = chance > 0.0 and battle.dice.happens(chance, "critical")
    move.critical = critical
    amount = flow.damage(compiled, user, target, critical)
    if compiled.drains or not (compiled.on_hp or compiled.heals):
        amount = min(amount, target.hp if compiled.on_hp else target.mp)
    move.damage = amount
    if battle.dialect.triggers:
        move.weak = amount > 0 and flow.affinity(compiled, user, target) == "weak"
    event = _hit_event(move, compiled, user, target) if battle.reporting else None
    if not compiled.on_hp:
        target.gain_mp(-amount, event)
    else:
        target.gain_hp(-amount, event)
        if amount > 0:
            for state in target.states:
                if state.damage_removes and battle.dice.below(100, "recovery") < state.damage_removes:
                    target.remove_state(state.id)
            if flow.builds_tp:
                stats = target.stats
                target.gain_tp(floor(50.0 * (amount / stats.mhp) * stats.tcr))
            if move.weak:
                lose_poise(target, 1)
    if compiled.drains:
        _pay_drain(move.reflector or user, compiled.damage.pool, amount, user)


def _pay_drain(gainer: Battler, pool: str, amount: int, user: Battler) -> None:
    """A drain can outlive its user: a projectile, or the later hits of a move that was countered."""
    battle = user.battle
    needs_user = battle.dialect.drain_needs_its_user and Mend.DRAIN_SKIPS_THE_FALLEN not in battle.lacks
    if gainer.alive or not needs_user:
        shift(gainer, pool, amount, user)


def _hit_event(move: Move, compiled: CompiledSkill, user: Battler, target: Battler) -> events.Event:
    pool = compiled.damage.pool
    if move.damage < 0 or (compiled.heals and not move.damage):
        return events.Recovered(target.key, -move.damage, pool, user.key, move.skill)
    grade = move.timing.grade
    return events.Damaged(
        target.key,
        move.damage,
        pool,
        user.key,
        move.skill,
        move.critical and move.damage > 0,
        compiled.drains,
        user.battle.flow.affinity(compiled, user, target),
        grade if move.blocked and grade != "miss" else "",
    )


def _fire_hit_triggers(
    move: Move,
    user: Battler,
    target: Battler,
    when_hit: Sequence[Trigger] | None,
    when_blocked: Sequence[Trigger] | None,
) -> None:
    if target not in move.struck:
        move.struck += (target,)
    if when_hit:
        fire(when_hit, target, user)
    if when_blocked and move.blocked:
        fire(when_blocked, target, user)
    if move.kind != "projectile":
        if "hit_dealt" in user.stats.triggers:
            fire_at("hit_dealt", user, target)
        move.stopped |= user.knocked_out
    for ally in target.side.alive:
        if "ally_hit" in ally.stats.triggers and ally is not target:
            fire_at("ally_hit", ally, target)
