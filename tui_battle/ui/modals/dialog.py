"""A few words over the screen, with a choice or without."""

from collections.abc import Mapping, Sequence

from textual import events, on
from textual.app import ComposeResult
from textual.containers import VerticalGroup

from tui_battle.ui.keymap import bind, bind_paging
from tui_battle.ui.screen import GameModal, Result
from tui_battle.ui.text import Line
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.picture import Painter, Picture
from tui_battle.ui.widgets.text_panel import TextPanel


class Dialog(GameModal[Result]):
    """Its result is the value of the choice that is picked, or None. Under a picture, words are centred."""

    BINDINGS = [bind("confirm", "close", "Close"), bind("inspect", "close"), *bind_paging()]

    def __init__(
        self,
        title: str,
        paragraphs: Sequence[str | Line],
        choices: Mapping[str, Result | None] | None = None,
        picture: Painter | None = None,
    ) -> None:
        super().__init__()
        self._heading, self._picture = title, picture
        self._text = TextPanel("", paragraphs, can_focus=not choices, classes="bare")
        self._entries = [Entry("ok", label, value=value) for label, value in (choices or {}).items()]
        self.set_class(picture is not None, "-illustrated")

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="words", classes="framed -lit") as words:
            words.border_title = content(self._heading)
            if self._picture:
                yield Picture(self._picture)
            yield self._text
        if self._entries:
            menu: Menu = Menu("", self._entries, ok=lambda: self.dismiss(menu.entry.value))
            yield menu
        yield HintBar()

    @on(events.Mount)
    @on(events.Resize)
    def _fit_text(self) -> None:
        """Long text scrolls, so that the choices stay in sight."""
        height = self.app.size.height
        taken = 3 + (len(self._entries) + 2) * bool(self._entries) + max(height // 3, 9) * bool(self._picture)
        self._text.styles.max_height = max(height - taken, 3)

    def on_click(self, event: events.Click) -> None:
        if event.widget is not self and not self._entries:
            self.dismiss()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action == "close" and self._entries)

    def action_close(self) -> None:
        self.dismiss()
