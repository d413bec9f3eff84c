"""Finds a project in any of its layouts, and decodes its JSON files as leniently as the engines do."""

import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.folders import Folder, archive_of, folded, reading
from tui_battle.database.rpgmaker.rows import MAX_ROWS, Row

TELLTALE_FILES = {"system.json", "troops.json", "actors.json"}
CONTAINERS = ("", "package.nw/", "Contents/Resources/app.nw/")
LAYOUTS = [f"{container}{data}".split("/") for container in CONTAINERS for data in ("data", "www/data")]
NULLS = {"name": "", "params": 0, "partyMembers": 0}
SURROGATE_OR_ESCAPE = re.compile(
    r"\\ud[89ab]..\\ud[c-f]..|(?P<lone>\\ud[89a-f]..)|\\\\",
    re.IGNORECASE,
)

Shape = TypeVar("Shape")
RowShape = TypeVar("RowShape", bound=Row)


def find_project(path: Path) -> Path | None:
    """The data folder of the project at `path`, or None if there isn't exactly one.

    The path may be the project's root, `www/`, `data/`, the editor's project file, a macOS bundle, a
    `package.nw`, or the folder above.
    """
    with reading(path):
        start = Folder(path.parent if path.suffix.lower().endswith("project") and path.is_file() else path)
        if _holds_data(start):
            return start.root
        if data_folder := _data_folder(start):
            return data_folder
        below = [each for each in start.entries() if os.access(each, os.R_OK | os.X_OK) or archive_of(each)]
        found = [data for each in below if not each.is_symlink() and (data := _data_folder(Folder(each)))]
    return found[0] if len(found) == 1 else None


def _data_folder(folder: Folder) -> Path | None:
    return next((folder.find(*names) for names in LAYOUTS if _holds_data(folder, *names)), None)


def _holds_data(folder: Folder, *names: str) -> bool:
    return any(folded(entry.name) in TELLTALE_FILES for entry in folder.entries(*names))


class ProjectFiles:
    """The files of one project. Any that can't be read raises a `ContentError` that names it."""

    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder.absolute()
        in_project = self.data_folder.name.lower() == "data"
        self.folder = Folder(self.data_folder.parent if in_project else self.data_folder)
        self.root = self.folder.root
        self._to_data = (self.data_folder.name,) if in_project else ()
        self.passed_over: list[Fault] = []
        """What is wrong with the optional files that were asked for."""

    def decode(self, name: str, shape: type[Shape]) -> Shape:
        file = self.data_folder / name
        content = self.folder.read(*self._to_data, name)
        if content is None:
            raise ContentError.about(file, "is missing, and battles need it")
        return _decode(file, content, shape)

    def names(self) -> list[str]:
        """Of all that the data folder holds."""
        return [entry.name for entry in self.folder.entries(*self._to_data)]

    def table(self, name: str, shape: type[RowShape]) -> dict[int, RowShape]:
        """A file's rows by number, without the null ones."""
        rows: Any = list[shape | None]  # type: ignore[valid-type]
        limited: Any = Annotated[rows, msgspec.Meta(max_length=MAX_ROWS)]
        return {number: row for number, row in enumerate(self.decode(name, limited)) if number and row}

    def optional_table(self, name: str, shape: type[RowShape]) -> dict[int, RowShape]:
        """Empty if the file is missing or damaged."""
        try:
            return self.table(name, shape) if self.folder.find(*self._to_data, name) else {}
        except ContentError as error:
            self.passed_over += error.faults
            return {}


def _decode(file: Path, content: bytes, shape: type[Shape]) -> Shape:
    try:
        text = _without_lone_surrogates(content.decode(json.detect_encoding(content)))
        try:
            return msgspec.json.decode(text, type=shape, strict=False)
        except msgspec.ValidationError:
            return msgspec.convert(_without_nulls(msgspec.json.decode(text)), shape, strict=False)
    except msgspec.ValidationError as error:
        raise ContentError.about(file, f"is not as RPG Maker writes it: {error}") from None
    except msgspec.DecodeError as error:
        raise ContentError.about(file, f"is damaged or encrypted: {error}") from None
    except UnicodeError:
        raise ContentError.about(file, "is encrypted, or is not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise ContentError.about(file, "is nested too deeply") from None


def _without_nulls(value: object, key: str = "") -> object:
    """A tool that edits the files may leave a null, which the engines read as 0 or as nothing."""
    if isinstance(value, dict):
        kept = (name for name in value if value[name] is not None or name == "name")
        return {name: value[name] if name == "terms" else _without_nulls(value[name], name) for name in kept}
    if isinstance(value, list):
        return [_without_nulls(each, key) for each in value]
    return NULLS.get(key) if value is None else value


def _without_lone_surrogates(text: str) -> str:
    """Half of an emoji, left where the editor cut a text short, is JSON to JavaScript but not to msgspec."""
    if "\\ud" not in text and "\\uD" not in text:
        return text
    return SURROGATE_OR_ESCAPE.sub(lambda found: r"\ufffd" if found["lone"] else found[0], text)
