"""What every screen shares: windows, input in the order it came, its own time, and the hint line."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from rich.segment import Segment
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from tui_battle.ui.glass import Glass
from tui_battle.ui.keys import Action
from tui_battle.ui.text import gap
from tui_battle.ui.windows.base import CommandWindow, Gesture, Window
from tui_battle.ui.windows.hints import Hint, HintLine
from tui_battle.ui.windows.menu import Menu

if TYPE_CHECKING:
    from tui_battle.ui.app import GameApp

AnyWindow = TypeVar("AnyWindow", bound=Window)


class Press(NamedTuple):
    key: str
    """As `keys.key_name` has it."""
    action: str
    """What the key map makes of it; failing that, the key again."""
    character: str
    """As typed, for entering text; empty for a key that prints nothing."""
    time: float
    """When it was pressed, by the app's clock."""


class GameScreen(Screen[None]):
    """Add windows in `__init__`, place them in `arrange_windows`, and `activate` the one that takes keys."""

    AUTO_FOCUS = ""
    overlay = False
    """It lies over a shaded picture of the screen beneath."""
    game: GameApp
    """Set before `begin`."""

    def __init__(self) -> None:
        super().__init__()
        self.windows: list[Window] = []
        self.active_window: Window | None = None
        self.then: Callable[[Any], object] | None = None
        self.hint_line = HintLine(self._click_hint)
        self.stale = True
        """Set it in `advance` to have everything arranged and painted again, as after any input."""
        self._glass = Glass()
        self._ground: list[Strip] = []
        self._ground_for: object = None

    # For subclasses to call

    def add(self, window: AnyWindow) -> AnyWindow:
        """Later windows lie over earlier ones."""
        self.windows.append(window)
        if isinstance(window, Menu):
            menu = window
            menu.set_handler("refused", lambda: self.say(menu.entry.refusal))
        return window

    def activate(self, window: Window | None) -> None:
        self.active_window, self.stale = window, True
        for each in self.windows:
            each.active = each is window

    def activate_under(self, windows: Sequence[Window], gesture: Gesture, x: int, y: int) -> None:
        """Let a click or the wheel, but not a passing pointer, wake whichever of these it is on."""
        for window in windows:
            if gesture != "hover" and window.box.contains(x, y):
                self.activate(window)

    def say(self, text: str, ink: str = "warn") -> None:
        """Put a notice in place of the hints until the next key or click."""
        self.hint_line.notice, self.stale = [(text, ink)] if text else [], True

    def close(self, result: object = None) -> None:
        self.game.close(self, result)

    # For subclasses to override

    def begin(self) -> None:
        """The screen has been opened, and `game` is there."""

    def arrange_windows(self, width: int, height: int) -> None:
        """Place every window that is to be seen; the rest are closed. The hint line is below `height`."""

    def hints(self) -> Sequence[tuple[str, str]]:
        """Pairs of an action, or a key as written, and its meaning."""
        return [("↑↓", "Move"), ("confirm", "Choose"), ("cancel", "Back")]

    def press(self, press: Press) -> None:
        if self.active_window:
            self.active_window.press(press.action)

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        """The mouse reaches the topmost window under it, unless that is a menu that is not active."""
        for window in (self.hint_line, *reversed(self.windows)):
            if window.box.contains(x, y):
                if window.active or not isinstance(window, Menu):
                    window.point(gesture, x - window.inner.x, y - window.inner.y)
                return

    def advance(self, now: float) -> float:
        """Move on to this time, and say when to be called next: `now` while anything moves."""
        return math.inf

    def interrupted(self, seconds: float) -> None:
        """It is on top again after this long beneath another screen or suspended; or, for 0, was resized."""

    # For the app

    def frame(self, now: float) -> float:
        """Advance and paint. Returns when the next frame is wanted."""
        due = self.advance(now)
        if self not in self.game.stack:
            return due
        if self.stale:
            self._arrange()
        for window in (*self.windows, self.hint_line):
            if window.is_open:
                due = min(due, window.advance(now))
        self._paint()
        if changed := self._glass.take_changes(self.game.link_is_slow):
            self.refresh(*changed)
        return now if self._glass.is_behind else due

    def picture(self) -> list[Strip]:
        """The whole screen as it is now drawn."""
        return list(self._glass.rows)

    def compose(self) -> ComposeResult:
        return (window for window in self.windows if isinstance(window, CommandWindow))

    def render_lines(self, crop: Region) -> list[Strip]:
        return self._glass.cropped(crop)

    def _arrange(self) -> None:
        self.stale = False
        width, height = self.game.cells
        for window in (*self.windows, self.hint_line):
            window.box, window.stale = Region(), True

        self.arrange_windows(width, height - 1)
        self.hint_line.place(0, height - 1, width, 1)
        self.hint_line.hints = [
            Hint(action, self.game.keymap.label(cast(Action, action)) or action, meaning)
            for action, meaning in self.hints()
        ]
        if self._ground_for != (wanted := (width, height, self.game.look)):
            self._ground_for, self._ground = wanted, self._paint_ground(width, height)

    def _paint(self) -> None:
        windows = *self.windows, self.hint_line
        for window in windows:
            window.flush(self.game.look)
        self._glass.lay(self._ground, windows)

    def _paint_ground(self, width: int, height: int) -> list[Strip]:
        look, place = self.game.look, self.game.stack.index(self)
        if not (self.overlay and place):
            return [Strip(look.segments([gap(width)]), width)] * height
        beneath = self.game.stack[place - 1]
        beneath.repaint()
        rows = beneath.picture()
        return [Strip(Segment.simplify(look.shaded(list(row))), width) for row in rows]

    def repaint(self) -> None:
        """Arrange and paint, with no time passing."""
        self._arrange()
        self._paint()

    def _click_hint(self, action: str) -> None:
        if keys := self.game.keymap.keys(cast(Action, action)):
            self.game.press(keys[0])
