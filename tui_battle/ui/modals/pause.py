"""The pause menu, and the screens that it can be opened from."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from textual.app import ComposeResult
from textual.screen import Screen

from tui_battle.ui.keymap import bind
from tui_battle.ui.screen import GameModal, GameScreen, Result
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu

if TYPE_CHECKING:
    from tui_battle.ui.modals.help import HelpScreen

Pages: TypeAlias = Mapping[str, Callable[[], Screen[Any]]]


class PauseScreen(GameModal[bool]):
    """It opens its `pages` over itself. Its result says whether the player took the `way_out`."""

    BINDINGS = [bind("cancel", "dismiss", "Resume"), bind("pause", "dismiss")]

    def __init__(self, pages: Pages, way_out: str = "") -> None:
        super().__init__()
        self._pages, self._way_out = pages, way_out

    def compose(self) -> ComposeResult:
        entries = [
            Entry("resume", "Resume"),
            *(Entry("page", label) for label in self._pages),
            *[Entry("leave", self._way_out)] * bool(self._way_out),
            Entry("quit", "Quit"),
        ]
        yield Menu(
            "Paused",
            entries,
            resume=self.dismiss,
            page=self._open_page,
            leave=lambda: self.dismiss(True),
            quit=lambda: self.app.call_later(self.app.run_action, "quit"),
        )
        yield HintBar()

    def _open_page(self) -> None:
        self.app.push_screen(self._pages[self.query_one(Menu).entry.label]())


class PausableScreen(GameScreen[Result]):
    BINDINGS = [bind("pause", "pause", "Pause"), bind("help", "help", "Help")]

    way_out: tuple[str, Callable[[], object]] | None = None
    """An entry for the pause menu, such as going back to the title."""

    def help_screen(self) -> "HelpScreen":
        from tui_battle.ui.modals.help import HelpScreen

        return HelpScreen()

    def pause_pages(self) -> Pages:
        from tui_battle.ui.modals.settings import SettingsScreen

        return {"Help": self.help_screen, "Settings": SettingsScreen}

    def action_pause(self) -> None:
        def resumed(left: bool | None) -> None:
            if left and self.way_out:
                self.way_out[1]()

        self.app.push_screen(
            PauseScreen(self.pause_pages(), self.way_out[0] if self.way_out else ""), resumed
        )

    def action_help(self) -> None:
        self.app.push_screen(self.help_screen())
