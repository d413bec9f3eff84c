"""Content that no player can ever meet. The common entries are there to pick from, so they are exempt."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tui_battle.database.checks.mentions import mentioned
from tui_battle.database.contents import within
from tui_battle.database.faults import Fault
from tui_battle.database.model.art import Art
from tui_battle.database.model.base import Record
from tui_battle.database.model.effects import AddState
from tui_battle.database.model.records import BROKEN, POISE
from tui_battle.database.model.traits import Trait
from tui_battle.database.packs.reader import Reading

_ANYWHERE = {
    "skills": "nobody has this skill; add it to a class's `learns` or an enemy's `actions`",
    "enemies": "is in no troop, and nothing summons it; add it to a troop's `members`",
    "states": "nothing gives this state; add it to an `add_state` effect or an enemy's `states`",
    "classes": "no actor has this class",
    "scripts": "nothing runs this script",
}
_IN_A_TALE = {
    "troops": "the tale never meets this troop; add it to an act",
    "items": "the tale never offers this item; add it to an act's `rewards` or `supplies`",
    "equipment": "the tale never offers this piece; add it to an act's `rewards` or `stock`",
}
_ADDED_BY_FORMULA = re.compile(r"""addState\(\s*(["'])(.*?)\1""")


def unused(reading: Reading) -> Iterator[Fault]:
    database, findings, _ = reading
    tale, named = database.tale, findings.replaced | mentioned(reading)
    named = {pair for pair in named if pair[0] != "states"} | _states_given(reading)
    for table, message in (_ANYWHERE | _IN_A_TALE if tale else _ANYWHERE).items():
        for key in getattr(database, table):
            if (table, key) not in named and reading.is_own(table, key):
                yield findings.fault((table, key), message)
    for table in ("events", "rewards") if tale else ():
        for key in getattr(tale, table):
            if (table, key) not in named:
                yield findings.fault(("tale", table, key), "no act offers this")


def _states_given(reading: Reading) -> set[tuple[str, str]]:
    """Asking about a state, curing it or resisting it is no use while nothing gives it."""
    database, findings, _ = reading
    given = {
        database.system.knockout_state,
        *(str(key) for table, key in findings.replaced if table == "states"),
    }
    given |= {key for enemy in database.enemies.values() for key in enemy.states}
    if any(enemy.poise for enemy in database.enemies.values()):
        given |= {POISE, BROKEN}
    given |= {key for _, formula in findings.formulas for _, key in _ADDED_BY_FORMULA.findall(formula)}
    rules = replace(database, art=Art())
    for record in within(rules, Record):
        match record:
            case AddState(state=key) | Trait(kind="attack_state", of=key):
                given.add(key)
    return {("states", key) for key in given}
