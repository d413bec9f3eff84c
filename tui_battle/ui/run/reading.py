"""Story text, a page at a time; and the ending, which rolls by."""

import math

from tui_battle.ui.run.scene import LEAST_PICTURE, panel_width
from tui_battle.ui.run.stop import StopScreen
from tui_battle.ui.windows.base import Gesture

SECONDS_A_LINE = 1.6


class ReadingScreen(StopScreen):
    def begin(self) -> None:
        super().begin()
        self.story.heading, self.story.paragraphs = self.request.title, [self.request.text.strip()]
        self.story.centred = self.request.kind == "act"
        self.story.set_handler("ok", self.read_on)
        self.story.set_handler("cancel", self.leave)
        self.activate(self.story)

    def unread(self) -> int:
        """How many lines are still below the window."""
        inner = self.story.inner
        return len(self.story.wrapped(inner.width)) - inner.height - self.story.top if inner.area else 0

    def read_on(self) -> None:
        if self.unread() > 0:
            self.story.press("page_down")
        else:
            self.menu.pick()

    def inspect(self) -> None:
        self.leave()

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if gesture == "click" and not self.hint_line.box.contains(x, y):
            self.act("confirm")
        else:
            super().point(gesture, x, y)

    def own_hints(self) -> list[tuple[str, str]]:
        scrolls = [("↑↓", "Scroll")] if self.story.top or self.unread() > 0 else []
        return [("confirm", "Read on" if self.unread() > 0 else "Continue"), *scrolls]

    def rows_wanted(self, width: int, height: int) -> int:
        return min(len(self.story.wrapped(width)), height - 3 - LEAST_PICTURE)

    def arrange_windows(self, width: int, height: int) -> None:
        has_bar = self.request.can_manage
        rows = self.rows_wanted(panel_width(width) - 4, height) + 2
        self.story.place(*self.set_scene(self.tableau(), width, height, rows, top=has_bar))
        self.bar.place(0, 0, width, has_bar)


class EndingScreen(ReadingScreen):
    """The words rise from the foot of the window. Scrolling by hand stops them."""

    def begin(self) -> None:
        super().begin()
        self.story.centred = True
        self._next_line = math.inf if self.game.settings.reduced_motion else 0.0

    def act(self, action: str) -> None:
        if action in ("up", "down", "page_up", "page_down"):
            self._next_line = math.inf
        super().act(action)

    def advance(self, now: float) -> float:
        if not self._next_line:
            self._next_line = now + SECONDS_A_LINE
        elif now >= self._next_line:
            self.story.top += 1
            self._next_line, self.stale = now + SECONDS_A_LINE if self.unread() > 0 else math.inf, True
        return min(self._next_line, super().advance(now))

    def rows_wanted(self, width: int, height: int) -> int:
        rows = max(height // 4, 8)
        self.story.paragraphs = [*[""] * (rows - 4), self.request.text.strip(), ""]
        return rows
