"""Effects on what lies around the fight: switches, variables, goods, scripts and the screen."""

import math
import operator
from collections.abc import Callable

from tui_battle.battle.effects.registry import handles, whole
from tui_battle.battle.formulas import compiled
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import Field
from tui_battle.battle.protocol import events
from tui_battle.battle.speech import with_variables
from tui_battle.database.model import effects

_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "=": lambda _, value: value,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda old, value: old / value if value else old * math.inf,
    "%": lambda old, value: math.fmod(old, value) if value and math.isfinite(old) else math.nan,
}


@handles(effects.SetSwitches)
def set_switches(effect: effects.SetSwitches, a: Battler, b: Battler, field: Field) -> None:
    for switch_id in effect.ids:
        field.set_switch(switch_id, effect.value)


@handles(effects.SetVariables)
def set_variables(effect: effects.SetVariables, a: Battler, b: Battler, field: Field) -> None:
    operand, operation = compiled(effect.value)(a, b, field), _OPERATIONS[effect.operation]
    for variable_id in effect.ids:
        old = field.variables.get(variable_id, 0)
        field.set_variable(variable_id, operation(0 if math.isnan(old) else old, operand))


@handles(effects.GainGold)
def gain_gold(effect: effects.GainGold, a: Battler, b: Battler, field: Field) -> None:
    before = field.gold
    field.gain_gold(whole(effect.amount, a, b, field))
    if field.tricks and field.gold != before:
        field.note("obtain_gold" if field.gold > before else "dropped_gold", abs(field.gold - before))


@handles(effects.GainItem)
def gain_item(effect: effects.GainItem, a: Battler, b: Battler, field: Field) -> None:
    if effect.item not in field.database.items and effect.item not in field.database.equipment:
        return
    amount = whole(effect.amount, a, b, field)
    shortfall = -(field.bag.get(effect.item, 0) + amount) if effect.strip else 0
    field.stock(effect.item, amount)
    for hero in field.heroes:
        for slot, piece in enumerate(hero.equips):
            if shortfall > 0 and piece and piece.id == effect.item:
                hero.wear(slot, None)
                shortfall -= 1


@handles(effects.Reserve)
def reserve(effect: effects.Reserve, a: Battler, b: Battler, field: Field) -> None:
    field.flow.director.reserve(effect.script)


@handles(effects.Say)
def say(effect: effects.Say, a: Battler, b: Battler, field: Field) -> None:
    if field.reporting:  # the script runs on, so its variables are read now and not when it is shown
        field.emit(events.Said(with_variables(effect.text, field.variables), effect.speaker, effect.scroll))


@handles(effects.Timer)
def timer(effect: effects.Timer, a: Battler, b: Battler, field: Field) -> None:
    field.timer_running = effect.seconds is not None and field.outcome is None
    field.timer_seconds = effect.seconds or 0
    field.emit(events.TimerSet(effect.seconds))


@handles(effects.Screen)
def screen(effect: effects.Screen, a: Battler, b: Battler, field: Field) -> None:
    field.emit(events.ScreenChanged(effect))


@handles(effects.Play)
def play(effect: effects.Play, a: Battler, b: Battler, field: Field) -> None:
    field.emit(events.Played(effect))


@handles(effects.Unsupported)
def unsupported(effect: effects.Unsupported, a: Battler, b: Battler, field: Field) -> None:
    field.cannot_follow(effect.what)
