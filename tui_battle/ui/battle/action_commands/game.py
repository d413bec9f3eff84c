"""What the seven prompts have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from tui_battle.battle.protocol.requests import Timing
from tui_battle.ui.battle.action_commands.graders import Press, Verdict
from tui_battle.ui.battle.action_commands.panel import KEYCAP, Paint, Panel

READY_MS = 250
"""Keys typed ahead, or left over from the menu, are not graded for this long."""
READING_MS = 400
"""Time to see what is asked before a prompt's own clock starts."""

KEY_POOL = ("left", "right", "up", "down", "confirm", "cancel", "inspect")
"""The actions that a prompt may ask for. Each has a key that is the same in every layout."""
ARROWS = {"left": "◄", "right": "►", "up": "▲", "down": "▼"}


def key_pool(size: int) -> tuple[str, ...]:
    """One or two keys are the buttons; more start with the arrows."""
    return ("confirm", "cancel")[:size] if size <= 2 else KEY_POOL[:size]


@dataclass(frozen=True)
class Conditions:
    """What set-up knows besides the prompt itself."""

    dice: Random
    ease: float
    """Multiplies windows, time limits and a mash's gain."""
    labels: Mapping[str, str]
    """How to show each action's key."""
    defending: bool = False
    """The move is an enemy's."""

    @property
    def confirm_cap(self) -> tuple[str, Paint]:
        return f" {self.labels['confirm']} ", KEYCAP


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

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        """The best moments to press, for a player who goes by ear."""
        return self.impacts

    def announce(self, verdict: Verdict, result: Timing | None) -> str:
        """A verdict as the player reads it."""
        return {"held": "ONE PRESS ONLY", "wrong": "WRONG KEY"}.get(verdict.word, verdict.word.upper())
