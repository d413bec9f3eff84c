"""One action from start to end: its cost, its command or the blocks against it, and its hits."""

from math import floor
from operator import attrgetter

from msgspec.structs import replace

from tui_battle.battle.actions.costs import pay
from tui_battle.battle.actions.hit import strike
from tui_battle.battle.actions.per_hit_traits import figure
from tui_battle.battle.effects import apply
from tui_battle.battle.model.action import NO_TIMING, Move, MoveKind
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill, recipe_of
from tui_battle.battle.model.state import Field
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Asking
from tui_battle.database.model.prompts import Block, Mash, Prompt
from tui_battle.database.model.records import Skill

MOST_HITS = 100
_NEXT_BLOCK_MS = 550
_DRAIN_MS = 1250
_MOST_DRAINS = 5
_IS_ACTOR = attrgetter("is_actor")


def perform(user: Battler, skill: Skill, targets: list[Battler], kind: MoveKind = "chosen") -> Asking[None]:
    field = user.field
    recipe = recipe_of(skill)
    move = field.move = start_move(user, recipe, kind)
    # In a pack the action command may decide the number, so it is counted after that.
    repeats = 0 if field.tricks else count_hits(move)
    if recipe.costs and kind in ("chosen", "forced"):
        pay(user, skill)
    field.action_count += 1
    field.last_skill = skill
    field.last_user[user.is_actor] = user
    for script in recipe.scripts:
        field.flow.director.reserve(script)
    if field.reporting:
        told = 1 if isinstance(skill.repeats, str) else count_hits(move) if field.tricks else repeats
        listed = tuple(target.key for target in targets for _ in range(told))
        field.emit(events.ActionStarted(user.key, skill, listed, kind, tuple(h.key for h in move.helpers)))
    if field.tricks:
        yield from _perform_with_tricks(move, user, recipe, targets)
    elif repeats == 1 and len(targets) == 1:
        strike(move, recipe, user, targets[0])
    else:
        _strike_each(move, recipe, user, targets, repeats)
    field.move = field.idle
    if field.reporting:
        field.emit(events.ActionEnded(user.key))


def start_move(user: Battler, recipe: CompiledSkill, kind: MoveKind = "chosen") -> Move:
    """The move as its formulas will see it. Nothing else changes, so previews start the same way."""
    move = Move(user, recipe.skill, recipe.tags, kind)
    field = user.field
    if field.tricks:
        if recipe.skill is user.stats.attack:
            move.tags |= {"attack"}
        if recipe.skill.team and user.is_actor:
            mates = (field.actors.get(actor_id) for actor_id in recipe.skill.team)
            move.helpers = tuple(mate for mate in mates if mate and mate is not user)
        field.flow.shape(move, user)
    return move


def count_hits(move: Move) -> int:
    """How often each target is hit."""
    user, repeats = move.user, move.skill.repeats
    assert user is not None
    if isinstance(repeats, str):
        repeats = figure(repeats, user, user, user.field)
    if user.stats.attack_hits > 0 and move.skill is user.stats.attack:
        repeats += user.stats.attack_hits
    return floor(repeats) if repeats < MOST_HITS else MOST_HITS


def _strike_each(
    move: Move, recipe: CompiledSkill, user: Battler, targets: list[Battler], repeats: int
) -> None:
    for target in targets:
        for hit in range(repeats):
            if move.stopped:
                return
            move.hit = hit
            strike(move, recipe, user, target)


def _perform_with_tricks(
    move: Move, user: Battler, recipe: CompiledSkill, targets: list[Battler]
) -> Asking[None]:
    field, skill = user.field, move.skill
    flow = field.flow
    afterwards = []
    for performer in () if move.kind == "projectile" else (user, *move.helpers):
        if "acting" in performer.stats.triggers:
            flow.fire_at("acting", performer, targets[0] if targets else performer)
        # Taken now, so that a state gained by this action does not answer to it.
        if triggers := performer.stats.triggers.get("acted"):
            afterwards.append((performer, triggers))
    if skill.command and user.is_actor and not move.stopped:
        move.timing = yield from flow.command(skill.command, user, targets, skill)
    if skill.max_targets is not None:
        targets = targets[: max(floor(figure(skill.max_targets, user, user, field)), 0)]
    defence = None if user.is_actor else skill.command or flow.block
    if defence and _can_be_warded(recipe, targets):
        if isinstance(defence, Mash) and defence.time_ms < 0:
            yield from _struggle(move, recipe, user, targets, defence)
        else:
            yield from _strike_warded(move, recipe, user, targets, defence)
    else:
        _strike_each(move, recipe, user, targets, count_hits(move))
    for effect in skill.after:
        apply(effect, user, user, field)
    for target in move.struck:
        flow.fire_at("attacked", target, user)
    for performer, triggers in afterwards:
        flow.fire(triggers, performer, targets[0] if targets else performer)


def _can_be_warded(recipe: CompiledSkill, targets: list[Battler]) -> bool:
    harmful = recipe.deals or recipe.skill.command is not None or "blockable" in recipe.tags
    return harmful and "unblockable" not in recipe.tags and any(map(_IS_ACTOR, targets))


def _strike_warded(
    move: Move, recipe: CompiledSkill, user: Battler, targets: list[Battler], defence: Prompt
) -> Asking[None]:
    """One press covers everyone in a volley. Each hit has its own whole window, which nothing splits."""
    field = user.field
    volleys = [[target] for target in targets] if move.skill.target == "random_foes" else [targets]
    later = False
    for volley in volleys:
        for hit in range(count_hits(move)):
            defenders = [target for target in volley if target.is_actor and target.alive and target.can_move]
            if move.stopped:
                return
            move.hit = hit
            prompt = _follow_up(defence, field) if later else defence
            timing = (
                (yield from field.flow.command(prompt, user, defenders, move.skill)) if defenders else None
            )
            for target in volley:
                move.timing = timing if timing and target in defenders else NO_TIMING
                move.blocked = move.timing.success
                strike(move, recipe, user, target)
            later = True
    move.blocked = False


def _struggle(
    move: Move, recipe: CompiledSkill, user: Battler, victims: list[Battler], mash: Mash
) -> Asking[None]:
    """A hold with no time limit hits again and again, until the meter is full, the victim falls or it tires.

    The rules have no clock, so it is asked for in rounds, each starting where the last left the meter.
    """
    meter = replace(mash, time_ms=_DRAIN_MS)
    for hit in range(_MOST_DRAINS):
        move.hit = hit
        for victim in victims:
            strike(move, recipe, user, victim)
        victims = [victim for victim in victims if victim.is_actor and victim.alive and victim.can_move]
        if move.stopped or not victims or hit == _MOST_DRAINS - 1:
            return
        move.timing = yield from user.field.flow.command(meter, user, victims, move.skill)
        if move.timing.success:
            return
        meter = replace(meter, start=move.timing.fill)


def _follow_up(defence: Prompt, field: Field) -> Prompt:
    """Later hits come quickly, and a struggle is followed by ordinary blocks."""
    block = defence if isinstance(defence, Block) else field.flow.block
    return defence if block is None else replace(block, lead_ms=min(block.lead_ms, _NEXT_BLOCK_MS))
