"""A few words over the screen, with a choice or without."""

from collections.abc import Callable, Mapping, Sequence

from tui_battle.database.model.art import Art
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.run.cards import Card
from tui_battle.ui.screen import Press
from tui_battle.ui.text import Line
from tui_battle.ui.windows.menu import Entry, Menu

WIDTH = 70
_PICTURE_ROWS = 9


class Dialog(Sheet):
    """It closes with the picked choice's function, having called it; or with None."""

    def __init__(
        self,
        heading: str,
        paragraphs: Sequence[str | Line],
        choices: Mapping[str, Callable[[], object] | None] | None = None,
        picture: tuple[Art, PosedScene] | None = None,
    ) -> None:
        super().__init__()
        self.page = self.add(Card(heading, *picture or (Art(), PosedScene())))
        self.page.paragraphs = paragraphs
        entries = [Entry("ok", label, value=then) for label, then in (choices or {}).items()]
        self.menu = self.add(Menu(entries=entries))
        self.menu.set_handler("ok", self._pick)
        self.activate(self.menu if entries else self.page)
        for window, name in ((self.menu, "cancel"), (self.page, "cancel"), (self.page, "ok")):
            window.set_handler(name, self.close)
        if not entries:
            self.page.set_handler("inspect", self.close)
            self.page.set_handler("click", self.close)

    def arrange_windows(self, width: int, height: int) -> None:
        above = self.page.picture_rows = max(_PICTURE_ROWS, height // 3) if self.page.tableau.groups else 0
        below = self.menu.rows + 2 if self.menu.entries else 0
        box = centred(width, height, WIDTH, above + len(self.page.wrapped(WIDTH - 4)) + 2 + below)
        self.page.place(box.x, box.y, box.width, box.height - below)
        self.menu.place(box.x, box.bottom - below, box.width, below)

    def hints(self) -> Sequence[tuple[str, str]]:
        return super().hints() if self.menu.entries else [("confirm", "Close")]

    def press(self, press: Press) -> None:
        if press.action in ("page_up", "page_down"):
            self.page.press(press.action)
        else:
            super().press(press)

    def _pick(self) -> None:
        then = self.menu.entry.value
        self.close(then)
        if then:
            then()
