"""Give an action another key."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from tui_battle.settings import FIXED_KEYS, Remappable, is_assignable
from tui_battle.ui.keymap import MEANINGS, key_label, key_name
from tui_battle.ui.screen import GameModal
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu


class RemapScreen(GameModal[None]):
    """`change` is given the keys after each change, since they work at once, here too."""

    CSS_PATH = "settings.tcss"

    def __init__(self, change: Callable[[dict[Remappable, tuple[str, ...]]], None]) -> None:
        super().__init__()
        self._change = change
        self._waiting: Remappable | None = None
        self.menu = Menu("Keys", digits=False, ok=self._ask, reset=self._reset)

    def compose(self) -> ComposeResult:
        yield self.menu
        yield HintBar()

    def on_mount(self) -> None:
        self._wait_for(None)

    def on_menu_highlighted(self, event: Menu.Highlighted) -> None:
        if self._waiting not in (None, event.entry.value):
            self._wait_for(None)

    def hint_for(self, binding: Binding) -> str:
        if self._waiting:
            return "Leave it as it is" if binding.id == "cancel" else ""
        return "Change" if binding.id == "confirm" else binding.description

    def on_key(self, event: events.Key) -> None:
        if self._waiting is None:
            return
        event.stop()
        if (key := key_name(event)) == "escape":
            self._wait_for(None)
        elif is_assignable(key):
            self._change(self.app.keymap.rebound(self._waiting, key))
            self._wait_for(None)
        else:
            reason = "always keeps its meaning" if key in FIXED_KEYS else "can't be used"
            self.say(f"{key_label(key)} {reason}. Press another key, or Esc.")

    def _ask(self) -> None:
        self._wait_for(self.menu.entry.value)

    def _reset(self) -> None:
        self._change({})
        self._wait_for(None)

    def _wait_for(self, wanted: Remappable | None) -> None:
        self._waiting = wanted
        entries = [
            Entry("ok", meaning, "Press a key…", value=action, detail_colour="accent")
            if action == wanted
            else Entry("ok", meaning, self.app.keymap.labels(action), value=action)
            for action, meaning in MEANINGS.items()
        ]
        self.menu.set_entries([*entries, Entry("reset", "Put the usual keys back", colour="dim")])
        self.refresh_bindings()
