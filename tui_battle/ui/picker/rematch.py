"""After a battle: again, or back to the picker."""

from collections.abc import Callable, Sequence

from tui_battle.battle.manager import Battle
from tui_battle.database.phrases import counted
from tui_battle.text.narration import ENDINGS
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow

WIDTH, WIDTH_WITH_OMISSIONS, MOST_OMISSION_ROWS = 40, 72, 10


class RematchScreen(Sheet):
    """It also lists what the battle met and could not follow, since the log will have scrolled by."""

    def __init__(
        self, battle: Battle, again: Callable[[], object], same_dice: Callable[[], object] | None
    ) -> None:
        super().__init__()
        ways = {"Again": again, "Again, with the same dice": same_dice}
        entries = [Entry("ok", label, value=way) for label, way in ways.items() if way]
        heading = f"{ENDINGS[battle.outcome or 'abort'] or 'Ended'} after {counted(battle.turn, 'turn')}"
        self.menu = self.add(Menu(heading, [*entries, Entry("cancel", "Back to the picker")]))
        self.menu.corner = [(f"Seed {battle.setup.seed}", "faint")]
        self.omissions = self.add(
            TextWindow("Not followed", [[("• ", "gold"), (what, "warn")] for what in battle.unsupported])
        )
        self.menu.set_handler("ok", self._go)
        self.menu.set_handler("cancel", self.close)
        self.activate(self.menu)

    def _go(self) -> None:
        self.close()
        self.menu.entry.value()

    def arrange_windows(self, width: int, height: int) -> None:
        wide = WIDTH_WITH_OMISSIONS if self.omissions.paragraphs else WIDTH
        listed = min(len(self.omissions.wrapped(wide - 4)), MOST_OMISSION_ROWS)
        box = centred(width, height, wide, self.menu.rows + 2 + (listed and listed + 2))
        menu, below = box.split_horizontal(self.menu.rows + 2)
        self.menu.place(*menu)
        self.omissions.place(*below)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "Move"), ("confirm", "Choose"), ("cancel", "Back to the picker")]
