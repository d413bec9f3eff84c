"""Give an action another key."""

from collections.abc import Callable, Sequence

from tui_battle.settings import FIXED_KEYS, Remappable, is_assignable
from tui_battle.ui.keys import MEANINGS, key_label
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.screen import Press
from tui_battle.ui.windows.menu import Entry, Menu


class RemappingScreen(Sheet):
    def __init__(self, change: Callable[[dict[Remappable, tuple[str, ...]]], None]) -> None:
        super().__init__()
        self._change = change
        self._waiting: Remappable | None = None
        self.menu = self.add(Menu("Keys", digits=False))
        self.menu.set_handler("ok", lambda: self._wait_for(self.menu.entry.value))
        self.menu.set_handler("move", lambda: self._wait_for(None))
        self.menu.set_handler("reset", self._reset)
        self.menu.set_handler("cancel", self.close)
        self.activate(self.menu)

    def begin(self) -> None:
        self._wait_for(None)

    def arrange_windows(self, width: int, height: int) -> None:
        self.menu.place(*centred(width, height, 62, self.menu.rows + 2))

    def hints(self) -> Sequence[tuple[str, str]]:
        if self._waiting:
            return [("cancel", "Leave it as it is")]
        return [("↑↓", "Move"), ("confirm", "Change"), ("cancel", "Back")]

    def press(self, press: Press) -> None:
        if self._waiting is None:
            super().press(press)
        elif press.key == "escape":
            self._wait_for(None)
        elif is_assignable(press.key):
            self._change(self.game.keymap.rebound(self._waiting, press.key))
            self._wait_for(None)
        else:
            reason = "always keeps its meaning" if press.key in FIXED_KEYS else "can't be used"
            self.say(f"{key_label(press.key)} {reason}. Press another key, or Esc.")

    def _reset(self) -> None:
        self._change({})
        self._wait_for(None)

    def _wait_for(self, wanted: Remappable | None) -> None:
        self._waiting = wanted
        entries = [
            Entry("ok", meaning, "Press a key…", value=action, detail_ink="accent")
            if action == wanted
            else Entry("ok", meaning, self.game.keymap.labels(action), value=action)
            for action, meaning in MEANINGS.items()
        ]
        self.menu.set_entries([*entries, Entry("reset", "Put the usual keys back", ink="dim")])
