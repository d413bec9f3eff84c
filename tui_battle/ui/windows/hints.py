"""The bottom line of every screen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tui_battle.ui.text import Line, fit, gap, on, width_of
from tui_battle.ui.windows.base import Gesture, Window


class Hint(NamedTuple):
    action: str
    key: str
    meaning: str


class HintLine(Window):
    """The keys that matter now, each of which can be clicked; or a notice, until the next key."""

    def __init__(self, act: Callable[[str], None]) -> None:
        super().__init__(framed=False)
        self.hints: Sequence[Hint] = ()
        self.notice: Line = []
        self._act = act
        self._ends: list[tuple[int, str]] = []

    def paint(self, width: int, height: int) -> list[Line]:
        self._ends = []
        if self.notice:
            return [on(fit([gap(1), *self.notice], width), "screen")]
        shown = [
            (hint.action, [gap(1), (hint.key, "gold"), (f" {hint.meaning} ", "dim")]) for hint in self.hints
        ]
        while len(shown) > 1 and sum(width_of(spans) for _, spans in shown) > width:
            del shown[-2]  # the last one leads to all the rest
        spacing = min((width - sum(width_of(spans) for _, spans in shown)) // max(len(shown), 1), 2)
        line: Line = []
        for action, spans in shown:
            line += [*spans, gap(spacing)]
            self._ends.append((width_of(line), action))
        return [on(fit(line, width), "screen")]

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if gesture == "click" and (action := next((action for end, action in self._ends if x < end), "")):
            self._act(action)
