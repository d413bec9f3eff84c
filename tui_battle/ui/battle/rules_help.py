"""What the help screen says about a battle."""

from tui_battle.battle.manager import Battle
from tui_battle.text.conditions import ICONS
from tui_battle.text.rule_sets import guide_to
from tui_battle.ui.text import Line, fit

_MARKS = (
    ("62→56", "warn", "HP now, and after this round"),
    ("◂Bite", "warn", "A foe's next move, aimed here"),
    ("↓ Rock", "accent", "Something that will land here"),
    (ICONS["poison"].glyph, "magic", "A state: inspect to read it"),
    ("▲ ▼", "good", "Raised; lowered"),
)
_BUDGET_MARK = "● ○", "good", "Can still act; has acted"


def rules_help(battle: Battle) -> list[str | Line]:
    """Its rules, and the marks in the status window and on the board."""
    rules = [part for line in guide_to(battle.database).explanation for part in (line, "")]
    counts_actions = any(hero.budget is not None for hero in battle.view().party)
    marks = (*[_BUDGET_MARK] * counts_actions, *_MARKS)
    legend = [[*fit([(mark, colour)], 8), (meaning, "text")] for mark, colour, meaning in marks]
    return [*rules, [("Marks", "dim")], *legend]
