"""Find a pack's files and parse them, within stated limits."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tui_battle.database.faults import ContentError
from tui_battle.database.packs.built_in import Source
from tui_battle.database.packs.validation.hints import syntax_hint

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 2 * MEGABYTE
MAX_PACK_BYTES = 8 * MEGABYTE
MAX_FILES = 500
MAX_NAMES = 10_000
"""Files and folders of any kind, so that pointing at a whole disk fails quickly."""
MAX_NESTING = 16

_TOO_DEEP = f"tables and lists are nested more than {MAX_NESTING} deep"
# tomllib takes quadratic time over a dotted key. A row of pixels can look like one, of at most 48 parts.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}""")


class Document(NamedTuple):
    """A parsed file."""

    file: str
    tables: dict[str, Any]


def find_sources(folder: Path, shown_as: Path) -> list[Source]:
    """Every `.toml` under the folder that is not hidden, in the same order on any system."""
    try:
        paths = sorted(
            _toml_paths(folder, shown_as), key=lambda path: (path.as_posix().casefold(), str(path))
        )
        size = sum((folder / path).stat().st_size for path in paths)
    except OSError as error:
        raise ContentError.about(error.filename or shown_as, f"can't be read: {error.strerror}") from error
    if len(paths) > MAX_FILES:
        raise ContentError.about(shown_as, f"has {len(paths)} .toml files; the most is {MAX_FILES}")
    if size > MAX_PACK_BYTES:
        raise ContentError.about(shown_as, f"has more than {MAX_PACK_BYTES // MEGABYTE} MB of .toml files")
    return [Source(folder / path, str(shown_as / path)) for path in paths]


def read_text(source: Source) -> str:
    try:
        if source.path.stat().st_size > MAX_FILE_BYTES:
            raise ContentError.about(source.name, f"is larger than {MAX_FILE_BYTES // MEGABYTE} MB; split it")
        text = source.path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ContentError.about(
            source.name, f"is not UTF-8 text (see line {line}); save it as UTF-8"
        ) from error
    except OSError as error:
        raise ContentError.about(source.name, f"can't be read: {error.strerror}") from error
    # An accent can be saved as one character or as two, and ids must match either way.
    return unicodedata.normalize("NFC", text)


def parse(file: str, text: str) -> Document:
    if "\0" in text:
        raise ContentError.about(file, "is not UTF-8 text (it holds NUL bytes); save it as UTF-8")
    if _ENDLESS_KEY.search(text):
        raise ContentError.about(file, _TOO_DEEP)
    try:
        tables = tomllib.loads(text + "\n")  # so that a fault in the last line gets its number too
    except RecursionError as error:
        raise ContentError.about(file, _TOO_DEEP) from error
    except tomllib.TOMLDecodeError as error:
        raise ContentError.about(
            file, f"is not valid TOML: {str(error)[:300]}{syntax_hint(text, str(error))}"
        ) from error
    except ValueError as error:
        raise ContentError.about(file, "holds a number with too many digits") from error
    if _is_too_deep(tables):
        raise ContentError.about(file, _TOO_DEEP)
    return Document(file, tables)


def _toml_paths(folder: Path, shown_as: Path) -> Iterator[Path]:
    root = folder.resolve()
    waiting, seen = [Path()], 0
    while waiting:
        parent = waiting.pop()
        with os.scandir(folder / parent) as children:
            for child in children:
                seen += 1
                if seen > MAX_NAMES:
                    raise ContentError.about(
                        shown_as, f"holds more than {MAX_NAMES:,} files, too many for a pack"
                    )
                if child.name.startswith("."):
                    continue
                path = parent / child.name
                is_toml = path.suffix.lower() == ".toml"
                is_link = child.is_symlink() and (is_toml or child.is_dir())
                if is_link and not Path(os.path.realpath(child)).is_relative_to(root):
                    raise ContentError.about(shown_as / path, "is a link to somewhere outside the pack")
                if child.is_dir(follow_symlinks=False):
                    waiting.append(path)
                elif is_toml and child.is_file():
                    yield path
                elif is_toml:
                    raise ContentError.about(shown_as / path, "is not an ordinary file")


def _is_too_deep(tables: dict[str, Any]) -> bool:
    level: list[Any] = [tables]
    for _ in range(MAX_NESTING + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    return bool(level)
