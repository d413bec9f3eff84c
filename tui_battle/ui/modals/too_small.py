"""The pause while the terminal is too small to play in."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size

from tui_battle.ui.keymap import bind
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.text_panel import TextPanel

LEAST_SIZE = Size(80, 24)


class TooSmallScreen(GameScreen[None]):
    BINDINGS = [bind("quit", "app.quit", "Quit", priority=True)]

    def compose(self) -> ComposeResult:
        yield TextPanel(classes="bare")
        yield HintBar()

    def on_resize(self, event: events.Resize) -> None:
        (width, height), (least_width, least_height) = event.size, LEAST_SIZE
        self.query_one(TextPanel).update(
            [
                [("Paused: the terminal is too small", "accent")],
                f"It is {width}x{height}, and the game needs {least_width}x{least_height}.",
                [("Enlarge it to go on.", "dim")],
            ]
        )
