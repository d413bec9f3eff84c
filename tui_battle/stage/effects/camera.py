"""What happens to the whole picture: shakes, washes of colour and wipes."""

import math

from tui_battle.stage.raster.colour import BLACK, Colour, mix
from tui_battle.stage.raster.motion import Span, lerp
from tui_battle.stage.raster.pixels import Canvas

Wash = tuple[Colour, float]
NO_WASH: Wash = BLACK, 0.0

_WASH_STEPS = 8  # each strength needs its own styles, so there are few
_JOLTS = ((1, 0), (-1, 0.5), (0.7, -0.5), (-0.8, 0), (0.5, 0.5), (-0.6, -0.5))
_JOLTS_A_SECOND = 30


class Camera:
    def __init__(self) -> None:
        self._shake = 0.0, Span()
        self._flash = BLACK, 0.0, Span()
        self._tint = BLACK, 0.0, 0.0, Span()
        self._opening = True
        self.wiping = Span()

    def shake(self, power: float, span: Span) -> None:
        self._shake = power, span

    def flash(self, colour: Colour, strength: float, span: Span) -> None:
        self._flash = colour, strength, span

    def tint(self, colour: Colour, strength: float, span: Span) -> None:
        old_colour, old_strength = self._tinted(span.start)
        self._tint = colour if strength else old_colour, old_strength, strength, span

    def wipe(self, opening: bool, span: Span) -> None:
        self._opening, self.wiping = opening, span

    def spans(self) -> tuple[Span, ...]:
        return self._shake[-1], self._flash[-1], self._tint[-1], self.wiping

    def wash(self, now: float) -> Wash:
        colour, strength = self._tinted(now)
        flash_colour, flash, span = self._flash
        if flash := flash * (1 - span.progress(now)):
            colour = mix(colour, flash_colour, 0.5) if strength else flash_colour
            strength = max(strength, flash)
        steps = min(max(round(strength * _WASH_STEPS), 0), _WASH_STEPS)
        return (colour, steps / _WASH_STEPS) if steps else NO_WASH

    def jolt(self, canvas: Canvas, now: float, unit: float) -> None:
        """Shift the picture by the shake, repeating its edges."""
        power, span = self._shake
        if span.is_over(now):
            return
        reach = power * unit * (1 - 0.7 * span.progress(now))
        across, down = _JOLTS[int((now - span.start) * _JOLTS_A_SECOND) % len(_JOLTS)]
        limit = canvas.width - 1
        # Whole cells up and down, which keeps the pairs of pixels that already have styles.
        x, y = min(max(round(across * reach), -limit), limit), 2 * round(down * reach / 2)
        rows = [canvas.rows[min(max(row - y, 0), canvas.height - 1)] for row in range(canvas.height)]
        canvas.rows = [row[:1] * x + row[:-x] if x > 0 else row[-x:] + row[-1:] * -x for row in rows]

    def closure(self, now: float) -> float:
        """From 0, open, to 1, black."""
        progress = self.wiping.progress(now)
        return 1 - progress if self._opening else progress

    def cover(self, canvas: Canvas, now: float) -> None:
        """Black teeth close in from both sides."""
        if not (closure := self.closure(now)):
            return
        tooth = max(canvas.height // 5, 2)
        for y in range(canvas.height):
            bite = abs(y % (2 * tooth) - tooth) * 2
            reach = math.ceil(closure * (canvas.width / 2 + 2 * tooth))
            canvas.stripe(0, reach - bite, y, BLACK)
            canvas.stripe(canvas.width - reach + 2 * tooth - bite, canvas.width, y, BLACK)
            if closure == 1:
                canvas.stripe(0, canvas.width, y, BLACK)

    def _tinted(self, now: float) -> Wash:
        colour, start, end, span = self._tint
        return colour, lerp(start, end, span.progress(now))
