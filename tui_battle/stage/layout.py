"""Where everyone stands, and how large they are drawn."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tui_battle.stage.raster.scaling import scaled_size, stage_unit

Layout = Literal["ranks", "line"]
Size = tuple[int, int]

HORIZONS: dict[Layout, float] = {"ranks": 0.42, "line": 0.6}
"""How far down the stage the ground begins."""

_SHORT = 16  # two figures of this height can stand one behind the other
_SMALL = 14  # a figure of this height need not shrink with the rest of its side
_LEAST_IN_ONE_RANK = 0.75  # of the stage's scale
_NARROWEST = 10  # room for a short name


class Spot(NamedTuple):
    """A figure's place: its feet in pixels, and the cells under them that are its own to write in."""

    x: int = 0
    y: int = 0
    scale: float = 1.0
    label_row: int = 0
    label_left: int = 0
    label_width: int = 0
    rows_below: int = 0
    """How many rows under `label_row` nobody else uses."""


def arrange(
    layout: Layout, party: Sequence[Size], enemies: Sequence[Size], width: int, height: int
) -> list[Spot]:
    """A spot for each of the party and then each enemy, from their sizes on the smallest stage."""
    unit = stage_unit(width, height)
    if not party:
        border, gap = 1, 0
    elif layout == "ranks":
        border, gap = round(width * 0.35), round(unit)
    else:
        needs = [sum(max(w, _NARROWEST) for w, _ in side) for side in (party, enemies)]
        spare = max(width - sum(needs) * unit, 0)
        gap = round(min(max(spare * 0.25, 3 * unit), 7 * unit))
        share = needs[0] / max(sum(needs), 1)
        border = round(width * min(max(share, 0.36 if len(party) > 2 else 0.3), 0.5))
    left = _Field(border - 1, height, unit, layout).place(party, deep=len(party) > 2)
    right = _Field(width - border - gap, height, unit, layout).place(enemies, deep=False)
    edge = border - 1
    return [
        *(s._replace(x=edge - s.x, label_left=edge - s.label_left - s.label_width) for s in left),
        *(s._replace(x=border + gap + s.x, label_left=border + gap + s.label_left) for s in right),
    ]


class _Field(NamedTuple):
    """One side's ground, measured from the middle of the stage outwards."""

    width: int
    height: int
    unit: float
    layout: Layout

    def place(self, sizes: Sequence[Size], deep: bool) -> list[Spot]:
        """One rank at the largest scale that fits; or two, sooner than shrink much. `deep` insists on two."""
        if not sizes:
            return []
        squeeze = 1.1 if self.layout == "ranks" else 1.22
        for scale, files in self._formations(sizes, deep):
            widths = [max(_NARROWEST, *(sizes[i][0] * scale for i in file)) for file in files]
            if sum(widths) <= self.width * squeeze:
                break
        return self._spots(sizes, files, widths, scale)

    def _formations(self, sizes: Sequence[Size], deep: bool) -> Iterator[tuple[float, list[list[int]]]]:
        """Best first. Two ranks leave no air for intents and badges, so one may be a size smaller."""
        single = [[index] for index in range(len(sizes))]
        if not deep:
            yield from (
                (scale, single) for scale in self._scales() if scale >= self.unit * _LEAST_IN_ONE_RANK
            )
        for scale in self._scales():
            if not deep:
                yield scale, single
            yield scale, self._pairs(sizes, scale) if self.layout == "ranks" else single

    def _scales(self) -> Iterator[float]:
        yield from (quarter / 4 for quarter in range(int(self.unit * 4), 3, -1))
        yield from (0.88, 0.76, 0.64, 0.52)

    def _pairs(self, sizes: Sequence[Size], scale: float) -> list[list[int]]:
        """Files of two, one behind the other; a tall figure has a file to itself."""
        files: list[list[int]] = []
        waiting: list[int] = []
        for index, (_, height) in enumerate(sizes):
            if height * scale > _SHORT * self.height / 30:
                files.append([index])
            elif len(waiting) == 1:
                waiting.append(index)
            else:
                waiting = [index]
                files.append(waiting)
        return files

    def _spots(
        self, sizes: Sequence[Size], files: list[list[int]], widths: list[float], scale: float
    ) -> list[Spot]:
        roomy = self.layout == "line"
        air = min((self.width - sum(widths)) / len(files), (5 if roomy else 10) * self.unit)
        left = (self.width - sum(widths) - air * len(files)) * (0.3 if roomy else 0.5)
        spots = {}
        for number, (file, width) in enumerate(zip(files, widths, strict=True)):
            start, end = round(left), round(left + width + air)
            left += width + air
            for rank, index in enumerate(file):
                natural_width, natural_height = sizes[index]
                own = min(self._eased(sizes[index], width, scale), max(self.height - 3, 2) / natural_height)
                y, row = self._feet(number, rank, len(file), len(files), natural_height * own)
                slant = (1 - 2 * rank) * round(max(air / 2, self.unit)) // 2 if len(file) > 1 else 0
                x = min((start + end) // 2 - slant, self.width - (scaled_size(natural_width, own) + 1) // 2)
                below = self.height // 2 - 1 - row if rank == len(file) - 1 else 0
                spots[index] = Spot(x, y, own, row, start + 1, max(end - start - 1, 0), below)
        return [spots[index] for index in range(len(sizes))]

    def _eased(self, size: Size, room: float, scale: float) -> float:
        """Where large figures make a side shrink, a small one shrinks no more than its own place asks."""
        most = min(room / size[0], _SMALL * self.height / 30 / size[1], 1)
        return max(scale, next((each for each in self._scales() if each <= most), scale))

    def _feet(self, number: int, rank: int, ranks: int, files: int, tall: float) -> tuple[int, int]:
        """The line under the feet, and the row for the name."""
        rows = self.height // 2
        if ranks == 2:
            tight = self.height < 40
            row = rows - 1 if rank else rows // 2 if tight else round(rows * 0.56)
            # Where rows are scarce the gauge lies over the feet, and short figures come a step nearer.
            y = 2 * row + (not rank and tall < 13) if tight else 2 * row - 2
            return max(y, round(tall)), row
        row = rows - 1 - (rows - 15) // 5
        if self.layout == "ranks":
            raised = round(self.unit) * (1 if files == 1 or number % 2 else 2)
            row -= min(raised, max(int(2 * row - 6 - tall) // 2, 0))
        row = min(row, rows - 1)
        return max(2 * row - 2, round(tall)), row
