"""The keys, and the rules of the present battle."""

from collections.abc import Sequence

from tui_battle.battle.manager import Battle
from tui_battle.text.rule_sets import guide_to
from tui_battle.ui.keys import MEANINGS
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.screen import Press
from tui_battle.ui.text import Line, fit
from tui_battle.ui.too_small import LEAST_HEIGHT
from tui_battle.ui.windows.page import TextWindow

KEYS_WIDTH = 37
_MEANING_CELLS = 15
_MARKS = (
    ("◂Bite", "warn", "A foe's next move, aimed here"),
    ("▼Rock 2", "bad", "It lands here in 2 turns"),
    ("Psn3", "magic", "A state, with 3 turns left"),
    ("ATK▲", "good", "Raised, or with ▼ lowered"),
)
_BUDGET_MARK = "● ○", "good", "Can still act; has acted"


class HelpScreen(Sheet):
    def __init__(self, battle: Battle | None = None) -> None:
        super().__init__()
        self.keys = self.add(TextWindow("Keys"))
        self.rules = self.add(TextWindow("Rules"))
        if battle:
            self.rules.heading = f"{battle.database.system.rules.capitalize()} rules"
            rules = [part for line in guide_to(battle.database).explanation for part in (line, "")]
            self.rules.paragraphs = [*rules, [("Marks", "dim")], *_legend(battle)]
        self.activate(self.rules if battle else self.keys)

    def arrange_windows(self, width: int, height: int) -> None:
        self.keys.paragraphs = self._key_list()
        wide = min(width, 120) if self.rules.paragraphs else KEYS_WIDTH
        rows = max(len(self.keys.wrapped(KEYS_WIDTH - 4)), len(self.rules.wrapped(wide - KEYS_WIDTH - 4)))
        box = centred(width, height, wide, max(rows + 2, LEAST_HEIGHT - 1))
        self.keys.place(box.x, box.y, KEYS_WIDTH, box.height)
        self.rules.place(box.x + KEYS_WIDTH, box.y, box.width - KEYS_WIDTH, box.height)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "Scroll"), ("cancel", "Back")]

    def press(self, press: Press) -> None:
        if press.action in ("cancel", "confirm", "help"):
            self.close()
        else:
            super().press(press)

    def _key_list(self) -> list[Line]:
        keymap = self.game.keymap
        keyboard = [(meaning, keymap.labels(action)) for action, meaning in MEANINGS.items()]
        keyboard += [("Pick an entry", "1 to 9"), ("Hurry", "Any key"), ("Quit", keymap.labels("quit"))]
        mouse = [("Choose", "Click"), ("Back", "Right click"), ("Scroll", "Wheel")]

        def lines(rows: list[tuple[str, str]]) -> list[Line]:
            return [[*fit([(meaning, "text")], _MEANING_CELLS), (keys, "gold")] for meaning, keys in rows]

        return [*lines(keyboard), [], [("Mouse", "dim")], *lines(mouse)]


def _legend(battle: Battle) -> list[Line]:
    counts_actions = any(hero.budget is not None for hero in battle.view().party)
    marks = (*[_BUDGET_MARK] * counts_actions, *_MARKS)
    return [[*fit([(mark, ink)], 8), (meaning, "text")] for mark, ink, meaning in marks]
