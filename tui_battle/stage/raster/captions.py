"""Text that lies over the pixels."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from tui_battle.stage.raster.colour import Colour, parse_colour
from tui_battle.stage.raster.pixels import Box

Glyph = tuple[str, Colour, Colour | None, bool]
"""A character, its colour, its background (None for the scene, shaded) and whether it is bold.

The cell after a wide character holds "".
"""


class Run(NamedTuple):
    """Literal text in one style. A `background` of "" lets the scene show through."""

    text: str
    colour: str = "#ffffff"
    background: str = "#14101f"
    bold: bool = False


class OverlayLine(NamedTuple):
    """A negative `row` counts from the bottom; a `column` of None centres the line."""

    runs: tuple[Run, ...]
    row: int
    column: int | None = None


@lru_cache(maxsize=512)
def cells(text: str) -> tuple[str, ...]:
    """One entry a cell. Accents join their letters; control and format characters are dropped."""
    result: list[str] = []
    for character in unicodedata.normalize("NFC", text):
        if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") or character == "\ufe0f":
            continue
        if width := cell_len(character):
            result += [character, ""][:width]
        elif result:
            result[-1 if result[-1] else -2] += character
    return tuple(result)


@lru_cache(maxsize=256)
def shortened(text: str, width: int) -> str:
    """Cut to fit, keeping a last word such as the B of "Slime B", which tells twins apart."""
    if len(cells(text)) <= width:
        return text
    stem, _, letter = text.rpartition(" ")
    if not stem and unicodedata.name(text[-1], "").startswith("FULLWIDTH"):
        stem, letter = text[:-1], text[-1]
    if not stem or len(cells(letter)) > min(2, width - 2):
        stem, letter = text, ""
    room = max(width - 1 - len(cells(letter)), 0)
    kept = cells(stem)[: room + 1]
    if len(kept) > room:
        kept = kept[: -1 if kept[-1] else -2]
    return "".join(kept).rstrip() + "…" + letter if width > 0 else ""


class Captions:
    """The text of one frame, by row and then column."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.height = columns, rows
        self.rows: dict[int, dict[int, Glyph]] = {}

    def write(
        self, column: int, row: int, text: str, colour: Colour, background: Colour | None, bold: bool = False
    ) -> int:
        """Write over whatever is there, and give the column after the text."""
        parts = cells(text)
        start, end = max(column, 0), min(column + len(parts), self.columns)
        if 0 <= row < self.height and start < end:
            line = self.rows.setdefault(row, {})
            for x in range(start, end):
                line[x] = parts[x - column], colour, background, bold
            _mend(line, start)
            _mend(line, end)
        return column + len(parts)

    def write_lines(self, lines: Iterable[OverlayLine]) -> None:
        for runs, row, column in lines:
            width = sum(len(cells(run.text)) for run in runs)
            left = (self.columns - width) // 2 if column is None else column
            x, y, _, _ = Box(left, row + self.height * (row < 0), width, 1).inside(self.columns, self.height)
            for text, colour, background, bold in runs:
                x = self.write(
                    x, y, text, parse_colour(colour), parse_colour(background) if background else None, bold
                )

    def is_free(self, box: Box) -> bool:
        lines = (self.rows.get(row, {}) for row in range(box.y, box.bottom))
        return all(line.keys().isdisjoint(range(box.x, box.right)) for line in lines)

    def erase(self, box: Box) -> None:
        for row in range(box.y, box.bottom):
            if line := self.rows.get(row):
                for column in range(box.x, box.right):
                    line.pop(column, None)
                _mend(line, box.x)
                _mend(line, box.right)

    def erase_whole(self, box: Box) -> None:
        """With the rest of any text that it touches, so that no stump of a word is left."""
        for row in range(box.y, box.bottom):
            line, left, right = self.rows.get(row, {}), box.x, box.right
            while left in line and left - 1 in line:
                left -= 1
            while right - 1 in line and right in line:
                right += 1
            self.erase(Box(left, row, right - left, 1))


def _mend(line: dict[int, Glyph], seam: int) -> None:
    """Blank the half of a wide character that a cut before this column has left alone."""
    before, after = line.get(seam - 1), line.get(seam)
    wide = before is not None and cell_len(before[0]) == 2
    if after and not after[0] and not wide:
        line[seam] = (" ", *after[1:])
    elif before and wide and (after is None or after[0]):
        line[seam - 1] = (" ", *before[1:])
