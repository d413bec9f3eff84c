"""The battle log: it plays a queue of callbacks, and keeps what they said."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, ParamSpec

from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui_battle.stage.stage import Stage
from tui_battle.text.narration import Sentence
from tui_battle.ui.battle.playback.clock import BattleClock
from tui_battle.ui.keymap import bind
from tui_battle.ui.text import Line, fit, gap, scroll_marks, width_of, wrap
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.text_panel import SCROLLING

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

Arguments = ParamSpec("Arguments")
KEPT_LINES = 2000
FEW_ROWS = 3
MOST_RUN_ON = 40
AROUND_HISTORY = 2, 3
"""Columns and rows of the screen that its border, its padding and the hint bar take."""


class Logged(NamedTuple):
    sentence: Sentence
    depth: int
    """How many base lines it was told under."""


class BattleLog(ScrollView, can_focus=False, inherit_bindings=False):
    """Callbacks run in order until one sets a wait: a count of seconds, or a mode.

    It shows the latest lines, or while it `is_open` it fills the screen with the history, to be scrolled.
    """

    BINDINGS = [*SCROLLING, bind("last", "close"), bind("confirm", "close"), bind("cancel", "close", "Close")]

    if TYPE_CHECKING:
        app: GameApp

    class Toggled(Message):
        """The history has been opened or closed."""

    def __init__(self, stage: Stage, clock: BattleClock) -> None:
        super().__init__(classes="framed")
        self.border_title = "Log"
        self.auto_links = False
        self.history: deque[Logged] = deque(maxlen=KEPT_LINES)
        self.is_open = False
        self._shown: list[Line] = []
        self._wrapped_for: Size | None = None
        self._drawn: list[Line] = []
        self._more = ""
        self._top = math.inf
        """The first line in sight, or infinity to follow the end of the history."""
        self._stage, self._clock = stage, clock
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
        """When there may be more to do, in the clock's time."""
        return max(self._wait_until, self._clock.now) if self.busy else math.inf

    def play_next(self) -> bool:
        """Run one callback, unless waiting. Says whether it did."""
        if not self._queue or self._is_waiting():
            return False
        self._queue.popleft()()
        return True

    def _is_waiting(self) -> bool:
        now = self._clock.now
        if self._wait_mode and not self._wait_mode(now):
            self._wait_mode = None
        return now < self._wait_until or self._wait_mode is not None

    # Callbacks

    def wait(self, seconds: float) -> None:
        self._wait_until = self._clock.now + seconds / self._stage.speed

    def wait_until(self, moment: float) -> None:
        self._wait_until = moment

    def wait_for_movement(self) -> None:
        self._wait_mode = self._stage.is_moving

    def wait_for_effect(self) -> None:
        self._wait_mode = self._stage.is_effecting

    def add_text(self, sentence: Sentence) -> None:
        self.history.append(Logged(sentence, len(self._base_lines)))
        self._wrapped_for = None

    def push_base_line(self, heading: bool) -> None:
        """Indent what follows. If the last line is its `heading`, that stays in sight as the rest scroll."""
        self._base_lines.append(self.history[-1] if heading else None)

    def pop_base_line(self) -> None:
        del self._base_lines[-1:]
        self._wrapped_for = None

    # The history

    def open(self) -> None:
        self._toggle(True)

    def action_close(self) -> None:
        self._toggle(False)

    def _toggle(self, is_open: bool) -> None:
        self.is_open = self.can_focus = is_open
        self._top, self._wrapped_for = math.inf, None
        self.post_message(self.Toggled())

    def action_scroll_lines(self, lines: int) -> None:
        """Scrolling down past the end closes it."""
        if lines > 0 and self._top == math.inf:
            self.action_close()
        else:
            top = max(self.scroll_offset.y + lines, 0)
            self._top = top if top < self._lines_hidden() else math.inf
            self.show()

    def action_scroll_pages(self, pages: int) -> None:
        self.action_scroll_lines(pages * max(self.size.height - 1, 1))

    # Drawing

    def show(self) -> None:
        """Catch up with what has been said, and with being opened, closed or scrolled."""
        hidden = self._lines_hidden()
        top = int(min(self._top, hidden))
        # With no scroll bar, a new length needs no layout.
        self.set_reactive(ScrollView.virtual_size, Size(0, len(self._shown)))
        if top != self.scroll_y:
            self.scroll_to(y=top, animate=False, force=True)
        if (more := scroll_marks(top, hidden)) != self._more:
            self._more = more
            self.border_subtitle = content([(more, "gold")]) if more else None
        before, self._drawn = self._drawn, self._shown
        for place in range(top, top + self._page_size.height):
            if before[place : place + 1] != self._shown[place : place + 1]:
                self.refresh_line(place)

    def render_line(self, y: int) -> Strip:
        lines = self._drawn = self._wrapped()
        place = y + self.scroll_offset.y
        return self.app.palette.strip(fit(lines[place] if place < len(lines) else [], self.size.width))

    @property
    def _page_size(self) -> Size:
        """The history's is known before it is laid out, so its first frame is scrolled to the right place."""
        return self.screen.size - AROUND_HISTORY if self.is_open else self.size

    def _lines_hidden(self) -> int:
        return max(len(self._wrapped()) - self._page_size.height, 0)

    def _wrapped(self) -> list[Line]:
        if self._wrapped_for != (size := self._page_size):
            self._wrapped_for = size
            if self.is_open:
                self._shown = [line for logged in self.history for line in self._lines(logged, size.width)]
            else:
                self._shown = self._latest(*size) if size else []
        return self._shown

    def _latest(self, width: int, height: int) -> list[Line]:
        if height <= FEW_ROWS:
            return self._latest_run_on(width, height)
        recent = list(islice(reversed(self.history), height))[::-1]
        heading = self._base_lines[-1] if self._base_lines else None
        newest = max((place for place, logged in enumerate(recent) if not logged.depth), default=0)
        faded = newest if heading else 0
        lines = [line for at, logged in enumerate(recent) for line in self._lines(logged, width, at < faded)]
        if heading and height > 1 and not any(logged is heading for logged in recent):
            return [self._lines(heading, width)[0], *lines[1 - height :]]
        return lines[-height:]

    def _latest_run_on(self, width: int, height: int) -> list[Line]:
        """With few rows, what comes of an action follows it on the same line, so that all of it is seen."""
        paragraphs: list[list[Sentence]] = []
        for sentence, depth in list(islice(reversed(self.history), MOST_RUN_ON))[::-1]:
            if not (depth and paragraphs):
                paragraphs.append([])
            paragraphs[-1].append(sentence)
        if not paragraphs:
            return []
        *earlier, (first, *rest) = paragraphs
        while len(lines := _run_on([first, *rest], width)) > height and len(rest) > 1:
            del rest[0]
        for paragraph in earlier[: -height - 1 : -1]:
            lines[:0] = _run_on([Sentence(each.text, "dim") for each in paragraph], width)
        return lines[-height:]

    def _lines(self, logged: Logged, width: int, faded: bool = False) -> list[Line]:
        indent = 2 * min(logged.depth, 1)
        text, colour = logged.sentence
        return [[gap(indent), *line] for line in wrap(text, width - indent, "faint" if faded else colour)]


def _run_on(sentences: list[Sentence], width: int) -> list[Line]:
    """Lines are broken between sentences, and within one only if it is too long for a line."""
    lines: list[Line] = []
    for text, colour in sentences:
        if lines and width_of([*lines[-1], gap(2), (text, colour)]) <= width:
            lines[-1] += [gap(2), (text, colour)]
        else:
            lines += map(list, wrap(text, width, colour))
    return lines
