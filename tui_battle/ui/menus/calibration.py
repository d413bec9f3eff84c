"""Measure how late a player's presses arrive."""

import math
from collections.abc import Callable, Sequence
from statistics import median

from tui_battle.settings import MAX_LATENCY_MS
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.screen import Press
from tui_battle.ui.text import Line
from tui_battle.ui.windows.base import Gesture
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow

BEATS = 8
BEAT_SECONDS = 1.1
TRACK_CELLS = 51


class CalibrationScreen(Sheet):
    """A marker crosses the middle of a track once a beat. The latency is the median of the errors."""

    def __init__(self, keep: Callable[[int], None]) -> None:
        super().__init__()
        self._keep = keep
        self._errors: dict[int, float] = {}
        self._start = self._now = 0.0
        self.track = self.add(TextWindow("Measure latency", centred=True))
        self.choices = self.add(Menu(digits=False))
        self.choices.set_handler("keep", self._accept)
        self.choices.set_handler("again", self.begin)
        self.choices.set_handler("cancel", self.close)

    def begin(self) -> None:
        self._errors = {}
        self._start = self._now = self.game.clock()
        self.activate(None)

    def arrange_windows(self, width: int, height: int) -> None:
        box = centred(width, height, 62, 16)
        self.track.place(box.x, box.y, box.width, 12)
        self.track.paragraphs = self._page()
        if self._is_done:
            self.choices.place(box.x, box.y + 12, box.width, 4)

    def hints(self) -> Sequence[tuple[str, str]]:
        return super().hints() if self._is_done else [("confirm", "On the beat"), ("cancel", "Back")]

    def advance(self, now: float) -> float:
        if self._is_done:
            return math.inf
        self._now = now
        self.track.paragraphs, self.track.stale = self._page(), True
        return now

    def press(self, press: Press) -> None:
        if self._is_done:
            super().press(press)
        elif press.action == "confirm":
            self._tap(press.time)
        elif press.action == "cancel":
            self.close()

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if gesture == "click" and not self._is_done and self.track.box.contains(x, y):
            self._tap(self.game.clock())
        else:
            super().point(gesture, x, y)

    @property
    def _is_done(self) -> bool:
        return len(self._errors) == BEATS

    @property
    def _latency_ms(self) -> int:
        return min(max(5 * round(median(self._errors.values()) / 5), 0), MAX_LATENCY_MS)

    def _tap(self, at: float) -> None:
        beat, into = divmod(at - self._start, BEAT_SECONDS)
        self._errors.setdefault(int(beat), (into - BEAT_SECONDS / 2) * 1000)
        if self._is_done:
            entries = [Entry("keep", f"Use {self._latency_ms} ms"), Entry("again", "Measure again")]
            self.choices.set_entries(entries, 0)
            self.activate(self.choices)

    def _accept(self) -> None:
        self.close()
        self._keep(self._latency_ms)

    def _page(self) -> list[str | Line]:
        middle = TRACK_CELLS // 2
        track: Line = [("─", "faint")] * TRACK_CELLS
        track[middle - 1 : middle + 2] = [("[", "good"), ("◆", "good"), ("]", "good")]
        if not self._is_done:
            track[int((self._now - self._start) / BEAT_SECONDS % 1 * TRACK_CELLS)] = ("█", "title")
        errors = list(self._errors.values())
        last = f"{abs(errors[-1]):.0f} ms {'late' if errors[-1] > 0 else 'early'}" if errors else ""
        return [
            "",
            f"Press {self.game.keymap.label('confirm')} each time the marker crosses the diamond.",
            [("Follow its rhythm, and don't try to correct yourself.", "dim")],
            "",
            track,
            "",
            [("● " * len(errors), "gold"), ("○ " * (BEATS - len(errors)), "faint")],
            "",
            [(f"Your latency is {self._latency_ms} ms.", "accent") if self._is_done else (last, "dim")],
        ]
