"""Editions: compressed copies of content as it once was, so that a run or a replay outlives any edit."""

import gzip
from functools import lru_cache
from hashlib import sha256

import msgspec

from tui_battle.database import loading
from tui_battle.database.model.records import Database
from tui_battle.database.packs.built_in import content_root

RELEASE_1 = {
    "c5ef122b291f5ef5": "classic-1.0",
    "78e94048b5b14f23": "duo-1.0",
    "3926937b2722623e": "relay-1.0",
}
"""The editions that ship with the game, by the fingerprint that release 1.0 gave them."""


def current(pack: str) -> Database:
    return loading.load(pack)


@lru_cache(maxsize=2)
def name_of(database: Database) -> str:
    return sha256(msgspec.json.encode(database)).hexdigest()[:16]


def release_1(tale: str) -> Database:
    """A built-in tale as release 1.0 had it."""
    data = (content_root() / "editions" / f"{tale}-1.0.json.gz").read_bytes()
    return msgspec.json.decode(gzip.decompress(data), type=Database)


def read(name: str, today: Database) -> Database | None:
    return release_1(name.removesuffix("-1.0")) if name in RELEASE_1.values() else None
