"""What is written round a figure: its name, gauge, badges, intent and markers."""

import math
from functools import lru_cache

from tui_battle.stage.raster.captions import Captions, cells, shortened
from tui_battle.stage.raster.colour import GOLD, INK, PAPER, TONES, WHITE, Colour, mix
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.sprites.animated_figure import AnimatedFigure

ACTIVE = 0x8FF0FF

_GAUGE_COLOURS = ((0.25, 0xFF5A55), (0.5, 0xFFC93C), (math.inf, 0x5FE07A))
_GAUGE_EMPTY = 0x2A2338
_INTENT = 0xFFD9A8, 0x3A1A2A


def draw_name(captions: Captions, fighter: AnimatedFigure, targeted: bool) -> None:
    figure, spot = fighter.figure, fighter.spot
    if figure.labelled and figure.name:
        name = shortened(figure.name, spot.label_width)
        if len(cells(name)) + 2 <= spot.label_width:
            name = f" {name} "
        colour, background = (INK, GOLD) if targeted else (TONES["miss"] if figure.spent else PAPER, None)
        captions.write(_left(fighter, len(cells(name))), spot.label_row, name, colour, background)


def draw_gauge(
    canvas: Canvas, captions: Captions, fighter: AnimatedFigure, now: float, display: Display
) -> None:
    """A bar just above the name, with the HP in figures at its end if they are wanted."""
    figure, spot = fighter.figure, fighter.spot
    if figure.max_hp <= 0:
        return
    width = min(
        spot.label_width - 1,
        max(round(min(fighter.size[0] * 0.8, 20 * spot.scale)), 12 if figure.numbers else 10),
    )
    row, left = spot.label_row - 1, _left(fighter, width)
    if figure.numbers:
        choices = f"{figure.hp}/{figure.max_hp}", str(figure.hp), ""
        text = next(text for text in choices if not text or len(text) + 5 <= width)
        width -= len(text)
        captions.write(left + width, row, text, WHITE, None, bold=True)
    share = min(max(figure.hp / figure.max_hp, 0), 1)
    full = min(math.ceil(share * width), width - (share < 1))
    trail = min(math.ceil(fighter.trailing_hp(now) / figure.max_hp * width), width)
    trail = full if fighter.trail[1].is_over(now) else max(trail, full)
    colour = next(colour for limit, colour in _GAUGE_COLOURS if share <= limit)
    if not display.fine:
        bar = "━" * full + "~" * (trail - full) + "·" * (width - trail)
        captions.write(left, row, bar, colour, INK, bold=True)
        return
    # Beside figures it fills the row, so that the two line up. Alone it is thin, and hides less.
    for y in range(2 * row + (not figure.numbers), 2 * row + 2):
        shaded = figure.numbers and y % 2 and display.blends
        canvas.stripe(left, left + width, y, _GAUGE_EMPTY if display.blends else 0x606060)
        canvas.stripe(left, left + trail, y, WHITE)
        canvas.stripe(left, left + full, y, mix(colour, INK, 0.25) if shaded else colour)
    if not figure.numbers and spot.y <= 2 * row:
        canvas.stripe(left, left + width, 2 * row, INK, 0.72)


def draw_tags(captions: Captions, fighter: AnimatedFigure) -> int:
    """Write its badges and intent over its head, or on it when there is no room. Gives the top row used."""
    figure, room = fighter.figure, fighter.spot.label_width
    top = fighter.home_box().in_cells().y
    lines: list[list[tuple[str, Colour, Colour]]] = []
    if figure.badges:
        lines.append(_badges(fighter))
    if figure.intent and not figure.fallen:
        lines.append([(shortened(figure.intent, room), *_INTENT)])
    if not lines:
        return top
    # Never above someone else's name, where they would seem to be that figure's.
    left, gauge_row = fighter.spot.label_left, fighter.spot.label_row - 1
    near = range(top - 2, min(top + 3, gauge_row))
    first = max((row + 1 for row in near if not captions.is_free(Box(left, row, room, 1))), default=0)
    rows = [row for row in (top - 1, top - 2) if row >= first]
    if len(rows) < len(lines):
        highest = max(top - 1, first)
        # The intent has the head; badges go by the feet, where they hide less.
        rows = [highest] if len(lines) == 1 else [max(gauge_row - 1, highest + 1), highest]
    for row, line in zip(rows, lines, strict=False):
        column = _left(fighter, sum(len(cells(text)) for text, _, _ in line))
        for text, colour, background in line:
            column = captions.write(column, row, text, colour, background, bold=True)
    return min([top, *rows[: len(lines)]])


def draw_pointer(
    canvas: Canvas,
    captions: Captions,
    fighter: AnimatedFigure,
    tops: dict[AnimatedFigure, int],
    colour: Colour,
    bob: int,
    fine: bool,
) -> None:
    """An arrow over the figure and its tags, or before its face when that place is taken.

    `tops` has the top row of everyone's tags.
    """
    body = fighter.home_box()
    x, y = body.centre
    arrow = _arrow(colour, fighter.spot.scale >= 2, "down")
    box = Box(
        x - arrow.width // 2, min(2 * tops[fighter], body.y) - arrow.height - 1, arrow.width, arrow.height + 1
    )
    mark = "▼"
    crowded = any(other.home_box().contains(*box.centre) for other in tops)
    if box.y < 0 or crowded or not captions.is_free(box.in_cells()):
        mark, way = ("◀", "left") if fighter.forward > 0 else ("▶", "right")
        arrow = _arrow(colour, fighter.spot.scale >= 2, way)
        left = body.right - 1 if fighter.forward > 0 else body.x - arrow.width + 1
        box = Box(left, y - arrow.height // 2, arrow.width, arrow.height)
    if fine:
        canvas.paste(arrow, box.x + bob * (mark != "▼"), box.y + bob * (mark == "▼"))
    else:
        captions.write(box.centre[0] - 1, box.centre[1] // 2, f" {mark} ", INK, colour, bold=True)


def _badges(fighter: AnimatedFigure) -> list[tuple[str, Colour, Colour]]:
    """As many as fit, and a plus for the rest."""
    room, badges = fighter.spot.label_width, fighter.figure.badges
    line: list[tuple[str, Colour, Colour]] = []
    for number, badge in enumerate(badges, 1):
        text = shortened(badge.text, room) if number == 1 else " " + badge.text
        room -= len(cells(text))
        if room < (number < len(badges)) and line:
            return [*line, ("+", PAPER, INK)]
        line.append((text, TONES[badge.tone], INK))
    return line


def _left(fighter: AnimatedFigure, width: int) -> int:
    """Where text of this width starts: under the middle of the figure, but within its own cells."""
    spot = fighter.spot
    return max(min(spot.x - width // 2, spot.label_left + spot.label_width - width), spot.label_left)


@lru_cache(maxsize=16)
def _arrow(colour: Colour, large: bool, way: str) -> Image:
    palette = {"a": f"#{colour:06x}", "w": f"#{mix(colour, WHITE, 0.6):06x}"}
    grid = "wwwwwaa .waaaa. ..aaa.. ...a..." if large else "wwwaa .aaa. ..a.."
    image = Image.from_grid(grid, palette).outlined(INK)
    if way != "down":
        image = Image([list(column) for column in zip(*image.rows, strict=True)])
    return image.mirrored() if way == "left" else image
