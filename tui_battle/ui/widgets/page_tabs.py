"""A row of tabs that names the pages of a screen."""

from textual import events
from textual.message import Message
from textual.reactive import reactive

from tui_battle.ui.text import Line
from tui_battle.ui.widgets.panel import Panel


class PageTabs(Panel):
    """Textual's `Tabs` draws with characters and colours that not every terminal has."""

    BACKGROUND = "screen"

    class Turned(Message):
        pass

    index = reactive(0, init=False)

    def __init__(self, labels: list[str]) -> None:
        super().__init__()
        self.labels = labels

    def validate_index(self, index: int) -> int:
        return index % len(self.labels)

    def watch_index(self) -> None:
        self.post_message(self.Turned())

    def paint(self, width: int, height: int) -> list[Line]:
        return [
            [
                (f"  {label}  ", "accent on cursor" if index == self.index else "dim")
                for index, label in enumerate(self.labels)
            ]
        ]

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for index, label in enumerate(self.labels):
            if 0 <= x < len(label) + 4:
                self.index = index
            x -= len(label) + 4
