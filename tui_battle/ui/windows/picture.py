"""Windows that show what the stage package draws."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from textual.strip import Strip

from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.stage import Stage
from tui_battle.ui.theme import Theme
from tui_battle.ui.windows.base import Gesture, Window


class FrameWindow(Window):
    """Shows rows of segments. Handlers: each gesture, with the mouse's cell in `mouse`."""

    def __init__(self) -> None:
        super().__init__(framed=False)
        self.mouse = (0, 0)
        self._rows: Sequence[list[Segment]] = ()

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        self.mouse = x, y
        super().point(gesture, x, y)

    def strips_of(self, frame: Frame) -> list[Strip]:
        before, self._rows = self._rows, frame.rows
        return [
            self.strips[y] if y < len(before) and row is before[y] else Strip(row, self.box.width)
            for y, row in enumerate(frame.rows)
        ]


class Picture(FrameWindow):
    """A still. `painter(columns, rows, theme)` is called again only for a new size, theme or `subject`."""

    def __init__(self, painter: Callable[[int, int, Theme], Frame]) -> None:
        super().__init__()
        self.painter = painter
        self.subject: object = None
        self._drawn: object = None

    def draw(self, theme: Theme) -> list[Strip]:
        wanted = self.box.size, theme, self.subject
        if wanted == self._drawn:
            return self.strips
        self._drawn = wanted
        return self.strips_of(self.painter(self.box.width, self.box.height, theme))


class StageWindow(FrameWindow):
    """A moving stage, drawn only when it has changed."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.stage = stage
        self._now = self._due = 0.0
        self._theme: Theme | None = None
        self._cells = (0, 0)

    def place(self, x: int, y: int, width: int, height: int) -> None:
        super().place(x, y, width, height)
        if (width, height) != self._cells:
            self._cells = width, height
            self.stage.resize(width, height)

    def advance(self, now: float) -> float:
        due = self.stage.next_change(now)
        self.stale |= min(due, self._due) <= now
        self._now, self._due = now, due
        return due

    def draw(self, theme: Theme) -> list[Strip]:
        if theme is not self._theme:
            self._theme = theme
            self.stage.set_colours(theme.colours, theme.ascii_only)
        return self.strips_of(self.stage.draw(self._now))
