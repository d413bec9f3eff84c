"""What is written round a figure: its name, gauge, badges, plans and markers."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from tui_battle.stage.raster.captions import Captions, cells, shortened
from tui_battle.stage.raster.colour import GOLD, INK, PAPER, TONES, WHITE, Colour, as_hex, brightness, mix
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.sprites.animated_figure import AnimatedFigure
from tui_battle.stage.sprites.figure import Badge, Plan

ACTIVE = 0x8FF0FF

_GAUGE_COLOURS = ((0.25, 0xFF5A55), (0.5, 0xFFC93C), (math.inf, 0x5FE07A))
_GAUGE_EMPTY, _LOST, _AT_RISK, _GAINED, _KNOCK_OUT = 0x2A2338, 0xB02A3C, 0xFF9A4A, 0x2F7A52, 0xE0203C
_PLAN, _PLATE = 0xFFD9A8, 0x3A1A2A

Row: TypeAlias = tuple[tuple[str, Colour, Colour], ...]
"""Pieces of text, each with its colour and its background."""


def draw_name(captions: Captions, fighter: AnimatedFigure, targeted: bool) -> None:
    figure, spot = fighter.figure, fighter.spot
    if figure.labelled and figure.name and not _raised_name(fighter):
        fits = len(cells(figure.name)) <= spot.label_width
        name = shortened(figure.name if fits else figure.short_name or figure.name, spot.label_width)
        if len(cells(name)) + 2 <= spot.label_width:
            name = f" {name} "
        colour, background = (INK, GOLD) if targeted else (TONES["miss"] if figure.spent else PAPER, None)
        captions.write(_left(fighter, len(cells(name))), spot.label_row, name, colour, background)


def _raised_name(fighter: AnimatedFigure) -> str:
    """A name that is a little too wide for its place goes over the head, where there is more room."""
    name, room = fighter.figure.short_name, fighter.spot.label_width
    return name if fighter.figure.labelled and room < len(cells(name)) <= 2 * room else ""


def draw_gauge(
    canvas: Canvas, captions: Captions, fighter: AnimatedFigure, now: float, display: Display
) -> None:
    """A bar just above the name, with the HP on it if that is known, and what the round will leave."""
    figure, spot = fighter.figure, fighter.spot
    if figure.max_hp <= 0:
        return
    width = min(
        spot.label_width,
        max(round(min(fighter.size[0] * 0.8, 20 * spot.scale)), 12 if figure.numbers else 10),
    )
    row, left = spot.label_row - 1, _left(fighter, width)
    if width <= 0:
        return
    colours = _bar(fighter, width, now)
    choices = [f"{figure.hp}/{figure.max_hp}", str(figure.hp)] if figure.numbers else []
    if figure.outlook:
        from_arrow = figure.outlook[max(figure.outlook.find("→"), 0) :]
        choices = [figure.outlook, from_arrow, *choices]
    text = next((text for text in choices if len(text) <= width), "")
    if text:
        for column, (letter, colour) in enumerate(zip(text.center(width), colours, strict=True), left):
            captions.write(column, row, letter, INK if brightness(colour) > 127 else WHITE, colour, bold=True)
        return
    if not display.fine:
        bar = "".join({_GAUGE_EMPTY: "·", WHITE: "~"}.get(colour, "━") for colour in colours)
        captions.write(left, row, bar, colours[0], INK, bold=True)
        return
    # With no figures it is thin, and hides less.
    for column, colour in enumerate(colours, left):
        canvas.stripe(
            column, column + 1, 2 * row + 1, colour if display.blends or colour != _GAUGE_EMPTY else 0x606060
        )
    if spot.y <= 2 * row:
        canvas.stripe(left, left + width, 2 * row, INK, 0.72)


def _bar(fighter: AnimatedFigure, width: int, now: float) -> list[Colour]:
    figure = fighter.figure

    def length(hp: float) -> int:
        return min(math.ceil(max(hp, 0) / figure.max_hp * width), width - (hp < figure.max_hp))

    low, high = figure.hp_after or (figure.hp, figure.hp)
    if figure.hp and not high:
        return [_KNOCK_OUT] * width
    trail = 0 if fighter.trail[1].is_over(now) else fighter.trailing_hp(now)
    health = next(colour for limit, colour in _GAUGE_COLOURS if figure.hp / figure.max_hp <= limit)
    bands = (
        (min(low, figure.hp), health), (min(high, figure.hp), _AT_RISK), (figure.hp, _LOST), (high, _GAINED),
        (trail, WHITE),
    )  # fmt: skip
    bar: list[Colour] = []
    for hp, colour in bands:
        bar += [colour] * (length(hp) - len(bar))
    return bar + [_GAUGE_EMPTY] * (width - len(bar))


def draw_badges(captions: Captions, fighter: AnimatedFigure) -> None:
    """Under its name or its feet. Where there is no room, over its feet: its plans need its head."""
    figure, spot = fighter.figure, fighter.spot
    if not figure.badges:
        return
    rows = _badge_rows(figure.badges, spot.label_width, 2 if spot.scale >= 2 else 1)
    if not figure.labelled:
        first = min(spot.y // 2, spot.label_row + 1 - len(rows))
    elif len(rows) <= spot.rows_below:
        first = spot.label_row + 1
    else:
        first = spot.label_row - 1 - len(rows)
    for row, pieces in enumerate(rows, first):
        _write(captions, _left(fighter, _width(pieces)), row, pieces)


@lru_cache(maxsize=128)
def _badge_rows(badges: tuple[Badge, ...], room: int, most_rows: int) -> list[Row]:
    """In as many words as fit. Bare icons take more rows sooner than be left out."""
    for wording in range(len(badges[0].words) + 1):
        chips: list[Row] = []
        for badge in badges:
            words = "".join(badge.words[wording : wording + 1])
            words = f" {words}" if words[:1].isalpha() else words
            chips.append(((badge.icon, TONES[badge.tone], INK), (words, PAPER, INK)))
        rows = _wrapped(chips, room, INK)
        if len(rows) <= most_rows and all(_width(row) <= room for row in rows):
            break
    return rows


def draw_plans(
    captions: Captions, fighter: AnimatedFigure, others: Sequence[AnimatedFigure], targeted: bool
) -> int:
    """Over its head, or under a flier, or else on it. Gives the top row used."""
    figure, spot, own = fighter.figure, fighter.spot, fighter.home_box().in_cells()
    top = own.y
    rows = [] if figure.fallen else _plan_rows(figure.plans, spot.label_width)
    if name := _raised_name(fighter):
        rows = [((name, INK, GOLD) if targeted else (name, PAPER, INK),), *rows]
    if not rows:
        return top
    boxes = [
        Box(min(_left(fighter, width), captions.columns - width), place, width, 1)
        for place, width in enumerate(map(_width, rows))
    ]
    bodies = [other.home_box().in_cells() for other in others if other.spot.y < spot.y - 6]
    ideal = max(top - len(rows), 0)
    beneath = [own.bottom] if top < len(rows) < spot.label_row - own.bottom else []
    # Words that are wider than a figure's own cells may drive its plans, or its neighbour's, higher up.
    higher = () if bodies else range(ideal - 1, -1, -1)

    def is_free(first: int) -> bool:
        places = [Box(box.x - 1, first + box.y, box.width + 1, 1) for box in boxes]
        return all(map(captions.is_free, places)) and not any(
            body.contains(*place.centre) for body in bodies for place in places
        )

    lower = range(ideal + 1, spot.label_row - len(rows))
    first = next(filter(is_free, [*beneath, ideal, *higher, *lower]), ideal)
    for box, row in zip(boxes, rows, strict=True):
        _write(captions, box.x, first + box.y, row)
    return min(top, first)


@lru_cache(maxsize=128)
def _plan_rows(plans: tuple[Plan, ...], room: int) -> list[Row]:
    return [row for plan in plans for row in _rows_of(plan, room)]


def _rows_of(plan: Plan, room: int) -> Iterator[Row]:
    name: list[Row] = [
        ((word, TONES["miss"] if plan.is_stopped else _PLAN, _PLATE),) for word in plan.move.split()
    ]
    aim = f"▸{plan.aim}".split() if plan.aim else []
    facts: list[Row] = [((words, PAPER, _PLATE),) for words in (plan.hits, *aim) if words]
    if plan.is_stopped:
        facts = [(("stopped", TONES["heal"], _PLATE),)]
    elif plan.damage:
        facts.insert(0, ((plan.damage, WHITE, _LOST),))
    together = _wrapped(name + facts, room, _PLATE)
    apart = _wrapped(name, room, _PLATE) + _wrapped(facts, room, _PLATE)
    yield from together if len(together) < len(apart) else apart


def _wrapped(words: list[Row], room: int, background: Colour) -> list[Row]:
    rows: list[Row] = []
    for word in words:
        if rows and _width(rows[-1]) + 1 + _width(word) <= room:
            rows[-1] += ((" ", PAPER, background), *word)
        else:
            rows.append(word)
    return rows


def _width(row: Row) -> int:
    return sum([len(cells(text)) for text, _, _ in row])


def _write(captions: Captions, column: int, row: int, pieces: Row) -> None:
    for text, colour, background in pieces:
        column = captions.write(column, row, text, colour, background, bold=True)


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


def _left(fighter: AnimatedFigure, width: int) -> int:
    """Where text of this width starts: under the middle of the figure, but within its own cells."""
    spot = fighter.spot
    if width > spot.label_width:
        return spot.label_left + (spot.label_width - width) // 2
    return max(min(spot.x - width // 2, spot.label_left + spot.label_width - width), spot.label_left)


@lru_cache(maxsize=16)
def _arrow(colour: Colour, large: bool, way: str) -> Image:
    palette = {"a": as_hex(colour), "w": as_hex(mix(colour, WHITE, 0.6))}
    grid = "wwwwwaa .waaaa. ..aaa.. ...a..." if large else "wwwaa .aaa. ..a.."
    image = Image.from_grid(grid, palette).outlined(INK)
    if way != "down":
        image = image.transposed()
    return image.mirrored() if way == "left" else image
