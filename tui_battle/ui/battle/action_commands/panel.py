"""The panel that every prompt is drawn in, and the band that runs across it."""

from itertools import groupby
from typing import NamedTuple

from tui_battle.stage.raster.captions import OverlayLine, Run


class Paint(NamedTuple):
    colour: str
    background: str = "#14101f"
    bold: bool = False


# With no colour a bright background becomes reverse video, and each cue has its own glyph besides.
_DARK = "#14101f"
TEXT = Paint("#f2ecff")
FAINT = Paint("#9a92b8")
BORDER = Paint("#8f86c9")
TRACK = Paint("#7a72a3", "#231d38")
MARKER = Paint("#ffffff", TRACK.background, bold=True)
TRAIL = Paint("#6fd3ff", TRACK.background)
THREAT = Paint("#ff7a6b", TRACK.background)
FILL = Paint("#ffb347", TRACK.background)
# Dark text is never bold, which 16-colour terminals would show as grey.
KEYCAP = Paint(_DARK, "#f2ecff")
ZONE = Paint(_DARK, "#4fd67a")
GOLD = Paint(_DARK, "#ffd84d")
FAILED = Paint(_DARK, "#ff7a6b")
DONE = Paint("#4fd67a", TRACK.background, bold=True)
WAITING = Paint("#f2ecff", "#3a3260", bold=True)

_LIT = {paint.background for paint in (KEYCAP, ZONE, GOLD, FAILED, WAITING)}
_ASCII = str.maketrans("╭╮╰╯─│█▓▒░━◆★●○◄▲►▼✓×┃", "++++-|#=~-=o*Oo<^>v+x|")
_TALL_ROWS = 5
_WIDEST = 110

Label = list[tuple[str, Paint]]


class Band:
    """A row of cells, addressed by the share of its length."""

    def __init__(self, width: int) -> None:
        self.cells = [("─", TRACK)] * width

    def column(self, share: float) -> int:
        return round(min(max(share, 0), 1) * (len(self.cells) - 1))

    def write(self, share: float, text: str, paint: Paint) -> None:
        """Centre text on a place, keeping it inside the band."""
        first = min(max(self.column(share) - len(text) // 2, 0), len(self.cells) - len(text))
        self.cells[first : first + len(text)] = [(glyph, paint) for glyph in text]

    def cover(self, start: float, end: float, glyph: str, paint: Paint) -> None:
        if end > start:
            for column in range(self.column(start), self.column(end) + 1):
                self.cells[column] = (glyph, paint)

    def zone(self, start: float, end: float, paint: Paint) -> None:
        self.cover(start, end, " ", paint)
        self.write(start, "[", paint)
        self.write(end, "]", paint)

    def marker(self, share: float, heading: int, tail: Paint) -> None:
        """A marker, with a tail behind it unless its heading is 0."""
        head = self.column(share)
        for distance, glyph in enumerate("▓▒▒░░" if heading else "", 1):
            column = head - heading * distance
            if 0 <= column < len(self.cells) and self.cells[column][1] == TRACK:
                self.cells[column] = (glyph, tail)
        self.cells[head] = ("█", MARKER)


class PromptPanel:
    """What to press along the top, the band, and how it went along the bottom."""

    def __init__(self, columns: int) -> None:
        self.band = Band(min(columns, _WIDEST) - 4)
        self.heading: Label = []
        self.corner = ""
        """A count or a time, at the top right."""
        self.footing: Label = []
        self.border = BORDER

    def lines(self, rows: int, ascii_only: bool) -> tuple[OverlayLine, ...]:
        tall = rows >= _TALL_ROWS
        body = [self.band.cells]
        if tall:
            body = [
                self._half_row(" " if ascii_only else "▄"),
                *body,
                self._half_row(" " if ascii_only else "▀"),
            ]
        labels = [
            self._edge("╭╮", self.heading, self.corner),
            *([("│ ", self.border), *cells, (" │", self.border)] for cells in body),
            self._edge("╰╯", self.footing, ""),
        ]
        return tuple(OverlayLine(_runs(label, ascii_only), row) for row, label in enumerate(labels))

    def _half_row(self, half_block: str) -> Label:
        """Half a row more of whatever is solid in the band."""
        half_row: Label = []
        for glyph, paint in self.band.cells:
            solid = paint.background if paint.background in _LIT else paint.colour if glyph == "█" else ""
            half_row.append((half_block, Paint(solid)) if solid else (" ", TEXT))
        return half_row

    def _edge(self, corners: str, label: Label, corner: str) -> Label:
        middle = [(" ", TEXT), *label, (" ", TEXT)] if label else []
        spare = len(self.band.cells) + 2 - sum(len(text) for text, _ in middle)
        note = f" {corner} " if corner else ""
        right = max(spare // 2, len(note) + 1)
        return [
            (corners[0] + "─" * (spare - right), self.border),
            *middle,
            ("─" * (right - len(note) - 1), self.border),
            (note, TEXT),
            ("─" + corners[1], self.border),
        ]


def _runs(label: Label, ascii_only: bool) -> tuple[Run, ...]:
    runs = []
    for paint, parts in groupby(label, key=lambda part: part[1]):
        text = "".join(text for text, _ in parts)
        if text:
            runs.append(Run(text.translate(_ASCII) if ascii_only else text, *paint))
    return tuple(runs)
