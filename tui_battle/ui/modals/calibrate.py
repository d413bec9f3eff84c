"""Measure how late a player's presses arrive."""

import math
from statistics import median

from textual import events
from textual.app import ComposeResult

from tui_battle.settings import MAX_LATENCY_MS
from tui_battle.ui.gate import UNASKED
from tui_battle.ui.keymap import bind
from tui_battle.ui.screen import GameModal
from tui_battle.ui.text import Line
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.text_panel import TextPanel

BEATS = 8
BEAT_SECONDS = 1.1
TRACK_CELLS = 51


class CalibrateScreen(GameModal[int]):
    """A marker crosses the middle of a track once a beat. The result is the median error, in milliseconds."""

    CSS_PATH = "settings.tcss"
    BINDINGS = [bind("confirm", "tap", "On the beat")]

    def __init__(self) -> None:
        super().__init__()
        self._errors: dict[int, float] = {}
        self._start = self._pressed_at = 0.0
        self.track = TextPanel("Measure latency")
        self.choices = Menu(digits=False, keep=lambda: self.dismiss(self._latency_ms), again=self._measure)

    def compose(self) -> ComposeResult:
        yield self.track
        yield self.choices
        yield HintBar()

    def on_mount(self) -> None:
        self._measure()

    def advance(self, now: float) -> float:
        self.track.update(self._page(now))
        return math.inf if self._is_done else now

    def on_key(self, event: events.Key) -> None:
        self._pressed_at = event.time

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.track:
            self._pressed_at = self.app.clock()
            self.action_tap()

    def action_tap(self) -> None:
        if self._is_done:
            return
        beat, into = divmod(self._pressed_at - self._start, BEAT_SECONDS)
        self._errors.setdefault(int(beat), (into - BEAT_SECONDS / 2) * 1000)
        if len(self._errors) == BEATS:
            entries = [Entry("keep", f"Use {self._latency_ms} ms"), Entry("again", "Measure again")]
            self.choices.set_entries(entries, 0)
            self.choices.visible = True
            self.set_focus(self.choices)
            self.app.gate.guard(UNASKED)
        self.app.frame()

    def _measure(self) -> None:
        self._errors, self._start = {}, self.app.clock()
        self.choices.visible = False
        self.set_focus(None)
        self.app.frame()

    @property
    def _is_done(self) -> bool:
        return len(self._errors) == BEATS

    @property
    def _latency_ms(self) -> int:
        return min(max(5 * round(median(self._errors.values()) / 5), 0), MAX_LATENCY_MS)

    def _page(self, now: float) -> list[str | Line]:
        middle = TRACK_CELLS // 2
        track: Line = [("─", "faint")] * TRACK_CELLS
        track[middle - 1 : middle + 2] = [("[", "good"), ("◆", "good"), ("]", "good")]
        if not self._is_done:
            track[int((now - self._start) / BEAT_SECONDS % 1 * TRACK_CELLS)] = ("█", "title")
        errors = list(self._errors.values())
        last = f"{abs(errors[-1]):.0f} ms {'late' if errors[-1] > 0 else 'early'}" if errors else ""
        return [
            "",
            f"Press {self.app.keymap.label('confirm')} each time the marker crosses the diamond.",
            [("Follow its rhythm, and don't try to correct yourself.", "dim")],
            "",
            track,
            "",
            [("● " * len(errors), "gold"), ("○ " * (BEATS - len(errors)), "faint")],
            "",
            [(f"Your latency is {self._latency_ms} ms.", "accent") if self._is_done else (last, "dim")],
        ]
