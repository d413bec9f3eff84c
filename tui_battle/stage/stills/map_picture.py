"""A branching map drawn over a backdrop: places, the roads between them, and who walks there."""

from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from tui_battle.database.model.art import Art
from tui_battle.stage.raster.captions import OverlayLine, Run, cells
from tui_battle.stage.raster.colour import BLACK, GOLD, INK, PAPER, Colour, brightness, mix
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Box, Canvas
from tui_battle.stage.stills.posed_scene import NIGHT, fitting_scale
from tui_battle.stage.stills.still import Placed, StillPicture

Standing: TypeAlias = Literal["missed", "passed", "ahead", "next", "chosen"]
Spot: TypeAlias = tuple[int, int]
"""A step, and a lane in it."""

_ROADS: dict[Standing, Colour] = {
    "missed": 0x3C3660, "passed": 0xC9A45C, "ahead": 0xB8946C, "next": PAPER, "chosen": GOLD,
}  # fmt: skip
_ICON = 9
_BOSS_WIDTH = 26
_TIGHT_STRIDE, _EASY_STRIDE = 10.5, 14.5
"""From one step to the next: the least at which a whole map is shown, and that of one that scrolls."""


class Place(NamedTuple):
    sprite: str
    label: str
    standing: Standing
    exits: tuple[int, ...]
    colour: str = "#e9e4f5"


class Chart(NamedTuple):
    """The first step is where the party sets out, and the last is the boss."""

    backdrop: str
    steps: tuple[tuple[Place, ...], ...]
    walker: Placed
    at: Spot
    look_ahead: int = 0
    """How many steps it is scrolled on by."""


class ChartLayout:
    """Where a chart's places fall in a picture of this size, in pixels."""

    def __init__(self, chart: Chart, columns: int, rows: int) -> None:
        self.scale = scale = max(int(min(columns / 132, rows / 17) * 2) / 2, 1)
        last, here = len(chart.steps) - 1, chart.at[0]
        start, end, elbow = 8 * scale, (_BOSS_WIDTH / 2 + 1) * scale, 5 * scale
        stride = (columns - start - end - elbow * 2.6) / last
        if stride < _TIGHT_STRIDE * scale:
            stride = _EASY_STRIDE * scale
        # The walker and the boss are wider than an icon.
        strides = (stride + elbow * ((step == here) + 1.6 * (step == last - 1)) for step in range(last))
        xs = list(accumulate(strides, initial=start))
        furthest = max(xs[-1] + end - columns, 0)
        shifts = [min(x - start, furthest) for x in xs[here:]]
        self.most_ahead = sum(shift < furthest - 1 for shift in shifts)
        shift = shifts[min(chart.look_ahead, self.most_ahead)]
        pitch = 2 * int(min((2 * rows - (_ICON + 1) * scale) / 2, 2 * rows * 0.3 + 2) / 2)
        self.centres: dict[Spot, tuple[int, int]] = {
            (step, lane): (round(x - shift), round(rows - 1 + (lane - (len(places) - 1) / 2) * pitch))
            for step, (x, places) in enumerate(zip(xs, chart.steps, strict=True))
            for lane in range(len(places))
        }

    def spot_at(self, column: int, row: int) -> Spot | None:
        reach = 6 * self.scale
        near = (s for s, (x, y) in self.centres.items() if abs(column - x) <= reach > abs(2 * row - y - 1))
        return next(near, None)


def draw_chart(art: Art, columns: int, rows: int, chart: Chart, display: Display) -> Frame:
    # With few colours, scenery would be taken for roads.
    picture = StillPicture(
        art, columns, rows, chart.backdrop if display.blends else "", "", display, horizon=0.42
    )
    canvas, layout = picture.canvas, ChartLayout(chart, columns, rows)
    if display.blends:
        canvas.veil(NIGHT, 0.64)
    (x, y), drawings = layout.centres[chart.at], picture.sprites_for(chart.walker)
    wide, tall = round(drawings.width * layout.scale), round(drawings.height * layout.scale)
    walker = Box(x - wide // 2, min(max(y + round(5 * layout.scale), tall), canvas.height) - tall, wide, tall)
    in_letters = display.ascii_only  # where an icon would be only a smudge
    roads = [road for road in _roads(chart, layout) if road.standing != "missed" or display.blends]
    lines: list[OverlayLine] = []
    for road in roads:
        if in_letters:
            lines += _road_in_letters(road, walker.in_cells(), columns)
        else:
            _draw_road(canvas, road, layout.scale)
    for spot, (x, y) in layout.centres.items():
        place = chart.steps[spot[0]][spot[1]]
        if not place.sprite or spot == chart.at:
            continue
        if in_letters:
            lines += _label(place._replace(label=f"[{place.label}]"), x, y // 2, columns)
        else:
            foot = _draw_place(picture, place, x, y, layout.scale, spot[0] + 1 == len(chart.steps), display)
            lines += _label(place, x, (foot + 1) // 2, columns)
    feet = walker.centre[0] / canvas.width, walker.bottom / canvas.height
    picture.place([chart.walker._replace(x=feet[0], y=feet[1], scale=layout.scale)])
    return picture.finish(lines)


class _Road(NamedTuple):
    standing: Standing
    start: tuple[int, int]
    end: tuple[int, int]


def _roads(chart: Chart, layout: ChartLayout) -> list[_Road]:
    """Those that matter most come last, to be drawn on top."""
    roads = []
    for (step, lane), start in layout.centres.items():
        place = chart.steps[step][lane]
        for way in place.exits:
            standing = "missed" if place.standing == "missed" else chart.steps[step + 1][way].standing
            roads.append(_Road(standing, start, layout.centres[step + 1, way]))
    return sorted(roads, key=lambda road: list(_ROADS).index(road.standing))


def _draw_road(canvas: Canvas, road: _Road, scale: float) -> None:
    """Level at each end, so that it leaves a place by the side and misses its label."""
    standing, (x, y), (to_x, to_y) = road
    thickness, bend = round(scale - 0.1) + (standing == "chosen"), (to_x - x) / 4
    legs = [(x, y, x + bend, y), (x + bend, y, to_x - bend, to_y), (to_x - bend, to_y, to_x, to_y)]
    for colour, drop in ((INK, 1), (_ROADS[standing], 0)):
        for left, top, right, bottom in legs:
            canvas.line(left, top + drop, right, bottom + drop, colour, thickness)


def _road_in_letters(road: _Road, walker: Box, columns: int) -> list[OverlayLine]:
    standing, (x, y), (to_x, to_y) = road
    rise = to_y // 2 - y // 2
    if rise:
        slope = "/" if rise < 0 else "\\"
        shares = (step / abs(rise) for step in range(1, abs(rise)))
        marks = [
            (slope, round(x + (to_x - x) * (0.2 + 0.6 * share)), y // 2 + round(rise * share))
            for share in shares
        ]
    else:
        marks = [("-", column, y // 2) for column in range(x, to_x)]
    return [
        OverlayLine((Run("#" if standing == "chosen" else mark),), row, column)
        for mark, column, row in marks
        if 0 <= column < columns and not walker.contains(column, row)
    ]


def _draw_place(
    picture: StillPicture, place: Place, x: int, y: int, scale: float, is_boss: bool, display: Display
) -> int:
    """Returns the row of pixels just below it."""
    canvas, drawings = picture.canvas, picture.sprites_for(Placed(place.sprite))
    if is_boss:
        scale = fitting_scale(drawings, _BOSS_WIDTH * scale, canvas.height - 4)
    image = drawings.image("idle", scale, is_boss)
    if place.standing == "missed" or (is_boss and place.standing == "ahead"):
        image = image.recoloured(lambda colour: mix(INK, 0x6C6492, brightness(colour) / 255))
    if place.standing == "chosen":
        if display.blends:
            for share in (0.95, 0.75):
                canvas.oval(x + 0.5, y + 0.5, image.width * share, image.height * share, GOLD, 0.16)
        image = image.outlined(GOLD if display.fine else BLACK)
    top = y - image.height // 2
    canvas.paste(image, x - image.width // 2, top)
    return top + image.height - 1 - (place.standing == "chosen")


def _label(place: Place, x: int, row: int, columns: int) -> list[OverlayLine]:
    if place.standing == "chosen":
        run = Run(f" {place.label} ", "#14101f", "#ffd166", True)
    else:
        run = Run(place.label, place.colour, "", place.standing == "next")
    width = len(cells(run.text))
    left = x - width // 2
    is_shown = place.standing not in ("missed", "passed") and 0 <= left <= columns - width
    return [OverlayLine((run,), row, left)] if is_shown else []
