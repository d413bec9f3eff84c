"""The pause menu."""

from collections.abc import Callable, Sequence

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.views import BattleView
from tui_battle.ui.menus.help import HelpScreen
from tui_battle.ui.menus.inspection import InspectScreen
from tui_battle.ui.menus.settings import SettingsScreen
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.screen import Press
from tui_battle.ui.windows.menu import Entry, Menu


class PauseScreen(Sheet):
    """`leave` is another way out, such as to the title: its label, and what to call once closed."""

    def __init__(
        self,
        battle: Battle | None = None,
        leave: tuple[str, Callable[[], object]] | None = None,
        view: BattleView | None = None,
    ) -> None:
        super().__init__()
        choices: dict[str, Callable[[], object]] = {"Resume": self.close}
        if battle:
            choices["Inspect"] = lambda: self.game.open(InspectScreen(battle, view=view))
        choices["Help"] = lambda: self.game.open(HelpScreen(battle))
        choices["Settings"] = lambda: self.game.open(SettingsScreen())
        if leave:
            choices[leave[0]] = lambda: self._leave(leave[1])
        choices["Quit"] = lambda: self.game.exit()
        self.menu = self.add(Menu("Paused", [Entry("ok", label) for label in choices]))
        self.menu.set_handler("ok", lambda: choices[self.menu.entry.label]())
        self.menu.set_handler("cancel", self.close)
        self.activate(self.menu)

    def arrange_windows(self, width: int, height: int) -> None:
        if self.game.top is self:
            self.menu.place(*centred(width, height, 32, self.menu.rows + 2))

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "Move"), ("confirm", "Choose"), ("cancel", "Resume")]

    def press(self, press: Press) -> None:
        if press.action == "pause":
            self.close()
        else:
            super().press(press)

    def _leave(self, way_out: Callable[[], object]) -> None:
        self.close()
        way_out()
