"""What these screens share: a picture behind a panel of windows, and the pause and help keys."""

from collections.abc import Callable

from textual.geometry import Region

from tui_battle.database.model.art import Art
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.stills.posed_scene import PosedScene, draw_tableau
from tui_battle.ui.screen import GameScreen, Press
from tui_battle.ui.theme import Theme
from tui_battle.ui.windows.picture import Picture

ASIDES = [("pause", "Pause"), ("help", "Help")]
LEAST_PICTURE = 9
"""Rows: just enough for a hero."""
_FLOATS_FROM = 110

RUN_HELP = (
    "A run is a few acts. Each is a map of branching roads that ends at a boss.",
    "",
    "A fight pays a choice of rewards, and an elite a rarer one. With the advantage you strike first; "
    "an ambush strikes first, and pays double. Camps heal, shops sell, and events ask you to choose.",
    "",
    "Wounds and the bag carry over from fight to fight. Between fights, the party menu uses items "
    "and changes what everyone wears.",
    "",
    "The run is saved after every decision, in battle too, so you can quit at any moment.",
)


class Scenery(Picture):
    """A picture of a tableau."""

    def __init__(self, art: Art) -> None:
        super().__init__(self._paint)
        self.art = art
        self._tableau, self._covered = PosedScene(), 0

    def show(self, tableau: PosedScene, box: Region, covered: int = 0) -> None:
        self.subject = self._tableau, self._covered = tableau, covered
        self.place(*box)

    def _paint(self, columns: int, rows: int, look: Theme) -> Frame:
        return draw_tableau(self.art, columns, rows, self._tableau, look.display, self._covered)


class PausableScreen(GameScreen):
    way_out: tuple[str, Callable[[], object]] | None = None
    """An entry for the pause menu."""

    def press(self, press: Press) -> None:
        if press.action == "pause":
            from tui_battle.ui.menus.pause import PauseScreen

            self.game.open(PauseScreen(leave=self.way_out))
        elif press.action == "help":
            from tui_battle.ui.menus.help import HelpScreen

            sheet = HelpScreen()
            sheet.rules.heading, sheet.rules.paragraphs = "A run", RUN_HELP
            sheet.activate(sheet.rules)
            self.game.open(sheet)
        else:
            self.act(press.action)

    def act(self, action: str) -> None:
        """Any other key."""
        if self.active_window:
            self.active_window.press(action)


class SceneScreen(PausableScreen):
    def __init__(self, art: Art) -> None:
        super().__init__()
        self.scenery = self.add(Scenery(art))

    def set_scene(self, tableau: PosedScene, width: int, height: int, rows: int, top: int = 0) -> Region:
        """Give a panel of so many rows its place. On a wide screen it floats over the picture's ground."""
        wide = panel_width(width)
        margin = height // 24 if wide < width else 0
        panel = Region((width - wide) // 2, height - margin - rows, wide, rows)
        bottom = height if wide < width else panel.y
        self.scenery.show(tableau, Region(0, top, width, bottom - top), bottom - panel.y)
        return panel


def panel_width(width: int) -> int:
    return width if width < _FLOATS_FROM else max(width * 3 // 5, 100) // 2 * 2
