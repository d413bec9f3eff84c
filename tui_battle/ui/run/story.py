"""Story text, a page at a time; and the ending, which rolls by."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding

from tui_battle.ui.gate import HELD
from tui_battle.ui.keymap import bind
from tui_battle.ui.run.stop import StopScreen
from tui_battle.ui.text import Line
from tui_battle.ui.widgets.text_panel import TextPanel

if TYPE_CHECKING:
    from tui_battle.ui.run.controller import RunController

SECONDS_A_LINE = 1.6


class StoryText(TextPanel):
    """With `rises`, it begins at the foot of the panel."""

    rises = False

    def wrapped(self, width: int) -> list[Line]:
        lines = super().wrapped(width)
        blank: list[Line] = [[]]
        return [*blank * max(self.size.height - 4, 0), *lines, *blank] if self.rises else lines

    def action_scroll_lines(self, lines: int) -> None:
        super().action_scroll_lines(lines)
        self.refresh_bindings()


class StoryScreen(StopScreen):
    GUARD = HELD
    BINDINGS = [bind("confirm", "read_on", "Continue"), bind("inspect", "party")]

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller)
        self.story = StoryText(self.request.title, [self.request.text.strip()], can_focus=True)
        self.add_class(f"-{self.request.kind}")
        self.bar.display = self.request.can_manage

    def compose_panel(self) -> ComposeResult:
        yield self.story

    def on_click(self) -> None:
        self.action_read_on()

    def action_read_on(self) -> None:
        if self.story.is_all_read or self.controller.is_watched:
            self.choose(self.request.options[0])
        else:
            self.story.action_scroll_pages(1)

    def hint_for(self, binding: Binding) -> str:
        if not self.controller.is_watched:
            if binding.id == "confirm" and not self.story.is_all_read:
                return "Read on"
            if binding.id == "up" and not self.story.is_long:
                return ""
        return super().hint_for(binding)


class EndingScreen(StoryScreen):
    """The words rise from the foot of the panel. Scrolling by hand stops them."""

    def on_mount(self) -> None:
        self.story.rises = True
        self._risen = 0
        self._next_line = math.inf if self.app.settings.reduced_motion else self.app.clock() + SECONDS_A_LINE

    def advance(self, now: float) -> float:
        if now >= self._next_line:
            rolling = self.story.top == self._risen and not self.story.is_all_read
            self._risen += 1
            self.story.action_scroll_lines(int(rolling))
            self._next_line = now + SECONDS_A_LINE if rolling else math.inf
        return min(self._next_line, super().advance(now))
