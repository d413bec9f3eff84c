"""Numbers and words that float over figures, and the banner."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from tui_battle.stage.raster import lettering
from tui_battle.stage.raster.captions import Captions, cells, shortened
from tui_battle.stage.raster.colour import INK, TONES, WHITE, Colour
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.raster.scaling import stage_unit
from tui_battle.stage.raster.timing import Span, ease_out
from tui_battle.stage.sprites.animated_figure import AnimatedFigure
from tui_battle.stage.sprites.figure import Tone

MAX_POPUPS = 24
_PLATES: dict[Tone, tuple[Colour, Colour]] = {
    "info": (WHITE, 0x3A3F66),
    "damage": (WHITE, 0xC42238),
    "heal": (WHITE, 0x1B8A46),
    "mana": (WHITE, 0x2460C8),
    "miss": (WHITE, 0x555A74),
    "bad": (WHITE, 0x8A2A7A),
}
"""The colours of a number and of the plate behind it. Any other tone is the plate of a dark number."""
# Steps across and down, best first. Lower on the same figure is better than above, on someone else.
_PLACES = sorted(
    (4 * abs(across) + (across < 0) + max(down, -2.1 * down), across, down)
    for across, down in product(range(-5, 6), range(-8, 13))
)
_HIDING = 22  # how much worse a place is for covering whoever is acting
_MISLEADING = 40  # and for being nearer to someone else than to its own figure


class View(NamedTuple):
    """What a pop-up must allow for as it finds its place."""

    drop: int
    homes: list[tuple[AnimatedFigure, Box]]
    acting: list[tuple[AnimatedFigure, Box]]


@dataclass(slots=True)
class Popup:
    text: str
    tone: Tone
    fighter: AnimatedFigure
    span: Span
    box: Box | None = None  # the cells kept for it while it lasts
    digits: Image | None = None


def draw_popups(
    canvas: Canvas, captions: Captions, popups: list[Popup], now: float, display: Display, view: View
) -> None:
    """Each keeps the place that it first finds. When there is none, the oldest gives way."""
    del popups[:-MAX_POPUPS]
    for popup in list(popups):
        while popup.box is None:
            taken = [other.box for other in popups if other.box]
            popup.box = _find_place(popup, taken, canvas, now, display, view)
            if popup.box is None:
                popups.remove(next(other for other in popups if other.box))
    for popup in popups:
        if popup.box:
            captions.erase_whole(popup.box)
    for popup in popups:
        if popup.box and popup.digits:
            hop = popup.span.progress(now) < 0.12
            canvas.paste(popup.digits, popup.box.x, 2 * popup.box.bottom - popup.digits.height - hop)
        elif popup.box:
            colours = (TONES[popup.tone], INK) if popup.tone == "miss" else (INK, TONES[popup.tone])
            text = shortened(f" {popup.text} ", popup.box.width)
            captions.write(popup.box.x, popup.box.y, text, *colours, bold=True)


def _find_place(
    popup: Popup, taken: list[Box], canvas: Canvas, now: float, display: Display, view: View
) -> Box | None:
    """Over its figure's head if it can be, with air between it and the others, and off whoever is acting.

    It outlasts a motion, so one for a figure who is away goes where that figure will soon be again.
    """
    unit = stage_unit(canvas.width, canvas.height)
    popup.digits = None
    width, height = min(len(cells(popup.text)) + 2, canvas.width), 1
    if display.fine and len(popup.text) <= 4 * unit and lettering.can_draw(lettering.DIGITS, popup.text):
        colours = _PLATES.get(popup.tone, (INK, TONES[popup.tone]))
        popup.digits = lettering.number(popup.text, *colours, large=unit >= 2)
        width, height = popup.digits.width, (popup.digits.height + 1) // 2
    fighter = popup.fighter
    body = (fighter.home_box() if fighter.is_away else fighter.box(now)).moved(0, view.drop).in_cells()
    homes, acting = (
        [box.moved(0, view.drop).in_cells() for each, box in figures if each is not fighter]
        for figures in (view.homes, view.acting)
    )
    # Someone who stands directly behind it would seem to own a number that floated clear of its head.
    overhead = Box(body.centre[0], body.y - 2, 1, 1)
    floats = not any(map(overhead.overlaps, homes))
    x, y = body.centre[0] - width // 2, body.y + 1 - (height if floats else 1)
    best: tuple[float, Box] | None = None
    for cost, across, down in _PLACES:
        if best and best[0] <= cost:
            break
        box = Box(x + across * (width // 2 + 1) * -fighter.forward, y + down * int(unit), width, height)
        box = box.inside(canvas.width, canvas.height // 2)
        if not any(map(Box(box.x - 1, box.y, width + 2, height).overlaps, taken)):
            cost += _HIDING * any(map(box.overlaps, acting))
            cost += _MISLEADING * any(_gap(box, other) < _gap(box, body) for other in homes)
            best = (cost, box) if best is None or cost < best[0] else best
    return best[1] if best else None


def _gap(popup: Box, body: Box) -> int:
    """From the pop-up's middle, in columns. A row is as tall as two."""
    x, y = popup.centre
    return max(body.x - x, x + 1 - body.right, 0) + 2 * max(body.y - y, y + 1 - body.bottom, 0)


class Banner(NamedTuple):
    text: str
    tone: Tone
    span: Span
    subtitle: str = ""

    def draw(self, canvas: Canvas, captions: Captions, now: float, display: Display, clear_of: int) -> None:
        """In big letters where they exist and fit, to the right of `clear_of` if there is room."""
        colour, word, image = TONES[self.tone], self.text.upper(), None
        if lettering.can_draw(lettering.CAPITALS, word) and not display.ascii_only:
            scales = range(int(stage_unit(canvas.width, canvas.height)), 0, -1)
            scale = next((s for s in scales if len(word) * 7 * s <= canvas.width), 0)
            image = lettering.headline(word, colour, scale) if scale else None
        rows = (image.height + 1) // 2 + 1 if image else 1
        arrival = ease_out(self.span.progress(now))
        top = round((canvas.height // 16 + rows) * arrival) - rows
        if self.subtitle:  # a fighter's title comes up from below, so as not to hide its face
            top = captions.height - round((rows + 1) * arrival)
        captions.erase(Box(0, top, canvas.width, rows))
        if not (image and display.blends):
            canvas.fill(Box(0, 2 * top - 1, canvas.width, 2 * rows + 2), INK)
        if image:
            spare = canvas.width - image.width
            canvas.paste(
                image, min(max(spare // 2, clear_of), spare) if display.blends else spare // 2, 2 * top
            )
        if self.subtitle:
            captions.erase(Box(0, top + rows, canvas.width, 1))
            _write_centred(captions, top + rows, self.subtitle, colour, INK)
        if not (image and display.blends):
            _write_centred(captions, top + rows - 1, self.text, colour, None)


def _write_centred(captions: Captions, row: int, text: str, colour: Colour, behind: Colour | None) -> None:
    text = shortened(f" {text} ", captions.columns)
    captions.write((captions.columns - len(cells(text))) // 2, row, text, colour, behind, bold=True)
