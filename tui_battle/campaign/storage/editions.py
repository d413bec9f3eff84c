"""Editions: compressed copies of content as it once was, so that a run or a replay outlives any edit."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from tui_battle.campaign.storage.writer import unwritten
from tui_battle.database import loading
from tui_battle.database.caching import per_database
from tui_battle.database.model.base import COSMETIC
from tui_battle.database.model.records import Database
from tui_battle.database.packs.built_in import content_root
from tui_battle.files import data_folder, write_atomically

RELEASE_1 = {
    "c5ef122b291f5ef5": "classic-1.0",
    "78e94048b5b14f23": "duo-1.0",
    "3926937b2722623e": "relay-1.0",
}
"""The editions that ship with the game, by the fingerprint that release 1.0 gave them."""

SUFFIX = ".json.gz"
MOST_BYTES = 128 * 2**20


def file_in(folder: Path, name: str) -> Path:
    return folder / "editions" / f"{name}{SUFFIX}"


@per_database(maxsize=1)
def name_of(database: Database) -> str:
    return sha256(_encoded(database)).hexdigest()[:16]


def compressed(database: Database) -> bytes:
    return gzip.compress(_encoded(database), compresslevel=3, mtime=0)


def keep_for_good(database: Database) -> None:
    """For a replay outside the data folder, of which the game can't tell when it has gone."""
    path = file_in(data_folder(), name_of(database))
    if not contents(path):
        write_atomically(path, compressed(database))


def exists(name: str) -> bool:
    return any(map(contents, _copies(name)))


def read(name: str) -> Database | None:
    """None if there is no good copy."""
    for data in filter(None, map(contents, _copies(name))):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(data, type=Database)
    return None


def contents(path: Path) -> bytes:
    """Empty if the file is missing or damaged. Its content is trusted, so any edit counts as damage."""
    waiting, name = unwritten().get(path), path.name.removesuffix(SUFFIX)
    try:
        with gzip.open(BytesIO(waiting) if waiting else path) as file:
            data = file.read(MOST_BYTES)
    except (OSError, EOFError, zlib.error):
        return b""
    return data if name in RELEASE_1.values() or sha256(data).hexdigest().startswith(name) else b""


def is_same(edition: Database, today: Database) -> bool:
    """But for the system's title, which may be only the folder's name."""
    retitled = replace(edition, system=replace(edition.system, title=today.system.title))
    stored = msgspec.json.decode(_encoded(today), type=Database)  # a default of 1 is read back as 1.0
    return _encoded(retitled) == _encoded(stored)


def completed(edition: Database, today: Database | None) -> Database:
    """With whatever looks and sounds it lacks taken from today's content, or else from the common files."""
    today = today or Database(art=loading.load_art("common"))
    sections = {name: _filled(getattr(edition, name), getattr(today, name)) for name in _cosmetic_sections()}
    return replace(edition, **sections)


def _filled(old: Any, new: Any) -> Any:
    if isinstance(old, Struct) and isinstance(new, Struct):
        return replace(
            old, **{name: _filled(value, getattr(new, name)) for name, value in asdict(old).items()}
        )
    if isinstance(old, dict):
        return old | {key: value for key, value in new.items() if key not in old}
    return old or new


@cache
def _cosmetic_sections() -> list[str]:
    fields = msgspec.structs.fields(Database)
    return [field.name for field in fields if COSMETIC in getattr(field.type, "__metadata__", ())]


def _encoded(database: Database) -> bytes:
    """Without the folder that holds its pictures and sounds, since a pack that moves is still the same."""
    rooted = {name: section for name, section in asdict(database).items() if hasattr(section, "root")}
    return msgspec.json.encode(
        replace(database, **{name: replace(section, root="") for name, section in rooted.items()})
    )


def _copies(name: str) -> Iterator[Path]:
    if name in RELEASE_1.values():
        yield file_in(content_root(), name)
    elif re.fullmatch("[0-9a-f]{16}", name):
        yield from (path for path in unwritten() if path.name == f"{name}{SUFFIX}")
        yield from data_folder().glob(f"tales/*/editions/{name}{SUFFIX}")
        yield file_in(data_folder(), name)
