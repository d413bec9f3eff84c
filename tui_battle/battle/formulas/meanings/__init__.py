"""What each word of the vocabulary does in a battle, by the kind of value that it is asked of."""

from tui_battle.battle.formulas.meanings import battlers, language, sides, world
from tui_battle.battle.formulas.meanings.forms import Meanings
from tui_battle.database.formula.words import Kind

MEANINGS: dict[Kind | None, Meanings] = {
    None: language.ALONE | world.ALONE,
    Kind.BATTLER: battlers.OF_BATTLERS,
    Kind.SIDE: sides.OF_SIDES,
    Kind.ENTRY: world.OF_ENTRIES,
    Kind.RESULT: world.OF_RESULTS,
    Kind.LIST: language.OF_LISTS,
    Kind.NUMBER: language.OF_NUMBERS,
}
