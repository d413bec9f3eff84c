"""Lays a screen's windows over its ground, and works out which rows the terminal has yet to be sent."""

from collections.abc import Iterable

from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from tui_battle.ui.windows.base import Window
from tui_battle.ui.windows.picture import FrameWindow

Layers = list[tuple[int, Strip]]
"""What makes up one row, from back to front, each with the column where it starts."""

SLOW_LINK_SEGMENTS = 120
"""How much picture goes in a frame on a slow link. A segment is some 40 bytes."""


class Glass:
    def __init__(self) -> None:
        self.rows: list[Strip] = []
        self._layers: list[Layers] = []
        self._unsent: dict[int, None] = {}  # the longest waiting first
        self._worded: set[int] = set()

    @property
    def is_behind(self) -> bool:
        return bool(self._unsent)

    def lay(self, ground: list[Strip], windows: Iterable[Window]) -> None:
        layers = [[(0, strip)] for strip in ground]
        self._worded = set()
        for window in windows:
            left, top, width, _ = window.box
            if not isinstance(window, FrameWindow):
                self._worded.update(window.box.line_range)
            for y, strip in enumerate(window.strips if window.is_open else (), top):
                if 0 <= y < len(layers):
                    hides_all = left == 0 and width == ground[y].cell_length
                    layers[y] = [(left, strip)] if hides_all else [*layers[y], (left, strip)]
        if len(layers) != len(self._layers):
            self.rows, self._layers, self._unsent = list(ground), [[] for _ in layers], {}
        for y, row in enumerate(layers):
            if row != self._layers[y]:
                self.rows[y], self._unsent[y] = _flattened(row), None
        self._layers = layers

    def take_changes(self, slow_link: bool) -> list[Region]:
        """On a slow link, words go at once and pictures a few rows a frame, so no key waits behind one."""
        taken, room = [], SLOW_LINK_SEGMENTS
        for y in list(self._unsent):
            row = self.rows[y]
            if slow_link and y not in self._worded:
                if room <= 0:
                    continue
                room -= len(row)
            del self._unsent[y]
            taken.append(Region(0, y, row.cell_length, 1))
        return taken

    def cropped(self, crop: Region) -> list[Strip]:
        """Textual's size may be a moment behind ours, so the crop can reach past what is drawn."""
        rows = self.rows[crop.y : crop.bottom]
        rows += [Strip([])] * (crop.height - len(rows))
        whole = crop.x, crop.width
        return [
            row if whole == (0, row.cell_length) else row.crop_extend(crop.x, crop.right, Style())
            for row in rows
        ]


def _flattened(layers: Layers) -> Strip:
    (_, row), *above = layers
    width = row.cell_length
    for left, strip in above:
        shown = strip.crop(max(-left, 0), max(width - left, 0))
        row = Strip.join([row.crop(0, max(left, 0)), shown, row.crop(max(left + strip.cell_length, 0))])
    return row
