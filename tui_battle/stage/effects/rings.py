"""A ring of sparks that closes on a figure, and so shows when to press."""

import math
from typing import NamedTuple

from tui_battle.stage.raster.colour import GOLD, INK, WHITE
from tui_battle.stage.raster.motion import Span
from tui_battle.stage.raster.pixels import Box, Canvas
from tui_battle.stage.sprites.animated_figure import AnimatedFigure

_SPARKS = 10
_WIDEST, _NARROWEST = 20, 2


class Ring(NamedTuple):
    fighter: AnimatedFigure
    span: Span

    def draw(self, canvas: Canvas, now: float, unit: float, drop: int) -> None:
        left, size = 1 - self.span.progress(now), math.floor(unit)
        radius, (x, y) = (_NARROWEST + (_WIDEST - _NARROWEST) * left) * unit, self.fighter.box(now).centre
        for spark in range(_SPARKS):
            angle = (spark / _SPARKS + left / 8) * math.tau
            across, down = round(x + radius * math.cos(angle)), round(y + drop + radius * math.sin(angle))
            canvas.fill(Box(across - size, down, 2 * size + 1, size + 1), INK, 0.5)
            canvas.fill(Box(across - size, down - size, 2 * size, 2 * size), WHITE if left < 0.15 else GOLD)
