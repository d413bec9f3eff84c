"""A choice laid out as cards side by side, each a picture over some words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import events, on
from textual.containers import Grid, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from tui_battle.ui.keymap import NUMBER_KEYS, bind
from tui_battle.ui.themes import content

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp


class Choice(Widget, can_focus=True):
    """One of a `ChoiceGroup`. Its label shows its digit, or the cursor."""

    BINDINGS = [bind("confirm", "pick", "Choose")]

    if TYPE_CHECKING:
        app: GameApp

    @dataclass
    class Highlighted(Message):
        index: int

    @dataclass
    class Picked(Message):
        index: int

    def __init__(self, index: int, caption: str, *children: Widget) -> None:
        super().__init__(*children)
        self.index, self.caption = index, caption

    @property
    def label(self) -> Content:
        return content(f"{'▶' if self.screen.focused is self else self.index + 1} {self.caption}")

    def on_focus(self) -> None:
        self.post_message(self.Highlighted(self.index))

    def on_mouse_move(self) -> None:
        self.focus(scroll_visible=False)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.action_pick()

    def action_pick(self) -> None:
        self.app.sound.play("choose")
        self.post_message(self.Picked(self.index))


class Card(Choice):
    @on(events.Mount)
    @on(events.Focus)
    @on(events.Blur)
    def _show_label(self) -> None:
        self.border_title = self.label


class ChoiceButton(Choice):
    """A choice that needs no card, such as refusing them all."""

    def render(self) -> Content:
        return self.label


class CardRow(Grid):
    """Cards of one size."""

    def __init__(self, *cards: Card) -> None:
        super().__init__(*cards)
        self.styles.grid_size_columns = len(cards)


class ChoiceGroup(VerticalGroup):
    """The arrows and digits move among the choices within it."""

    BINDINGS = [
        bind("left", "step(-1)", "Move"),
        bind("right", "step(1)"),
        bind("up", "step(-1)"),
        bind("down", "step(1)"),
        bind("first", "select(0)"),
        bind("last", "select(-1)"),
        *NUMBER_KEYS,
    ]

    if TYPE_CHECKING:
        app: GameApp

    @property
    def index(self) -> int:
        focused = self.screen.focused
        return focused.index if isinstance(focused, Choice) else 0

    def action_select(self, index: int) -> None:
        self.screen.set_focus(self.query(Choice)[index], scroll_visible=False)

    def action_step(self, step: int) -> None:
        self.app.sound.play("cursor")
        self.action_select((self.index + step) % len(self.query(Choice)))

    def action_pick_number(self, number: int) -> None:
        if number <= len(choices := self.query(Choice)):
            self.action_select(number - 1)
            choices[number - 1].action_pick()
