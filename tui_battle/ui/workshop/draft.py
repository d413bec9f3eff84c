"""The battle that is being set up. No Textual."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from tui_battle.battle import roster
from tui_battle.battle.model.badges import spare_points
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import MAX_STOCK
from tui_battle.battle.protocol.revisions import REVISION
from tui_battle.battle.protocol.setup import Member, Opening, Party, Setup
from tui_battle.database.contents import acts_by_troop
from tui_battle.database.model.base import TOP_LEVEL
from tui_battle.database.model.records import Database, Equipment

Bag: TypeAlias = Literal["empty", "modest", "full"]

MODEST_KINDS, MODEST_STOCK = 8, 3
AS_MET = "*"
"""In place of a chapter's key: each troop's own chapter."""


class Guide(NamedTuple):
    """What a game's maps or acts say of its troops."""

    places: Mapping[str, Sequence[str]] = {}
    """By troop, in the order of the game: where it is met."""
    chapters: Mapping[str, str] = {}
    """Keys and names."""
    chapter_of: Mapping[str, str] = {}
    """By troop."""
    party_in: Callable[[str, str, int | None, Sequence[str]], Party] | None = None
    """Given a chapter and a troop, and any level and actors that were asked for."""


class Draft:
    """The party is the one that the troop is made for, until the player changes it."""

    def __init__(
        self,
        database: Database,
        level: int | None = None,
        actors: Sequence[str] = (),
        opening: Opening = "normal",
        guide: Guide | None = None,
        chapter: str = "",
    ) -> None:
        self.database = database
        self.guide, self.chapter = guide or Guide(acts_by_troop(database)), chapter
        self.troops = list(dict.fromkeys([*self.guide.places, *roster.fightable_troops(database)]))
        self.troop = next(
            (key for key, its in self.guide.chapter_of.items() if its == chapter), self.troops[0]
        )
        self.bag: Bag = "modest"
        self.opening = opening
        self._level, self._actors = level, actors
        self._edited: Party | None = None
        self._usable = [item for item in database.items.values() if item.name and item.in_battle]

    def setup(self, seed: int = 0) -> Setup:
        party = replace(self.party, bag=self.stock())
        return Setup(
            troop=self.troop, party=party, seed=seed, opening=self.opening, can_retry=True, revision=REVISION
        )

    @property
    def has_own_cast(self) -> bool:
        """The troop names who fights it."""
        return bool(self.database.troops[self.troop].party)

    @property
    def party(self) -> Party:
        if self._edited and not self.has_own_cast:
            return self._edited
        if self.chapter_in_force and self.guide.party_in:
            return self.guide.party_in(self.chapter_in_force, self.troop, self._level, self._actors)
        return roster.make_setup(self.database, self.troop, self._level, self._actors).party

    @property
    def chapter_in_force(self) -> str:
        return self.guide.chapter_of.get(self.troop, "") if self.chapter == AS_MET else self.chapter

    def heroes(self) -> list[Hero]:
        """In the order of the party's members, which a rule set may not keep."""
        party = self.party
        by_actor = {hero.kind: hero for hero in roster.heroes(self.database, party)}
        return [by_actor[member.actor] for member in party.members]

    def stock(self) -> dict[str, int]:
        """A modest bag is the chapter's, or the pack's for the level, or else a few of the cheapest items."""
        if self.bag == "empty":
            return {}
        if self.bag == "full":
            return {item.id: MAX_STOCK for item in self.database.items.values() if item.name}
        if self.chapter_in_force:
            return self.party.bag
        useful = [item for item in self._usable if item.effects or item.damage]
        cheapest = sorted(useful, key=lambda item: (not item.price, item.price))[:MODEST_KINDS]
        return self.party.bag or {item.id: MODEST_STOCK if item.consumable else 1 for item in cheapest}

    # Changing the party

    def reset(self) -> None:
        self._level, self._actors, self._edited = None, (), None

    def take_chapter(self, chapter: str) -> None:
        self.reset()
        self.chapter = chapter

    def shift_levels(self, steps: int) -> None:
        """Everyone's. A pack's unchanged party also gets the kit for its new level."""
        if self.has_own_cast or (self.database.system.kits and not self._edited):
            self._level = _within(max(hero.level for hero in self.heroes()) + steps)
        else:
            pairs = zip(self.party.members, self.heroes(), strict=True)
            self._keep([replace(member, level=_within(hero.level + steps)) for member, hero in pairs])

    def shift_level(self, place: int, steps: int) -> None:
        """One member's, unless the party levels as one."""
        if self.database.system.upgrades:
            self.shift_levels(steps)
        else:
            level = _within(self.heroes()[place].level + steps)
            self._change(place, replace(self.party.members[place], level=level))

    def recruit(self, actor: str) -> Member:
        """As it would join: at the party's highest level."""
        own = self.database.actors[actor].level
        level = max((member.level for member in self.party.members), default=own)
        return roster.make_party(self.database, level, [actor]).members[0]

    def add(self, actor: str) -> None:
        self._keep([*self.party.members, self.recruit(actor)])

    def remove(self, place: int) -> None:
        members = self.party.members
        self._keep([*members[:place], *members[place + 1 :]])

    def move_up(self, place: int) -> None:
        members = list(self.party.members)
        members.insert(place - 1, members.pop(place))
        self._keep(members)

    def wear(self, place: int, slot: int | None, piece: Equipment | None) -> None:
        self._change(place, self.wearing(place, slot, piece))

    def wearing(self, place: int, slot: int | None, piece: Equipment | None) -> Member:
        """The member with this in the slot. Without a slot it is a badge, which goes on or comes off."""
        member = self.party.members[place]
        if slot is not None:
            equips = [worn.id if worn else "" for worn in self.heroes()[place].equips]
            equips[slot] = piece.id if piece else ""
            return replace(member, equips=tuple(equips))
        if piece is None:
            return replace(member, badges=())
        others = tuple(key for key in member.badges if key != piece.id)
        return replace(member, badges=others if piece.id in member.badges else (*others, piece.id))

    def spare_points(self) -> int:
        return spare_points(self.database, self.party)

    def _change(self, place: int, member: Member) -> None:
        members = list(self.party.members)
        members[place] = member
        self._keep(members)

    def _keep(self, members: Sequence[Member]) -> None:
        usual = roster.make_party(self.database, max(member.level for member in members))
        if self.chapter_in_force and self.database.system.rpg_maker:
            usual = self.party  # its bag, gold and switches stay
        self._edited = replace(usual, members=tuple(members))


def _within(level: int) -> int:
    return min(max(level, 1), TOP_LEVEL)
