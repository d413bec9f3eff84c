"""What the prompts have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from tui_battle.battle.protocol.requests import Timing
from tui_battle.ui.battle.action_commands.graders import Beat, Press, Verdict, Window, around, grade_beat
from tui_battle.ui.battle.action_commands.panel import FAILED, KEYCAP, ZONE, Paint, PromptPanel

READY_MS = 250
"""Keys typed ahead, or left over from the menu, are not graded for this long."""
READING_MS = 400
"""Time to see what is asked before a prompt's own clock starts."""
EARLIEST_WINDOW_MS = 450
"""No window opens before a player can react."""
SHORTEST_WINDOW_MS = 100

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
    harder_ms: float = 0
    """The window of a parry or of a perfect move, if there is one."""
    rhythm: tuple[float, ...] = ()
    """How long each blow of the motion takes to land, if the motion has a rhythm of its own."""
    follows_on: bool = False
    """An earlier blow of the same move has just landed."""

    def perfect_around(self, at: float) -> tuple[Window, ...]:
        return (around(at, self.harder_ms * self.ease),) if self.harder_ms else ()

    @property
    def confirm_cap(self) -> tuple[str, Paint]:
        return f" {self.labels['confirm']} ", KEYCAP


class Grading(NamedTuple):
    verdicts: tuple[Verdict, ...] = ()
    result: Timing | None = None


def grade_beats(
    beats: Sequence[Beat],
    presses: Sequence[Press],
    now: float,
    follows_on: bool = False,
    stop_on_miss: bool = False,
) -> Grading:
    verdicts: list[Verdict] = []
    for number, beat in enumerate(beats):
        won = {verdict.at for verdict in verdicts if verdict.success}  # an honest press is not mashing
        verdict = grade_beat(
            beat, number, [press for press in presses if press.at not in won], now, follows_on
        )
        if verdict:
            verdicts.append(verdict)
        if not (verdict and verdict.settled):
            return Grading(tuple(verdicts))
        if stop_on_miss and not verdict.success:
            break
    count = sum(verdict.success for verdict in verdicts)
    if count < len(beats):
        return Grading(tuple(verdicts), Timing("miss", count / len(beats), count))
    is_perfect = all(verdict.word == "perfect" for verdict in verdicts)
    return Grading(tuple(verdicts), Timing("perfect" if is_perfect else "good", 1, count))


def error_in_words(error_ms: float) -> str:
    tens = round(error_ms / 10)
    return f"{abs(tens) * 10} ms {'late' if tens > 0 else 'early'}" if tens else "Dead on"


def zone_paint(verdict: Verdict | None) -> Paint:
    return FAILED if verdict and not verdict.success else ZONE


class Game(ABC):
    """A prompt with its keys and zones rolled. It keeps no state: it is graded and drawn from the presses."""

    action = ""
    """What a press does, for the hint bar, if it can be played without its panel."""
    keys: tuple[str, ...] = ("confirm",)
    """Those that it listens to."""
    impacts: tuple[float, ...] = ()
    """When each blow lands, if that is known in advance."""

    @abstractmethod
    def grade(self, presses: Sequence[Press], now: float) -> Grading: ...

    @abstractmethod
    def draw(self, panel: PromptPanel, presses: Sequence[Press], now: float, grading: Grading) -> None: ...

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        """The best moments to press, for a player who goes by ear."""
        return self.impacts

    def error_ms(self, presses: Sequence[Press]) -> float | None:
        """How late the last press was for the nearest of its aims; None if there was none."""
        timed = [at for at, key in presses if key not in ARROWS and at >= READY_MS]
        return min((at - aim for at in timed[-1:] for aim in self.aims(presses)), key=abs, default=None)

    def report(self, presses: Sequence[Press]) -> str:
        """How it went, as a teacher would say. Empty if nothing has been pressed."""
        return "" if (error := self.error_ms(presses)) is None else error_in_words(error)

    def steps(self, presses: Sequence[Press], now: float) -> int:
        """How far an effort of many presses has got."""
        return 0

    def announce(self, verdict: Verdict, result: Timing | None) -> str:
        """A verdict as the player reads it."""
        return {"held": "ONE PRESS ONLY", "wrong": "WRONG KEY"}.get(verdict.word, verdict.word.upper())
