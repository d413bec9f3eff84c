"""How a party comes to its fights. `sim`'s options make one, and so may a chapter of the author's file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tui_battle.battle.protocol.setup import Member, Opening, Setup
from tui_battle.battle.roster import lone_hero, make_setup
from tui_battle.database.model.records import Database
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.trust.author_file import AuthorFile
from tui_battle.lab.trust.reach import GOLD, Fact

MAX_TURNS = 100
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

    def facts(self, said: AuthorFile) -> dict[Fact, int]:
        """Its own, over those of the author's file."""
        switches, variables = {**said.switches, **self.switches}, {**said.variables, **self.variables}
        return {Fact("switches", key): on for key, on in switches.items()} | {
            Fact("variables", key): value for key, value in variables.items()
        }

    def matchup(
        self,
        database: Database,
        troops: Sequence[str],
        said: AuthorFile,
        policy: str,
        accuracy: float,
        seed: int,
    ) -> Matchup:
        """One troop, or a gauntlet of several. Raises `UnwearableError`."""
        setups = tuple(self.setup(database, troop, said) for troop in troops)
        return Matchup(database, setups, policy, accuracy, seed, self.facts(said), self._party_from(database))

    def _party_from(self, database: Database) -> str:
        system = database.system
        if self.actors or not system.rpg_maker:
            return "--party" if self.actors else "the pack"
        if self.level is None and system.test_battlers:
            return "the battle test"
        return "the starting party" if system.party else "the first actors"

    def setup(self, database: Database, troop: str, said: AuthorFile) -> Setup:
        """Raises `UnwearableError`."""
        rules = {"opening": self.opening, "roll": self.roll, "max_turns": self.max_turns}
        setup = make_setup(database, troop, self.level, self.actors, **rules)
        party, facts = setup.party, self.facts(said)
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
        return replace(setup, party=party)


def _wearing(database: Database, member: Member, keys: tuple[str, ...]) -> Member:
    if not keys:
        return member
    hero = lone_hero(database, member)
    stripped, slots = NOTHING in keys, hero.slots()
    worn = [piece.id if piece and not stripped else "" for piece in hero.equips]
    badges = [] if stripped else list(member.badges)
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
    dressed = lone_hero(database, member)
    for piece in pieces:
        if piece not in (*dressed.equips, *dressed.badges):
            raise UnwearableError(f"{hero.name} can't equip {piece.name} ({piece.id}).")
    return member
