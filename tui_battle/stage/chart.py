"""A branching map drawn over a backdrop: places, the roads between them, and who walks there."""

from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from tui_battle.database.art import Art
from tui_battle.stage.captions import OverlayLine, Run
from tui_battle.stage.colour import BLACK, GOLD, INK, PAPER, Colour, brightness, mix
from tui_battle.stage.encoder import Frame
from tui_battle.stage.modes import Display
from tui_battle.stage.pixels import Box, Canvas
from tui_battle.stage.still import Easel, Placed
from tui_battle.stage.tableau import fitting_scale

Standing: TypeAlias = Literal["missed", "passed", "ahead", "next", "chosen"]
Spot: TypeAlias = tuple[int, int]
"""A step, and a lane in it."""

_ROADS: dict[Standing, Colour] = {
    "missed": 0x4A4468, "passed": 0xC9A45C, "ahead": 0xA89FB8, "next": PAPER, "chosen": GOLD,
}  # fmt: skip
_ICON = 9
_LEAST_STRIDE, _BOSS_WIDTH = 11, 26


class Place(NamedTuple):
    sprite: str
    label: str
    standing: Standing
    exits: tuple[int, ...]
    ink: str = "#e9e4f5"


class Chart(NamedTuple):
    """The first step is where the party sets out, and the last is the boss."""

    backdrop: str
    steps: tuple[tuple[Place, ...], ...]
    walker: Placed
    at: Spot
    look_ahead: int = 0
    """How many steps it is scrolled on by."""


class Survey:
    """Where a chart's places fall in a picture of this size, in pixels."""

    def __init__(self, chart: Chart, columns: int, rows: int) -> None:
        self.scale = scale = max(int(min(columns / 130, rows / 17) * 2) / 2, 1)
        last, here = len(chart.steps) - 1, chart.at[0]
        start, end, elbow = 8 * scale, (_BOSS_WIDTH / 2 + 1) * scale, 5 * scale
        stride = max((columns - start - end - elbow * 2.6) / last, _LEAST_STRIDE * scale)
        # The walker and the boss are wider than an icon.
        strides = (stride + elbow * ((step == here) + 1.6 * (step == last - 1)) for step in range(last))
        xs = list(accumulate(strides, initial=start))
        furthest = max(xs[-1] + end - columns, 0)
        shifts = [min(x - start, furthest) for x in xs[here:]]
        self.most_ahead = sum(shift < furthest - 1 for shift in shifts)
        shift = shifts[min(chart.look_ahead, self.most_ahead)]
        pitch = 2 * int(min((2 * rows - (_ICON + 1) * scale) / 2, 2 * rows * 0.3 + 2) / 2)
        self.centres: dict[Spot, tuple[int, int]] = {
            (step, lane): (round(x - shift), round(rows - 1.5 + (lane - (len(places) - 1) / 2) * pitch))
            for step, (x, places) in enumerate(zip(xs, chart.steps, strict=True))
            for lane in range(len(places))
        }

    def spot_at(self, column: int, row: int) -> Spot | None:
        reach = 6 * self.scale
        near = (s for s, (x, y) in self.centres.items() if abs(column - x) <= reach > abs(2 * row - y - 1))
        return next(near, None)


def draw_chart(art: Art, columns: int, rows: int, chart: Chart, display: Display) -> Frame:
    # With few colours, scenery would be taken for roads.
    easel = Easel(art, columns, rows, chart.backdrop if display.blends else "", "", display, horizon=0.42)
    canvas, survey = easel.canvas, Survey(chart, columns, rows)
    canvas.fill(Box(0, 0, canvas.width, canvas.height), INK, 0.5 * display.blends)
    _draw_roads(canvas, chart, survey, display)
    lines = []
    for spot, (x, y) in survey.centres.items():
        place = chart.steps[spot[0]][spot[1]]
        if place.sprite and spot != chart.at:
            foot = _draw_place(easel, place, x, y, survey.scale, spot[0] + 1 == len(chart.steps), display)
            lines += _label(place, x, (foot + 1) // 2, columns)
    x, y = survey.centres[chart.at]
    tall = easel.costume(chart.walker).height * survey.scale
    feet = min(max(y + 5 * survey.scale, tall), canvas.height) / canvas.height
    easel.place([chart.walker._replace(x=x / canvas.width, y=feet, scale=survey.scale)])
    if chart.look_ahead < survey.most_ahead:
        lines.append(OverlayLine((Run(" more ▶", "#ffd166"),), -1, columns))
    return easel.finish(lines)


def _draw_roads(canvas: Canvas, chart: Chart, survey: Survey, display: Display) -> None:
    order = list(_ROADS)
    roads = []
    for (step, lane), start in survey.centres.items():
        place = chart.steps[step][lane]
        for way in place.exits:
            standing = chart.steps[step + 1][way].standing
            if place.standing == "missed" or (step == chart.at[0] and lane != chart.at[1]):
                standing = "missed"
            roads.append((order.index(standing), start, survey.centres[step + 1, way]))
    thickness = round(survey.scale - 0.1)
    for rank, (x, y), (to_x, to_y) in sorted(roads):
        standing = order[rank]
        if standing != "missed" or display.blends:
            wide = thickness + (standing == "chosen")
            bend = (to_x - x) / 4  # level at each end, so that a road leaves by the side and misses the label
            legs = [(x, y, x + bend, y), (x + bend, y, to_x - bend, to_y), (to_x - bend, to_y, to_x, to_y)]
            for colour, drop in ((INK, 1), (_ROADS[standing], 0)):
                for left, top, right, bottom in legs:
                    canvas.line(left, top + drop, right, bottom + drop, colour, wide)


def _draw_place(
    easel: Easel, place: Place, x: int, y: int, scale: float, is_boss: bool, display: Display
) -> int:
    """Returns the row of pixels just below it."""
    canvas, costume = easel.canvas, easel.costume(Placed(place.sprite))
    if is_boss:
        scale = fitting_scale(costume, _BOSS_WIDTH * scale, canvas.height - 4)
    image = costume.image("idle", scale, is_boss)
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
        run = Run(place.label, place.ink, "", place.standing == "next")
    left = x - len(run.text) // 2
    is_shown = place.standing not in ("missed", "passed") and 0 <= left <= columns - len(run.text)
    return [OverlayLine((run,), row, left)] if is_shown else []
