"""What a fight stirs up: fireflies, embers, petals or bubbles, adrift among the fighters."""

import math
import random
from typing import NamedTuple

from tui_battle.database.model.art import Backdrop
from tui_battle.stage.raster.colour import Colour, mix, parse_colour
from tui_battle.stage.raster.pixels import Canvas
from tui_battle.stage.raster.timing import Span, hump

MOTES = 12
STEPS_A_SECOND = 9
"""Motes take turns to step, so every frame has a few changed rows, and none has many."""
RISE_SECONDS, LINGER_SECONDS, SETTLE_SECONDS = 0.15, 0.2, 0.3

_LIFE = 19  # steps from one place to the next
_SHADES = 12  # each shade needs its own styles


class Mote(NamedTuple):
    colour: Colour
    pace: float
    phase: float


class Particles:
    def __init__(self, backdrop: Backdrop) -> None:
        dice, colours = random.Random(backdrop.id), backdrop.motes
        self.settling = Span()
        self._wind = backdrop.wind
        self._since = -math.inf
        self._motes = [
            Mote(parse_colour(colours[number % len(colours)]), dice.uniform(0.7, 1.3), dice.random())
            for number in range(MOTES)
        ]

    def stir(self, now: float) -> None:
        self._since = now - self._strength(now) * RISE_SECONDS
        self.settling = Span(now + LINGER_SECONDS, SETTLE_SECONDS)

    def draw(self, canvas: Canvas, now: float, unit: float) -> None:
        if self.settling.is_over(now):
            return
        strength = self._strength(now)
        for number, mote in enumerate(self._motes):
            step = math.floor(now * STEPS_A_SECOND + number / MOTES)
            life, age = divmod(step + round(mote.phase * _LIFE), _LIFE)
            glow = hump((age + 1) / (_LIFE + 1)) * strength
            x, y = self._place(mote, number + life * MOTES, age / STEPS_A_SECOND, canvas, unit)
            if 0 <= y < canvas.height:
                canvas.rows[y][x] = mix(canvas.rows[y][x], mote.colour, math.ceil(glow * _SHADES) / _SHADES)

    def _place(self, mote: Mote, birth: int, age: float, canvas: Canvas, unit: float) -> tuple[int, int]:
        """Irrational strides spread the places of birth evenly, with no pattern to be seen."""
        across, down = self._wind
        way = (age - _LIFE / STEPS_A_SECOND / 2) * mote.pace * unit
        swing = age * 3 + mote.phase * math.tau
        x = birth * 0.7549 % 1 * canvas.width + across * way + 1.5 * unit * math.sin(swing)
        y = (0.1 + birth * 0.5698 % 1 * 0.8) * canvas.height + down * way + unit * math.cos(swing)
        return round(x) % canvas.width, round(y)

    def _strength(self, now: float) -> float:
        return min((now - self._since) / RISE_SECONDS, 1 - self.settling.progress(now))
