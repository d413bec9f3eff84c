"""A moving stage."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from tui_battle.stage.raster.modes import Display
from tui_battle.stage.stage import Stage

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

COLUMNS = 8
SLOW_LINK_SEGMENTS = 20
"""How many go in a frame on a slow link: about 60 KB/s, so that no answer to a key queues behind them."""


class StageStrip(Strip):
    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """A whole strip would cache itself, and thousands a second would wait for the garbage collector."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class StageColumn(Widget):
    """Textual sends a changed row from its widget's left edge, so a stage in columns sends far less."""

    def __init__(self) -> None:
        super().__init__()
        self.width = 0
        self.rows: list[Strip] = []
        self._changes: list[Region] = []

    def set_row(self, y: int, segments: list[Segment]) -> bool:
        """Whether it has changed. It need be sent only as far as its last change."""
        before = list(self.rows[y])
        if segments == before:
            return False
        self.rows[y], same = StageStrip(segments, self.width), 0
        for new, old in zip(reversed(segments), reversed(before), strict=False):
            if new != old:
                break
            same += new.cell_length
        self._changes.append(Region(0, y, self.width - same, 1))
        return True

    def send_changes(self) -> None:
        if self._changes:
            self.refresh(*self._changes)
            self._changes.clear()

    def render_lines(self, crop: Region) -> list[Strip]:
        rows = self.rows[crop.y : crop.bottom]
        if len(rows) == crop.height and rows and (crop.x, crop.width) == (0, rows[0].cell_length):
            return rows
        rows += [Strip([])] * (crop.height - len(rows))  # the layout is a frame ahead of the stage
        style = self.rich_style
        return [row.crop_extend(crop.x, crop.right, style) for row in rows]


class StageView(Widget):
    """Its screen calls `advance`, in the stage's own time."""

    if TYPE_CHECKING:
        app: GameApp

    is_covered = var(False, init=False)

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self._columns = [StageColumn() for _ in range(COLUMNS)]
        self._rows: Sequence[list[Segment]] = ()
        self._unsent: dict[int, None] = {}
        """Changed rows, the longest waiting first."""
        self._allowance = math.inf
        self._cuts: list[int] = []
        self._drawn_for: tuple[Size, Display] | None = None
        self._now = self._due = 0.0

    def compose(self) -> ComposeResult:
        yield from self._columns

    def render_lines(self, crop: Region) -> list[Strip]:
        return []  # the columns cover it

    def on_resize(self) -> None:
        self.advance(self._now)

    def advance(self, now: float, changed: bool = False) -> float:
        """Draw the stage if it has moved or been `changed`. Returns when it will next move."""
        due = self.stage.next_change(now)
        if self._fit() or changed or min(due, self._due) <= now:
            self._draw(now)
        self._send()
        self._now, self._due = now, due
        return now if self._unsent else due

    def watch_is_covered(self) -> None:
        self._show_columns()
        self.uncovered()

    def uncovered(self) -> None:
        """Textual is about to send all of it. On a slow link it goes blank, and the picture follows."""
        if self.app.link_is_slow and not self.is_covered:
            self._blank()
            self._show_columns(False)
            self.call_after_refresh(self._show_columns)

    def _show_columns(self, wanted: bool = True) -> None:
        """Even when they are covered or blank, their edges cut each row into pieces that cost bytes."""
        for column in self._columns:
            column.display = wanted and not self.is_covered

    def figure_at(self, event: events.MouseEvent) -> object:
        """The key of the figure under the pointer."""
        x, y = event.screen_offset - self.region.offset
        return self.stage.figure_at(x, y, self._now) if self.size.contains(x, y) else None

    def _fit(self) -> bool:
        """Follow a change of size or palette, and say whether there was one."""
        size, display = wanted = self.outer_size, self.app.palette.display
        if wanted == self._drawn_for or not size:
            return False
        if self._drawn_for is None or display != self._drawn_for[1]:
            self.stage.set_colours(display.colours, display.ascii_only)
        self.stage.resize(*size)
        self._drawn_for, self._rows = wanted, ()
        self._blank()
        return True

    def _blank(self) -> None:
        width, height = self.outer_size
        self._cuts = [width * (place + 1) // COLUMNS for place in range(COLUMNS)]
        self._unsent = dict.fromkeys(range(len(self._rows)))
        for column, (left, right) in zip(self._columns, pairwise([0, *self._cuts]), strict=True):
            column.width = right - left
            column.rows = [Strip.blank(column.width, self.rich_style)] * height

    def _draw(self, now: float) -> None:
        if self._drawn_for is None:
            return
        before, self._rows = self._rows, self.stage.draw(now).rows
        self._unsent |= {y: None for y, row in enumerate(self._rows) if not before or row is not before[y]}

    def _send(self) -> None:
        self._allowance = min(self._allowance, 0) + SLOW_LINK_SEGMENTS if self.app.link_is_slow else math.inf
        for y in list(self._unsent):
            if self._allowance <= 0:
                break
            del self._unsent[y]
            for column, part in zip(self._columns, Segment.divide(self._rows[y], self._cuts), strict=False):
                if column.set_row(y, part):
                    self._allowance -= len(part)
        for column in self._columns:
            column.send_changes()
