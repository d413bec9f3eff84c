"""How a party comes to its fights. A command's options make one, over a chapter if one is named."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tui_battle.battle.protocol.setup import Member, Opening, Party, Setup
from tui_battle.battle.roster import lone_hero, make_setup
from tui_battle.database.model.records import Database
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.trust.author_file import AuthorFile
from tui_battle.lab.trust.chapters import Chapter, ChapterMember
from tui_battle.lab.trust.reach import GOLD, Fact
from tui_battle.lab.without import Asset, stripped

MAX_TURNS = 100
USUAL_ACCURACY = 0.7
NOTHING = "none"


class UnwearableError(ValueError):
    """An actor can't be equipped as was asked."""


@dataclass(frozen=True)
class LineUp:
    """Every id is one of the database's. What is left out is as the content expects."""

    level: int | None = None
    actors: tuple[str, ...] = ()
    equips: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By actor: pieces to put on, each in its own slot. `NOTHING` takes everything off first."""
    bag: Mapping[str, int] | None = None
    switches: Mapping[str, bool] = field(default_factory=dict)
    variables: Mapping[str, int] = field(default_factory=dict)
    opening: Opening = "normal"
    roll: float | None = None
    max_turns: int = MAX_TURNS
    chapter: str = ""
    """The key of one of the author's chapters, which supplies what is left out."""
    without: tuple[Asset, ...] = ()

    def _chapter(self, author_file: AuthorFile) -> Chapter:
        return author_file.chapters[self.chapter] if self.chapter else Chapter()

    def facts(self, author_file: AuthorFile) -> dict[Fact, int]:
        """Those that the author has spoken for: its own, over the chapter's, over the rest of the file's."""
        chapter = self._chapter(author_file)
        return _facts(author_file) | ({} if chapter.guess else _facts(chapter)) | _facts(self)

    def guesses(self, author_file: AuthorFile) -> dict[Fact, int]:
        given = self.facts(author_file)
        return {
            fact: value for fact, value in _facts(self._chapter(author_file)).items() if fact not in given
        }

    def matchup(
        self,
        database: Database,
        troops: Sequence[str],
        author_file: AuthorFile,
        policy: str,
        accuracy: float,
        seed: int,
    ) -> Matchup:
        """One troop, or a gauntlet of several. Raises `UnwearableError`."""
        setups = tuple(self.setup(database, troop, author_file) for troop in troops)
        source, guesses = self._party_from(database, author_file), self.guesses(author_file)
        return Matchup(
            database, setups, policy, accuracy, seed, self.facts(author_file), source, guesses, self.without
        )

    def _party_from(self, database: Database, author_file: AuthorFile) -> str:
        system, chapter = database.system, self._chapter(author_file)
        if chapter.party:
            return (
                f"chapter {self.chapter}" + ", a guess" * chapter.guess + ", and --party" * bool(self.actors)
            )
        if self.actors or not system.rpg_maker:
            return "--party" if self.actors else "the pack"
        if self.level is None and system.test_battlers:
            return "the battle test"
        return "the starting party" if system.party else "the first actors"

    def setup(self, database: Database, troop: str, author_file: AuthorFile) -> Setup:
        """Raises `UnwearableError`."""
        rules = {"opening": self.opening, "roll": self.roll, "max_turns": self.max_turns}
        setup = make_setup(database, troop, self.level, self.actors, **rules)
        party = self._in_chapter(database, setup.party, author_file)
        facts = self.guesses(author_file) | self.facts(author_file)
        variables = {key: value for (table, key), value in facts.items() if table == "variables"}
        party = replace(
            party,
            members=tuple(
                _wearing(database, each, self.equips.get(each.actor, ())) for each in party.members
            ),
            bag=dict(party.bag if self.bag is None else self.bag),
            gold=max(variables.pop(GOLD, 0), 0) if database.system.rpg_maker else party.gold,
            switches=tuple(sorted(key for (table, key), on in facts.items() if table == "switches" and on)),
            variables=variables,
        )
        return replace(setup, party=stripped(database, party, self.without))

    def _in_chapter(self, database: Database, usual: Party, author_file: AuthorFile) -> Party:
        """An actor whom the chapter lacks comes at its highest level."""
        chapter = self._chapter(author_file)
        bag = usual.bag if chapter.bag is None else chapter.bag
        usual = replace(usual, bag={key: count for key, count in bag.items() if count})
        if not chapter.party:
            return usual
        known = {str(each.actor): chapter_member(database, each) for each in chapter.party}
        top = max(member.level for member in known.values())
        members = (known.get(actor) or Member(actor=actor, level=top) for actor in self.actors or known)
        return replace(
            usual, members=tuple(replace(each, level=self.level or each.level) for each in members)
        )


def _facts(source: AuthorFile | Chapter | LineUp) -> dict[Fact, int]:
    switches: dict[Fact, int] = {Fact("switches", key): on for key, on in source.switches.items()}
    return switches | {Fact("variables", key): value for key, value in source.variables.items()}


def chapter_member(database: Database, written: ChapterMember) -> Member:
    """Raises `UnwearableError`."""
    member = Member(actor=str(written.actor), level=written.level, skills=tuple(map(str, written.skills)))
    return member if written.equip is None else _wearing(database, member, (NOTHING, *written.equip))


def _wearing(database: Database, member: Member, keys: tuple[str, ...]) -> Member:
    if not keys:
        return member
    hero = lone_hero(database, member)
    bare, slots = NOTHING in keys, hero.slots()
    worn = [piece.id if piece and not bare else "" for piece in hero.equips]
    badges = [] if bare else list(member.badges)
    pieces = [database.equipment[key] for key in keys if key != NOTHING]
    free = list(range(len(worn)))
    for piece in pieces:
        if piece.kind == "badge":
            badges.append(piece.id)
        elif (place := next((place for place in free if slots[place] == piece.slot), None)) is None:
            raise UnwearableError(f"{hero.name} has no slot left for {piece.name} ({piece.id}).")
        else:
            worn[place] = piece.id
            free.remove(place)
    member = replace(member, equips=tuple(worn), badges=tuple(badges))
    equipped = lone_hero(database, member)
    for piece in pieces:
        if piece not in (*equipped.equips, *equipped.badges):
            raise UnwearableError(f"{hero.name} can't equip {piece.name} ({piece.id}).")
    return member
