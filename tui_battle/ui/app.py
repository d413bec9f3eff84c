"""The app: a stack of screens, the settings, the clock, and the way in for keys and the mouse."""

import gc
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.geometry import Size
from textual.strip import Strip

from tui_battle.settings import Settings
from tui_battle.ui import terminal
from tui_battle.ui.frames import FrameTimer, output_is_jammed
from tui_battle.ui.keys import KeyMap, key_name
from tui_battle.ui.screen import GameScreen, Press
from tui_battle.ui.theme import Theme
from tui_battle.ui.too_small import LEAST_HEIGHT, LEAST_WIDTH, TooSmallScreen
from tui_battle.ui.windows.base import Gesture

_GESTURES: dict[type, Gesture] = {
    events.MouseMove: "hover",
    events.MouseDown: "click",
    events.MouseScrollUp: "wheel_up",
    events.MouseScrollDown: "wheel_down",
}
_RIGHT_BUTTON = 3
_DECIDE_NOTHING = ("up", "down", "hover", "wheel_up", "wheel_down")
TIDY_AFTER = 0.1
"""Seconds from closing a screen, by when the next has been drawn."""


class GameApp(App[None], inherit_bindings=False):
    """Screens open, close and take input at once; Textual's own stack follows a moment later.

    So a key that was typed ahead always finds the window that the key before it opened.
    With a `clock` of your own there is no timer: call `frame` whenever you move it.
    """

    TITLE = "TUI Battle"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        first: GameScreen,
        settings: Settings | None = None,
        *,
        clock: Callable[[], float] | None = None,
        notice: str = "",
    ) -> None:
        super().__init__(ansi_color=True)
        self.clock = clock or terminal.clock
        self.cells = Size(LEAST_WIDTH, LEAST_HEIGHT)
        self.stack: list[GameScreen] = []
        self.saving: Callable[[], bool] | None = None
        """Says whether the open run's last decision is still on its way to the disk."""
        self._held: deque[Callable[[], object]] = deque()
        self._covered_at: dict[GameScreen, float] = {}
        self._has_timer = clock is None
        self._frames = FrameTimer(lambda: self.call_later(self.show), output_is_jammed)
        self.apply_settings(settings or Settings())
        self.open(first)
        if notice:
            self.top.say(notice)

    @property
    def top(self) -> GameScreen:
        return self.stack[-1]

    @property
    def link_is_slow(self) -> bool:
        """The terminal can't keep up, so whatever moves only for show would delay the answers to keys."""
        return self._frames.link_is_slow

    def apply_settings(self, settings: Settings) -> None:
        """They take effect at once, but are not saved."""
        self.settings = settings
        self.keymap = KeyMap(settings.keys)
        self.look = Theme(terminal.colour_mode(settings), settings.ascii)
        self._frames.fps = settings.fps

    # Screens

    def open(self, screen: GameScreen, then: Callable[[Any], object] | None = None) -> None:
        """Lay a screen over the present one. `then` is given whatever it closes with."""
        if self.stack:
            self._covered_at.setdefault(self.top, self.clock())
        screen.game, screen.then = self, then
        self.stack.append(screen)
        screen.begin()

    def close(self, screen: GameScreen, result: object = None) -> None:
        """Close a screen and any over it. The game ends if its `then` leaves none open."""
        self._drop(screen)
        if screen.then:
            screen.then(result)
        if not self.stack:
            self.exit()
        elif self.top in self._covered_at:
            self.top.stale = True
            self.top.interrupted(self.clock() - self._covered_at.pop(self.top))

    def replace(self, old: GameScreen, new: GameScreen) -> None:
        """Put a screen in another's place. It inherits the `then`."""
        self._drop(old)
        self.open(new, old.then)

    def _drop(self, screen: GameScreen) -> None:
        place = self.stack.index(screen)
        for dropped in self.stack[place:]:
            self._covered_at.pop(dropped, None)
        del self.stack[place:]

    # Input and time

    def press(self, key: str, character: str = "", time: float | None = None) -> None:
        action = self.keymap.action(key)
        if action == "quit":
            self.exit()
        elif action == "suspend":
            self._suspend()
        elif self.stack:
            self.top.say("")
            self.top.press(Press(key, action or key, character, self.clock() if time is None else time))

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if self.stack:
            self.top.stale = True
            if gesture == "click" and self.top.hint_line.notice:
                self.top.say("")
            self.top.point(gesture, x, y)

    def is_saving(self) -> bool:
        """Never with a clock of your own, which does not keep time with the disk."""
        return self._has_timer and self.saving is not None and self.saving()

    def in_turn(self, act: Callable[[], object], may_decide: bool = True) -> None:
        """Input that may make a decision waits for the last one's save, while the frames go on."""
        if self._held or (may_decide and self.is_saving()):
            self._held.append(act)
        else:
            act()

    def resize(self, width: int, height: int) -> None:
        if not self.stack or self.cells == (width, height):
            return
        self.cells = Size(width, height)
        fits, paused = width >= LEAST_WIDTH and height >= LEAST_HEIGHT, isinstance(self.top, TooSmallScreen)
        if fits and paused:
            self.close(self.top)
        elif not fits and not paused:
            self.open(TooSmallScreen())
        self.top.stale = True
        self.top.interrupted(0)

    def frame(self) -> float:
        """Advance and paint the top screen. Returns the seconds until the next frame is wanted."""
        while self.stack:
            screen, now = self.top, self.clock()
            due = screen.frame(now)
            if self.stack and self.top is screen:
                return due - now
        return 0

    def _suspend(self) -> None:
        self._covered_at.setdefault(self.top, self.clock())
        self.action_suspend_process()

    def _resumed(self, _: object) -> None:
        if self.stack and self.top in self._covered_at:
            self.top.interrupted(self.clock() - self._covered_at.pop(self.top))

    # Textual's side

    async def show(self) -> None:
        """Take a frame, bring Textual's stack into line with ours, and set the timer."""
        Strip.render_ansi.cache_clear()  # a style keeps its own codes; this would keep 16,000 dead styles
        wait = self.frame()
        while self._held and not self.is_saving():
            self._held.popleft()()
            wait = self.frame()
        if self.stack and self.screen_stack[1:] != self.stack:
            if self.screen_stack[1:] != self.stack[: len(self.screen_stack) - 1]:
                self.set_timer(TIDY_AFTER, _tidy)
            with self.batch_update():
                while (shown := self.screen_stack[1:]) != self.stack[: len(shown)]:
                    await self.pop_screen()
                for screen in self.stack[len(shown) :]:
                    await self.push_screen(screen)
        if self._has_timer and self.stack:
            self._frames.wake(0 if self._held else wait)

    async def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, self._resumed)
        self.resize(*self.size)
        await self.show()

    async def on_resize(self, event: events.Resize) -> None:
        self.resize(*event.size)
        await self.show()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            if key := key_name(event.key, event.character):
                character = (event.character or "") if event.is_printable else ""
                press = partial(self.press, key, character, self.clock() - (terminal.clock() - event.time))
                if (action := self.keymap.action(key)) == "quit":
                    press()
                else:
                    self.in_turn(press, action not in _DECIDE_NOTHING)
        elif isinstance(event, events.MouseDown) and event.button == _RIGHT_BUTTON:
            self.in_turn(partial(self.press, "escape"))
        elif isinstance(event, events.MouseEvent):
            if gesture := _GESTURES.get(type(event)):
                point = partial(self.point, gesture, event.screen_x, event.screen_y)
                self.in_turn(point, gesture not in _DECIDE_NOTHING)
        else:
            await super().on_event(event)
            return
        await self.show()


def _tidy() -> None:
    """Free closed screens now, or they pile up until Python stops some later battle to do it."""
    gc.collect()
