"""Everything that a run is, as plain data that a save can hold."""

from random import Random
from typing import Literal, TypeAlias

from msgspec import Struct, field

from tui_battle.battle.protocol.setup import Opening, Party
from tui_battle.database.model.tale import NodeKind

DifficultyName: TypeAlias = Literal["story", "normal", "hard"]
DIFFICULTIES: tuple[DifficultyName, ...] = ("story", "normal", "hard")
PlaceKind: TypeAlias = NodeKind | Literal["boss"]


class Node(Struct, frozen=True, omit_defaults=True):
    """A place on the map."""

    kind: PlaceKind
    opening: Opening = "normal"
    exits: tuple[int, ...] = ()
    """The lanes of the next step that it leads to."""


Map: TypeAlias = tuple[tuple[Node, ...], ...]
"""Steps from first to last, each with its places side by side. The last is the boss."""


class BaseStop(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    """Something to get through before the party is back on the map."""


class Reading(BaseStop, frozen=True):
    kind: Literal["opening", "act", "story", "ending"]
    title: str
    text: str
    sprite: str = ""


class Lesson(BaseStop, frozen=True):
    """The offer of a teaching fight."""

    title: str
    text: str
    sprite: str
    troop: str


class Fight(BaseStop, frozen=True):
    troop: str
    kind: Literal["fight", "elite", "boss", "story", "lesson", "game"]
    opening: Opening = "normal"
    prizes: tuple[str, ...] = ()
    """In place of the act's rewards."""


class GameOver(BaseStop, frozen=True):
    """The fight that was lost is still next on the agenda."""


class Spoils(BaseStop, frozen=True):
    prizes: tuple[str, ...]
    bounty: int = 0
    """The gold that an ambush has paid on top."""
    source: Literal["", "fight", "elite", "boss", "level"] = ""
    """The pools that a reroll draws on. Empty if the prizes are fixed."""
    rerolls: int = 0


class NewLevel(BaseStop, frozen=True):
    """Becomes the level's offer when it is reached, so that it holds nothing taken just before."""

    level: int


class Fitting(BaseStop, frozen=True):
    """The question of who wears a new piece."""

    piece: str


class Shop(BaseStop, frozen=True):
    stock: tuple[str, ...]
    sold: tuple[str, ...] = ()
    rerolls: int = 0


class Camp(BaseStop, frozen=True):
    prizes: tuple[str, ...]


class Meeting(BaseStop, frozen=True):
    event: str


class Cue(BaseStop, frozen=True):
    """Plays the act's scene in this place. Like the next, it asks nothing."""

    scene: int


class ActEnd(BaseStop, frozen=True):
    pass


Stop: TypeAlias = (
    Reading | Lesson | Fight | GameOver | Spoils | NewLevel | Fitting | Shop | Camp | Meeting | Cue | ActEnd
)  # fmt: skip


class Blow(Struct, frozen=True, omit_defaults=True):
    """In words, like all of a log, so that it still reads when the content has changed."""

    who: str = ""
    move: str = ""
    """Empty for poison, thorns and the like."""
    whom: str = ""
    amount: int = 0


class Log(Struct, kw_only=True, omit_defaults=True):
    """What the debrief tells."""

    route: list[tuple[int, PlaceKind, str]] = []
    """Each place's act, kind and name."""
    dealt: dict[str, dict[str, int]] = {}
    """The party's damage, by who dealt it and with which move."""
    best_hit: Blow | None = None
    last_blow: Blow | None = None
    """What felled the last of the party, in the latest fight that was lost."""


class RunState(Struct, kw_only=True, omit_defaults=True):
    """With the database, this decides all that can happen next."""

    seed: int
    difficulty: DifficultyName
    name: str
    party: Party
    act: int = 0
    map: Map = ()
    path: list[int] = []
    """The lane taken at each step of this act so far."""
    agenda: list[Stop] = []
    """The first is what is happening now; with none, the party is on the map."""
    opening: Literal["", "party", "partner", "enemy"] = ""
    """What an event has promised for the next battle."""
    met: list[str] = []
    """Troops and events, as `troop:KEY` and `event:KEY`."""
    taken: list[str] = []
    """Prizes picked or bought."""
    tally: dict[str, int] = {}
    """The facts that are counted up as the run goes."""
    ended_by: str = ""
    """The troop that the party gave up against."""
    over: bool = False
    revision: int = 0
    """Of the rules, as it was when the run began. Release 1.0 stored none."""
    kit: str = ""
    rung: int = 0
    locked: tuple[str, ...] = ()
    """Prizes that this run never offers."""
    log: Log = field(default_factory=Log)

    def count(self, fact: str, amount: int = 1) -> None:
        if amount:
            self.tally[fact] = self.tally.get(fact, 0) + amount

    def dice(self, purpose: str, step: int | None = None) -> Random:
        """Dice for one purpose here, or at a later step. They hold no state, so a resumed run rolls alike."""
        return Random(f"{self.seed}/{self.act}/{len(self.path) if step is None else step}/{purpose}")
