"""After a battle: again, or back to the picker."""

from typing import Literal

from textual.app import ComposeResult

from tui_battle.battle.manager import Battle
from tui_battle.database.phrases import counted
from tui_battle.text.narration import ENDINGS
from tui_battle.ui.gate import UNASKED
from tui_battle.ui.keymap import bind
from tui_battle.ui.screen import GameModal
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.text_panel import TextPanel


class RematchScreen(GameModal[Literal["new dice", "same dice"]]):
    """It also lists what the battle met and could not follow, since the log will have scrolled by."""

    CSS_PATH = "workshop.tcss"
    GUARD = UNASKED
    BINDINGS = [bind("cancel", "dismiss", "Back to the picker")]

    def __init__(self, battle: Battle, dice_can_change: bool) -> None:
        super().__init__()
        self._battle, self._dice_can_change = battle, dice_can_change
        self.set_class(bool(battle.unsupported), "-with-omissions")

    def compose(self) -> ComposeResult:
        battle = self._battle
        entries = [
            Entry("ok", "Again", value="new dice"),
            *[Entry("ok", "Again, with the same dice", value="same dice")] * self._dice_can_change,
            Entry("ok", "Back to the picker"),
        ]
        title = f"{ENDINGS[battle.outcome or 'abort'] or 'Ended'} after {counted(battle.turn, 'turn')}"
        menu: Menu = Menu(title, entries, ok=lambda: self.dismiss(menu.entry.value))
        menu.border_subtitle = content([(f"Seed {battle.setup.seed}", "faint")])
        yield menu
        if battle.unsupported:
            yield TextPanel("Not followed", [[("• ", "gold"), (what, "warn")] for what in battle.unsupported])
        yield HintBar()
