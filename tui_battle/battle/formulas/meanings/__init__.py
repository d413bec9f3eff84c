"""What each word of the vocabulary does in a battle, by the kind of value that it is asked of."""

from tui_battle.battle.formulas.meanings import battlers, language, sides, stock_changes, stock_queries, world
from tui_battle.battle.formulas.meanings.forms import Meanings
from tui_battle.database.formula.words import Kind

MEANINGS: dict[Kind | None, Meanings] = {
    None: language.ALONE | world.ALONE | stock_queries.ALONE | stock_changes.ALONE,
    Kind.BATTLER: battlers.OF_BATTLERS | stock_queries.BATTLERS | stock_changes.BATTLERS,
    Kind.SIDE: sides.OF_SIDES | stock_queries.SIDES | stock_changes.SIDES,
    Kind.ENTRY: world.OF_ENTRIES,
    Kind.RESULT: world.OF_RESULTS | stock_queries.RESULTS,
    Kind.LIST: language.OF_LISTS,
    Kind.NUMBER: language.OF_NUMBERS,
}
