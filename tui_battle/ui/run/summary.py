"""How a run went, once it is over."""

from textual.app import ComposeResult

from tui_battle.campaign.run.run import Run
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.gate import UNASKED
from tui_battle.ui.keymap import bind
from tui_battle.ui.run import scenes
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.text import Line, gap, join, spread, wrap
from tui_battle.ui.widgets.lines_panel import LinesPanel

_COLUMNS = 3


class SummaryScreen(SceneScreen[None]):
    GUARD = UNASKED
    BINDINGS = [bind("confirm", "dismiss", "Back to the title"), bind("cancel", "dismiss")]

    def __init__(self, run: Run) -> None:
        super().__init__(run.database.art)
        self._run = run

    def compose_panel(self) -> ComposeResult:
        yield LinesPanel(self._lines, f"{self._run.state.name}: {self._run.tale.title}", classes="-lit")

    def scene(self) -> PosedScene:
        run, place = self._run, scenes.backdrop(self._run)
        if run.won:
            return PosedScene(place, (scenes.party(run, "victory"),), "THE END")
        return PosedScene(place, (scenes.party(run, "down"),), "RUN OVER", scenes.SORROW, dim=0.65)

    def on_click(self) -> None:
        self.dismiss()

    def _lines(self, width: int) -> list[Line]:
        result = "The tale is told." if self._run.won else self._run.downfall()
        return [*wrap(result, width, "accent"), [], *self._figures(width)]

    def _figures(self, width: int) -> list[Line]:
        each = min(width // _COLUMNS - 3, 28)
        cells = [spread([(label, "dim")], [(value, "title")], each) for label, value in self._run.summary()]
        cells += [[gap(each)]] * (-len(cells) % _COLUMNS)
        rows = len(cells) // _COLUMNS
        return [join(cells[row::rows], gap(4)) for row in range(rows)]
