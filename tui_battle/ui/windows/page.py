"""A window of text."""

from collections.abc import Sequence

from tui_battle.ui.text import Line, centre, wrap
from tui_battle.ui.windows.base import Gesture, Window


class TextWindow(Window):
    """Paragraphs that wrap, and scroll by key or wheel when there are too many."""

    def __init__(
        self,
        heading: str = "",
        paragraphs: Sequence[str | Line] = (),
        *,
        centred: bool = False,
        framed: bool = True,
    ) -> None:
        super().__init__(heading, framed=framed)
        self.paragraphs = paragraphs
        self.centred = centred
        self.top = 0

    def wrapped(self, width: int) -> list[Line]:
        return [line for paragraph in self.paragraphs for line in wrap(paragraph, width)]

    def paint(self, width: int, height: int) -> list[Line]:
        lines = self.wrapped(width)
        self.top = max(min(self.top, len(lines) - height), 0)
        more = ("▲" if self.top else "") + ("▼" if self.top + height < len(lines) else "")
        self.footer = [("more ", "dim"), (more, "gold")] if more else []
        shown = lines[self.top : self.top + height]
        return [centre(line, width) for line in shown] if self.centred else shown

    def press(self, action: str) -> bool:
        page = max(self.inner.height - 1, 1)
        steps = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "first": -(10**9), "last": 10**9}
        if action not in steps:
            return super().press(action)
        self.top += steps[action]
        return True

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        self.top += {"wheel_up": -2, "wheel_down": 2}.get(gesture, 0)
        super().point(gesture, x, y)
