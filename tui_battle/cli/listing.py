"""What a database holds, for people and for scripts."""

import json
from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len

from tui_battle.database.faults import printable
from tui_battle.database.model.art import resolve_sprite
from tui_battle.database.model.base import Entry
from tui_battle.database.model.looks import motion_of
from tui_battle.database.model.records import Actor, Database, Enemy, Equipment, Skill, Troop
from tui_battle.database.phrases import cost_in_words, counted, roll_call

_NOUNS = {
    "troops": ("troop", "troops"),
    "enemies": ("enemy", "enemies"),
    "actors": ("actor", "actors"),
    "skills": ("skill", "skills"),
    "items": ("item", "items"),
    "equipment": ("piece of equipment", "pieces of equipment"),
    "states": ("state", "states"),
}
_WIDEST_COLUMN = 28


def summary(pack: str, database: Database) -> str:
    """What `check` says of sound content."""
    counts = ((len(getattr(database, table)), nouns) for table, nouns in _NOUNS.items())
    held = ", ".join(counted(count, *nouns) for count, nouns in counts if count)
    return f"No faults in {printable(pack)}: {held}."


def as_json(database: Database) -> str:
    tables = {table: getattr(database, table).values() for table in _NOUNS}
    listed = {table: [_facts(database, each) for each in rows] for table, rows in tables.items()}
    for table, rows in _tale_rows(database).items():
        listed[table] = [{"id": key, "name": name} for key, name, _ in rows]
    return json.dumps(listed)


def as_text(database: Database) -> str:
    system = database.system
    kind = f"RPG Maker {system.dialect.upper()}" if system.rpg_maker else f"{system.rules} rules"
    lines = [printable(f"{system.title} ({kind})").strip()]
    tables = {
        table: [
            (entry.id, entry.name, _detail(database, entry)) for entry in getattr(database, table).values()
        ]
        for table in _NOUNS
    }
    for table, rows in (tables | _tale_rows(database)).items():
        if rows:
            lines += ["", f"{table.capitalize()} ({len(rows):,})", *_columns(rows)]
    return "\n".join(lines)


def _tale_rows(database: Database) -> dict[str, list[tuple[str, str, str]]]:
    events, kits = (database.tale.events, database.tale.kits) if database.tale else ({}, {})
    return {
        "events": [(key, event.name, "") for key, event in events.items()],
        "kits": [(key, kit.name, ", ".join(kit.party)) for key, kit in kits.items()],
    }


def _facts(database: Database, entry: Entry) -> dict[str, Any]:
    facts: dict[str, Any] = {"id": entry.id, "name": entry.name}
    match entry:
        case Enemy():
            sprite = resolve_sprite(database.art.sprites, entry.sprite)
            poses = list(sprite.poses) if sprite else []
            facts |= {"boss": entry.boss, "sprite": entry.sprite, "poses": poses, "motion": entry.motion}
        case Actor():
            facts["motion"] = entry.motion
        case Skill():
            facts["motion"] = motion_of(entry)
        case Troop():
            facts |= {"level": entry.level, "members": [member.enemy for member in entry.lineup()]}
        case Equipment():
            facts["kind"] = entry.kind
    return facts


def _detail(database: Database, entry: Entry) -> str:
    parts: list[str] = []
    match entry:
        case Troop():
            enemies = (database.enemies.get(member.enemy) for member in entry.lineup())
            parts = [f"level {entry.level}" if entry.level else ""]
            parts.append(roll_call(enemy.name for enemy in enemies if enemy))
        case Enemy():
            parts = [f"{entry.stats.get('mhp', 0)} HP", "boss" if entry.boss else ""]
        case Actor() if its_class := database.classes.get(entry.class_id):
            parts = [its_class.name if its_class.name != entry.name else ""]
        case Skill():
            parts = [entry.target.replace("_", " "), cost_in_words(database, entry.cost)]
        case Equipment():
            parts = [database.system.slots.get(entry.slot, entry.kind).lower()]
    return ", ".join(filter(None, parts))


def _columns(rows: list[tuple[str, str, str]]) -> Iterator[str]:
    """Rich's tables take seconds over a large project, so only its measure of wide characters is used."""
    safe = [list(map(printable, row)) for row in rows]
    widths = [min(_WIDEST_COLUMN, max(cell_len(row[column]) for row in safe)) for column in range(2)]
    for *cells, detail in safe:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True))
        yield f"  {'  '.join(padded)}  {detail}".rstrip()
