"""What the editor sets with menus (conditions and operands), written out in the formula language."""

import json

from tui_battle.database.model.base import Formula
from tui_battle.database.rpgmaker import rows
from tui_battle.database.rpgmaker.project import GOODS, Kind, Place
from tui_battle.database.rpgmaker.scripts.arguments import Arguments, variable
from tui_battle.database.rpgmaker.words import one_line

AS_BATTLE_OPENS = "$gameTroop.turnCount() === 0"
"""The condition of a page for turn 0."""
NEVER = "false"
COMPARISONS = dict(enumerate(("===", ">=", "<=", ">", "<", "!==")))
GOLD_COMPARISONS = dict(enumerate((">=", "<=", "<")))
DATA_TABLES: dict[Kind, str] = {
    "item": "$dataItems", "weapon": "$dataWeapons", "armor": "$dataArmors", "class": "$dataClasses",
}  # fmt: skip
FIGURES = ("hp", "mp", *(f"param({number})" for number in range(8)))
OTHER_FIGURES = {
    0: "$gameMap.mapId()", 1: "$gameParty.size()", 2: "$gameParty.gold()", 3: "$gameParty.steps()",
    4: "$gameSystem.playtime()", 5: '$gameVariables.value("timer")', 6: "$gameSystem.saveCount()",
    7: "$gameSystem.battleCount()", 8: "$gameSystem.winCount()", 9: "$gameSystem.escapeCount()",
}  # fmt: skip
PLAYER = -1
PLAYER_FACTS = dict(
    enumerate(("player_x", "player_y", "player_direction", "player_screen_x", "player_screen_y"))
)


def actor(number: int) -> str:
    return f"$gameActors.actor({number})"


def _enemy(position: int) -> str:
    return f"$gameTroop.members()[{position}]"


def _switch(number: int) -> str:
    return f"$gameSwitches.value({number})"


def _map_fact(name: str) -> str:
    """There is no map, so what is true of it is a variable that the author can give."""
    return f'$gameVariables.value("{name}")'


def _turn_test(turn: str, first: float, every: float) -> str:
    if every == 0:
        return f"{turn} === {first}"
    return f"{turn} > 0 && {turn} >= {first} && {turn} % {every} === {first} % {every}"


def _tidy(figure: float) -> float:
    return int(figure) if figure == int(figure) else figure


def action_condition(action: rows.EnemyAction, place: Place) -> str:
    """When an enemy, `a`, may choose this action."""
    x, y = _tidy(action.condition_param1), _tidy(action.condition_param2)
    match action.condition_type:
        case 1:
            if place.project.system.battle_system:  # with time progress, each battler counts its own turns
                return _turn_test("a.turnCount()", x, y)
            return _turn_test("(turn + 1)" if place.project.mz else "turn", x, y)
        case 2:
            return f"a.hpRate() >= {x} && a.hpRate() <= {y}"
        case 3:
            return f"a.mpRate() >= {x} && a.mpRate() <= {y}"
        case 4:
            return f"a.isStateAffected({int(x)})" if place.find("state", int(x)) else NEVER
        case 5:
            return f"$gameParty.highestLevel() >= {x}"
        case 6:
            return _switch(int(x))
    return ""


def page_condition(conditions: rows.Conditions, place: Place) -> str:
    """All that a page asks for, apart from the end of the turn."""
    tests = []
    if conditions.turn_valid:
        tests.append(_turn_test("$gameTroop.turnCount()", conditions.turn_a, conditions.turn_b))
    if conditions.enemy_valid:
        enemy = _enemy(conditions.enemy_index)
        tests.append(f"{enemy} && {enemy}.hpRate() * 100 <= {_tidy(conditions.enemy_hp)}")
    if conditions.actor_valid:
        test = f"{actor(conditions.actor_id)}.hpRate() * 100 <= {_tidy(conditions.actor_hp)}"
        tests.append(test if place.find("actor", conditions.actor_id) else NEVER)
    if conditions.switch_valid:
        tests.append(_switch(conditions.switch_id))
    return " && ".join(tests)


def branch_condition(given: Arguments) -> str:
    """The test of a Conditional Branch. One on the timer, a key or a map's event never holds."""
    match kind := given.whole(0):
        case 0:
            return ("!" if given.flag(2) else "") + _switch(given.whole(1))
        case 1 if comparison := COMPARISONS.get(given.whole(4)):
            operand = variable(given.whole(3)) if given.flag(2) else given.number(3)
            return f"{variable(given.whole(1))} {comparison} {operand}"
        case 4 if given.find("actor", 1):
            return _actor_condition(actor(given.whole(1)), given)
        case 5 if given.whole(2) == 0:
            return f"{_enemy(given.whole(1))} && {_enemy(given.whole(1))}.isAlive()"
        case 5 if given.whole(2) == 1 and (state := given.find("state", 3)):
            return f"{_enemy(given.whole(1))} && {_enemy(given.whole(1))}.isStateAffected({state})"
        case 6 if given.whole(1) == PLAYER:
            return f"{_map_fact('player_direction')} === {given.whole(2)}"
        case 13:
            return f"{_map_fact('vehicle')} === {given.whole(1) + 1}"
        case 7 if comparison := GOLD_COMPARISONS.get(given.whole(2)):
            return f"$gameParty.gold() {comparison} {given.number(1)}"
        case 8 | 9 | 10 if goods := _data(given, GOODS[kind - 8], 1):
            return f"$gameParty.hasItem({goods}, {json.dumps(kind != 8 and given.flag(2))})"
    return NEVER


def _actor_condition(who: str, given: Arguments) -> str:
    match given.whole(2):
        case 0:
            return f"$gameParty.members().contains({who})"
        case 1:
            return f"{who}.name() === {json.dumps(one_line(given.text(3)), ensure_ascii=False)}"
        case 2 if data := _data(given, "class", 3):
            return f"{who}.isClass({data})"
        case 3 if skill := given.find("skill", 3):
            return f"{who}.hasSkill({skill})"
        case 4 if data := _data(given, "weapon", 3):
            return f"{who}.hasWeapon({data})"
        case 5 if data := _data(given, "armor", 3):
            return f"{who}.hasArmor({data})"
        case 6 if state := given.find("state", 3):
            return f"{who}.isStateAffected({state})"
    return NEVER


def _data(given: Arguments, kind: Kind, index: int) -> str:
    return given.find(kind, index) and f"{DATA_TABLES[kind]}[{given.whole(index)}]"


def game_data(given: Arguments) -> Formula:
    """The "game data" operand of Control Variables. What belongs to a map's events is 0."""
    kind, x, y = given.whole(4), given.whole(5), given.whole(6)
    figures = (*FIGURES, "tp") if given.project.mz else FIGURES
    match kind:
        case 0 | 1 | 2 if goods := _data(given, GOODS[kind], 5):
            return f"$gameParty.numItems({goods})"
        case 3 if given.find("actor", 5) and 0 <= y < len(figures) + 2:
            return f"{actor(x)}.{('level', 'currentExp()', *figures)[y]}"
        case 4 if 0 <= y < len(figures):
            return f"{_enemy(x)} ? {_enemy(x)}.{figures[y]} : 0"
        case 5 if x == PLAYER and y in PLAYER_FACTS:
            return _map_fact(PLAYER_FACTS[y])
        case 6:
            return f"$gameParty.members()[{x}] ? $gameParty.members()[{x}].actorId() : 0"
        case 7:
            return OTHER_FIGURES.get(x, 0)
        case 8 if given.project.mz:
            return f"$gameTemp.lastActionData({x})"
    return 0
