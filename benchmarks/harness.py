"""Runs the game in a pseudo-terminal and measures it from outside. Linux only."""

import math
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tests.ui.pseudo_terminal import PseudoTerminal, plain_text

GAME = str(Path(sys.executable).with_name("tui-battle"))
TALES = "classic", "duo", "relay"
SIZES = (80, 24), (160, 48)
PATIENCE = 15
ENTER, UP, DOWN, BACK = "\r", "\x1b[A", "\x1b[B", "x"

# A terminal that offers synchronised output is told where each frame ends.
_ASKS_FOR_SYNC, _OFFERS_SYNC, _FRAME_END = b"\x1b[?2026$p", "\x1b[?2026;2$y", b"\x1b[?2026l"


class Row(NamedTuple):
    figure: str
    goal: str
    measured: str


class Cost(NamedTuple):
    """In seconds."""

    wall: float
    cpu: float

    def __str__(self):
        return f"{self.wall * 1000:,.0f} ms (CPU {self.cpu * 1000:,.0f})"


class Stretch(NamedTuple):
    """What the game did while it was watched."""

    cost: Cost
    frames: list[float]
    written: int

    @property
    def fps(self):
        return len(self.frames) / self.cost.wall


class Game(PseudoTerminal):
    """`link` is the most bytes a second that the terminal takes."""

    def __init__(self, *arguments, size=SIZES[0], link=math.inf, program=(GAME,)):
        self._link, self._link_free_at = link, 0.0
        self._frames, self._written, self._tail = [], 0, b""
        self.started = time.monotonic()
        super().__init__([*program, *map(str, arguments)], *size)

    def read(self, timeout, most=1 << 16):
        if self._link < math.inf:
            time.sleep(max(self._link_free_at - time.monotonic(), 0))
            most = 1024
        data = super().read(timeout, most)
        now, joined = time.monotonic(), self._tail + data
        self._link_free_at = max(self._link_free_at, now - 0.005) + len(data) / self._link
        self._frames += [now] * joined.count(_FRAME_END)
        self._written += len(data)
        self._tail = joined[1 - len(_FRAME_END) :]
        if _ASKS_FOR_SYNC in data:
            self.send(_OFFERS_SYNC)
        return data

    @property
    def cpu(self):
        return time.clock_gettime(~self.process.pid << 3 | 2)  # what clock_getcpuclockid gives

    @property
    def megabytes(self):
        """The most that has been resident."""
        return (
            int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024
        )

    def opening(self, text, patience=PATIENCE):
        """From the start of the process until the text is on screen."""
        return Cost(self._arrival(text, False, patience) - self.started, self.cpu)

    def answer(self, key, text):
        """From a key until the end of the frame that holds the text."""
        while self._link == math.inf and self.read(0):
            pass
        cpu, sent = self.cpu, time.monotonic()
        self.send(key)
        return Cost(self._arrival(text, True, PATIENCE) - sent, self.cpu - cpu)

    def watch(self, seconds):
        frames, written, cpu, start = len(self._frames), self._written, self.cpu, time.monotonic()
        self.wait(seconds)
        cost = Cost(time.monotonic() - start, self.cpu - cpu)
        return Stretch(cost, self._frames[frames:], self._written - written)

    def settle(self):
        """Wait until it has stopped working."""
        while self.watch(0.25).cost.cpu > 0.015:
            pass

    def _arrival(self, text, whole_frame, patience):
        unread, end = b"", time.monotonic() + patience
        while time.monotonic() < end and self.process.poll() is None:
            unread += self.read(0.05)
            now = time.monotonic()
            frames, _, rest = unread.rpartition(_FRAME_END)
            if text in plain_text(frames if whole_frame else unread).replace("▶ ", "▶"):
                return now
            unread = rest
        raise TimeoutError(f"{text!r} never came:\n{self.text[-1500:]}")


@contextmanager
def new_player():
    """Inside, the game has no settings or saves, and leaves yours alone."""
    with tempfile.TemporaryDirectory() as home:
        folders = {f"XDG_{kind}_HOME": f"{home}/{kind}" for kind in ("DATA", "CONFIG", "STATE")}
        with patch.dict(os.environ, folders):
            yield


@contextmanager
def empty_cache():
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, XDG_CACHE_HOME=cache):
        yield


def command_cost(*arguments):
    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, start = cpu(), time.monotonic()
    subprocess.run([GAME, *map(str, arguments)], check=True, capture_output=True)
    return Cost(time.monotonic() - start, cpu() - before)


def opening_cost(text, *arguments):
    with Game(*arguments) as game:
        return game.opening(text)


def typical(measure, *arguments, times=3):
    """The median, after a first try that fills the caches."""
    return median([measure(*arguments) for _ in range(times + 1)][1:])


def median(costs):
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def cells(size):
    return "{}x{}".format(*size)


def p95(values):
    return sorted(values)[math.ceil(len(values) * 0.95) - 1]
