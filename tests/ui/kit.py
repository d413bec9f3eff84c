"""Play any screen in a test: keys land at once, and time passes only when told to."""

import math

from msgspec.structs import replace

from tui_battle.settings import Settings
from tui_battle.ui.app import GameApp

FRAME = 1 / 30


class SteppedClock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class Seat:
    """A player's seat at an app. It needs no event loop: the screens draw without being mounted."""

    def __init__(self, screen, size=(80, 24), **settings):
        self.clock = SteppedClock()
        self.app = GameApp(screen, replace(Settings(colours="true"), **settings), clock=self.clock)
        self.resize(*size)

    @property
    def screen(self):
        return self.app.top

    @property
    def has_quit(self):
        return not self.app.stack

    def press(self, *keys):
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else ""
            self.app.press(key.lower(), character)
            self.app.frame()
        return self

    def point(self, gesture, x, y):
        self.app.point(gesture, x, y)
        self.app.frame()
        return self

    def click(self, text):
        return self.point("click", *self.find(text))

    def resize(self, width, height):
        self.app.resize(width, height)
        self.app.frame()
        return self

    def wait(self, seconds, step=FRAME):
        for _ in range(frames := max(math.ceil(seconds / step), 1)):
            self.clock.now += seconds / frames
            self.app.frame()
        return self

    def until(self, wanted, limit=60, step=0.1):
        """Let time pass until this text is on screen, or this function says yes."""
        for _ in range(int(limit / step)):
            if wanted() if callable(wanted) else wanted in self.text:
                return self
            self.wait(step, step)
        raise AssertionError(f"{wanted!r} never came:\n{self.text}")

    @property
    def lines(self):
        return [strip.text for strip in self.screen.picture()] if self.app.stack else []

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, text):
        """The cell where the lowest copy of this text starts."""
        for y, line in reversed(list(enumerate(self.lines))):
            if text in line:
                return line.index(text), y
        raise AssertionError(f"{text!r} is not on screen:\n{self.text}")
