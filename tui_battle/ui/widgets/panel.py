"""The base of the widgets that draw lines of coloured text."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Self

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_battle.ui.text import Line, fit
from tui_battle.ui.themes import content

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp


class Panel(Widget):
    """A Line API widget that paints all of its lines at once. Its border and size are the stylesheet's."""

    BACKGROUND: ClassVar[str] = "panel"

    if TYPE_CHECKING:
        app: GameApp

    _lines: list[Line] | None = None

    def __init__(self, title: str = "", *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.auto_links = False
        self._title: str | Line = ""
        self._footer: Line = []
        self.set_title(title)

    def paint(self, width: int, height: int) -> list[Line]:
        """What is inside the border. Lines are cropped or padded to fit."""
        return []

    def set_title(self, title: str | Line) -> None:
        """Unlike a string given to `border_title`, it is never read as markup."""
        if title != self._title:
            self._title = title
            self.border_title = content(title) if title else None

    def set_footer(self, footer: Line) -> None:
        if footer != self._footer:
            self._footer = footer
            self.border_subtitle = content(footer) if footer else None

    def redraw(self) -> None:
        """Like `refresh`, but only the lines that have changed are sent to the terminal."""
        before = self._lines
        if before is None:
            self.refresh()
            return
        self._lines = lines = self._paint_all()
        width = self.size.width
        if rows := [Region(0, y, width, 1) for y, line in enumerate(lines) if [line] != before[y : y + 1]]:
            self.refresh(*rows)

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        if repaint and not regions:
            self._lines = None
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def render_line(self, y: int) -> Strip:
        if self._lines is None or self._painted_size != self.size:
            self._lines = self._paint_all()
        line = self._lines[y] if y < len(self._lines) else []
        return self.app.palette.strip(fit(line, self._painted_size.width), self.BACKGROUND)

    def _paint_all(self) -> list[Line]:
        self._painted_size = width, height = self.size
        lines = self.paint(width, height)[:height] if width and height else []
        return lines + [[]] * (height - len(lines))
