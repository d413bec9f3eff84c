"""The rules' one source of chance."""

from collections.abc import Callable, Iterator, Sequence
from itertools import tee
from math import floor
from random import Random
from typing import Literal, Self, TypeAlias

from tui_battle.battle.model.copying import shallow_copy

Purpose: TypeAlias = Literal[
    "hit", "evasion", "critical", "variance", "counter", "reflection", "state", "duration", "recovery",
    "trigger", "formula", "target", "choice", "speed", "extra_action", "opening", "escape", "prompt", "loot",
]  # fmt: skip


class Dice:
    """Each question says what it is for and takes one draw, from 0 up to 1.

    Whoever looks ahead can subclass this, to settle each question itself and learn where chance mattered.
    """

    __slots__ = ("_draw", "_shared")

    def __init__(self, draw: Callable[[], float]) -> None:
        self._draw = draw
        self._shared: Iterator[float] | None = None

    @classmethod
    def seeded(cls, seed: int) -> Self:
        return cls(Random(seed).random)

    def happens(self, chance: float, purpose: Purpose) -> bool:
        draw = self._draw  # calling an attribute in one step takes a slow path
        return draw() < chance

    def below(self, limit: float, purpose: Purpose) -> int:
        """A whole number from 0, less than the limit."""
        draw = self._draw
        return floor(limit * draw())

    def spread(self, most: int, purpose: Purpose) -> int:
        """From `-most` to `most`, and likeliest near 0. It alone takes two draws."""
        draw, limit = self._draw, most + 1.0
        return floor(limit * draw()) + floor(limit * draw()) - most

    def weighted(self, weights: Sequence[float], purpose: Purpose) -> int:
        """The place of one of the weights."""
        left = self._draw() * sum(weights)
        for place, weight in enumerate(weights):
            left -= weight
            if left <= 0.0:
                return place
        return len(weights) - 1

    def fraction(self, purpose: Purpose) -> float:
        return self._draw()

    def copy(self) -> Self:
        """Dice that will roll as these do. Sharing the draws costs a tenth of copying a generator's state."""
        twin = shallow_copy(self)
        self._shared, twin._shared = tee(self._shared or iter(self._draw, None))
        self._draw, twin._draw = self._shared.__next__, twin._shared.__next__
        return twin


class FixedDice(Dice):
    """Every draw is the same."""

    __slots__ = ()

    def __init__(self, roll: float) -> None:
        super().__init__(lambda: roll)

    def copy(self) -> Self:
        return self
