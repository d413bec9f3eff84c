"""The battle log: it plays a queue of callbacks, and keeps what they said."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple, ParamSpec

from tui_battle.stage.stage import Stage
from tui_battle.text.narration import Sentence
from tui_battle.ui.battle.tempo import Tempo
from tui_battle.ui.text import Line, gap, width_of, wrap
from tui_battle.ui.windows.base import Gesture, Window

Arguments = ParamSpec("Arguments")
KEPT_LINES = 2000
FEW_ROWS = 3
MOST_RUN_ON = 40


class Logged(NamedTuple):
    sentence: Sentence
    depth: int
    """How many base lines it was told under."""


class BattleLog(Window):
    """Callbacks run in order until one sets a wait: a count of seconds, or a mode."""

    def __init__(self, stage: Stage, tempo: Tempo) -> None:
        super().__init__("Log", framed=False)
        self.history: deque[Logged] = deque(maxlen=KEPT_LINES)
        self.scrolled_back: int | None = None
        """How many lines from the end the player has scrolled; None while it follows the battle."""
        self._stage, self._tempo = stage, tempo
        self._queue: deque[Callable[[], object]] = deque()
        self._wait_until = 0.0
        self._wait_mode: Callable[[float], bool] | None = None
        self._base_lines: list[Logged | None] = []

    # The queue

    def push(
        self, callback: Callable[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> None:
        self._queue.append(partial(callback, *args, **kwargs))

    @property
    def busy(self) -> bool:
        return bool(self._queue) or self._is_waiting()

    @property
    def due(self) -> float:
        """When there may be more to do, in the tempo's time."""
        return max(self._wait_until, self._tempo.now) if self.busy else math.inf

    def play_next(self) -> bool:
        """Run one callback, unless waiting. Says whether it did."""
        if not self._queue or self._is_waiting():
            return False
        self._queue.popleft()()
        return True

    def _is_waiting(self) -> bool:
        now = self._tempo.now
        if self._wait_mode and not self._wait_mode(now):
            self._wait_mode = None
        return now < self._wait_until or self._wait_mode is not None

    # Callbacks

    def wait(self, seconds: float) -> None:
        self._wait_until = self._tempo.now + seconds / self._stage.speed

    def wait_for_movement(self) -> None:
        self._wait_mode = self._stage.is_moving

    def wait_for_effect(self) -> None:
        self._wait_mode = self._stage.is_effecting

    def add_text(self, sentence: Sentence) -> None:
        self.history.append(Logged(sentence, len(self._base_lines)))

    def push_base_line(self, heading: bool) -> None:
        """Indent what follows. If the last line is its `heading`, that stays in sight as the rest scroll."""
        self._base_lines.append(self.history[-1] if heading else None)

    def pop_base_line(self) -> None:
        del self._base_lines[-1:]

    # The window

    def scroll_back(self, lines: int) -> None:
        """Scrolling down past the end goes back to following the battle."""
        if self.scrolled_back is None:
            self.scrolled_back = 0 if lines > 0 else None
        else:
            self.scrolled_back = (
                max(self.scrolled_back + lines, 0) if self.scrolled_back or lines > 0 else None
            )

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if gesture in ("wheel_up", "wheel_down"):
            self.scroll_back(2 if gesture == "wheel_up" else -2)

    def paint(self, width: int, height: int) -> list[Line]:
        if self.scrolled_back is not None:
            return self._paint_history(width, height, self.scrolled_back)
        self.footer = []
        if height <= FEW_ROWS:
            return self._paint_run_on(width, height)
        recent = list(islice(reversed(self.history), height))[::-1]
        heading = self._base_lines[-1] if self._base_lines else None
        newest = max((place for place, logged in enumerate(recent) if not logged.depth), default=0)
        faded = newest if heading else 0
        lines = [line for at, logged in enumerate(recent) for line in self._lines(logged, width, at < faded)]
        if heading and height > 1 and not any(logged is heading for logged in recent):
            return [self._lines(heading, width)[0], *lines[1 - height :]]
        return lines[-height:]

    def _paint_run_on(self, width: int, height: int) -> list[Line]:
        """With few rows, what comes of an action follows it on the same line, so that all of it is seen."""
        paragraphs: list[list[Sentence]] = []
        for sentence, depth in list(islice(reversed(self.history), MOST_RUN_ON))[::-1]:
            if not (depth and paragraphs):
                paragraphs.append([])
            paragraphs[-1].append(sentence)
        if not paragraphs:
            return []
        *earlier, (first, *rest) = paragraphs
        while len(lines := _run_on([first, *rest], width - 2)) > height and len(rest) > 1:
            del rest[0]
        for paragraph in earlier[: -height - 1 : -1]:
            lines[:0] = _run_on([Sentence(each.text, "dim") for each in paragraph], width - 2)
        return [[gap(1), *line] for line in lines[-height:]]

    def _paint_history(self, width: int, height: int, back: int) -> list[Line]:
        wanted = list(islice(reversed(self.history), back + height + 1))[::-1]
        lines = [line for logged in wanted for line in self._lines(logged, width)]
        self.scrolled_back = back = max(min(back, len(lines) - height), 0)
        end = len(lines) - back
        self.footer = [(("▲" if end > height else "") + ("▼" if back else ""), "gold")]
        return lines[max(end - height, 0) : end]

    def _lines(self, logged: Logged, width: int, faded: bool = False) -> list[Line]:
        indent = 2 * min(logged.depth, 1) + (not self.framed)
        text, ink = logged.sentence
        return [[gap(indent), *line] for line in wrap(text, width - indent, "faint" if faded else ink)]


def _run_on(sentences: list[Sentence], width: int) -> list[Line]:
    """Lines are broken between sentences, and within one only if it is too long for a line."""
    lines: list[Line] = []
    for text, ink in sentences:
        if lines and width_of([*lines[-1], gap(2), (text, ink)]) <= width:
            lines[-1] += [gap(2), (text, ink)]
        else:
            lines += map(list, wrap(text, width, ink))
    return lines
