"""What every window shares: a place, a frame, and handlers set by name."""

import math
from collections.abc import Callable
from typing import Literal, TypeAlias

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_battle.ui.text import Line, crop, fit, gap, width_of
from tui_battle.ui.theme import Theme

Gesture: TypeAlias = Literal["hover", "click", "wheel_up", "wheel_down"]


class Window:
    """A rectangle of lines. Its screen places it, draws it and hands it input."""

    def __init__(self, heading: str = "", *, framed: bool = True) -> None:
        super().__init__()
        self.heading = heading
        self.corner: Line = []
        """Shown at the right of the top border, as `footer` is in the bottom one."""
        self.footer: Line = []
        self.framed = framed
        self.active = False
        self.box = Region()
        """Where it is on the screen; empty while it is closed."""
        self.strips: list[Strip] = []
        self.stale = True
        """Set it in `advance` to be painted again. After any input, every window is."""
        self._handlers: dict[str, Callable[[], object]] = {}
        self._painted: list[Line] = []
        self._painted_with: Theme | None = None
        self._placed = Region()

    # For screens

    def set_handler(self, name: str, handler: Callable[[], object]) -> None:
        self._handlers[name] = handler

    def call_handler(self, name: str) -> bool:
        """Whether there was one."""
        if handler := self._handlers.get(name):
            handler()
        return handler is not None

    def place(self, x: int, y: int, width: int, height: int) -> None:
        self.box = Region(x, y, max(width, 0), max(height, 0))

    @property
    def is_open(self) -> bool:
        return self.box.area > 0

    @property
    def inner(self) -> Region:
        """The part of the screen that `paint` fills."""
        return self.box.shrink((1, 2, 1, 2)) if self.framed else self.box

    # For subclasses

    def paint(self, width: int, height: int) -> list[Line]:
        """What is inside the frame. Lines are cropped or padded to fit."""
        return []

    def advance(self, now: float) -> float:
        """Move on to this time, and say when to be called next: `now` while anything moves."""
        return math.inf

    def press(self, action: str) -> bool:
        """Act on a key's action, such as `up` or `confirm`, or on a digit; say whether it was of use."""
        return self.call_handler("ok" if action == "confirm" else action)

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        """Act on the mouse, at a cell counted from the corner of `inner`."""
        self.call_handler(gesture)

    # Drawing

    def flush(self, theme: Theme) -> None:
        """Bring `strips` up to date."""
        self.stale |= self.box != self._placed
        self._placed = self.box
        if self.is_open and self.stale:
            self.stale = False
            self.strips = self.draw(theme)

    def draw(self, theme: Theme) -> list[Strip]:
        """A strip for each row of the box: the same object as last time where nothing has changed."""
        width, height = self.inner.size
        lines = [fit(line, width) for line in self.paint(width, height)[:height]]
        lines += [[gap(width)]] * (height - len(lines))
        if self.framed:
            lines = self._frame(lines)
        known = self._painted if theme is self._painted_with else []
        self._painted, self._painted_with = lines, theme
        return [
            self.strips[y]
            if y < len(known) and known[y] == line
            else Strip(theme.segments(line), self.box.width)
            for y, line in enumerate(lines)
        ]

    def _frame(self, lines: list[Line]) -> list[Line]:
        ink = "focus" if self.active else "border"
        heading = [(self.heading, "accent" if self.active else "dim")]
        sides = [[("│", ink), *self._pad(line), ("│", ink)] for line in lines]
        return [self._edge("╭╮", heading, self.corner, ink), *sides, self._edge("╰╯", [], self.footer, ink)]

    @staticmethod
    def _pad(line: Line) -> Line:
        """A space at each end, on the ground of its neighbour, so that a cursor's bar reaches the border."""
        return [(" ", line[0][1]), *line, (" ", line[-1][1])] if line else [gap(2)]

    def _edge(self, corners: str, left: Line, right: Line, ink: str) -> Line:
        room = self.box.width - 4
        labels = []
        for label in (left, right):
            shown = [gap(1), *crop(label, room - 2), gap(1)] if width_of(label) and room > 3 else []
            room -= width_of(shown)
            labels.append(shown)
        return [(corners[0] + "─", ink), *labels[0], ("─" * room, ink), *labels[1], ("─" + corners[1], ink)]


class CommandWindow(Window, Widget):
    """A window that takes commands, mounted as a widget. Its screen hands it keys, to keep them in order."""

    DEFAULT_CSS = "CommandWindow { position: absolute; display: none; }"

    def flush(self, theme: Theme) -> None:
        if self.box != self._placed:
            self.display = self.is_open
            if self.is_open:
                self.styles.offset = self.box.offset
                self.styles.width, self.styles.height = self.box.size
        super().flush(theme)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Its patch of the screen's picture, which is right even while the layout is a moment behind."""
        return self.screen.render_lines(crop.translate(self.region.offset))
