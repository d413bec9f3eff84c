"""A picture of a posed scene."""

from textual.widget import Widget

from tui_battle.database.model.art import Art
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.stills.posed_scene import PosedScene, draw_posed_scene
from tui_battle.ui.widgets.picture import Painter, Picture

EMPTY = PosedScene()


class Scenery(Picture):
    """`show` takes another scene. Where the widget in `front` covers the picture, nobody stands behind it."""

    subject: PosedScene

    def __init__(
        self, art: Art, scene: PosedScene = EMPTY, front: Widget | None = None, *, id: str | None = None
    ) -> None:
        super().__init__(self._paint, id=id)
        self.art, self.subject, self.front = art, scene, front

    def _paint(self, columns: int, rows: int, display: Display) -> Frame:
        covered = max(self.region.bottom - self.front.region.y, 0) if self.front else 0
        return draw_posed_scene(self.art, columns, rows, self.subject, display, covered)


def painter_of(art: Art, scene: PosedScene) -> Painter:
    return lambda columns, rows, display: draw_posed_scene(art, columns, rows, scene, display)
