"""A fight to be played many times over."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.players import Player, make_player, play_out
from tui_battle.battle.protocol.events import Event
from tui_battle.battle.protocol.setup import Setup
from tui_battle.battle.roster import heroes
from tui_battle.database.model.base import Entry
from tui_battle.database.model.records import Database, Troop
from tui_battle.lab.trust.reach import Fact
from tui_battle.lab.without import Asset, without

Listener = Callable[[Battle, list[Event]], None]


@dataclass(frozen=True)
class Matchup:
    """One troop, or several in a row: a gauntlet, in which the party goes on as the last fight left it."""

    database: Database
    setups: tuple[Setup, ...]
    policy: str = "smart"
    accuracy: float = 1
    seed: int = 0
    given: Mapping[Fact, int] = field(default_factory=dict)
    """The switches and variables that the author has spoken for, even if only to say that they are off."""
    party_from: str = "the pack"
    guessed: Mapping[Fact, int] = field(default_factory=dict)
    """Those that only a drafted chapter speaks for."""
    bans: tuple[Asset, ...] = ()

    @property
    def troops(self) -> list[Troop]:
        return [self.database.troops[setup.troop] for setup in self.setups]

    @property
    def heroes(self) -> list[Hero]:
        """The party as it sets out, reserves included."""
        return heroes(self.database, self.setups[0].party)

    @property
    def level(self) -> int:
        return max((member.level for member in self.setups[0].party.members), default=0)

    def attempt(self, number: int, listener: Listener | None = None) -> list[Battle]:
        """Play until a fight is not won. The seed and the number decide everything, whoever runs it."""
        battles: list[Battle] = []
        database = without(self.database, self.bans)
        for stage, setup in enumerate(self.setups):
            seed = numbered_seed(self.seed, number * len(self.setups) + stage)
            party = battles[-1].party_after() if battles else setup.party
            setup = replace(setup, seed=seed, party=party)
            battle = Battle(database, setup, reporting=listener is not None)
            player = make_player(self.policy, seed, self.accuracy)
            if listener:
                listener(battle, list(events_of(battle, player)))
            else:
                play_out(battle, player)
            battles.append(battle)
            if battle.outcome != "victory":
                break
        return battles


def events_of(battle: Battle, player: Player) -> Iterator[Event]:
    yield from battle.advance()
    while not battle.over:
        battle.answer(player.decide(battle))
        yield from battle.advance()


def numbered_seed(seed: int, number: int) -> int:
    """Batches with different seeds have no battle in common."""
    return (seed << 32) + number


def public_id(database: Database, entry: Entry) -> int | str:
    """What its maker calls an entry: a pack's key, or RPG Maker's number."""
    return entry.number if database.system.rpg_maker else entry.id
