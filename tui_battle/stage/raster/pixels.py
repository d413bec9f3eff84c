"""Boxes, images and the canvas. A terminal cell is one pixel wide and two tall."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import groupby, product
from typing import NamedTuple

from tui_battle.database.model.art import grid_rows
from tui_battle.stage.raster.colour import Colour, glaze, mix, parse_colour

CLEAR = -1
Rows = list[list[Colour]]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def moved(self, across: int, down: int) -> "Box":
        return Box(self.x + across, self.y + down, self.width, self.height)

    def inside(self, width: int, height: int) -> "Box":
        """Pushed into an area of this size."""
        x, y = min(self.x, width - self.width), min(self.y, height - self.height)
        return Box(max(x, 0), max(y, 0), self.width, self.height)

    def in_cells(self) -> "Box":
        """The cells that a box of pixels touches."""
        return Box(self.x, self.y // 2, self.width, (self.bottom + 1) // 2 - self.y // 2)


class Image:
    """Pixels that are never changed, some of them CLEAR. Images hash by identity, for caches."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.width, self.height = len(rows[0]), len(rows)

    @classmethod
    def from_grid(cls, pixels: str, palette: Mapping[str, str]) -> "Image":
        colours = {mark: parse_colour(colour) for mark, colour in palette.items()}
        return cls([[colours.get(mark, CLEAR) for mark in row] for row in grid_rows(pixels)])

    @cached_property
    def runs(self) -> list[tuple[int, int, list[Colour]]]:
        """Each unbroken stretch as (x, y, colours), so that drawing is a few slice assignments."""
        runs = []
        for y, row in enumerate(self.rows):
            x = 0
            for solid, group in groupby(row, CLEAR.__ne__):
                colours = list(group)
                if solid:
                    runs.append((x, y, colours))
                x += len(colours)
        return runs

    def recoloured(self, change: Callable[[Colour], Colour]) -> "Image":
        table = {colour: change(colour) for colour in set().union(*self.rows) - {CLEAR}}
        return Image([[table.get(colour, CLEAR) for colour in row] for row in self.rows])

    def mirrored(self) -> "Image":
        return Image([row[::-1] for row in self.rows])

    def transposed(self) -> "Image":
        return Image([list(column) for column in zip(*self.rows, strict=True)])

    def bounds(self) -> Box:
        """Of what is not clear, or the whole of a blank image."""
        if not self.runs:
            return Box(0, 0, self.width, self.height)
        left, top = min(x for x, _, _ in self.runs), self.runs[0][1]
        right = max(x + len(colours) for x, _, colours in self.runs)
        return Box(left, top, right - left, self.runs[-1][1] + 1 - top)

    def trimmed(self) -> "Image":
        box = self.bounds()
        return Image([row[box.x : box.right] for row in self.rows[box.y : box.bottom]])

    def outlined(self, colour: Colour, corners: bool = False) -> "Image":
        """One pixel larger all round, with a line along its edges, and with `corners` round those too."""
        canvas = Canvas.filled(self.width + 2, self.height + 2, CLEAR)
        shape = self.recoloured(lambda _: colour)
        for x, y in product(range(3), repeat=2) if corners else ((1, 0), (0, 1), (2, 1), (1, 2)):
            canvas.paste(shape, x, y)
        canvas.paste(self, 1, 1)
        return Image(canvas.rows)


class Canvas:
    """Pixels to draw on. Whatever falls outside is dropped."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        self.width, self.height = len(rows[0]), len(rows)

    @classmethod
    def filled(cls, width: int, height: int, colour: Colour) -> "Canvas":
        return cls([[colour] * width for _ in range(height)])

    def paste(self, image: Image, left: int, top: int, opacity: float = 1.0) -> None:
        rows, width, height = self.rows, self.width, self.height
        for x, y, colours in image.runs:
            x += left
            y += top
            end = x + len(colours)
            if not 0 <= y < height or end <= 0 or x >= width:
                continue
            if x < 0 or end > width:
                colours = colours[max(-x, 0) : width - x]
                x, end = max(x, 0), min(end, width)
            if opacity < 1:
                colours = [mix(old, new, opacity) for old, new in zip(rows[y][x:end], colours, strict=True)]
            rows[y][x:end] = colours

    def paste_centred(self, image: Image, x: float, y: float) -> None:
        self.paste(image, round(x) - image.width // 2, round(y) - image.height // 2)

    def stripe(self, left: int, right: int, y: int, colour: Colour, opacity: float = 1.0) -> None:
        """Paint row `y` from `left` up to, but not including, `right`."""
        if left < 0:
            left = 0
        if right > self.width:
            right = self.width
        if left < right and 0 <= y < self.height:
            row = self.rows[y]
            if opacity >= 1:
                row[left:right] = [colour] * (right - left)
            else:
                row[left:right] = map(glaze(colour, opacity).__getitem__, row[left:right])

    def fill(self, box: Box, colour: Colour, opacity: float = 1.0) -> None:
        for y in range(max(box.y, 0), min(box.bottom, self.height)):
            self.stripe(box.x, box.x + box.width, y, colour, opacity)

    def veil(self, colour: Colour, opacity: float) -> None:
        """Tint the whole picture."""
        self.fill(Box(0, 0, self.width, self.height), colour, opacity)

    def oval(
        self, x: float, y: float, across: float, down: float, colour: Colour, opacity: float = 1.0
    ) -> None:
        """A filled ellipse, by its centre and radii."""
        for row in range(max(round(y - down), 0), min(round(y + down), self.height)):
            half = _half_chord(across, down, row + 0.5 - y)
            self.stripe(round(x - half), round(x + half), row, colour, opacity)

    def ring(self, x: float, y: float, across: float, down: float, thickness: float, colour: Colour) -> None:
        for row in range(max(round(y - down), 0), min(round(y + down), self.height)):
            outer = _half_chord(across, down, row + 0.5 - y)
            inner = _half_chord(across - thickness, down - thickness, row + 0.5 - y)
            self.stripe(round(x - outer), round(x - inner), row, colour)
            self.stripe(round(x + inner), round(x + outer), row, colour)

    def line(self, x: float, y: float, to_x: float, to_y: float, colour: Colour, thickness: int = 1) -> None:
        if y > to_y:
            x, y, to_x, to_y = to_x, to_y, x, y
        top, rise, back = round(y), round(to_y) - round(y) + 1, thickness // 2
        slope = (to_x - x) / rise
        for step in range(max(-top - thickness, 0), min(rise, self.height - top + thickness)):
            start, end = round(x + slope * step), round(x + slope * (step + 1))
            left = min(start, end) - back
            right = left + max(abs(end - start), 1) + thickness - 1
            for row in range(thickness if abs(slope) > 1 else 1):
                self.stripe(left, right, top + step + row - back, colour)


def _half_chord(across: float, down: float, height: float) -> float:
    return across * math.sqrt(1 - (height / down) ** 2) if abs(height) < down and across > 0 else 0.0
