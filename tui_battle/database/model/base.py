"""What every record has in common."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

Formula: TypeAlias = str | float
"""A number, or text in the formula language."""

Param: TypeAlias = Literal["mhp", "mmp", "atk", "def", "mat", "mdf", "agi", "luk"]
PARAMS: tuple[Param, ...] = get_args(Param)

TOP_LEVEL = 99

Position: TypeAlias = Literal["ground", "air", "ceiling", "underground", "away"]


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, eq=False, omit_defaults=True):
    """Frozen content. Records hash by identity, so the engine can use them as cheap cache keys."""


class Entry(Record, frozen=True, kw_only=True):
    """A row of one of the database's tables."""

    id: str = ""
    """The entry's key, filled in by the reader."""
    number: int = 0
    """Its place in the table, from 1; for an RPG Maker project, its number there."""
    name: str = ""
    """What players see; without it, the key with capitals and spaces."""
    description: str = ""
    """Help text, for menus, the inspect screen and the bestiary."""
