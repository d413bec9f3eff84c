"""Making the views that a display shows."""

from tui_battle.battle.model.action import BLANK, UNAIMED, Action
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.model.stats import MAX_TP
from tui_battle.battle.protocol.views import BattlerView, BattleView, IntentView, PoolView, StateView
from tui_battle.battle.targeting import AIMED_SCOPES, aimed_target, candidates

LASTING = 50
"""A state with more turns than this is shown as one that does not expire."""


def view_battle(battle: BattleState) -> BattleView:
    pools = battle.database.system.pools
    return BattleView(
        turn=battle.round,
        party=tuple([_view_battler(hero) for hero in battle.party.members]),
        troop=tuple([_view_battler(foe) for foe in battle.troop.members]),
        pools=tuple(
            PoolView(key, pool.name, battle.pools[key], battle.pool_size(key), pool.unit)
            for key, pool in pools.items()
        ),
        order=tuple([battler.key for battler in battle.flow.order()]),
        gold=battle.gold,
        gauges=battle.flow.gauge_views(),
    )


def _view_battler(battler: Battler) -> BattlerView:
    battle, stats = battler.battle, battler.stats
    flow = battle.flow
    shows_intents = not battler.is_actor and battle.outcome is None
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
            StateView(state, None if state.expires == "never" or turns > LASTING else turns, stacks)
            for state in battler.states
            for turns, stacks in [(battler.state_turns[state.id], battler.stacks.get(state.id, 1))]
        ),
        buffs=battler.buffs,
        intents=tuple(_intent(battler, a) for a in battler.actions if a is not BLANK)
        if shows_intents
        else (),
        incoming=tuple(
            (shot.skill, shot.turns)
            for shot in battle.projectiles
            if shot.side is battler.side and shot.place == battler.place
        ),
        budget=(max(battler.budget, 0) if battler.alive else 0) if flow.counts_actions else None,
        tired=battler.tired,
        front=flow.favours_front and battler.is_actor and battler.is_front,
        has_hp=battler.has_hp,
        studied=battler.is_actor or not flow.hides_hp or battler.kind in battle.studied,
        defence=stats.def_,
    )


def _intent(foe: Battler, action: Action) -> IntentView:
    aimed = action.skill.target in AIMED_SCOPES and action.aim != UNAIMED
    found = candidates(foe, action.skill) if aimed else []
    return IntentView(action.skill, aimed_target(foe, action.aim, found).key if found else "")
