"""Animations, drawn from their records at any moment."""

import math
import random
from collections.abc import Callable
from typing import NamedTuple, Protocol

from tui_battle.database.model.art import Animation, Stroke
from tui_battle.stage.raster.colour import Colour, as_hex, band, parse_colours
from tui_battle.stage.raster.memo import scene_cache
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.raster.scaling import scaled
from tui_battle.stage.raster.timing import Span, ease_out, hump, lerp, smooth

_MOTES = {
    "dot": "#",
    "chunk": "o# ##",
    "spark": ".#. #o# .#.",
    "star": "..#.. ..#.. ##o## ..#.. ..#..",
    "bubble": ".##. #o.# #..# .##.",
    "drop": ".#. #o# ### .#.",
    "dash": "###oo",
    "plus": ".#. ### .#.",
    "up": "..o.. .###. ##.## #...#",
    "down": "#...# ##.## .###. ..o..",
    "z": "#### ..#. .#.. ####",
}


class Brush(NamedTuple):
    """A stroke at one moment, in pixels of the present stage."""

    canvas: Canvas
    stroke: Stroke
    colours: tuple[Colour, ...]
    t: float
    x: float
    y: float
    size: float
    unit: float
    source: tuple[float, float]
    forward: int  # the way that the blow travels
    rolls: list[tuple[float, float]]  # two fixed random numbers for each of `count`

    @property
    def colour(self) -> Colour:
        return band(self.colours, self.t)

    @property
    def angle(self) -> float:
        angle = math.radians(self.stroke.angle)
        return angle if self.forward > 0 else math.pi - angle

    def toward(self, angle: float, distance: float) -> tuple[float, float]:
        return self.x + math.cos(angle) * distance, self.y + math.sin(angle) * distance


class Subject(Protocol):
    """A fighter or a prop."""

    @property
    def forward(self) -> int: ...

    @property
    def box(self) -> Callable[[float], Box]: ...


class Effect:
    """An animation playing on one figure."""

    def __init__(self, record: Animation, source: Subject, target: Subject, span: Span, seed: int) -> None:
        self.span = span
        self._source, self._target = source, target
        dice = random.Random(seed)
        self._strokes = [
            (s, parse_colours(s.colours), [(dice.random(), dice.random()) for _ in range(s.count)])
            for s in record.strokes
        ]

    def draw(self, canvas: Canvas, now: float, unit: float, drop: int) -> None:
        progress, box = self.span.progress(now), self._target.box(now).moved(0, drop)
        source, forward = self._source.box(now).moved(0, drop).centre, -self._target.forward
        for stroke, colours, rolls in self._strokes:
            if stroke.start <= progress < stroke.end:
                t = (progress - stroke.start) / (stroke.end - stroke.start)
                x, y = box.centre[0], box.bottom if stroke.grounded else box.centre[1]
                t, size = 1 - t if stroke.backwards else t, stroke.size * unit
                brush = Brush(canvas, stroke, colours, t, x, y, size, unit, source, forward, rolls)
                _SHAPES.get(stroke.shape, _motes)(brush)


@scene_cache(256)
def _mote(shape: str, colour: Colour, unit: float) -> Image:
    image = Image.from_grid(_MOTES[shape], {"#": as_hex(colour), "o": "#ffffff"})
    return scaled(image, unit if image.width > 2 else math.floor(unit))


def _motes(brush: Brush) -> None:
    stroke, size = brush.stroke, brush.size
    for index, (a, b) in enumerate(brush.rolls):
        share = (index + a * 0.8) / stroke.count
        # Those that travel in file set off one after another.
        t = brush.t if stroke.shape in ("burst", "orbit") else brush.t * 1.7 - index * 0.618 % 1 * 0.7
        if not 0 <= t <= 1:
            continue
        match stroke.shape:
            case "burst":
                x, y = brush.toward(share * math.tau, size * ease_out(t) * (0.55 + 0.45 * b))
                y += t * t * size * 0.3
            case "gather":
                x, y = brush.toward(share * math.tau + t, size * (1 - t * t))
            case "rise":
                x = brush.x + (share - 0.5) * 1.6 * size + math.sin(t * 6 + a * 6) * brush.unit * 0.7
                y = brush.y + size * (0 if stroke.grounded else 0.7) - t * size * 1.8
            case "fall":
                x = (
                    brush.x
                    + (share - 0.5) * 1.6 * size
                    + (t - 1) * size * math.sin(brush.angle) * brush.forward
                )
                y = brush.y + size * (0 if stroke.grounded else 0.7) - (1 - t) * size * 2.2
            case "orbit":
                turn = (index / stroke.count + t * 1.5) * math.tau
                x = brush.x + math.cos(turn) * size
                y = brush.y + math.sin(turn) * size * 0.35 - size * lerp(-0.5, 0.8, t)
            case _:
                x = lerp(brush.x, brush.source[0], smooth(t))
                y = lerp(brush.y, brush.source[1], smooth(t)) + hump(t) * size * (share - 0.7) * 2
        brush.canvas.paste_centred(_mote(stroke.mote, band(brush.colours, t), brush.unit), x, y)


def _ring(brush: Brush) -> None:
    radius = brush.size * lerp(0.25, 1, ease_out(brush.t))
    down = radius * (0.3 if brush.stroke.grounded else 1)
    brush.canvas.ring(brush.x, brush.y, radius, down, max(brush.unit * (2 - 1.6 * brush.t), 1), brush.colour)


def _ball(brush: Brush) -> None:
    """Swells with a hot core, then hollows out."""
    radius = brush.size * lerp(0.3, 1, ease_out(min(brush.t * 1.6, 1)))
    if brush.t > 0.55:
        brush.canvas.ring(brush.x, brush.y, radius, radius, radius * (1 - brush.t) * 1.3, brush.colour)
        return
    for depth in (0, 1, 2):
        inner = radius * (1 - depth * 0.27)
        brush.canvas.oval(brush.x, brush.y, inner, inner, band(brush.colours, brush.t + 0.5 - depth * 0.3))


def _swept(brush: Brush, bend: float) -> None:
    """A blade's path through the target: the head runs ahead, and the tail catches up."""
    head, tail = min(brush.t * 2.4 + 0.15, 1), max(brush.t * 1.7 - 0.7, 0)
    cos, sin = math.cos(brush.angle), math.sin(brush.angle)
    points = []
    for step in range(9):
        place = lerp(tail, head, step / 8)
        along, aside = (2 * place - 1) * brush.size, (hump(place) - 0.6) * bend * brush.size * brush.forward
        points.append((brush.x + cos * along + sin * aside, brush.y + sin * along - cos * aside))
    for colour, weight in (
        (band(brush.colours, 0.5 + brush.t / 2), 2.6 if bend else 1.6),
        (brush.colours[0], 1),
    ):
        for step in range(8):
            thickness = max(round(hump((step + 0.5) / 8) * weight * brush.unit), 1)
            brush.canvas.line(*points[step], *points[step + 1], colour, thickness)


def _rays(brush: Brush) -> None:
    for index, (_, length) in enumerate(brush.rolls):
        angle = brush.angle + index / brush.stroke.count * math.tau
        reach = brush.size * (0.7 + 0.3 * length)
        inner, outer = reach * brush.t, reach * lerp(0.5, 1, ease_out(brush.t))
        thickness = math.floor(brush.unit)
        brush.canvas.line(*brush.toward(angle, inner), *brush.toward(angle, outer), brush.colour, thickness)


def _bolt(brush: Brush) -> None:
    dice = random.Random(brush.rolls[0][0] + int(brush.t * 4))
    points = [
        (brush.x + (-1) ** step * dice.uniform(0.2, 1) * brush.size * (step < 5), brush.y * step / 5)
        for step in range(6)
    ]
    for colour, weight in ((band(brush.colours, 0.4 + brush.t), 2.6 - brush.t), (brush.colours[0], 0.8)):
        for step in range(5):
            brush.canvas.line(*points[step], *points[step + 1], colour, round(weight * brush.unit))


def _pillar(brush: Brush) -> None:
    half = brush.size * math.sqrt(hump(brush.t))
    for share, colour, opacity in ((1, brush.colours[-1], 0.4), (0.55, brush.colours[0], 0.7)):
        left, right = round(brush.x - half * share), round(brush.x + half * share)
        for y in range(min(round(brush.y * min(brush.t * 5, 1)), brush.canvas.height)):
            brush.canvas.stripe(left, right, y, colour, opacity)


def _tooth(brush: Brush, x: float, y: float, half: float, height: float, lean: float = 0) -> None:
    """A triangle lit from the left, standing on `y`; it hangs if `height` is negative."""
    rows = round(abs(height))
    for step in range(rows):
        middle, reach = x + lean * step, half * (1 - step / rows)
        row = round(y) - step if height > 0 else round(y) + step
        brush.canvas.stripe(round(middle - reach), round(middle + reach) + 1, row, brush.colours[-1])
        brush.canvas.stripe(
            round(middle - reach), round(middle) + 1, row, band(brush.colours, 0.6 - step / rows)
        )


def _spikes(brush: Brush) -> None:
    for index, (a, b) in enumerate(brush.rolls):
        place = (index + 0.5) / brush.stroke.count * 2 - 1
        growth = min(max(brush.t * 5 - a, 0), 1, (1 - brush.t) * 6)
        height = brush.size * growth * (1.5 - 0.7 * abs(place)) * (0.75 + 0.25 * b)
        _tooth(brush, brush.x + place * brush.size * 0.75, brush.y, 1.9 * brush.unit, height, place * 0.4)


def _flames(brush: Brush) -> None:
    strength = math.sqrt(hump(brush.t))
    for layer, colour in enumerate(reversed(brush.colours)):
        inward = 1 - layer / (len(brush.colours) + 0.3)
        for index, (a, _) in enumerate(brush.rolls):
            place = (index + 0.5) / brush.stroke.count * 2 - 1
            flicker = 0.8 + 0.2 * math.sin(brush.t * 22 + a * 9)
            rows = round(brush.size * (2.1 - 1.2 * abs(place)) * strength * flicker * inward)
            for step in range(rows):
                up = step / rows
                x = (
                    brush.x
                    + place * brush.size * 0.8
                    + math.sin(up * 5 - brush.t * 18 + a * 6) * up * brush.unit
                )
                half = brush.size * 0.42 * inward * (1 - up) * min(0.7 + up * 3, 1.2)
                brush.canvas.stripe(round(x - half), round(x + half) + 1, round(brush.y) - step, colour)


def _jaws(brush: Brush) -> None:
    gape = brush.size * (1 - min(brush.t * 2, 1) ** 3 * 0.6)
    for way in (1, -1):
        teeth = brush.stroke.count - (way > 0)
        for index in range(teeth):
            place = (2 * index + 1 - teeth) / brush.stroke.count
            y = brush.y + way * gape * (1 - 0.35 * place * place)
            _tooth(brush, brush.x + place * brush.size, y, 1.6 * brush.unit, way * brush.size * 0.6)


_SHAPES: dict[str, Callable[[Brush], None]] = {
    "ring": _ring,
    "ball": _ball,
    "arc": lambda brush: _swept(brush, 0.45),
    "line": lambda brush: _swept(brush, 0),
    "rays": _rays,
    "bolt": _bolt,
    "pillar": _pillar,
    "spikes": _spikes,
    "flames": _flames,
    "jaws": _jaws,
}
