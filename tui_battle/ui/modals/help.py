"""The keys, beside the rules of whatever is being played."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal

from tui_battle.ui.keymap import MEANINGS, bind
from tui_battle.ui.screen import GameModal
from tui_battle.ui.text import Line, fit
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.text_panel import TextPanel

_MEANING_CELLS = 15
_MOUSE = (("Choose", "Click"), ("Back", "Right click"), ("Scroll", "Wheel"))


class HelpScreen(GameModal[None]):
    BINDINGS = [bind("confirm", "dismiss"), bind("help", "dismiss")]

    def __init__(self, title: str, rules: Sequence[str | Line]) -> None:
        super().__init__()
        self._heading, self._rules = title, rules

    def compose(self) -> ComposeResult:
        with Horizontal(classes="with-rules" if self._rules else ""):
            yield TextPanel("Keys", self._key_list(), can_focus=not self._rules, id="keys")
            if self._rules:
                yield TextPanel(self._heading, self._rules, can_focus=True, id="rules")
        yield HintBar()

    def _key_list(self) -> list[Line]:
        keymap = self.app.keymap
        keyboard = [(meaning, keymap.labels(action)) for action, meaning in MEANINGS.items()]
        keyboard += [("Pick an entry", "1 to 9"), ("Hurry", "Any key"), ("Quit", keymap.labels("quit"))]
        return [*_table(keyboard), [("Mouse", "dim")], *_table(_MOUSE)]


def _table(rows: Sequence[tuple[str, str]]) -> list[Line]:
    return [[*fit([(meaning, "text")], _MEANING_CELLS), (keys, "gold")] for meaning, keys in rows]
