"""A battle written out turn by turn, in the form in which it is compared with RPG Maker's own."""

import json
from typing import Any

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.events import ActionStarted, Decided, Event, Planning, Shown
from tui_battle.battle.protocol.views import BattleView
from tui_battle.database.model.records import Database
from tui_battle.lab.matchup import Matchup, public_id


def trace_lines(matchup: Matchup, numbers: range) -> list[str]:
    """A line of JSON for each battle."""
    lines: list[str] = []

    def write(battle: Battle, events: list[Event]) -> None:
        lines.append(json.dumps(trace(battle, events), separators=(",", ":")))

    for number in numbers:
        matchup.attempt(number, write)
    return lines


def trace(battle: Battle, events: list[Event]) -> dict[str, Any]:
    database = battle.database
    log = _log(database, events)
    rewards = battle.rewards
    return {
        "troop": public_id(database, database.troops[battle.setup.troop]),
        "outcome": battle.outcome,
        "turns": len(log) - 1,
        "exp": rewards.exp if rewards else 0,
        "gold": rewards.gold if rewards else 0,
        "drops": [_drop(database, key) for key in rewards.drops] if rewards else [],
        "log": log,
        "unsupported": sorted(set(battle.unsupported)),
    }


def _log(database: Database, events: list[Event]) -> list[dict[str, Any]]:
    log = []
    actions: list[object] = []
    for event in events:
        if isinstance(event, Shown):
            view = event.view
        elif isinstance(event, ActionStarted):
            actions.append([event.user, public_id(database, event.skill), event.targets])
        elif isinstance(event, Planning | Decided):
            log.append({"actions": actions, "battlers": _battlers(database, view)})
            actions = []
            if isinstance(event, Decided):
                break
    return log


def _battlers(database: Database, view: BattleView) -> dict[str, object]:
    return {
        one.key: [one.hp, one.mp, one.tp, sorted(public_id(database, held.state) for held in one.states)]
        for one in (*view.party, *view.troop)
        if not one.hidden
    }


def _drop(database: Database, key: str) -> tuple[str, int | str]:
    if key in database.items:
        return "item", public_id(database, database.items[key])
    piece = database.equipment[key]
    return piece.kind, public_id(database, piece)
