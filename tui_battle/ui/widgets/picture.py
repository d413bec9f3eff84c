"""A still, drawn by the stage package."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.ui.text import gap

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

Painter: TypeAlias = Callable[[int, int, Display], Frame]
"""Is given columns, rows, and what the terminal can show."""


class Picture(Widget):
    """The painter is called again only for a new size, palette or subject."""

    if TYPE_CHECKING:
        app: GameApp

    def __init__(self, painter: Painter, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.painter = painter
        self.subject: object = None
        self._strips: list[Strip] = []
        self._drawn: object = None

    def show(self, subject: object) -> None:
        """`subject` is anything that changes when the painter would paint something else."""
        if subject != self.subject:
            self.subject = subject
            self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """It has no border, and is already in the terminal's colours."""
        (width, height), display = self.size, self.app.palette.display
        if self._drawn != (wanted := (width, height, display, self.subject)):
            self._drawn = wanted
            self._strips = [Strip(row, width) for row in self.painter(width, height, display).rows]
            self._strips += [self.app.palette.strip([gap(width)], "screen")] * (height - len(self._strips))
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]
