"""A list or grid of entries with a cursor."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tui_battle.ui.text import Line, crop, gap, on, spread, width_of
from tui_battle.ui.windows.base import CommandWindow, Gesture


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
    ink: str = "text"
    detail_ink: str = "info"


class Menu(CommandWindow):
    """Only the entries in sight are ever looked at, so a long list costs no more than a short one.

    Handlers: each entry's symbol, `ok`, `cancel`, `move`, `refused`, and `left` and `right` in one column.
    They take no arguments; `entry` is the one under the cursor.
    """

    def __init__(
        self,
        heading: str = "",
        entries: Sequence[Entry] = (),
        *,
        columns: int = 1,
        digits: bool = True,
        empty: str = "Nothing here",
        framed: bool = True,
    ) -> None:
        super().__init__(heading, framed=framed)
        self.columns, self.digits, self.empty = columns, digits, empty
        self.entries = entries
        self.index = 0
        self._top = 0

    def set_entries(self, entries: Sequence[Entry], index: int | None = None) -> None:
        """Without `index`, the cursor keeps its place."""
        self.entries = entries
        self.index = max(min(self.index if index is None else index, len(entries) - 1), 0)

    @property
    def entry(self) -> Entry:
        """The entry under the cursor; a blank one if there are none."""
        return self.entries[self.index] if self.entries else Entry("", "", refusal=self.empty)

    @property
    def rows(self) -> int:
        return -(-len(self.entries) // self.columns)

    def select(self, index: int) -> None:
        index = max(min(index, len(self.entries) - 1), 0)
        if index != self.index:
            self.index = index
            self.call_handler("move")

    def pick(self) -> None:
        if self.entry.refusal:
            self.call_handler("refused")
        elif not self.call_handler(self.entry.symbol):
            self.call_handler("ok")

    def press(self, action: str) -> bool:
        if action == "confirm":
            self.pick()
        elif self.digits and len(action) == 1 and "1" <= action <= "9":
            if (index := self._first_in_sight() + int(action) - 1) < len(self.entries):
                self.select(index)
                self.pick()
        elif (target := self._destination(action)) is not None:
            self.select(target)
        else:
            return super().press(action)
        return True

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if gesture in ("wheel_up", "wheel_down"):
            self.select(self.index + (self.columns if gesture == "wheel_down" else -self.columns))
            return
        width, height = self.inner.size
        column = min(max(x, 0) * self.columns // max(width, 1), self.columns - 1)
        index = self._first_in_sight() + y * self.columns + column
        if 0 <= y < height and index < len(self.entries):
            self.select(index)
            if gesture == "click":
                self.pick()

    def paint(self, width: int, height: int) -> list[Line]:
        if not self.entries:
            self.footer = []
            return [[gap(2), (self.empty, "faint")]]
        first = self._first_in_sight()
        last = min(first + height * self.columns, len(self.entries))
        more = ("▲" if first else "") + ("▼" if last < len(self.entries) else "")
        self.footer = [(f"{self.index + 1}/{len(self.entries)} ", "dim"), (more, "gold")] if more else []
        each = (width - self.columns + 1) // self.columns
        lines: list[Line] = []
        for index in range(first, last):
            cell = self._cell(index, index - first + 1, each)
            if index % self.columns:
                lines[-1] += [gap(1), *cell]
            else:
                lines.append(cell)
        return lines

    def _cell(self, index: int, digit: int, width: int) -> Line:
        entry, here = self.entries[index], index == self.index
        lit = here and self.active
        left: Line = [("▶ " if here else "  ", "accent" if lit else "dim")]
        if self.digits:
            left.append(
                ("× " if entry.refusal else f"{digit} " if digit <= 9 else "  ", "dim" if here else "faint")
            )
        elif entry.refusal:
            left.append(("× ", "faint"))
        ink = "faint" if entry.refusal else "title" if lit and entry.ink == "text" else entry.ink
        detail = [(entry.detail, "faint" if entry.refusal else entry.detail_ink)]
        left.append((entry.label, ink))
        cell = spread(left, crop(detail, width - 1 - min(width_of(left), width // 3)), width)
        return on(cell, "cursor" if lit else "chosen") if here else cell

    def _destination(self, action: str) -> int | None:
        count, step = len(self.entries), self.columns
        page = max(self.inner.height, 1) * step
        on_last_row = self.index // step >= self.rows - 1
        places = {
            "up": self.index - step if self.index >= step else (self.rows - 1) * step + self.index,
            "down": self.index % step if on_last_row else self.index + step,
            "page_up": self.index - page,
            "page_down": self.index + page,
            "first": 0,
            "last": count - 1,
        }
        if step > 1 and count:
            places |= {"left": (self.index - 1) % count, "right": (self.index + 1) % count}
        return places.get(action)

    def _first_in_sight(self) -> int:
        """Scroll as little as keeps the cursor in sight."""
        height, row = self.inner.height or self.rows, self.index // self.columns
        self._top = max(min(self._top, row, self.rows - height), row - height + 1, 0)
        return self._top * self.columns
