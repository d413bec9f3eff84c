"""One side of a battle: who stands where, and who is still up."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler

_AGILITY = attrgetter("stats.agi")


class Side:
    __slots__ = ("alive", "front_weight", "members", "other")

    other: Side

    def __init__(self) -> None:
        self.members: list[Battler] = []
        """Front first. The party leaves out its hidden members; the troop keeps them in place."""
        self.alive: list[Battler] = []
        """Replaced, never changed, so a list of targets can be this very list."""
        self.front_weight = 1
        """How much more often random aim picks the one in front."""

    def line_up(self, members: list[Battler]) -> None:
        self.members = members
        for place, member in enumerate(members):
            member.place = place
        self.recount()

    def copy_line_up(self, old: Side, battlers: dict[str, Battler]) -> None:
        """Stand as another battle's side does."""
        self.front_weight = old.front_weight
        self.members = members = [battlers[member.key] for member in old.members]
        self.alive = members.copy() if len(old.alive) == len(members) else [m for m in members if m.alive]

    def recount(self) -> None:
        self.alive = [member for member in self.members if member.alive]

    def has(self, tag: str) -> bool:
        return any(tag in member.stats.tags for member in self.members)

    def fallen(self) -> list[Battler]:
        return [member for member in self.members if member.dead]

    def mean_agility(self) -> float:
        return sum(map(_AGILITY, self.members)) / len(self.members) if self.members else 1
