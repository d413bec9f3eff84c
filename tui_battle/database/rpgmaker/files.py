"""Finds a project and decodes its files, in any letter case, without ever leaving its folder."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec

from tui_battle.database.faults import ContentError
from tui_battle.database.rpgmaker.rows import MAX_ROWS, Row

MAX_FILE_MEGABYTES = 64
TELLTALE_FILES = {"system.json", "troops.json", "actors.json"}
# The file is JavaScript, perhaps edited by hand. Quotes inside its strings are escaped, so never match.
ENABLED_PLUGIN = re.compile(rb'"status"\s{0,9}:\s{0,9}true')

Shape = TypeVar("Shape")
RowShape = TypeVar("RowShape", bound=Row)


def find_project(path: Path) -> Path | None:
    """The data folder of the project at `path`, or None if there isn't exactly one.

    The path may be the project's root, `www/`, `data/`, the editor's project file, or the folder above.
    """
    with _reading(path):
        start = path.parent if path.suffix.lower().endswith("project") and path.is_file() else path
        start = start.resolve()
        if _holds_data(start):
            return start
        if data_folder := _data_folder(start):
            return data_folder
        below = [each for each in _listing(start).values() if os.access(each, os.R_OK | os.X_OK)]
        found = [data for each in below if not each.is_symlink() and (data := _data_folder(each))]
    return found[0] if len(found) == 1 else None


def _data_folder(root: Path) -> Path | None:
    for names in (["data"], ["www", "data"]):
        if (folder := _follow(root, *names)) and _holds_data(folder):
            return folder
    return None


def _holds_data(folder: Path) -> bool:
    return not TELLTALE_FILES.isdisjoint(_listing(folder))


def _listing(folder: Path) -> dict[str, Path]:
    """What a folder holds, by lower-case name."""
    entries = sorted(folder.iterdir(), reverse=True) if folder.is_dir() else []
    return {entry.name.lower(): entry for entry in entries}


def _follow(folder: Path, *names: str) -> Path | None:
    """The entry that these names lead to, whatever their letter case."""
    root = folder.resolve()
    for name in names:
        entry = _listing(folder).get(name.lower())
        if entry is None:
            return None
        if not entry.resolve().is_relative_to(root):
            raise ContentError.about(entry, "is a link to somewhere outside the project, which is never read")
        folder = entry
    return folder


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ContentError.about(path, f"can't be read: {error.strerror}") from None
    except RuntimeError:
        raise ContentError.about(path, "is a link that leads in a circle") from None


class ProjectFiles:
    """The files of one project. Any that can't be read raises a `ContentError` that names it."""

    def __init__(self, data_folder: Path) -> None:
        self.data_folder = data_folder.absolute()
        in_project = self.data_folder.name.lower() == "data"
        self.root = (self.data_folder.parent if in_project else self.data_folder).resolve()
        self._to_data = (self.data_folder.name,) if in_project else ()

    def decode(self, name: str, shape: type[Shape]) -> Shape:
        file = self.data_folder / name
        content = self._read(*self._to_data, name)
        if content is None:
            raise ContentError.about(file, "is missing, and battles need it")
        return _decode(file, content, shape)

    def table(self, name: str, shape: type[RowShape]) -> dict[int, RowShape]:
        """A file's rows by number, without the null ones."""
        rows: Any = list[shape | None]  # type: ignore[valid-type]
        limited: Any = Annotated[rows, msgspec.Meta(max_length=MAX_ROWS)]
        return {number: row for number, row in enumerate(self.decode(name, limited)) if number and row}

    def has(self, name: str) -> bool:
        return name.lower() in _listing(self.data_folder)

    def enabled_plugins(self) -> int:
        return len(ENABLED_PLUGIN.findall(self._read("js", "plugins.js") or b""))

    def _read(self, *names: str) -> bytes | None:
        with _reading(self.root.joinpath(*names)):
            file = _follow(self.root, *names)
            if file is None:
                return None
            if not file.is_file():
                raise ContentError.about(file, "is not an ordinary file")
            if file.stat().st_size > MAX_FILE_MEGABYTES * 2**20:
                raise ContentError.about(file, f"is larger than the limit of {MAX_FILE_MEGABYTES} MB")
            return file.read_bytes()


def _decode(file: Path, content: bytes, shape: type[Shape]) -> Shape:
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            content = content.decode("utf-16").encode()
        return msgspec.json.decode(content, type=shape, strict=False)
    except msgspec.ValidationError as error:
        raise ContentError.about(file, f"is not as RPG Maker writes it: {error}") from None
    except msgspec.DecodeError as error:
        raise ContentError.about(file, f"is damaged or encrypted: {error}") from None
    except UnicodeError:
        raise ContentError.about(file, "is not UTF-8 text; save it again as UTF-8") from None
    except RecursionError:
        raise ContentError.about(file, "is nested too deeply") from None
