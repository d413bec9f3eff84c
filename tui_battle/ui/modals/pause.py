"""The pause menu, and the screens that it can be opened from."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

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
    """It is installed once, and opens its pages over itself. Its result says whether the player left."""

    BINDINGS = [bind("cancel", "dismiss", "Resume"), bind("pause", "dismiss")]

    def __init__(self) -> None:
        super().__init__()
        self._pages: Pages = {}
        self.menu = Menu(
            "Paused",
            resume=self.dismiss,
            page=lambda: self.app.push_screen(self._pages[self.menu.entry.label]()),
            leave=lambda: self.dismiss(True),
            quit=lambda: self.app.call_later(self.app.run_action, "quit"),
        )

    def compose(self) -> ComposeResult:
        yield self.menu
        yield HintBar()

    def offer(self, pages: Pages, way_out: str = "") -> None:
        self._pages = pages
        entries = [
            Entry("resume", "Resume"),
            *(Entry("page", label) for label in pages),
            *[Entry("leave", way_out)] * bool(way_out),
            Entry("quit", "Quit"),
        ]
        self.menu.set_entries(entries, 0)

    def on_screen_suspend(self) -> None:
        if self not in self.app.screen_stack:
            self._pages = {}  # they would keep the paused screen alive


class PausableScreen(GameScreen[Result]):
    BINDINGS = [bind("pause", "pause", "Pause"), bind("help", "help", "Help")]

    HELP_PAGE: ClassVar[tuple[str, Sequence[str]]] = "", ()
    """A title and paragraphs, to go beside the keys."""

    way_out: tuple[str, Callable[[], object]] | None = None
    """An entry for the pause menu, such as going back to the title."""

    def help_screen(self) -> "HelpScreen":
        from tui_battle.ui.modals.help import HelpScreen

        return HelpScreen(*self.HELP_PAGE)

    def pause_pages(self) -> Pages:
        from tui_battle.ui.modals.settings import SettingsScreen

        return {"Help": self.help_screen, "Settings": SettingsScreen}

    def action_pause(self) -> None:
        def resumed(left: bool | None) -> None:
            if left and self.way_out:
                self.way_out[1]()

        pause = self.app.installed(PauseScreen)
        pause.offer(self.pause_pages(), self.way_out[0] if self.way_out else "")
        self.app.push_screen(pause, resumed)

    def action_help(self) -> None:
        self.app.push_screen(self.help_screen())
