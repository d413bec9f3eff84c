"""Drive the app through Pilot, with time passing only when told to."""

import asyncio
import math
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from tui_battle.settings import Settings
from tui_battle.ui.app import GameApp

FRAME = 1 / 30


class SteppedClock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


def make_app(screen, **settings):
    return GameApp(screen, Settings(**{"colours": "true", **settings}), clock=SteppedClock())


@asynccontextmanager
async def play(screen, size=(80, 24), **settings):
    """`async with play(screen) as player:`"""
    async with make_app(screen, **settings).run_test(size=size) as pilot:
        yield await Player(pilot).settle()


class Player:
    """A Pilot whose keys are stamped by the app's clock, and who waits on messages instead of sleeping."""

    def __init__(self, pilot):
        self.pilot, self.app, self.clock = pilot, pilot.app, pilot.app.clock

    @property
    def screen(self):
        return self.app.screen

    @property
    def has_quit(self):
        return self.app._exit

    async def settle(self):
        """Let all input be dealt, every message be handled, and the screen be laid out."""
        app = self.app
        for _ in range(50):
            if app._exception:
                raise app._exception
            if self.has_quit:
                break
            settling = asyncio.ensure_future(_all_handled(app.gate))
            while not (settling.done() or self.has_quit or app._exception):
                await asyncio.sleep(0)
            if settling.cancel() or not settling.result():
                while app.gate._arrived.is_set() and not (self.has_quit or app._exception):
                    await asyncio.sleep(0)
            elif self.has_quit or not _is_behind(app.screen):
                break
            else:
                app.screen._on_timer_update()
        return self

    def send(self, event):
        """As the terminal would, without waiting."""
        event.time = self.clock.now
        event.set_sender(self.app)
        self.app.post_message(event)

    async def press(self, *keys):
        """Deliberate presses: none is taken for a held key."""
        for key in keys:
            self.app.gate.guard(None)
            self.send(key_event(key))
            await self.settle()
        return self

    async def burst(self, *keys):
        """Keys typed ahead, which all arrive at once."""
        for key in keys:
            self.send(key_event(key))
        return await self.settle()

    async def hold(self, key, seconds, every=FRAME):
        """A key that repeats, or is tapped without looking, while time passes."""
        for _ in range(round(seconds / every)):
            await self.burst(key)
            await self.wait(every, every)
        return self

    async def paste(self, text):
        self.send(events.Paste(text))
        return await self.settle()

    async def point(self, gesture, x, y):
        """The gesture is `hover`, `click`, `right_click`, `wheel_up` or `wheel_down`."""
        self.app.gate.guard(None)
        for kind in _GESTURES[gesture]:
            button = {"click": 1, "right_click": 3}.get(gesture, 0)
            self.send(kind(None, x, y, 0, 0, button, False, False, False, screen_x=x, screen_y=y))
        return await self.settle()

    async def click(self, text):
        return await self.point("click", *self.find(text))

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await asyncio.sleep(1 / 100)  # Textual gathers resizes for 1/120 s
        return await self.settle()

    async def wait(self, seconds, step=FRAME):
        for _ in range(frames := max(math.ceil(seconds / step), 1)):
            if self.has_quit:
                break
            self.clock.now += seconds / frames
            self.app.frame()
            await self.settle()
        return self

    async def until(self, wanted, limit=60, step=0.2):
        """Let time pass until this text is on screen, or this function says yes."""
        for _ in range(int(limit / step)):
            if wanted() if callable(wanted) else wanted in self.text:
                return self
            await self.wait(step, step)
        raise AssertionError(f"{wanted!r} never came:\n{self.text}")

    @property
    def strips(self):
        update = self.screen._compositor.render_update(full=True, screen_stack=self.app._background_screens)
        return [type(row[0]).join(row) for row in map(list, update.strips)]

    @property
    def lines(self):
        return [] if self.has_quit else [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, text):
        """The cell where the lowest copy of this text starts."""
        for y, line in reversed(list(enumerate(self.lines))):
            if text in line:
                return line.index(text), y
        raise AssertionError(f"{text!r} is not on screen:\n{self.text}")


def key_event(key):
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, " " if key == "space" else None)


async def _all_handled(gate):
    await gate.settle()
    return not gate._arrived.is_set()


def _is_behind(screen):
    flags = screen._layout_required, screen._scroll_required, screen._repaint_required
    return any(flags) or screen._dirty_widgets or screen._callbacks


_GESTURES = {
    "hover": [events.MouseMove],
    "click": [events.MouseDown, events.MouseUp],
    "right_click": [events.MouseDown, events.MouseUp],
    "wheel_up": [events.MouseScrollUp],
    "wheel_down": [events.MouseScrollDown],
}
