"""The meanings of the words for the move, the variables and the database."""

import math

from tui_battle.battle.formulas.meanings.forms import Meanings, OfUser, Pure
from tui_battle.battle.formulas.values import from_id, item_at, to_number
from tui_battle.battle.model.state import BattleState
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Equipment


def _variable(battle: BattleState, key: str) -> float:
    value = battle.variables.get(key, 0)
    return 0 if math.isnan(value) else value


def _set_variable(battle: BattleState, key: str, value: object) -> None:
    if not isinstance(value, float | int):
        battle.cannot_follow("a variable can hold only a number")
    battle.set_variable(key, to_number(value))


def piece_by_number(battle: BattleState, kind: str, key: str) -> Equipment | None:
    """An RPG Maker project numbers weapons and armour apart, so their ids carry the kind."""
    equipment = battle.database.equipment
    return equipment.get(f"{kind}:{key}") or equipment.get(key)


ALONE: Meanings = {
    "turn": "battle.turn",
    "good": "battle.move.timing.success",
    "perfect": lambda battle: battle.move.timing.grade == "perfect",
    "fill": "battle.move.timing.fill",
    "count": "battle.move.timing.count",
    "hit": "battle.move.hit",
    "damage": "battle.move.damage",
    "team": "battle.move.team_power",
    "blocked": "battle.move.blocked",
    "weak": "battle.move.weak",
    "parried": lambda battle: battle.move.blocked and battle.move.timing.parry,
    "firstStrike": "battle.first_strike",
    "tagged": lambda battle, tag: tag in battle.move.tags,
    "pool": lambda battle, key: battle.pools.get(key, 0),
    "allies": OfUser(lambda user: len(user.side.alive)),
    "foes": OfUser(lambda user: len(user.side.other.alive)),
    "target": "b",
    "item": "battle.move.skill",
    "$gameParty": "battle.party",
    "$gameTroop": "battle.troop",
    "$gameActors.actor": BattleState.actor,
    "$gameTemp.lastActionData": lambda battle, place: item_at(battle.last_action, place) or 0,
    "v": lambda battle, key: battle.variables.get(key),
    "v=": _set_variable,
    "$gameVariables.value": _variable,
    "$gameVariables.setValue": _set_variable,
    "$gameSwitches.value": lambda battle, key: key in battle.switches,
    "$gameSwitches.setValue": lambda battle, key, on: battle.set_switch(key, on),
    "$dataActors": lambda battle, key: battle.database.actors.get(key),
    "$dataClasses": lambda battle, key: battle.database.classes.get(key),
    "$dataSkills": lambda battle, key: battle.database.skills.get(key),
    "$dataItems": lambda battle, key: battle.database.items.get(key),
    "$dataWeapons": lambda battle, key: piece_by_number(battle, "weapon", key),
    "$dataArmors": lambda battle, key: piece_by_number(battle, "armor", key),
    "$dataEnemies": lambda battle, key: battle.database.enemies.get(key),
    "$dataStates": lambda battle, key: battle.database.states.get(key),
}

OF_ENTRIES: Meanings = {
    "id": Pure(lambda entry: from_id(entry.id)),
    "name": "name",
    "price": "price",
    "mpCost": Pure(lambda skill: skill.cost.get("mp", 0)),
    "tpCost": Pure(lambda skill: skill.cost.get("tp", 0)),
    "params": Pure(lambda entry: [entry.stats.get(param, 0) for param in PARAMS]),
    **dict.fromkeys(("wtypeId", "atypeId", "stypeId"), Pure(lambda entry: from_id(entry.type or "0"))),
    "etypeId": Pure(lambda piece: from_id(piece.slot)),
}

OF_RESULTS: Meanings = {
    "critical": "critical",
    "critical=": lambda battle, move, on: setattr(move, "critical", on),
}
