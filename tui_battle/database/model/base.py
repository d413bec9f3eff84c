"""What every record has in common."""

from typing import Annotated, Literal, TypeAlias, TypeVar, get_args

from msgspec import Struct

Formula: TypeAlias = str | float
"""A number, or text in the formula language."""

Param: TypeAlias = Literal["mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"]
PARAMS: tuple[Param, ...] = get_args(Param)

TOP_LEVEL = 99
MAX_LIKE_CHAIN = 16
"""How many times one sprite, motion or sound may be `like` another."""

Position: TypeAlias = Literal["ground", "air", "ceiling", "underground", "away"]

_Value = TypeVar("_Value")
COSMETIC = "cosmetic"
Cosmetic: TypeAlias = Annotated[_Value, COSMETIC]
"""Marks a field that is only read, seen or heard. It decides no battle, so fingerprints leave it out."""

# What a pack may write in a field, beyond its type. Each holds at any depth of lists and tables.
# They are not msgspec's `Meta`, which would also refuse a stored RPG Maker project, where anything goes.

LARGEST = 10_000_000
MAX_REPEATS = 50
MAX_NAME = 60


def unpadded(key: str) -> str:
    """RPG Maker's editor shows id 7 as 0007."""
    return (key.lstrip("0") or "0") if key.isdecimal() else key


class IdOf(Struct, frozen=True):
    """The values are ids of this kind, one of `packs.meanings.KINDS`."""

    kind: str
    or_empty: bool = False
    """Implied where the default is empty."""


class KeysOf(Struct, frozen=True):
    """The table's keys are ids of this kind."""

    kind: str


class Between(Struct, frozen=True):
    least: float
    most: float


class OneLine(Struct, frozen=True):
    longest: int = MAX_NAME


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, eq=False, omit_defaults=True):
    """Frozen content. Records hash by identity, so the engine can use them as cheap cache keys."""


class Entry(Record, frozen=True, kw_only=True):
    """A row of one of the database's tables."""

    id: str = ""
    """The entry's key, filled in by the reader."""
    number: int = 0
    """Its place in the table, from 1; for an RPG Maker project, its number there."""
    name: Annotated[Cosmetic[str], OneLine()] = ""
    """What players see; without it, the key with capitals and spaces."""
    description: Cosmetic[str] = ""
    """Help text, for menus, the inspect screen and the bestiary."""
