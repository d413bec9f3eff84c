"""`tui-battle.toml`, in a project's root: what only its author can say. Nothing else is written there."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec

from tui_battle.database.faults import ContentError, printable
from tui_battle.database.folders import Folder, archive_of, folded
from tui_battle.database.model.base import unpadded
from tui_battle.database.packs.files import parse
from tui_battle.files import write_atomically
from tui_battle.lab.trust.chapters import Chapter, Value

NAME = "tui-battle.toml"

Section: TypeAlias = Literal["plugins", "commands", "switches", "variables"]

_KEYED_BY_ID = ("switches", "variables", "bag", "encounters")
_OPENING = """\
# What TUI Battle can't tell by reading this project, and needs to know before it gives figures.
# Edit this file as you like, and commit it. Delete a line to be asked about it again.
"""
_HEADINGS: dict[Section, str] = {
    "plugins": "Plugins and edited engine files. true: it changes nothing about who wins. false: it does.",
    "commands": "Plugin commands and scripts, which are always skipped. true: skipping it is harmless.",
    "switches": "As a battle begins. true is on. --switch overrides these.",
    "variables": "As a battle begins, with gold and facts of the map. --variable overrides these.",
}


class AuthorFile(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A field for each of the file's tables."""

    plugins: dict[str, bool] = {}
    commands: dict[str, bool] = {}
    switches: dict[str, bool] = {}
    variables: dict[str, Value] = {}
    chapters: dict[str, Chapter] = {}


class Answer(NamedTuple):
    """One line of the file."""

    table: Section
    key: str
    value: bool | int
    comment: str = ""


def place_of_file(root: Path) -> Path:
    """Where the file is or would go, given the folder that holds `data/`: outside `www/` and the like."""
    outer = root.parent if folded(root.name) == "www" else root
    if folded(outer.name) == "package.nw":
        outer = outer.parent
    elif [folded(part) for part in outer.parts[-3:]] == ["contents", "resources", "app.nw"]:
        outer = outer.parents[3]
    found = (Folder(folder).find(NAME) for folder in (root, outer) if not archive_of(folder))
    return next(filter(None, found), outer / NAME)


def read_author_file(path: Path) -> AuthorFile:
    """Empty if there is none."""
    try:
        tables = parse(str(path), _text(path)).tables
        for name, table in tables.items():  # msgspec would not name the key at fault
            for key, value in table.items() if name in _HEADINGS and isinstance(table, dict) else ():
                if type(value) is not (int if name == "variables" else bool):
                    wanted = "a whole number" if name == "variables" else "true or false"
                    raise ContentError.about(path, f"{name}: {key!r} should be {wanted}")
        chapters = tables.get("chapters")
        for key, chapter in chapters.items() if isinstance(chapters, dict) else ():
            try:
                msgspec.convert(chapter, Chapter)
            except msgspec.ValidationError as error:
                raise ContentError.about(path, f"chapters.{key}: {error}") from None
        return msgspec.convert(_with_unpadded_ids(tables), AuthorFile)
    except msgspec.ValidationError as error:
        raise ContentError.about(path, str(error)) from None


def _with_unpadded_ids(table: dict[str, Any], has_ids: bool = False) -> dict[str, Any]:
    return {
        unpadded(key) if has_ids else key: _with_unpadded_ids(value, key in _KEYED_BY_ID)
        if isinstance(value, dict)
        else value
        for key, value in table.items()
    }


def with_answers(file: AuthorFile, answers: Iterable[Answer]) -> AuthorFile:
    tables = {name: dict(getattr(file, name)) for name in _HEADINGS}
    for answer in answers:
        tables[answer.table][answer.key] = answer.value
    return msgspec.structs.replace(file, **tables)


def merged(under: AuthorFile, over: AuthorFile) -> AuthorFile:
    tables = {name: getattr(under, name) | getattr(over, name) for name in _HEADINGS}
    return msgspec.structs.replace(over, **tables)


def save_answers(path: Path, answers: Iterable[Answer]) -> None:
    """Adds them to the file. All that the author has written in it stays, comments too."""
    import tomlkit

    read_author_file(path)  # it may have been edited while the questions were open
    document = tomlkit.parse(_text(path) or _OPENING)
    for answer in answers:
        if answer.table not in document:
            document[answer.table] = tomlkit.table().add(tomlkit.comment(_HEADINGS[answer.table]))
        table = document[answer.table]
        line = tomlkit.item(answer.value)
        if answer.comment and isinstance(table, tomlkit.items.Table):
            line.comment(printable(answer.comment))
        table[answer.key] = line
    write_atomically(path, tomlkit.dumps(document).encode())


def save_chapters(path: Path, tables: str) -> None:
    """Adds them at the end, unless the file has chapters already."""
    read_author_file(path)  # it may have been edited since the report began
    text = _text(path) or _OPENING
    if "chapters" in parse(str(path), text).tables:
        raise ContentError.about(path, "has chapters already; delete them to have new ones drafted")
    line_end = "\r\n" if "\r\n" in text else "\n"
    write_atomically(path, (text + tables.replace("\n", line_end)).encode())


def _text(path: Path) -> str:
    try:
        return (Folder(path.parent).read(path.name) or b"").decode("utf-8-sig")
    except UnicodeError:
        raise ContentError.about(path, "is not UTF-8 text; save it again as UTF-8") from None
