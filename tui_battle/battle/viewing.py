"""Looking at a battle without touching it: views for a display, and previews of a move."""

from tui_battle.battle.battler import Battler
from tui_battle.battle.field import Field
from tui_battle.battle.formulas import holds
from tui_battle.battle.move import BLANK, UNAIMED, Action
from tui_battle.battle.performing import count_hits, start_move
from tui_battle.battle.recipe import Recipe, recipe_of
from tui_battle.battle.stats import MAX_TP
from tui_battle.battle.targeting import AIMED_SCOPES, aimed_target, candidates
from tui_battle.battle.timing import passed
from tui_battle.battle.views import BattlerView, BattleView, IntentView, PoolView, Preview, StateView
from tui_battle.database.effects import AddState, Hurt, React, StopMove
from tui_battle.database.records import Skill

_LASTING = 50
"""A state with more turns than this is shown as one that does not expire."""


def view_battle(field: Field) -> BattleView:
    pools = field.database.system.pools
    return BattleView(
        turn=field.round,
        party=tuple([_view_battler(hero) for hero in field.party.members]),
        troop=tuple([_view_battler(foe) for foe in field.troop.members]),
        pools=tuple(
            PoolView(key, pool.name, field.pools[key], field.pool_size(key), pool.unit)
            for key, pool in pools.items()
        ),
        order=tuple([battler.key for battler in field.flow.order()]),
        gold=field.gold,
    )


def _view_battler(battler: Battler) -> BattlerView:
    field, stats = battler.field, battler.stats
    flow = field.flow
    shows_intents = not battler.is_actor and field.outcome is None
    return BattlerView(
        key=battler.key,
        kind=battler.kind,
        name=battler.name,
        sprite=battler.sprite,
        hp=min(max(battler.hp, 0), stats.mhp),
        mhp=stats.mhp,
        mp=min(max(battler.mp, 0), stats.mmp),
        mmp=stats.mmp,
        tp=min(max(battler.tp, 0), MAX_TP),
        alive=battler.alive,
        hidden=battler.hidden,
        can_move=battler.can_move,
        position=battler.position,
        tags=stats.tags,
        states=tuple(
            StateView(state, None if state.expires == "never" or turns > _LASTING else turns, stacks)
            for state in battler.states
            for turns, stacks in [(battler.state_turns[state.id], battler.stacks.get(state.id, 1))]
        ),
        buffs=battler.buffs,
        intents=tuple(_intent(battler, a) for a in battler.actions if a is not BLANK)
        if shows_intents
        else (),
        incoming=tuple(
            (shot.skill, shot.turns)
            for shot in field.projectiles
            if shot.side is battler.side and shot.place == battler.place
        ),
        budget=(max(battler.budget, 0) if battler.alive else 0) if flow.counts_actions else None,
        tired=battler.tired,
        front=flow.favours_front and battler.is_actor and battler.is_front,
        has_hp=battler.has_hp,
        studied=battler.is_actor or not flow.hides_hp or battler.kind in field.studied,
        defence=stats.def_,
    )


def _intent(foe: Battler, action: Action) -> IntentView:
    aimed = action.skill.target in AIMED_SCOPES and action.aim != UNAIMED
    found = candidates(foe, action.skill) if aimed else []
    return IntentView(action.skill, aimed_target(foe, action.aim, found).key if found else "")


def preview(user: Battler, skill: Skill, target: Battler, whole: bool = True) -> Preview:
    field, recipe = user.field, recipe_of(skill)
    kept = field.dice, field.move, field.reporting, field.unsupported
    field.previewing, field.reporting, field.unsupported = True, False, []
    try:
        amount = _total(user, recipe, target, 0.5)
        stopped, hazard = _hazards(user, target) if target.stats.triggers else (False, False)
        if stopped or not recipe.deals:
            return Preview(hazard=hazard)
        if not whole:
            return Preview(amount)
        affinity = "" if recipe.heals else field.flow.affinity(recipe, user, target)
        ends = [amount]
        if recipe.damage.variance or "random" in str(recipe.damage.formula):
            ends += _total(user, recipe, target, 0), _total(user, recipe, target, 0.999999)
        return Preview(amount, min(ends), max(ends), affinity, hazard)
    finally:
        field.dice, field.move, field.reporting, field.unsupported = kept
        field.previewing = False


def _total(user: Battler, recipe: Recipe, target: Battler, roll: float) -> int:
    field = user.field
    field.dice = lambda: roll
    move = field.move = start_move(user, recipe)
    if recipe.skill.command and user.is_actor:
        move.timing = passed(recipe.skill.command)
    total = 0
    for hit in range(count_hits(move) if recipe.deals else 0):
        move.hit = hit
        move.damage = field.flow.damage(recipe, user, target, False)
        total += move.damage
    return total


def _hazards(user: Battler, target: Battler) -> tuple[bool, bool]:
    """Would the target stop this hit, and would it make the user regret it?"""
    stopped = hazard = False
    if user.side is not target.side and "harmless" not in user.field.move.tags:
        for moment in ("before_hit", "hit_taken", "attacked"):
            for trigger in target.stats.triggers.get(moment, ()):
                if not trigger.when or holds(trigger.when)(target, user, user.field):
                    for effect in trigger.effects:
                        stopped |= (
                            moment == "before_hit" and trigger.chance >= 1 and isinstance(effect, StopMove)
                        )
                        hazard |= isinstance(effect, Hurt | React | AddState) and effect.on in (
                            "target",
                            "foes",
                        )
    return stopped, hazard
