"""One line of typed or pasted text."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from tui_battle.ui.keymap import bind
from tui_battle.ui.text import one_line


class TextField(Input):
    """It takes as much of a paste as fits, where an `Input` would refuse it all."""

    BINDINGS = [bind("confirm", "submit", "Accept")]

    def __init__(self, value: str = "", placeholder: str = "", *, max_length: int) -> None:
        super().__init__(value, placeholder, max_length=max_length, compact=True)
        self.cursor_blink = False
        self.pick_out: Callable[[str], str] = str
        """Gives the part of a paste that is wanted."""

    def on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        self.enter(one_line(self.pick_out(event.text)))

    def enter(self, text: str) -> None:
        """As if it had been typed."""
        room = (self.max_length or 0) - len(self.value) + len(self.selected_text)
        self.replace(text[:room], *self.selection)
