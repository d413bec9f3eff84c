"""A chapter: a stretch of a game, and the party as it comes to it. The author's file has a table for each."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from tui_battle.database.model.base import TOP_LEVEL

LARGEST_VALUE = 2**53

Id: TypeAlias = int | str
Value: TypeAlias = Annotated[int, Meta(ge=-LARGEST_VALUE, le=LARGEST_VALUE)]


class ChapterMember(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A member of a chapter's party."""

    actor: Id
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
    equip: tuple[str, ...] | None = None
    """All that it wears, such as `weapon:2` and `armor:5`; without it, its initial equipment."""
    skills: tuple[Id, ...] = ()
    """Beyond those of its class."""


class Chapter(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = ""
    guess: bool = False
    """Drafted from the maps. Its switches and variables are played with, but vouch for nothing."""
    troops: tuple[Id, ...] = ()
    """Those first met in it, in order."""
    party: tuple[ChapterMember, ...] = ()
    """Without it, the party that each troop is made for."""
    bag: dict[str, Annotated[int, Meta(ge=0, le=99)]] | None = None
    switches: dict[str, bool] = {}
    variables: dict[str, Value] = {}
    encounters: dict[str, Annotated[int, Meta(ge=1, le=LARGEST_VALUE)]] = {}
    """The troops that are met over and over, with their weights."""
    between_rests: Annotated[int, Meta(ge=0, le=LARGEST_VALUE)] = 0
    """How many of those come between two rests; 0 if that is unknown."""

    @property
    def troop_ids(self) -> list[str]:
        return list(dict.fromkeys(map(str, self.troops)))
