"""The pause while the terminal is too small to play in."""

from collections.abc import Sequence

from tui_battle.ui.screen import GameScreen
from tui_battle.ui.windows.page import TextWindow

LEAST_WIDTH, LEAST_HEIGHT = 80, 24


class TooSmallScreen(GameScreen):
    def __init__(self) -> None:
        super().__init__()
        self.notice = self.add(TextWindow(centred=True, framed=False))

    def arrange_windows(self, width: int, height: int) -> None:
        self.notice.paragraphs = [
            [("Paused: the terminal is too small", "accent")],
            f"It is {width}x{height + 1}, and the game needs {LEAST_WIDTH}x{LEAST_HEIGHT}.",
            [("Enlarge it to go on.", "dim")],
        ]
        rows = min(len(self.notice.wrapped(width)), height)
        self.notice.place(0, (height - rows) // 2, width, rows)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("quit", "Quit")]
