"""Pixels and captions become rows of Rich Segments."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

from tui_battle.stage.raster.captions import Captions, Glyph
from tui_battle.stage.raster.colour import INK, NO_WASH, Colour, Wash, glaze, mix
from tui_battle.stage.raster.memo import Memo, scene_cache
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Canvas

Cell = tuple[Any, ...]
"""Two pixels, top and bottom; or a glyph with its background settled."""

_SHADE = 0.72  # how much the scene is darkened behind text
_Source = tuple[list[Colour], list[Colour], dict[int, Glyph] | None, Wash]


class Frame(NamedTuple):
    """A picture, and which of its rows changed. A row that did not is the same list as before."""

    rows: tuple[list[Segment], ...]
    dirty: tuple[int, ...]

    def text(self) -> str:
        return "\n".join("".join(segment.text for segment in row) for row in self.rows)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for row in self.rows:
            yield from row
            yield Segment.line()


class Encoder:
    """Remembers the last frame, and encodes only the rows that differ from it."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._last: dict[int, tuple[_Source, list[Segment]]] = {}

    def encode(self, canvas: Canvas, captions: Captions, wash: Wash = NO_WASH) -> Frame:
        if not self._display.blends:
            wash = NO_WASH
        segments = _unwashed(self._display) if wash == NO_WASH else _washed(self._display, wash)
        rows, dirty = {}, []
        for y in range(canvas.height // 2):
            top, bottom, glyphs = canvas.rows[2 * y], canvas.rows[2 * y + 1], captions.rows.get(y)
            source = top, bottom, glyphs, wash
            last = self._last.get(y)
            if last is not None and last[0] == source:
                rows[y] = last
                continue
            cells: list[Cell] = list(zip(top, bottom, strict=True))
            for x, (text, colour, background, bold) in (glyphs or {}).items():
                if background is None:
                    background = glaze(INK, _SHADE)[bottom[x]] if self._display.blends else INK
                cells[x] = text, colour, background, bold
            row = [segments[cell, len(list(run))] for cell, run in groupby(cells)]
            rows[y] = source, [segment for segment in row if segment.text] if glyphs else row
            dirty.append(y)
        self._last = rows
        return Frame(tuple(row for _, row in rows.values()), tuple(dirty))


@scene_cache(2)
def _unwashed(display: Display) -> Memo[tuple[Cell, int], Segment]:
    """Segments by cell and length."""

    def look(cell: Cell) -> tuple[str, Style]:
        return display.pixels(*cell) if len(cell) == 2 else display.letter(*cell)

    looks = Memo(look, 2500)

    def segment(run: tuple[Cell, int]) -> Segment:
        text, style = looks[run[0]]
        return Segment(text * run[1], style)

    return Memo(segment, 4000)


@scene_cache(2)
def _washed(display: Display, wash: Wash) -> Memo[tuple[Cell, int], Segment]:
    """Text is never washed, so that it stays readable."""
    plain, (colour, strength) = _unwashed(display), wash
    # Rounded, so that a wash needs fewer styles than the picture under it.
    coat: Memo[Colour, Colour] = Memo(lambda base: mix(base, colour, strength) & 0xF8F8F8, 1024)

    def segment(run: tuple[Cell, int]) -> Segment:
        cell, length = run
        return plain[(coat[cell[0]], coat[cell[1]]) if len(cell) == 2 else cell, length]

    return Memo(segment, 2500)
