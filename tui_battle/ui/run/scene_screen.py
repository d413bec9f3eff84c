"""A screen of a panel before a picture, as most of those outside battle are."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from tui_battle.database.model.art import Art
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.modals.pause import PausableScreen
from tui_battle.ui.run.help import RUN_HELP
from tui_battle.ui.screen import Result
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.scenery import Scenery


class SceneScreen(PausableScreen[Result]):
    """On a wide terminal the panel floats over the picture's ground."""

    CSS_PATH = Path(__file__).with_name("run.tcss")
    HELP_PAGE = "A run", RUN_HELP

    def __init__(self, art: Art) -> None:
        super().__init__()
        self.panel = VerticalGroup(id="panel")
        self.scenery = Scenery(art, front=self.panel, id="scenery")

    def scene(self) -> PosedScene:
        raise NotImplementedError

    def compose_panel(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.scenery
        with self.panel:
            yield from self.compose_panel()
        yield HintBar()

    def on_mount(self) -> None:
        self.show_scene()

    def show_scene(self) -> None:
        self.scenery.show(self.scene())
