"""A ring that closes on a figure, and so shows when to press."""

from typing import NamedTuple

from tui_battle.stage.raster.colour import GOLD, INK, WHITE
from tui_battle.stage.raster.pixels import Canvas
from tui_battle.stage.raster.timing import Span
from tui_battle.stage.sprites.animated_figure import AnimatedFigure

_WIDEST, _NARROWEST = 19, 3


class Ring(NamedTuple):
    fighter: AnimatedFigure
    span: Span

    def draw(self, canvas: Canvas, now: float, unit: float, drop: int) -> None:
        left = 1 - self.span.progress(now)
        radius, (x, y) = (_NARROWEST + (_WIDEST - _NARROWEST) * left) * unit, self.fighter.box(now).centre
        canvas.ring(x, y + drop, radius + 1, radius + 1, unit + 2, INK)
        canvas.ring(x, y + drop, radius, radius, unit + 0.2, WHITE if left < 0.15 else GOLD)
