"""What the seven prompts have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from tui_battle.battle.protocol.requests import Timing
from tui_battle.ui.prompts.graders import Press, Verdict
from tui_battle.ui.prompts.panel import KEYCAP, Paint, Panel

READY_MS = 250
"""Keys typed ahead, or left over from the menu, are not graded for this long."""
READING_MS = 400
"""Time to see what is asked before a prompt's own clock starts."""

KEY_POOL = ("z", "x", "c", "left", "right", "up", "down")
KEY_GLYPHS = {"z": "Z", "x": "X", "c": "C", "left": "◄", "right": "►", "up": "▲", "down": "▼"}


@dataclass(frozen=True)
class Conditions:
    """What set-up knows besides the prompt itself."""

    dice: Random
    ease: float
    """Multiplies windows, time limits and a mash's gain."""
    confirm: str
    """The name of the key to show for a timed press."""
    defending: bool = False
    """The move is an enemy's."""

    @property
    def confirm_cap(self) -> tuple[str, Paint]:
        return f" {self.confirm.upper()} ", KEYCAP


class Grading(NamedTuple):
    verdicts: tuple[Verdict, ...] = ()
    result: Timing | None = None


class Game(ABC):
    """A prompt with its keys and zones rolled. It keeps no state: it is graded and drawn from the presses."""

    keys: tuple[str, ...] = ("confirm",)
    """Those that it listens to."""
    impacts: tuple[float, ...] = ()
    """When each blow lands, if that is known in advance."""

    @abstractmethod
    def grade(self, presses: Sequence[Press], now: float) -> Grading: ...

    @abstractmethod
    def draw(self, panel: Panel, presses: Sequence[Press], now: float, grading: Grading) -> None: ...

    def announce(self, verdict: Verdict, result: Timing | None) -> str:
        """A verdict as the player reads it."""
        return {"held": "ONE PRESS ONLY", "wrong": "WRONG KEY"}.get(verdict.word, verdict.word.upper())
