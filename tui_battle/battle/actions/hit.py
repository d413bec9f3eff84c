"""One hit: who takes it, whether it lands, and what it does."""

from collections.abc import Sequence
from math import floor
from typing import Literal

from tui_battle.battle.effects.pools import shift
from tui_battle.battle.model.action import Move
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill, recipe_of
from tui_battle.battle.protocol import events
from tui_battle.database.model.traits import Trigger


def strike(move: Move, recipe: CompiledSkill, user: Battler, target: Battler) -> None:
    """A hit is countered, reflected, taken by a substitute, or lands: the first that applies."""
    field, stats = user.field, target.stats
    if field.reporting and (target.alive or recipe.for_fallen or recipe.for_anyone):
        field.emit(events.HitStarted(user.key, target.key, move.hit))
    if stats.cnt > 0 and recipe.physical and target.can_move and field.dice() < stats.cnt:
        _intercept(target, target, "counter")
        riposte = recipe_of(stats.attack)
        field.move = Move(target, stats.attack, riposte.tags, "reaction")
        land(field.move, riposte, target, user)
        field.move = move
    elif stats.mrf > 0 and recipe.magical and field.dice() < stats.mrf:
        _intercept(target, target, "reflection")
        move.reflector = target
        land(move, recipe, user, user)
    elif target.hp * 4 < stats.mhp and target.alive and (recipe.physical or recipe.magical):
        land(move, recipe, user, _substitute(target))
    else:
        land(move, recipe, user, target)
    user.last_target = target.place


def _intercept(by: Battler, target: Battler, how: Literal["counter", "reflection", "substitute"]) -> None:
    by.field.emit(events.Intercepted(by.key, target.key, how))


def _substitute(target: Battler) -> Battler:
    looks_past = target.field.dialect.substitute_looks_past_target
    for friend in target.side.members:
        if "substitute" in friend.stats.tags and friend.can_move:
            if friend is not target:
                _intercept(friend, target, "substitute")
                return friend
            if not looks_past:
                break
    return target


def land(move: Move, recipe: CompiledSkill, user: Battler, target: Battler) -> None:
    field = user.field
    field.last_hit[target.is_actor] = target
    if (recipe.for_fallen or not target.alive) and not _takes_effect(recipe, target):
        return
    skill, dice = recipe.skill, field.dice
    chance = skill.success * user.stats.hit if recipe.physical else skill.success
    if chance < 1 and dice() >= chance:
        field.emit(events.Missed(target.key, "miss"))
        return
    evasion = target.stats.eva if recipe.physical else target.stats.mev if recipe.magical else 0
    if evasion > 0 and dice() < evasion:
        field.emit(events.Missed(target.key, "evasion" if recipe.physical else "magic_evasion"))
        return
    hostile = field.tricks and user.side is not target.side and "harmless" not in move.tags
    if hostile:
        if "before_hit" in target.stats.triggers:
            field.flow.fire_at("before_hit", target, user)
        if move.stopped or not target.alive:
            return
        # Taken now, so that a state which this hit inflicts does not answer to it.
        reflexes = target.stats.triggers
    told = len(field.events)
    if not field.dialect.states_return_in_a_hit:
        move.removed = ()
    if recipe.deals:
        _deal(move, recipe, user, target)
    for handler, effect in recipe.effects:
        handler(effect, user, target, field)
    if field.reporting and len(field.events) == told and recipe.effects and skill.target != "user":
        field.emit(events.Missed(target.key, "no_effect"))
    if skill.tp_gain or not user.settled:
        user.gain_tp(floor(skill.tp_gain * user.stats.tcr))
    move.removed = None
    if hostile:
        _answer_hit(move, user, target, reflexes.get("hit_taken"), reflexes.get("blocked"))


def _takes_effect(recipe: CompiledSkill, target: Battler) -> bool:
    if recipe.for_fallen:
        return target.dead
    return recipe.for_anyone or (target.hidden and target.field.dialect.hits_the_hidden)


def _deal(move: Move, recipe: CompiledSkill, user: Battler, target: Battler) -> None:
    field = user.field
    critical = False
    if recipe.damage.critical:
        chance = user.stats.cri * (1 - target.stats.cev)
        critical = chance > 0 and field.dice() < chance
    move.critical = critical
    amount = field.flow.damage(recipe, user, target, critical)
    if recipe.drains or not (recipe.on_hp or recipe.heals):
        amount = min(amount, target.hp if recipe.on_hp else target.mp)
    move.damage = amount
    event = _account(move, recipe, user, target) if field.reporting else None
    if not recipe.on_hp:
        target.gain_mp(-amount, event)
    else:
        target.gain_hp(-amount, event)
        if amount > 0:
            for state in target.states:
                if state.damage_removes and floor(100 * field.dice()) < state.damage_removes:
                    target.remove_state(state.id)
            if field.flow.builds_tp:
                target.gain_tp(floor(50 * (amount / target.stats.mhp) * target.stats.tcr))
    if recipe.drains:
        shift(move.reflector or user, recipe.damage.pool, amount, user)


def _account(move: Move, recipe: CompiledSkill, user: Battler, target: Battler) -> events.Event:
    pool = recipe.damage.pool
    if move.damage < 0 or (recipe.heals and not move.damage):
        return events.Recovered(target.key, -move.damage, pool, user.key, move.skill)
    grade = move.timing.grade
    return events.Damaged(
        target.key,
        move.damage,
        pool,
        user.key,
        move.skill,
        move.critical and move.damage > 0,
        recipe.drains,
        user.field.flow.affinity(recipe, user, target),
        grade if move.blocked and grade != "miss" else "",
    )


def _answer_hit(
    move: Move,
    user: Battler,
    target: Battler,
    when_hit: Sequence[Trigger] | None,
    when_blocked: Sequence[Trigger] | None,
) -> None:
    flow = user.field.flow
    if target not in move.struck:
        move.struck += (target,)
    if when_hit:
        flow.fire(when_hit, target, user)
    if when_blocked and move.blocked:
        flow.fire(when_blocked, target, user)
    if move.kind != "projectile":
        if "hit_dealt" in user.stats.triggers:
            flow.fire_at("hit_dealt", user, target)
        move.stopped |= user.knocked_out
    for ally in target.side.alive:
        if "ally_hit" in ally.stats.triggers and ally is not target:
            flow.fire_at("ally_hit", ally, target)
