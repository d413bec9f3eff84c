"""What a run asks. Its answers are a battle's `Command`s, and its options fit a battle's menus."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from tui_battle.battle.protocol.requests import Command, MenuEntry
from tui_battle.battle.protocol.setup import Setup
from tui_battle.database.model.tale import Gift

RequestKind: TypeAlias = Literal[
    "opening", "act", "story", "lesson", "map", "battle", "reward", "wear", "shop", "camp", "event",
    "game_over", "ending",
]  # fmt: skip


class Option(MenuEntry, frozen=True):
    """A line of a run's menu."""

    children: tuple[Option, ...] | None = None
    target: str = ""
    gift: Gift | None = None
    """What picking it is sure to give."""

    @property
    def answer(self) -> Command:
        return Command(self.verb, self.key, self.target)


class RunRequest(Struct, frozen=True):
    """Wants the answer of one of its options or, if it has a `setup`, that battle fought to its end."""

    kind: RequestKind
    title: str
    text: str = ""
    options: tuple[Option, ...] = ()
    sprite: str = ""
    setup: Setup | None = None

    @property
    def can_manage(self) -> bool:
        """The answers of the party menu are legal too, and leave this request waiting."""
        return self.kind not in ("opening", "battle", "ending")


def leaves(options: Iterable[Option]) -> Iterator[Option]:
    """The options that are answers, however deep in a menu."""
    for option in options:
        if option.children is None:
            yield option
        else:
            yield from leaves(option.children)
