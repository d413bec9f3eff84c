"""A list of entries with a cursor."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from rich.cells import cell_len
from textual import events
from textual.geometry import Size
from textual.message import Message

from tui_battle.ui.keymap import NUMBER_KEYS, bind
from tui_battle.ui.text import Line, crop, gap, on, scroll_marks, spread, width_of
from tui_battle.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from tui_battle.ui.screen import GameScreen

Handler: TypeAlias = Callable[[], object]

_MOST_MEASURED = 200


class Entry(NamedTuple):
    symbol: str
    """The name of its handler. Without one of that name, `ok` is called."""
    label: str
    detail: str = ""
    """At the right: a cost, a count or a setting's value."""
    help: str = ""
    refusal: str = ""
    """Why it can't be picked; empty if it can."""
    value: Any = None
    colour: str = "text"
    detail_colour: str = "info"


class Menu(Panel, can_focus=True):
    """Only the entries in sight are ever looked at, so a long list costs no more than a short one.

    Handlers are set by name: each entry's symbol, `ok`, `cancel`, `left` and `right`.
    They take no arguments; `entry` is the one under the cursor. A key with no handler is left to the screen.
    """

    BINDINGS = [
        bind("up", "cursor_up", "Move"),
        bind("down", "cursor_down"),
        bind("left", "across(-1)"),
        bind("right", "across(1)"),
        bind("page_up", "page(-1)"),
        bind("page_down", "page(1)"),
        bind("first", "first"),
        bind("last", "last"),
        bind("confirm", "pick", "Choose"),
        bind("cancel", "cancel", "Back"),
        *NUMBER_KEYS,
    ]

    is_compact = False
    """Its entries have no margins."""

    if TYPE_CHECKING:
        screen: GameScreen[Any]

    @dataclass
    class Highlighted(Message):
        """The cursor has moved to another entry."""

        menu: Menu
        entry: Entry

    def __init__(
        self,
        title: str = "",
        entries: Sequence[Entry] = (),
        *,
        digits: bool = True,
        empty: str = "Nothing here",
        id: str | None = None,
        classes: str | None = None,
        **handlers: Handler,
    ) -> None:
        super().__init__(title, id=id, classes=classes)
        self.digits, self.empty = digits, empty
        self.entries = entries
        self.index = 0
        self._handlers = handlers
        self._top = 0

    def set_handler(self, name: str, handler: Handler) -> None:
        self._handlers[name] = handler

    def call_handler(self, name: str) -> bool:
        """Whether there was one."""
        if handler := self._handlers.get(name):
            handler()
        return handler is not None

    def set_entries(self, entries: Sequence[Entry], index: int | None = None) -> None:
        """Without `index`, the cursor keeps its place. No message is sent."""
        self.entries = entries
        self.index = max(min(self.index if index is None else index, len(entries) - 1), 0)
        self._scroll_to_cursor()
        self.refresh(layout=self.styles.auto_dimensions)

    @property
    def entry(self) -> Entry:
        """The entry under the cursor; a blank one if there are none."""
        return self.entries[self.index] if self.entries else Entry("", "", refusal=self.empty)

    @property
    def is_lit(self) -> bool:
        """Whether its cursor is drawn as the one that the keys move."""
        return self.screen.focused is self or self.has_class("-lit")

    def select(self, index: int) -> None:
        index = max(min(index, len(self.entries) - 1), 0)
        if index != self.index:
            self.index = index
            self._scroll_to_cursor()
            self.redraw()
            if self.is_mounted and self.is_lit:
                self.screen.app.sound.play("cursor")
            self.post_message(self.Highlighted(self, self.entry))

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "across":
            return ("left" if parameters == (-1,) else "right") in self._handlers
        if action == "cancel":
            return "cancel" in self._handlers
        return self.digits or action != "pick_number"

    def action_cursor_up(self) -> None:
        self.select((self.index or len(self.entries)) - 1)

    def action_cursor_down(self) -> None:
        self.select((self.index + 1) % max(len(self.entries), 1))

    def action_across(self, step: int) -> None:
        self.call_handler("left" if step < 0 else "right")

    def action_page(self, step: int) -> None:
        self.select(self.index + step * max(self.size.height, 1))

    def action_first(self) -> None:
        self.select(0)

    def action_last(self) -> None:
        self.select(len(self.entries) - 1)

    def action_pick(self) -> None:
        self.screen.app.sound.play("refuse" if self.entry.refusal else "choose")
        if self.entry.refusal:
            self.screen.say(self.entry.refusal)
        elif not self.call_handler(self.entry.symbol):
            self.call_handler("ok")

    def action_pick_number(self, number: int) -> None:
        if number <= len(self.entries):
            self.select(number - 1)
            self.action_pick()

    def action_cancel(self) -> None:
        self.screen.app.sound.play("cancel")
        self.call_handler("cancel")

    # The mouse

    def index_at(self, event: events.MouseEvent) -> int | None:
        """The entry under the pointer."""
        if (offset := event.get_content_offset(self)) is None:
            return None
        index = self._top + offset.y
        return index if index < len(self.entries) else None

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.is_lit and (index := self.index_at(event)) is not None:
            self.select(index)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if self.is_lit and (index := self.index_at(event)) is not None:
            self.select(index)
            self.action_pick()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.select(self.index - 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.select(self.index + 1)

    # Drawing

    def get_content_width(self, container: Size, viewport: Size) -> int:
        widths = (cell_len(entry.label + entry.detail) for entry in self.entries[:_MOST_MEASURED])
        title = cell_len(self._title) + 4 if isinstance(self._title, str) else 0
        return max(max(widths, default=cell_len(self.empty)) + 8, title)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(len(self.entries), 1)

    def on_resize(self) -> None:
        self._scroll_to_cursor()

    def paint(self, width: int, height: int) -> list[Line]:
        if not self.entries:
            return [[gap(3), (self.empty, "faint")]]
        self._top = self._top_row(height)
        in_sight = range(self._top, min(self._top + height, len(self.entries)))
        return [self._paint_entry(index, width) for index in in_sight]

    def _paint_entry(self, index: int, width: int) -> Line:
        entry, here = self.entries[index], index == self.index
        lit = here and self.is_lit
        margin = "" if self.is_compact else " "
        left: Line = [(f"{margin}{'▶' if here else ' '}{margin}", "accent" if lit else "dim")]
        if self.digits:
            mark = "× " if entry.refusal else f"{index + 1} " if index < 9 else "  "
            left.append((mark, "dim" if here else "faint"))
        elif entry.refusal:
            left.append(("× ", "faint"))
        colour = "faint" if entry.refusal else "title" if lit and entry.colour == "text" else entry.colour
        left.append((entry.label, colour))
        detail = [(entry.detail, "faint" if entry.refusal else entry.detail_colour)]
        cell = [
            *spread(left, crop(detail, width - 2 - min(width_of(left), width // 3)), width - len(margin)),
            (margin, "text"),
        ]
        return on(cell, "cursor" if lit else "chosen") if here else cell

    def _top_row(self, height: int) -> int:
        """Scroll as little as keeps the cursor in sight."""
        return max(min(self._top, self.index, len(self.entries) - height), self.index - height + 1, 0)

    def _scroll_to_cursor(self) -> None:
        height = (self.size.height if self.is_mounted else 0) or len(self.entries)
        self._top = self._top_row(height) if self.entries else 0
        more = scroll_marks(self._top, len(self.entries) - height)
        self.set_footer([(f"{self.index + 1}/{len(self.entries)} ", "dim"), (more, "gold")] if more else [])
