"""The one timer that drives everything."""

import asyncio
import math
import select
import sys
import time
from collections.abc import Callable

SLOW_ABOVE = 0.5
"""The share of the last half second or so of frames that met a jam."""
SHORTEST_SPELL, LONGEST_SPELL = 2.0, 128.0
"""Seconds for which a link is taken to be slow. Only filling it again can show that it still is."""
COARSE_ALARMS = sys.platform == "win32"
"""There asyncio's clock and alarms move in steps of 15 ms, though `time.sleep` is exact."""
LONGEST_SLEEP = 0.05


class FrameTimer:
    """An alarm that rings at most `fps` times a second, and not at all while the link is jammed."""

    def __init__(self, ring: Callable[[], object], jammed: Callable[[], bool]) -> None:
        self.fps = 60
        self._jams = self._spell = 0.0
        self._slow_until = -math.inf
        self._ring, self._jammed = ring, jammed
        self._alarm: asyncio.TimerHandle | asyncio.Future[None] | None = None
        self._last = 0.0

    @property
    def link_is_slow(self) -> bool:
        return self._last < self._slow_until

    def wake(self, wait: float) -> None:
        """Ring in `wait` seconds, or as soon after as the frame rate allows; never, for `math.inf`."""
        if self._alarm:
            self._alarm.cancel()
        if wait < math.inf:
            loop, now = asyncio.get_running_loop(), time.perf_counter()
            # Counting from when the last frame was due, not from when it ended, keeps the rate from sagging.
            due = max(self._last + 1 / self.fps, now + wait)
            if COARSE_ALARMS and due - now < LONGEST_SLEEP:
                self._alarm = loop.run_in_executor(None, time.sleep, max(due - now, 0))
                self._alarm.add_done_callback(lambda sleep: None if sleep.cancelled() else self._expire(due))
            else:
                self._alarm = loop.call_later(due - now, self._expire, due)

    def _expire(self, due: float) -> None:
        self._last = due
        jammed = self._jammed()
        self._jams += (jammed - self._jams) / 30
        if self._jams > SLOW_ABOVE:
            if not self.link_is_slow:
                is_relapse = due < self._slow_until + 5 * SHORTEST_SPELL
                self._spell = min(self._spell * 8, LONGEST_SPELL) if is_relapse else SHORTEST_SPELL
            self._slow_until = due + self._spell
        if jammed:
            self.wake(0)
        else:
            self._ring()


def output_is_jammed() -> bool:
    """Is the terminal still swallowing earlier frames? On a slow link, more would only add to the lag."""
    if sys.platform == "win32" or sys.__stderr__ is None:
        return False  # a Windows console can't be asked
    return not select.select([], [sys.__stderr__], [], 0)[1]
