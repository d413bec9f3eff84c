"""Effects on what lies around the fight: switches, variables, goods, scripts and the screen."""

import math
import operator
from collections.abc import Callable

from tui_battle.battle.effects.registry import handles, whole
from tui_battle.battle.formulas import arithmetic, compiled
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.speech import with_variables
from tui_battle.database.model import effects

_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "=": lambda _, value: value,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": arithmetic.divide,
    "%": arithmetic.remainder,
}


@handles(effects.SetSwitches)
def set_switches(effect: effects.SetSwitches, a: Battler, b: Battler, battle: BattleState) -> None:
    for switch_id in effect.ids:
        battle.set_switch(switch_id, effect.value)


@handles(effects.SetVariables)
def set_variables(effect: effects.SetVariables, a: Battler, b: Battler, battle: BattleState) -> None:
    operand, operation = compiled(effect.value)(a, b, battle), _OPERATIONS[effect.operation]
    for variable_id in effect.ids:
        old = battle.variables.get(variable_id, 0)
        battle.set_variable(variable_id, operation(0 if math.isnan(old) else old, operand))


@handles(effects.GainGold)
def gain_gold(effect: effects.GainGold, a: Battler, b: Battler, battle: BattleState) -> None:
    before = battle.gold
    battle.gain_gold(whole(effect.amount, a, b, battle))
    if battle.dialect.notes_small_changes and battle.gold != before:
        battle.note("obtain_gold" if battle.gold > before else "dropped_gold", abs(battle.gold - before))


@handles(effects.GainItem)
def gain_item(effect: effects.GainItem, a: Battler, b: Battler, battle: BattleState) -> None:
    if effect.item not in battle.database.items and effect.item not in battle.database.equipment:
        return
    amount = whole(effect.amount, a, b, battle)
    shortfall = -(battle.bag.get(effect.item, 0) + amount) if effect.strip else 0
    battle.stock(effect.item, amount)
    for hero in battle.heroes:
        for slot, piece in enumerate(hero.equips):
            if shortfall > 0 and piece and piece.id == effect.item:
                hero.wear(slot, None)
                shortfall -= 1


@handles(effects.Reserve)
def reserve(effect: effects.Reserve, a: Battler, b: Battler, battle: BattleState) -> None:
    battle.reserve(effect.script)


@handles(effects.Say)
def say(effect: effects.Say, a: Battler, b: Battler, battle: BattleState) -> None:
    if battle.reporting:  # the script runs on, so its variables are read now and not when it is shown
        # The player may have renamed the hero who speaks.
        speaker = next(
            (hero.name for hero in battle.members if hero.actor.name == effect.speaker), effect.speaker
        )
        battle.emit(events.Said(with_variables(effect.text, battle.variables), speaker, effect.scroll))


@handles(effects.Timer)
def timer(effect: effects.Timer, a: Battler, b: Battler, battle: BattleState) -> None:
    battle.timer_running = effect.seconds is not None and battle.outcome is None
    battle.timer_seconds = effect.seconds or 0
    battle.emit(events.TimerSet(effect.seconds))


@handles(effects.Screen)
def screen(effect: effects.Screen, a: Battler, b: Battler, battle: BattleState) -> None:
    battle.emit(events.ScreenChanged(effect))


@handles(effects.Fade)
def fade(effect: effects.Fade, a: Battler, b: Battler, battle: BattleState) -> None:
    battle.emit(events.Faded(effect.out))


@handles(effects.Animate)
def animate(effect: effects.Animate, a: Battler, b: Battler, battle: BattleState) -> None:
    if b.alive:
        battle.emit(events.Animated(b.key, effect.animation))


@handles(effects.Play)
def play(effect: effects.Play, a: Battler, b: Battler, battle: BattleState) -> None:
    battle.emit(events.Played(effect))


@handles(effects.Unsupported)
def unsupported(effect: effects.Unsupported, a: Battler, b: Battler, battle: BattleState) -> None:
    battle.cannot_follow(effect.what)
