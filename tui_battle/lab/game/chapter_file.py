"""Adds drafted chapters to the author's file, with names beside the numbers so that they can be corrected."""

from collections.abc import Iterable, Iterator, Mapping

import tomlkit

from tui_battle.database.faults import printable
from tui_battle.database.model.base import Entry
from tui_battle.database.model.records import Database
from tui_battle.lab.trust.chapters import Chapter, ChapterMember

_OPENING = """
# Chapters, guessed from the maps by `tui-battle report`. Correct what is wrong, then delete that chapter's
# `guess` line: until then its switches and variables vouch for nothing. Delete them all to draft afresh.
"""


def chapters_as_toml(database: Database, chapters: Mapping[str, Chapter]) -> str:
    tables = ("\n".join([f"[chapters.{key}]", *_lines(database, each)]) for key, each in chapters.items())
    return _OPENING + "\n\n".join(tables) + "\n"


def _lines(database: Database, chapter: Chapter) -> Iterator[str]:
    yield f"name = {_toml(chapter.name)}"
    yield "guess = true"
    yield f"troops = {_toml(list(chapter.troops))}{_names(database.troops, chapter.troop_ids)}"
    yield "party = ["
    yield from (f"  {_chapter_member(database, each)}" for each in chapter.party)
    yield "]"
    yield f"bag = {_toml(chapter.bag or {})}{_names(database.items, chapter.bag or ())}"
    for name in ("switches", "variables"):
        if values := getattr(chapter, name):
            labels = filter(None, map(getattr(database.system, name).get, values))
            yield f"{name} = {_toml(values)}{_comment(labels)}"
    if chapter.encounters:
        yield f"encounters = {_toml(chapter.encounters)}  # troop = weight"
        yield f"between_rests = {chapter.between_rests}"


def _chapter_member(database: Database, written: ChapterMember) -> str:
    fields: dict[str, object] = {"actor": written.actor, "level": written.level}
    if written.equip is not None:
        fields["equip"] = list(written.equip)
    if written.skills:
        fields["skills"] = list(written.skills)
    worn = (database.equipment[key].name for key in written.equip or ())
    return f"{_toml(fields)},{_comment([database.actors[str(written.actor)].name, *worn])}"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{tomlkit.key(key).as_string()} = {_toml(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return tomlkit.item(printable(value) if isinstance(value, str) else value).as_string()


def _names(table: Mapping[str, Entry], keys: Iterable[str]) -> str:
    return _comment(table[key].name for key in keys)


def _comment(names: Iterable[str]) -> str:
    text = printable(", ".join(filter(None, names)))
    return f"  # {text}" if text else ""
