"""Numbers and words that float over figures, and the banner."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from tui_battle.stage.raster import lettering
from tui_battle.stage.raster.captions import Captions, cells, shortened
from tui_battle.stage.raster.colour import INK, TONES
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.motion import Span, ease_out, hump
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.raster.scaling import stage_unit
from tui_battle.stage.sprites.animated_figure import AnimatedFigure
from tui_battle.stage.sprites.figure import Tone

MAX_POPUPS = 24
_HOP = 2  # pixels
# Steps across and down, best first. Lower on the same figure is better than above, on someone else.
_PLACES = sorted(product(range(-2, 3), range(-8, 9)), key=lambda p: 5 * abs(p[0]) + max(p[1], -2.1 * p[1]))


@dataclass(slots=True)
class Popup:
    text: str
    tone: Tone
    fighter: AnimatedFigure
    span: Span
    box: Box | None = None  # the cells kept for it while it lasts
    digits: Image | None = None


def draw_popups(
    canvas: Canvas, captions: Captions, popups: list[Popup], now: float, display: Display
) -> None:
    """Each keeps the place that it first finds. When there is none, the oldest gives way."""
    del popups[:-MAX_POPUPS]
    for popup in list(popups):
        while popup.box is None:
            popup.box = _find_place(popup, [p.box for p in popups if p.box], canvas, now, display)
            if popup.box is None:
                popups.remove(next(p for p in popups if p.box))
    for popup in popups:
        if popup.box:
            captions.erase_whole(popup.box)
    for popup in popups:
        if popup.box and popup.digits:
            hop = round(_HOP * hump(min(popup.span.progress(now) * 4, 1)))
            canvas.paste(popup.digits, popup.box.x, 2 * popup.box.bottom - popup.digits.height - hop)
        elif popup.box:
            colours = (TONES[popup.tone], INK) if popup.tone == "miss" else (INK, TONES[popup.tone])
            text = shortened(f" {popup.text} ", popup.box.width)
            captions.write(popup.box.x, popup.box.y, text, *colours, bold=True)


def _find_place(popup: Popup, taken: list[Box], canvas: Canvas, now: float, display: Display) -> Box | None:
    unit = stage_unit(canvas.width, canvas.height)
    popup.digits = None
    width, height = min(len(cells(popup.text)) + 2, canvas.width), 1
    if display.fine and len(popup.text) <= 4 * unit and lettering.can_draw(lettering.DIGITS, popup.text):
        popup.digits = lettering.number(popup.text, TONES[popup.tone], large=unit >= 2)
        width, height = popup.digits.width, (popup.digits.height + _HOP) // 2
    body = popup.fighter.box(now).in_cells()
    x, y = body.centre[0] - width // 2, body.y + (-1 if popup.digits else 1)
    for across, down in _PLACES:
        box = Box(x + across * (width // 2 + 1), y + down * int(unit), width, height)
        box = box.inside(canvas.width, canvas.height // 2)
        if not any(box.overlaps(other) for other in taken):
            return box
    return None


class Banner(NamedTuple):
    text: str
    tone: Tone
    span: Span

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
        captions.erase(Box(0, top, canvas.width, rows))
        if not (image and display.blends):
            canvas.fill(Box(0, 2 * top - 1, canvas.width, 2 * rows + 2), INK)
        if image:
            spare = canvas.width - image.width
            canvas.paste(
                image, min(max(spare // 2, clear_of), spare) if display.blends else spare // 2, 2 * top
            )
        if image and display.blends:
            return
        text = shortened(f" {self.text} ", canvas.width)
        captions.write((canvas.width - len(cells(text))) // 2, top + rows - 1, text, colour, None, bold=True)
