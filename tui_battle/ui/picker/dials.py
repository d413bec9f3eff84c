"""A menu in which some entries are turned with Left and Right."""

from collections.abc import Callable

from rich.cells import cell_len

from tui_battle.ui.windows.base import Gesture
from tui_battle.ui.windows.menu import Entry, Menu

STEPS = {"left": -1, "right": 1, "page_up": -10, "page_down": 10}


def dial(label: str, shown: str, turn: Callable[[int], object], help: str = "") -> Entry:
    return Entry("dial", label, f"◂ {shown} ▸", help, value=turn)


class Dials(Menu):
    """A dial's value is called with the steps that it was turned by."""

    def press(self, action: str) -> bool:
        if self.on_dial and action in STEPS:
            self.entry.value(STEPS[action])
            return True
        return super().press(action)

    def pick(self) -> None:
        if self.on_dial:
            self.entry.value(1)
        else:
            super().pick()

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        """A click on the left arrow turns it back."""
        if gesture == "click" and 0 <= y < min(self.inner.height, len(self.entries)):
            super().point("hover", x, y)
            if self.on_dial and abs(x - (self.inner.width - cell_len(self.entry.detail))) <= 1:
                self.entry.value(-1)
                return
        super().point(gesture, x, y)

    @property
    def on_dial(self) -> bool:
        return self.entry.symbol == "dial"
