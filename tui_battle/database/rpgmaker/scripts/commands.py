"""Event commands that stand alone, as our steps. Those that steer an event are in `events`."""

from collections.abc import Iterator
from typing import Literal

from tui_battle.database.model import effects
from tui_battle.database.model.steps import Call, ChooseItem, Exit, InputNumber, Step
from tui_battle.database.rpgmaker import audio, looks
from tui_battle.database.rpgmaker.codes import PARAM_NUMBERS
from tui_battle.database.rpgmaker.javascript.cosmetic import is_cosmetic_command, is_plain_text
from tui_battle.database.rpgmaker.project import GOODS
from tui_battle.database.rpgmaker.scripts.arguments import NUMERAL, Arguments, variable
from tui_battle.database.rpgmaker.scripts.conditions import game_data
from tui_battle.database.rpgmaker.words import one_line

FRAMES_A_SECOND = 60
USUAL_SHAKE_POWER = 5
# The most that the editor accepts.
MOST_FRAMES, MOST_SHAKE_POWER, MOST_DIGITS = 999, 9, 8
ITEM_CATEGORIES = {1: "item", 2: "key", 3: "hidden_a", 4: "hidden_b"}
OPERATIONS: dict[int, Literal["=", "+", "-", "*", "/", "%"]] = {
    0: "=", 1: "+", 2: "-", 3: "*", 4: "/", 5: "%",
}  # fmt: skip
AIMS: dict[int, Literal["last", "random"]] = {-2: "last", -1: "random"}
ACTOR_COMMANDS = {311, 312, 313, 314, 315, 316, 317, 318, 326}
ENEMY_COMMANDS = {331, 332, 333, 334, 335, 336, 342}


def command_steps(code: int, given: Arguments) -> Iterator[Step]:
    """Nothing for a command that belongs to the map or to pictures, or whose id leads nowhere."""
    if code == 122:
        yield from _set_variables(given)
    elif code == 337:
        yield from _animate(given)
    elif code in ACTOR_COMMANDS:
        on = f"actor_in:{given.whole(1)}" if given.flag(0) else _actors(given, 1)
        if on and (step := _change_battlers(code, on, given, 2)):
            yield step
    elif code in ENEMY_COMMANDS:
        if step := _change_battlers(code, _enemies(given, 0), given, 1):
            yield step
    elif step := _change_party(code, given) or _steer_battle(code, given) or _show(code, given):
        yield step


def _animate(given: Arguments) -> Iterator[Step]:
    if number := given.whole(1):
        if sound := audio.animation_sound(number, given.project):
            yield effects.Play(sound=sound)
        on = "troop" if given.flag(2) else _enemies(given, 0)
        yield effects.Animate(on=on, animation=looks.animation(number, given.project))


def _actors(given: Arguments, index: int) -> str:
    if given.whole(index) == 0:
        return "party"
    actor = given.find("actor", index)
    return actor and f"actor:{actor}"


def _enemies(given: Arguments, index: int) -> str:
    return "troop" if given.whole(index) < 0 else f"enemy:{given.whole(index)}"


def _change_battlers(code: int, on: str, given: Arguments, first: int) -> Step | None:
    """Actors' and enemies' commands differ only in how they say who; the rest begins at `first`."""
    match code:
        case 311 | 331:
            return effects.Gain(on=on, pool="hp", amount=given.amount(first), lethal=given.flag(first + 3))
        case 312 | 332:
            return effects.Gain(on=on, pool="mp", amount=given.amount(first))
        case 326 | 342:
            return effects.Gain(on=on, pool="tp", amount=given.amount(first))
        case 313 | 333 if state := given.find("state", first + 1):
            if given.flag(first):
                return effects.RemoveState(on=on, state=state)
            return effects.AddState(on=on, state=state, sure=True)
        case 314 | 334:
            return effects.RecoverAll(on=on)
        case 315:
            return effects.GainExperience(on=on, amount=given.amount(first))
        case 316:
            return effects.GainLevels(on=on, amount=given.amount(first))
        case 317 if param := PARAM_NUMBERS.get(given.whole(first)):
            return effects.Grow(on=on, param=param, amount=given.amount(first + 1))
        case 318 if skill := given.find("skill", first + 1):
            return effects.Learn(on=on, skill=skill, forget=given.flag(first))
        case 335:
            return effects.Appear(on=on)
        case 336 if enemy := given.find("enemy", first):
            return effects.Transform(on=on, enemy=enemy)
    return None


def _change_party(code: int, given: Arguments) -> Step | None:
    match code:
        case 125:
            return effects.GainGold(amount=given.amount(0))
        case 126 | 127 | 128 if goods := given.find(GOODS[code - 126], 0):
            return effects.GainItem(item=goods, amount=given.amount(1), strip=code != 126 and given.flag(4))
        case 129 if actor := given.find("actor", 0):
            return effects.ChangeMember(actor=actor, leave=given.flag(1), reset=given.flag(2))
        case 320 if actor := given.find("actor", 0):
            return effects.Rename(on=f"actor:{actor}", name=one_line(given.text(1)))
        case 321 if (actor := given.find("actor", 0)) and (class_id := given.find("class", 1)):
            return effects.ChangeClass(on=f"actor:{actor}", class_id=class_id, keep_experience=given.flag(2))
    return None


def _steer_battle(code: int, given: Arguments) -> Step | None:
    match code:
        case 115:
            return Exit()
        case 117 if script := given.find("common event", 0):
            return Call(script=script)
        case 121 if ids := given.id_range(given.project.system.switches):
            return effects.SetSwitches(ids=ids, value=not given.flag(2))
        case 124:
            return effects.Timer(seconds=None if given.flag(0) else given.whole(1))
        case 339:
            on = _actors(given, 1) if given.flag(0) else _enemies(given, 1)
            skill, aim = given.find("skill", 2), given.whole(3)
            return effects.Force(on=on, skill=skill, aim=AIMS.get(aim, aim)) if on and skill else None
        case 340 | 354:
            return effects.End(outcome="abort")
        case 353:
            return effects.End(outcome="defeat")
        case 356 | 357:
            name = (
                given.text(0).strip().partition(" ")[0] if code == 356 else f"{given.text(0)} {given.text(1)}"
            )
            if name and not is_cosmetic_command(name):
                return given.unsupported("plugin command", name)
    return None


def _show(code: int, given: Arguments) -> Step | None:
    match code:
        case 103:
            return InputNumber(variable=str(given.whole(0)), digits=_within(given.whole(1), 1, MOST_DIGITS))
        case 104:
            category = ITEM_CATEGORIES.get(given.whole(1), "key")
            return ChooseItem(variable=str(given.whole(0)), category=category)
        case 221 | 222:
            return effects.Fade(out=code == 221)
        case 223 | 224:
            colour, least = given.nested(0), -255 if code == 223 else 0
            red, green, blue, opacity = (_within(colour.whole(index), least, 255) for index in range(4))
            return effects.Screen(
                kind="tint" if code == 223 else "flash",
                colour=(red, green, blue),
                strength=1 if code == 223 else opacity / 255,
                seconds=_seconds(given, 1),
                wait=given.flag(2),
            )
        case 225:
            strength = _within(given.whole(0), 0, MOST_SHAKE_POWER) / USUAL_SHAKE_POWER
            return effects.Screen(
                kind="shake", strength=strength, seconds=_seconds(given, 2), wait=given.flag(3)
            )
        case 230:
            return effects.Screen(kind="wait", seconds=_seconds(given, 0))
    return None


def _seconds(given: Arguments, index: int) -> float:
    return _within(given.whole(index), 0, MOST_FRAMES) / FRAMES_A_SECOND


def _within(figure: int, least: int, most: int) -> int:
    return min(max(figure, least), most)


def _set_variables(given: Arguments) -> Iterator[Step]:
    ids, operation = given.id_range(given.project.system.variables), OPERATIONS.get(given.whole(2))
    if not ids or not operation:
        return
    match given.whole(3):
        case 0:
            yield effects.SetVariables(ids=ids, operation=operation, value=given.number(4))
        case 1:
            yield effects.SetVariables(ids=ids, operation=operation, value=variable(given.whole(4)))
        case 2:
            low, high = given.number(4), given.number(5)
            roll = f"{low} + Math.randomInt({high - low + 1})"
            yield from (effects.SetVariables(ids=(each,), operation=operation, value=roll) for each in ids)
        case 3:
            yield effects.SetVariables(ids=ids, operation=operation, value=game_data(given))
        case 4 if NUMERAL.fullmatch(given.text(4).strip()):
            yield effects.SetVariables(ids=ids, operation=operation, value=float(given.text(4)))
        case 4 if not is_plain_text(given.text(4)):
            yield given.unsupported("script operand", given.text(4))
