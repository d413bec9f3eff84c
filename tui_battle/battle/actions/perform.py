"""One action from start to end: its cost, its command or the blocks against it, and its hits."""

from itertools import repeat
from math import floor
from operator import attrgetter

from msgspec.structs import replace

from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.actions.costs import pay
from tui_battle.battle.actions.hit import parry, strike
from tui_battle.battle.effects import apply
from tui_battle.battle.formulas.evaluation import evaluate
from tui_battle.battle.model.action import NO_TIMING, Move
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Asking
from tui_battle.battle.protocol.timing import next_link
from tui_battle.battle.triggers import fire, fire_at
from tui_battle.database.model.prompts import Block, Chain, Flourish, Mash, Prompt
from tui_battle.database.model.records import HOSTILE_SCOPES, Skill
from tui_battle.database.model.tags import MoveTag

MOST_HITS = 100
_NEXT_BLOCK_MS = 550
_DRAIN_MS = 1250
_MOST_DRAINS = 5
_IS_ACTOR = attrgetter("is_actor")


def perform(
    user: Battler, skill: Skill, targets: list[Battler], kind: events.MoveKind = "chosen"
) -> Asking[None]:
    battle = user.battle
    compiled, is_staged = compile_skill(skill), battle.dialect.staged_moves
    move = battle.move = start_move(user, compiled, kind)
    # In a pack the action command may decide the number, so it is counted after that.
    repeats = 0 if is_staged else count_hits(move)
    if compiled.costs and kind in ("chosen", "forced"):
        pay(user, skill)
    battle.action_count += 1
    battle.last_skill = skill
    battle.last_user[user.is_actor] = user
    if not user.attacked:
        user.attacked = skill.target in HOSTILE_SCOPES or bool(compiled.scripts)
    for script in compiled.scripts:
        battle.reserve(script)
    if battle.reporting:
        told = repeats
        if isinstance(skill.repeats, str):
            told = 1
        elif is_staged:
            told = count_hits(move)
        listed = tuple(target.key for target in targets for _ in range(told))
        battle.emit(events.ActionStarted(user.key, skill, listed, kind, tuple(h.key for h in move.helpers)))
    if is_staged:
        yield from _perform_staged(move, user, compiled, targets)
    elif repeats == 1 and len(targets) == 1:
        strike(move, compiled, user, targets[0])
    else:
        _strike_each(move, compiled, user, targets, repeats)
    battle.move = battle.idle
    if battle.reporting:
        battle.emit(events.ActionEnded(user.key))


def start_move(user: Battler, compiled: CompiledSkill, kind: events.MoveKind = "chosen") -> Move:
    """The move as its formulas will see it. Nothing else changes, so auto-battle can weigh it."""
    move = Move(user, compiled.skill, compiled.tags, kind)
    battle = user.battle
    if battle.dialect.staged_moves:
        if compiled.skill is user.stats.attack:
            move.tags |= {MoveTag.ATTACK}
        if compiled.skill.team and user.is_actor:
            mates = (battle.actors.get(actor_id) for actor_id in compiled.skill.team)
            move.helpers = tuple(mate for mate in mates if mate and mate is not user)
        battle.flow.prepare_move(move, user)
    return move


def count_hits(move: Move) -> int:
    """How often each target is hit."""
    user, repeats = move.user, move.skill.repeats
    assert user is not None
    if repeats == 1 and not user.stats.attack_hits:
        return 1
    if isinstance(repeats, str):
        repeats = evaluate(repeats, user, user, user.battle)
    if user.stats.attack_hits > 0 and move.skill is user.stats.attack:
        repeats += user.stats.attack_hits
    return floor(repeats) if repeats < MOST_HITS else MOST_HITS


def _strike_each(
    move: Move, compiled: CompiledSkill, user: Battler, targets: list[Battler], repeats: int
) -> None:
    for target in targets:
        for hit in range(repeats):
            if move.stopped:
                return
            move.hit = hit
            strike(move, compiled, user, target)


def _perform_staged(
    move: Move, user: Battler, compiled: CompiledSkill, targets: list[Battler]
) -> Asking[None]:
    battle, skill = user.battle, move.skill
    flow = battle.flow
    afterwards = []
    for performer in () if move.kind == "projectile" else (user, *move.helpers):
        if "acting" in performer.stats.triggers:
            fire_at("acting", performer, targets[0] if targets else performer)
        # Taken now, so that a state gained by this action does not answer to it.
        if triggers := performer.stats.triggers.get("acted"):
            afterwards.append((performer, triggers))
    command = skill.command if user.is_actor and not move.stopped else None
    if command and type(command) is not Chain:
        move.timing = yield from flow.command(command, user, targets, skill)
    if skill.max_targets is not None:
        targets = targets[: max(floor(evaluate(skill.max_targets, user, user, battle)), 0)]
    defence = None if user.is_actor else skill.command or flow.block
    if type(command) is Chain:
        yield from _strike_chained(move, compiled, user, targets, command)
    elif defence and is_defendable(compiled) and any(map(_IS_ACTOR, targets)):
        if type(defence) is Mash and defence.time_ms < 0:
            yield from _struggle(move, compiled, user, targets, defence)
        else:
            yield from _strike_warded(move, compiled, user, targets, defence)
    else:
        _strike_each(move, compiled, user, targets, count_hits(move))
    if command and (flourish := battle.database.system.timing.flourish):
        yield from _offer_flourish(move, user, flourish)
    for effect in skill.after:
        apply(effect, user, user, battle)
    for target in move.struck:
        fire_at("attacked", target, user)
    for performer, triggers in afterwards:
        fire(triggers, performer, targets[0] if targets else performer)


def _strike_chained(
    move: Move, compiled: CompiledSkill, user: Battler, targets: list[Battler], chain: Chain
) -> Asking[None]:
    """Along the line if it has several targets, and else on the one for as long as that stands."""
    made = 0
    for hit, target in enumerate(repeat(targets[0]) if len(targets) == 1 else targets):
        move.hit = hit
        timing = yield from user.battle.flow.command(chain, user, [target], move.skill)
        made += timing.success
        move.timing = replace(timing, count=made)
        strike(move, compiled, user, target)
        is_broken = move.stopped or (chain.stop_on_miss and not timing.success)
        if is_broken or chain.hits == 1 or (len(targets) == 1 and not target.alive):
            return
        chain = next_link(chain)


def _offer_flourish(move: Move, user: Battler, flourish: Flourish) -> Asking[None]:
    battle = user.battle
    is_earned = (move.timing.success or move.timing.count) and user.can_move and not move.stopped
    if is_earned and (yield from battle.flow.command(flourish, user, [], move.skill)).success:
        battle.note("flourish", user.name)
        for pool, amount in flourish.gain.items():
            battle.gain_pool(pool, amount)


def is_defendable(compiled: CompiledSkill) -> bool:
    """As an enemy's move, it lets the player block it or struggle against it."""
    harmful = compiled.deals or compiled.skill.command is not None or MoveTag.BLOCKABLE in compiled.tags
    return harmful and MoveTag.UNBLOCKABLE not in compiled.tags


def _strike_warded(
    move: Move, compiled: CompiledSkill, user: Battler, targets: list[Battler], defence: Prompt
) -> Asking[None]:
    """One press covers everyone in a volley. Each hit has its own whole window, which nothing splits."""
    battle = user.battle
    volleys = [[target] for target in targets] if move.skill.target == "random_foes" else [targets]
    later = False
    for volley in volleys:
        for hit in range(count_hits(move)):
            defenders = [target for target in volley if target.is_actor and target.alive and target.can_move]
            if move.stopped:
                return
            move.hit = hit
            prompt = _follow_up(defence, battle) if later else defence
            timing = (
                (yield from battle.flow.command(prompt, user, defenders, move.skill)) if defenders else None
            )
            for target in volley:
                move.timing = timing if timing and target in defenders else NO_TIMING
                move.blocked = move.timing.success
                (parry if move.blocked and move.timing.parry else strike)(move, compiled, user, target)
            later = True
    move.blocked = False


def _struggle(
    move: Move, compiled: CompiledSkill, user: Battler, victims: list[Battler], mash: Mash
) -> Asking[None]:
    """A hold with no time limit hits again and again, until the meter is full, the victim falls or it tires.

    The rules have no clock, so it is asked for in rounds, each starting where the last left the meter.
    """
    meter = replace(mash, time_ms=_DRAIN_MS)
    for hit in range(_MOST_DRAINS):
        move.hit = hit
        for victim in victims:
            strike(move, compiled, user, victim)
        victims = [victim for victim in victims if victim.is_actor and victim.alive and victim.can_move]
        if move.stopped or not victims or hit == _MOST_DRAINS - 1:
            return
        move.timing = yield from user.battle.flow.command(meter, user, victims, move.skill)
        if move.timing.success:
            return
        meter = replace(meter, start=move.timing.fill)


def _follow_up(defence: Prompt, battle: BattleState) -> Prompt:
    """Later hits come quickly, and a struggle is followed by ordinary blocks."""
    block = defence if isinstance(defence, Block) else battle.flow.block
    return defence if block is None else replace(block, lead_ms=min(block.lead_ms, _NEXT_BLOCK_MS))
