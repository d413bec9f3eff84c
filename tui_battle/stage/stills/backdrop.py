"""Paints a backdrop's record at any size."""

import math
import random
from collections import Counter
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from tui_battle.database.model.art import Art, Backdrop, Layer
from tui_battle.stage.raster.colour import Colour, band, gradient, mix, parse_colours
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.raster.scaling import scaled, scaled_size, stage_unit, stretched


def scenery(
    art: Art, key: str, width: int, height: int, horizon: float, display: Display, above: int = 0
) -> Image:
    """A project's own battle background if it can be read, or else the backdrop, or else `plain`.

    It has `above` more rows of sky, an even number, for the camera to tilt up into.
    """
    image = None
    if art.scenery and key != "title":
        from tui_battle.stage.sprites.pictures import scenery_image  # Pillow is slow to import

        image = scenery_image(Path(art.root), art.scenery, width, height)
    elif name := backdrop_of(art, key).image:
        from tui_battle.stage.sprites.pack_images import image_backdrop

        image = image_backdrop(art.root, name, width, height)
    if image is None:
        return display.scenery(_painted(backdrop_of(art, key), width, height, horizon, above))
    [(sky, _)] = Counter(image.rows[0]).most_common(1)
    return display.scenery(Image([[sky] * width] * above + image.rows))


def backdrop_of(art: Art, key: str) -> Backdrop:
    return art.backdrops.get(key) or art.backdrops.get("plain") or Backdrop()


def _painted(backdrop: Backdrop, width: int, height: int, horizon: float, above: int) -> Image:
    """Colours run in level bands, never dithered: a row's cost to the terminal is its changes of colour."""
    line = max(round(height * horizon), 1)
    sky, ground = parse_colours(backdrop.sky), parse_colours(backdrop.ground)
    colours = [gradient(sky, y / line) for y in range(-above, line)]
    colours += [gradient(ground, y / (height - line)) for y in range(height - line)]
    canvas = Canvas([[colour] * width for colour in colours])
    for index, layer in enumerate(backdrop.layers):
        _Painter(canvas, layer, above, above + line, random.Random(f"{layer.kind}{index}")).paint()
    return Image(canvas.rows)


class _Painter:
    """Paints one layer. `top` is the first row that is seen with the camera level."""

    def __init__(self, canvas: Canvas, layer: Layer, top: int, horizon: int, dice: random.Random) -> None:
        self.canvas, self.layer, self.top, self.horizon, self.dice = canvas, layer, top, horizon, dice
        self.unit = stage_unit(canvas.width, canvas.height - top)
        self.colours = parse_colours(layer.colours)
        self.width, self.height = max(layer.width * self.unit, 0.5), max(layer.height * self.unit, 0.5)
        self.up = -1 if layer.hanging else 1

    def paint(self) -> None:
        layer, dice = self.layer, self.dice
        places = layer.at or [
            (
                layer.x[0] + (layer.x[1] - layer.x[0]) * (i + dice.random()) / layer.count,
                dice.uniform(*layer.y),
            )
            for i in range(layer.count)
        ]
        draw: Callable[[int, int], None] = getattr(self, f"_{layer.kind}")
        sky, ground = self.horizon - self.top, self.canvas.height - self.horizon
        for x, y in places:
            row = self.top + y * sky if y <= 1 else self.horizon + (y - 1) * ground
            draw(round(x * self.canvas.width), round(row))

    def _stripe(self, left: float, right: float, y: int, colour: Colour) -> None:
        self.canvas.stripe(round(left), round(right), y, colour, self.layer.opacity)

    def _skyline(self, y: int, heights: list[float]) -> None:
        """Fill from the line `y` up to a height for each column; the colours run from crest to foot."""
        for step in range(min(round(max(heights)), self.canvas.height)):
            colour, x = gradient(self.colours, 1 - step / self.height), 0
            for solid, run in groupby(heights, (step + 0.5).__lt__):
                length = len(list(run))
                if solid:
                    self._stripe(x, x + length, y + step if self.layer.hanging else y - 1 - step, colour)
                x += length

    def _hills(self, _: int, y: int) -> None:
        a, b, c = (self.dice.uniform(0, math.tau) for _ in range(3))
        turns = (x / self.width * math.tau for x in range(self.canvas.width))
        waves = (
            0.26 * math.sin(t + a) + 0.15 * math.sin(t * 0.43 + b) + 0.07 * math.sin(t * 2.3 + c)
            for t in turns
        )
        self._skyline(y, [self.height * (0.55 + wave) for wave in waves])

    def _peaks(self, _: int, y: int) -> None:
        heights = [0.0] * self.canvas.width
        for number in range(-1, int(self.canvas.width / self.width * 1.5) + 2):
            middle = (number + self.dice.uniform(-0.35, 0.35)) * self.width / 1.5
            tall = self.height * self.dice.uniform(0.4, 1)
            for x in range(max(int(middle - self.width), 0), min(int(middle + self.width), len(heights))):
                heights[x] = max(heights[x], tall - abs(x - middle) / self.width * 1.7 * self.height)
        self._skyline(y, heights)

    def _roofs(self, _: int, y: int) -> None:
        """A street of houses: wall, roof and window colours."""
        wall, roof, window = (self.colours[min(i, len(self.colours) - 1)] for i in range(3))
        x, pane = -2, math.floor(self.unit)
        while x < self.canvas.width:
            wide = max(round(self.width * self.dice.uniform(0.7, 1.3)), 2)
            tall = round(self.height * self.dice.uniform(0.35, 0.75))
            self.canvas.fill(Box(x, y - tall, wide, tall), mix(wall, roof, self.dice.choice((0, 0.15, 0.3))))
            pitch = self.dice.choice((0.7, 1, 1.6))
            for step in range(math.ceil(wide / 2 / pitch)):
                self._stripe(x - 0.6 + step * pitch, x + wide + 0.6 - step * pitch, y - tall - 1 - step, roof)
            for row in range(y - tall + pane, y - pane, 3 * pane):
                for column in range(x + pane, x + wide - pane, 3 * pane):
                    if self.dice.random() < 0.5:
                        self.canvas.fill(Box(column, row, pane, pane + pane // 2), window)
            x += wide + self.dice.choice((0, 0, pane))

    def _sea(self, _: int, y: int) -> None:
        """Level water from `y` down to the horizon."""
        for row in range(y, self.horizon):
            self._stripe(0, self.canvas.width, row, gradient(self.colours, (row - y) / (self.horizon - y)))

    def _waves(self, x: int, y: int) -> None:
        """A glint or a ripple, longer the nearer it is."""
        near = 0.6 + max(y - self.horizon, 0) / (self.canvas.height - self.top) * 1.5
        half = self.width * near * self.dice.uniform(0.25, 0.6)
        self._stripe(x - half, x + half, y, self.dice.choice(self.colours))

    def _glow(self, x: int, y: int) -> None:
        for step in range(4):
            share = 1 - step * 0.22
            colour = gradient(self.colours, share)
            self.canvas.oval(x, y, self.width * share, self.height * share, colour, self.layer.opacity / 4)

    def _oval(self, x: int, y: int) -> None:
        """Each colour is an oval inside the last."""
        for step, colour in enumerate(self.colours):
            share = 1 - step / (len(self.colours) + 3)
            self.canvas.oval(x, y, self.width * share, self.height * share, colour, self.layer.opacity)

    def _cloud(self, x: int, y: int) -> None:
        size = self.dice.uniform(0.7, 1.1)
        heights = [0.0] * self.canvas.width
        for place in (-0.7, -0.3, 0.15, 0.65):
            middle, radius = x + place * self.width * size, self.width * size * self.dice.uniform(0.3, 0.45)
            tall = self.height * size * (1 - abs(place) * 0.75) * self.dice.uniform(0.8, 1.1)
            for column in range(
                max(math.ceil(middle - radius), 0), min(int(middle + radius) + 1, len(heights))
            ):
                bulge = math.sqrt(max(1 - ((column - middle) / radius) ** 2, 0))
                heights[column] = max(heights[column], tall * bulge)
        self._skyline(y, heights)

    def _specks(self, x: int, y: int) -> None:
        wide, tall = (
            max(round(length * self.dice.uniform(0.4, 0.9)), 1) for length in (self.width, self.height)
        )
        self.canvas.fill(Box(x, y, wide, tall), self.dice.choice(self.colours), self.layer.opacity)

    def _strands(self, x: int, y: int) -> None:
        """A reed, weed, rope or chain, which sways by `lean`; the colours run from tip to root."""
        length, phase = round(self.height * self.dice.uniform(0.55, 1)), self.dice.uniform(0, math.tau)
        for step in range(length):
            along = step / length
            middle = x + self.layer.lean * self.unit * math.sin(step / self.unit * 0.4 + phase) * (
                0.3 + along
            )
            wide = max(round(self.width * (1 - along * along * 0.7)), 1)
            left = round(middle - wide / 2)
            self._stripe(left, left + wide, y - step * self.up, band(self.colours, 1 - along))

    def _shafts(self, x: int, y: int) -> None:
        """A beam of light that widens and fades on its way down to `y`."""
        wide = self.width * self.dice.uniform(0.5, 1)
        for row in range(min(y, self.canvas.height)):
            along = max(row - self.top, 0) / max(y - self.top, 1)
            middle, half = x + self.layer.lean * (row - self.top), wide * (0.5 + 0.5 * along)
            opacity = self.layer.opacity * math.ceil(4 * (1 - along)) / 4
            self.canvas.stripe(round(middle - half), round(middle + half), row, self.colours[0], opacity)

    def _lines(self, _: int, y: int) -> None:
        """Paving or planks from `y` down, in courses that deepen toward the viewer."""
        depth, course, middle = self.height, 0, self.canvas.width / 2
        joints = int(middle / max(self.width, 3)) + 1
        y = max(y, self.horizon)
        while y < self.canvas.height:
            self._stripe(0, self.canvas.width, y, self.colours[0])
            for row in range(y + 1, y + 1 + round(depth)):
                wide = self.width * (1 + 2 * (row - self.horizon) / (self.canvas.height - self.horizon))
                for joint in range(-joints, joints):
                    x = round(middle + (joint + course % 2 / 2) * wide)
                    self._stripe(x, x + 1, row, self.colours[-1])
            y, depth, course = y + round(depth) + 1, depth * 1.35, course + 1

    def _gear(self, x: int, y: int) -> None:
        radius, teeth, turn = self.width, max(round(self.layer.width * 1.1), 6), self.dice.random()
        for row in range(max(round(y - radius), 0), min(round(y + radius) + 1, self.canvas.height)):
            for column in range(max(round(x - radius), 0), min(round(x + radius) + 1, self.canvas.width)):
                reach = math.hypot(column - x, row - y) / radius
                around = math.atan2(row - y, column - x) / math.tau + turn
                rim = 0.52 < reach < (1 if around * teeth % 1 < 0.5 else 0.8)
                if rim or 0.1 < reach < 0.26 or (0.1 < reach < 0.6 and around * 4 % 1 < 0.22):
                    self._stripe(column, column + 1, row, band(self.colours, (row - y + radius) / radius / 2))

    def _prop(self, x: int, y: int) -> None:
        image = Image.from_grid(self.layer.pixels, self.layer.palette)
        size = scaled_size(image.width, self.unit), scaled_size(image.height, self.unit)
        image = stretched(image, *size) if self.layer.square else scaled(image, self.unit)
        top = y if self.layer.hanging else y - image.height
        self.canvas.paste(
            image.mirrored() if self.layer.lean < 0 else image, x - image.width // 2, top, self.layer.opacity
        )
