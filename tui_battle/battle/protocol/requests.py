"""The door's two halves: what a battle asks, and the answers that it takes."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from msgspec import Struct

from tui_battle.database.model.prompts import Prompt
from tui_battle.database.model.records import Skill

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.hero import Hero


class IllegalAnswerError(ValueError):
    """The answer does not fit the request. Nothing has changed."""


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

    @property
    def success(self) -> bool:
        return self.grade != "miss"


class TimeUp(BaseAnswer, frozen=True):
    """The battle timer has run out. Legal at any moment while it runs; the battle notes at which step."""

    step: int = 0


class Edit(BaseAnswer, frozen=True):
    """From the debug screen: set a switch or variable. Legal while a request waits, and leaves it so."""

    table: Literal["switch", "variable"]
    id: str
    value: int


Answer: TypeAlias = Command | Order | Target | Choose | Cancel | Timing | TimeUp | Edit


class MenuEntry(Struct, frozen=True):
    """A line of a menu. One with `children` opens them and is no answer by itself."""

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


def open_entries(menu: Iterable[MenuEntry]) -> Iterator[MenuEntry]:
    """Every entry that can be picked now, from all levels of a menu."""
    for entry in menu:
        if entry.refusal:
            continue
        if entry.children is None:
            yield entry
        else:
            yield from open_entries(entry.children)


class CommandRequest(Struct):
    """Wants a `Command`. `Battle.menu()` lists the entries; `auto` is a verb too where auto-battle exists."""

    actor: Hero | None
    """None for the party's own menu."""
    can_cancel: bool = False
    slot: int = 0
    """Which of the actor's actions this turn, from 0."""


class TargetRequest(Struct):
    """Wants a `Target`, or `Cancel` to go back to the command."""

    actor: Hero
    candidates: list[Battler]
    skill: Skill | None = None


class ChoiceRequest(Struct):
    """Wants a `Choose`."""

    kind: Literal["script", "item", "upgrade", "retry", "refit"]
    title: str
    options: tuple[MenuEntry, ...]
    can_cancel: bool = False


class NumberRequest(Struct):
    """Wants a `Choose` of at most this many digits, or of the current value."""

    digits: int
    current: int


class TimingRequest(Struct):
    """Wants a `Timing`."""

    prompt: Prompt
    seed: int
    """From the battle's dice; it decides the prompt's keys and zones."""
    user: str
    targets: tuple[str, ...]
    skill: Skill | None
    defending: bool = False
    """The user is an enemy, and the player is warding it off."""


Request: TypeAlias = CommandRequest | TargetRequest | ChoiceRequest | NumberRequest | TimingRequest

_Result = TypeVar("_Result")
Asking: TypeAlias = Generator[Request | None, Any, _Result]
"""Rules that may have to wait. They yield a request and get its checked answer, or None to end a step."""
