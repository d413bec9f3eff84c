"""What happens to the whole picture: shakes, tilts, close-ups, washes of colour and fades."""

from collections.abc import Callable

from tui_battle.stage.raster.colour import BLACK, NO_WASH, Colour, Wash, mix
from tui_battle.stage.raster.pixels import Box, Canvas
from tui_battle.stage.raster.timing import Span, lerp, smooth

_WASH_STEPS = 8  # each strength needs its own styles, so there are few
_JOLTS = ((1, 0), (-1, 0.5), (0.7, -0.5), (-0.8, 0), (0.5, 0.5), (-0.6, -0.5))
_JOLTS_A_SECOND = 15  # each one sends the whole stage to the terminal
_GLOOM = 0x140610


class Camera:
    def __init__(self) -> None:
        self._shake = 0.0, Span()
        self._flash = BLACK, 0.0, Span()
        self._tint = BLACK, 0.0, 0.0, Span()
        self._fade = 0.0, 0.0, Span()
        self._tilt = 0, 0, Span()
        self._close_up: tuple[Callable[[float], Box], float, Span] | None = None
        self._opening = True
        self.dimness = 0.0
        """Of the backdrop alone."""
        self.wiping = Span()

    def shake(self, power: float, span: Span) -> None:
        self._shake = power, span

    def flash(self, colour: Colour, strength: float, span: Span) -> None:
        self._flash = colour, strength, span

    def tint(self, colour: Colour, strength: float, span: Span) -> None:
        old_colour, old_strength = self._tinted(span.start)
        self._tint = colour if strength else old_colour, old_strength, strength, span

    def fade(self, strength: float, span: Span) -> None:
        start, end, earlier = self._fade
        self._fade = lerp(start, end, earlier.progress(span.start)), strength, span

    def dim(self, strength: float) -> None:
        self.dimness = strength

    def tilt(self, pixels: int, span: Span) -> None:
        """Look up, so that everything is drawn this much lower."""
        self._tilt = self.drop(span.start), pixels + pixels % 2, span

    def drop(self, now: float) -> int:
        """In whole cells, which keeps the pairs of pixels that already have styles."""
        start, end, span = self._tilt
        return 2 * round(lerp(start, end, smooth(span.progress(now))) / 2)

    def close_up(self, subject: Callable[[float], Box], face: float, span: Span) -> None:
        """`face` is how far down the subject to look, if it is too tall to be seen whole."""
        self._close_up = subject, face, span

    def magnify(self, canvas: Canvas, now: float) -> bool:
        """Double the size of the picture round the subject, if this is a close-up."""
        if self._close_up is None or self._close_up[-1].is_over(now):
            return False
        subject, face, span = self._close_up
        width, height = (canvas.width + 1) // 2, canvas.height // 2
        # The frame stands still, where the subject will be just before its next step.
        body = subject(span.end - 0.001).moved(0, self.drop(now))
        spare = body.height - height
        top = body.y + (
            min(max(round(face * body.height - height / 2), 0), spare) if spare > 0 else spare // 2
        )
        frame = Box(body.centre[0] - width // 2, top, width, height).inside(canvas.width, canvas.height)
        columns = [frame.x + x // 2 for x in range(canvas.width)]
        rows = ([row[x] for x in columns] for row in canvas.rows[frame.y : frame.bottom])
        canvas.rows = [copy for row in rows for copy in (row, row.copy())]
        return True

    def wipe(self, opening: bool, span: Span) -> None:
        self._opening, self.wiping = opening, span

    def spans(self) -> tuple[Span, ...]:
        return self._shake[-1], self._flash[-1], self._tint[-1], self._fade[-1], self._tilt[-1], self.wiping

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

    def darken(self, canvas: Canvas, now: float) -> None:
        """The slow fade, which lies under the banner."""
        start, end, span = self._fade
        if strength := round(lerp(start, end, span.progress(now)) * _WASH_STEPS) / _WASH_STEPS:
            canvas.veil(_GLOOM, strength)

    def _tinted(self, now: float) -> Wash:
        colour, start, end, span = self._tint
        return colour, lerp(start, end, span.progress(now))
