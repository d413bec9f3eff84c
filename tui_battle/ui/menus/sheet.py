"""What the menus over a screen have in common."""

from textual.geometry import Region

from tui_battle.ui.screen import GameScreen
from tui_battle.ui.windows.base import Gesture


class Sheet(GameScreen):
    """It lies over the screen beneath, and a click outside its windows closes it."""

    overlay = True

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        if any(window.box.contains(x, y) for window in (self.hint_line, *self.windows)):
            super().point(gesture, x, y)
        elif gesture == "click":
            self.close()


def centred(width: int, height: int, most_width: int, most_height: int) -> Region:
    """A box of up to this size in the middle of the screen."""
    wide, high = min(width, most_width), min(height, most_height)
    return Region((width - wide) // 2, (height - high) // 2, wide, high)
