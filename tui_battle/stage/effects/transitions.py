"""Covers that draw back from the stage. Each shape says how soon a pixel is uncovered."""

import math
from collections.abc import Callable

from tui_battle.database.model.art import Transition
from tui_battle.stage.raster.colour import parse_colours
from tui_battle.stage.raster.memo import scene_cache
from tui_battle.stage.raster.pixels import Canvas

_LEVELS = 48
_BAND = 2  # levels to each colour of the edge


def _teeth(x: float, y: float) -> float:
    bite = abs((y + 15) % 12 - 6) * 2
    return x + bite - 6 if x + bite > 6 else 6 - x - bite


def _bubbles(x: float, y: float) -> float:
    """Discs swell on a staggered grid, the lowest first."""
    row = math.floor(y / 9)
    along = x + row * 5
    return math.hypot(along % 11 - 5.5, y % 9 - 4.5) * 2 - row * 4 + 3 * math.sin(along // 11 * 2.4)


def _turn(x: float, y: float) -> float:
    """From 0 to 1, clockwise from the top."""
    return math.atan2(x, -y) / math.tau % 1


_SHAPES: dict[str, Callable[[float, float], float]] = {
    "teeth": _teeth,
    "iris": math.hypot,
    "mist": lambda x, y: abs(x) / 14 + math.sin(y * 0.8 + math.sin(x / 9) * 2) + math.sin(x / 7 + y / 4) / 2,
    "tide": lambda x, y: y + 2.5 * math.sin(x / 4) + x / 10,
    "flames": lambda x, y: -y + 9 * abs(math.sin(x / 3.1)) * (0.7 + 0.3 * math.sin(x / 1.9 + y / 3)),
    "drips": lambda x, y: y + 7 * math.sin(x // 2 * 2.4) + 4 * math.sin(x // 2 * 0.7),
    "blinds": lambda x, y: (y + 15) % 6 + x / 14,
    "curtains": lambda x, y: abs(x) + (y + 15) ** 2 / -70 + math.sin(x * 1.3),
    "clock": _turn,
    "spiral": lambda x, y: math.floor(math.hypot(x, y) / 12 - _turn(x, y)) + _turn(x, y),
    "diamonds": lambda x, y: abs(x % 10 - 5) + abs(y % 10 - 5) + x / 6,
    "bubbles": _bubbles,
    "envelope": lambda x, y: abs(y + abs(x) / 2 - 6),
    "gust": lambda x, y: x + 14 * math.sin(y // 2 * 2.4) + y,
}
"""Of a pixel's distances from the middle, on the smallest stage. Lower is sooner."""


@scene_cache(2)
def _levels(kind: str, width: int, height: int) -> list[list[int]]:
    shape, unit = _SHAPES[kind], max(height / 30, 1)
    columns = [(x + 0.5 - width / 2) / unit for x in range(width)]
    rows = [[shape(x, (y + 0.5 - height / 2) / unit) for x in columns] for y in range(height)]
    low, high = min(map(min, rows)), max(map(max, rows))
    step = (high - low) / (_LEVELS - 1) or 1
    return [[round((value - low) / step) for value in row] for row in rows]


def cover(canvas: Canvas, transition: Transition, closure: float) -> None:
    """`closure` runs from 0, open, to 1, covered."""
    colours = parse_colours(transition.colours)
    edge = [colour for colour in colours[:0:-1] for _ in range(_BAND)]
    front = round((1 - closure) * (_LEVELS + len(edge))) - len(edge)
    coat = {level: [*edge, colours[0]][min(level - front, len(edge))] for level in range(front, _LEVELS)}
    levels = _levels(transition.kind, canvas.width, canvas.height)
    canvas.rows = [list(map(coat.get, own, row)) for own, row in zip(levels, canvas.rows, strict=True)]
