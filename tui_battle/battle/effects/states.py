"""Effects on states and buffs."""

from tui_battle.battle.effects.registry import handles, whole
from tui_battle.battle.formulas.evaluation import evaluate
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.database.model import effects
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import State
from tui_battle.database.model.tags import BattlerTag


def _succeeds(chance: float, battle: BattleState) -> bool:
    return chance >= 1.0 or (chance > 0.0 and battle.dice.happens(chance, "state"))


def _is_blocked(a: Battler, b: Battler, battle: BattleState) -> bool:
    move = battle.move
    return (move.blocked or move.mild) and a is move.user and a.side is not b.side


@handles(effects.AddState)
def add_state(effect: effects.AddState, a: Battler, b: Battler, battle: BattleState) -> None:
    chance, state_id = evaluate(effect.chance, a, b, battle), effect.state
    if battle.dialect.contested_states:
        _add_contested_state(effect, chance, a, b, battle)
        return
    if not effect.sure and battle.move.skill.hit_type != "certain":
        chance = chance * b.stats.state_rate.get(state_id, 1) * a.stats.luck_against(b.stats)
    if _succeeds(chance, battle):
        b.add_state(state_id)


def _add_contested_state(
    effect: effects.AddState, chance: float, a: Battler, b: Battler, battle: BattleState
) -> None:
    state = battle.database.states[effect.state]
    contested = not effect.sure and a.side is not b.side
    if contested:
        if _is_blocked(a, b, battle) or (BattlerTag.SHIELDED in b.stats.tags and a is battle.move.user):
            return
        chance *= (
            b.stats.state_rate.get(state.id, 1) - b.resistance.get(state.id, 0)
        ) * a.stats.luck_against(b.stats)
    turns = None if effect.turns is None else whole(effect.turns, a, b, battle)
    if extra := b.stats.state_turns.get(state.id):
        turns = (state.turns if turns is None else turns) + int(extra)
    if (turns is not None and turns <= 0) or not _succeeds(chance, battle):
        return
    if turns and contested:
        turns = min(turns, battle.flow.longest_affliction or turns)
    if b.add_state(state.id, turns, effect.stacks) and contested and not b.is_actor:
        _build_resistance(b, state, battle)


def _build_resistance(foe: Battler, state: State, battle: BattleState) -> None:
    growth = state.resistance_gain + (state.hard_resistance_gain if battle.setup.hard else 0)
    last_landed = battle.last_landed
    if (foe.key, state) in last_landed and battle.round - last_landed[foe.key, state] <= 1:
        growth += state.repeat_resistance_gain
    last_landed[foe.key, state] = battle.round
    foe.resistance = {**foe.resistance, state.id: foe.resistance.get(state.id, 0) + growth}


@handles(effects.AttackStates)
def attack_states(effect: effects.AttackStates, a: Battler, b: Battler, battle: BattleState) -> None:
    stats = a.stats
    for state_id, first_rate in stats.attack_states:
        # The last state may have changed the user's traits.
        rate = first_rate if a.stats is stats else dict(a.stats.attack_states).get(state_id, 0)
        chance = effect.chance * b.stats.state_rate.get(state_id, 1) * rate * a.stats.luck_against(b.stats)
        if not _is_blocked(a, b, battle) and _succeeds(chance, battle):
            b.add_state(state_id)


@handles(effects.RemoveState)
def remove_state(effect: effects.RemoveState, a: Battler, b: Battler, battle: BattleState) -> None:
    if effect.state in b.stacks and _succeeds(effect.chance, battle):
        b.remove_state(effect.state)


@handles(effects.Cleanse)
def cleanse(effect: effects.Cleanse, a: Battler, b: Battler, battle: BattleState) -> None:
    b.remove_states(state for state in b.states if not set(effect.tags).isdisjoint(state.tags))


@handles(effects.PassStates)
def pass_states(effect: effects.PassStates, a: Battler, b: Battler, battle: BattleState) -> None:
    for state in a.states:
        if a is not b and state.id in a.stacks and not set(effect.tags).isdisjoint(state.tags):
            turns, stacks = a.state_turns[state.id], a.stacks[state.id]
            a.remove_state(state.id)
            b.add_state(state.id, turns, stacks)


@handles(effects.Buff)
def buff(effect: effects.Buff, a: Battler, b: Battler, battle: BattleState) -> None:
    b.shift_buff(PARAMS.index(effect.param), 1, effect.turns)


@handles(effects.Debuff)
def debuff(effect: effects.Debuff, a: Battler, b: Battler, battle: BattleState) -> None:
    chance = b.stats.debuff_rate.get(effect.param, 1) * a.stats.luck_against(b.stats)
    if not _is_blocked(a, b, battle) and _succeeds(chance, battle):
        b.shift_buff(PARAMS.index(effect.param), -1, effect.turns)


@handles(effects.RemoveBuff)
def remove_buff(effect: effects.RemoveBuff, a: Battler, b: Battler, battle: BattleState) -> None:
    if b.buffs[index := PARAMS.index(effect.param)] > 0:
        b.reset_buff(index)


@handles(effects.RemoveDebuff)
def remove_debuff(effect: effects.RemoveDebuff, a: Battler, b: Battler, battle: BattleState) -> None:
    if b.buffs[index := PARAMS.index(effect.param)] < 0:
        b.reset_buff(index)


@handles(effects.Grow)
def grow(effect: effects.Grow, a: Battler, b: Battler, battle: BattleState) -> None:
    index, amount = PARAMS.index(effect.param), whole(effect.amount, a, b, battle)
    b.grow(index, amount)
    if amount:
        battle.note(
            "buff_add" if amount > 0 else "debuff_add", b.name, battle.database.terms.word(effect.param)
        )
