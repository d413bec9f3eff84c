"""What a battle asks, and the answers that it takes. All of it is plain data that encodes as JSON."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from typing import Any, Literal, TypeAlias, TypeVar

from msgspec import Struct

from tui_battle.battle.protocol.refusals import Refusal
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.prompts import Flourish, Prompt
from tui_battle.database.model.records import Skill


class IllegalAnswerError(ValueError):
    """The answer does not fit the request. Nothing has changed."""


class RefusedError(IllegalAnswerError):
    """An illegal answer, with the rules' reason."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class BaseAnswer(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    """Plain data, so that a replay or a save can hold it."""


class Command(BaseAnswer, frozen=True):
    """Pick the menu entry with this verb and key. With a target, no target request follows."""

    verb: str
    key: str = ""
    target: str = ""


class Order(BaseAnswer, frozen=True):
    """Classic only: plan a skill outside the menus, as RPG Maker's scripts can. It is checked as it runs."""

    skill: str
    aim: int = -1


class Target(BaseAnswer, frozen=True):
    key: str


class Choose(BaseAnswer, frozen=True):
    """The place of an option, or the number asked for."""

    value: int


class Cancel(BaseAnswer, frozen=True):
    pass


class Timing(BaseAnswer, frozen=True):
    """How an action command went."""

    grade: Literal["miss", "good", "perfect"] = "miss"
    fill: float = 0
    count: int = 0
    parry: bool = False
    """The press was a parry, which is perfect or else a miss."""

    @property
    def success(self) -> bool:
        return self.grade != "miss"


class TimeUp(BaseAnswer, frozen=True):
    """The battle timer has run out. Legal at any moment while it runs; the battle notes at which step."""

    step: int = 0


class Wait(BaseAnswer, frozen=True):
    """Where time runs while the player chooses: let this many ticks pass, and ask again."""

    ticks: int


class Edit(BaseAnswer, frozen=True):
    """From the debug screen: set a switch or variable. Legal while a request waits, and leaves it so."""

    table: Literal["switch", "variable"]
    id: str
    value: int


Answer: TypeAlias = Command | Order | Target | Choose | Cancel | Timing | TimeUp | Wait | Edit


class MenuOption(Struct, frozen=True):
    """Something that a menu offers. One with `children` opens them and is no answer by itself."""

    verb: Verb
    key: str = ""
    name: str = ""
    """The content's name for what it is about, if that says more than the verb."""
    refusal: Refusal | None = None
    """Why it can't be picked now."""
    skill: Skill | None = None
    cost: dict[str, int] = {}
    """By pool."""
    count: int | None = None
    """Of an item, how many are to spare."""
    chance: float | None = None
    """That it works, where the player is told."""
    children: tuple[MenuOption, ...] | None = None


class MenuEntry(Struct, frozen=True):
    """A line of a menu, in words: a battle's option as `text.menus` words it, or one of a run's."""

    verb: str
    label: str
    key: str = ""
    detail: str = ""
    """A cost or a count."""
    help: str = ""
    refusal: str = ""
    """Why it can't be picked now; empty if it can."""
    skill: Skill | None = None
    children: tuple[MenuEntry, ...] | None = None


_Line = TypeVar("_Line", MenuOption, MenuEntry)


def open_entries(menu: Iterable[_Line]) -> Iterator[_Line]:
    """Everything that can be picked now, from all levels of a menu."""
    for entry in menu:
        if entry.refusal:
            continue
        if entry.children is None:
            yield entry
        else:
            yield from open_entries(entry.children)


class BaseRequest(Struct, frozen=True, tag=True, gc=False):
    """Battlers are named by their keys, as in events."""


class CommandRequest(BaseRequest, frozen=True):
    """Wants a `Command`. `Battle.menu()` lists the options."""

    actor: str = ""
    """Empty for the party's own menu."""
    can_cancel: bool = False
    slot: int = 0
    """Which of the actor's actions this turn, from 0."""


class TargetRequest(BaseRequest, frozen=True):
    """Wants a `Target`, or `Cancel` to go back to the command."""

    actor: str
    candidates: tuple[str, ...]
    skill: Skill | None = None


class ChoiceRequest(BaseRequest, frozen=True):
    """Wants a `Choose`."""

    kind: Literal["script", "item", "upgrade", "retry", "refit", "drill"]
    options: tuple[MenuOption, ...]
    can_cancel: bool = False
    number: int = 0
    """For an upgrade the level reached, and for a refit the points to spare."""


class NumberRequest(BaseRequest, frozen=True):
    """Wants a `Choose` of at most this many digits, or of the current value."""

    digits: int
    current: int


class TimingRequest(BaseRequest, frozen=True):
    """Wants a `Timing`."""

    prompt: Prompt | Flourish
    seed: int
    """From the battle's dice; it decides the prompt's keys and zones."""
    user: str
    targets: tuple[str, ...]
    skill: Skill | None
    defending: bool = False
    """The user is an enemy, and the player is warding it off."""
    harder_ms: int = 0
    """The window of a parry, or of a perfect move; 0 if there is none."""
    lesson: bool = False


Request: TypeAlias = CommandRequest | TargetRequest | ChoiceRequest | NumberRequest | TimingRequest

_Result = TypeVar("_Result")
Asking: TypeAlias = Generator[Request | None, Any, _Result]
"""Rules that may have to wait. They yield a request and get its checked answer, or None to end a step."""
