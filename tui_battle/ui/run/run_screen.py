"""What the screens of a run in progress share: the status bar, and a closer look at an option."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult

from tui_battle.campaign.run.requests import Option
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.keymap import bind
from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.run import scenes
from tui_battle.ui.run.details import detail_lines
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.run.status_bar import StatusBar
from tui_battle.ui.text import Line
from tui_battle.ui.widgets.scenery import painter_of

if TYPE_CHECKING:
    from tui_battle.ui.run.controller import RunController

_DIALOG_TEXT_WIDTH = 66


class RunScreen(SceneScreen[bool]):
    """Its result is False if the player has left the run."""

    BINDINGS = [bind("inspect", "inspect", "Inspect")]
    HINTS: ClassVar[dict[str, str]] = {}
    """This screen's own words for a binding, by its id."""

    def __init__(self, controller: RunController) -> None:
        super().__init__(controller.run.database.art)
        self.controller, self.run = controller, controller.run
        self.way_out = controller.way_out, lambda: self.dismiss(False)
        self.bar = StatusBar(self.run)

    def compose(self) -> ComposeResult:
        yield self.bar
        yield from super().compose()

    def highlighted(self) -> Option:
        """The option under the cursor."""
        raise NotImplementedError

    def reload(self) -> None:
        """The run has changed."""
        self.bar.reload()
        self.show_scene()

    def describe(self, option: Option, width: int) -> list[Line]:
        return detail_lines(self.run, option, width) or [[("See what comes of it.", "dim")]]

    def illustration(self, option: Option) -> scenes.Group:
        return scenes.icon(self.run.database, option)

    def action_inspect(self) -> None:
        option = self.highlighted()
        icon = self.illustration(option)
        picture = painter_of(self.run.database.art, PosedScene(groups=(icon,))) if icon else None
        lines = self.describe(option, _DIALOG_TEXT_WIDTH)
        self.app.push_screen(Dialog(option.label, lines, picture=picture).add_class("-align-left"))
