"""Stretches of time, and curves to move along."""

import math
from dataclasses import dataclass

IDLE_SECONDS = 0.5
"""Seconds between the changes of a stage at rest."""


@dataclass(slots=True)
class Span:
    """When something plays."""

    start: float = -math.inf
    seconds: float = 0.0
    held_from: float = 0.0
    held_for: float = 0.0

    @property
    def end(self) -> float:
        return self.start + self.seconds + self.held_for

    def progress(self, now: float) -> float:
        if self.is_over(now):
            return 1.0
        held = min(max(now - self.held_from, 0.0), self.held_for)
        return min(max((now - self.start - held) / self.seconds, 0.0), 1.0) if self.seconds else 1.0

    def is_over(self, now: float) -> bool:
        return now >= self.end

    def hold(self, now: float, until: float) -> None:
        """Stand still from now until then."""
        if until > now and not self.is_over(now):
            self.start += min(max(now - self.held_from, 0.0), self.held_for)
            self.held_from, self.held_for = now, until - now


def lerp(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def ease_out(t: float) -> float:
    return 1 - (1 - t) ** 2


def smooth(t: float) -> float:
    return t * t * (3 - 2 * t)


def hump(t: float) -> float:
    """From 0 up to 1 and back, as a thrown thing goes."""
    return 4 * t * (1 - t)


def idle_step(now: float) -> int:
    return math.floor(now / IDLE_SECONDS)
