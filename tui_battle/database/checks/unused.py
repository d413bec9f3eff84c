"""Content that no player can ever meet. The common entries are there to pick from, so they are exempt."""

from collections.abc import Iterator

from tui_battle.database.checks.contents import mentioned
from tui_battle.database.faults import Fault
from tui_battle.database.packs.reader import Reading

_ANYWHERE = {
    "skills": "nobody has this skill; add it to a class's `learns` or an enemy's `actions`",
    "enemies": "is in no troop, and nothing summons it; add it to a troop's `members`",
    "classes": "no actor has this class",
    "scripts": "nothing runs this script",
}
_IN_A_TALE = {
    "troops": "the tale never meets this troop; add it to an act",
    "items": "the tale never offers this item; add it to an act's `rewards` or `supplies`",
    "equipment": "the tale never offers this piece; add it to an act's `rewards` or `stock`",
}


def unused(reading: Reading) -> Iterator[Fault]:
    database, findings, _ = reading
    tale, named = database.tale, findings.replaced | mentioned(reading)
    for table, message in (_ANYWHERE | _IN_A_TALE if tale else _ANYWHERE).items():
        for key in getattr(database, table):
            if (table, key) not in named and reading.is_own(table, key):
                yield findings.fault((table, key), message)
    for table in ("events", "rewards") if tale else ():
        for key in getattr(tale, table):
            if (table, key) not in named:
                yield findings.fault(("tale", table, key), "no act offers this")
