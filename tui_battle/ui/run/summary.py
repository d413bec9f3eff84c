"""How a run went, once it is over."""

from collections.abc import Sequence

from tui_battle.campaign.run.run import Run
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.scene import ASIDES, SceneScreen, panel_width
from tui_battle.ui.text import Line, gap, join, spread
from tui_battle.ui.windows.page import TextWindow

_COLUMNS = 3


class SummaryScreen(SceneScreen):
    def __init__(self, run: Run) -> None:
        super().__init__(run.database.art)
        self._run = run
        self.page = self.add(TextWindow(f"{run.state.name}: {run.tale.title}", centred=True))
        for name in ("ok", "cancel", "click"):
            self.page.set_handler(name, self.close)
        self.activate(self.page)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("confirm", "Back to the title"), *ASIDES]

    def arrange_windows(self, width: int, height: int) -> None:
        run, place = self._run, tableaux.backdrop(self._run)
        if run.won:
            scene = PosedScene(place, (tableaux.party(run, "victory"),), "THE END")
            result = "The tale is told."
        else:
            scene = PosedScene(place, (tableaux.party(run, "down"),), "RUN OVER", tableaux.SORROW, dim=0.65)
            result = run.downfall()
        self.page.paragraphs = [[(result, "accent")], "", *self._figures(panel_width(width) - 4)]
        rows = len(self.page.wrapped(panel_width(width) - 4)) + 2
        self.page.place(*self.set_scene(scene, width, height, rows))

    def _figures(self, width: int) -> list[Line]:
        each = min(width // _COLUMNS - 3, 28)
        cells = [spread([(label, "dim")], [(value, "title")], each) for label, value in self._run.summary()]
        cells += [[gap(each)]] * (-len(cells) % _COLUMNS)
        rows = len(cells) // _COLUMNS
        return [join(cells[row::rows], gap(4)) for row in range(rows)]
