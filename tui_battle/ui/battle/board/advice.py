"""What the help window says of the move and the target under the cursor."""

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.views import BattlerView
from tui_battle.text.conditions import conditions
from tui_battle.text.forecasts import backlash, effects, outcome_for
from tui_battle.text.narration import Narrator, side_of, without_codes
from tui_battle.ui.battle.playback.shown_state import ShownState
from tui_battle.ui.text import Line, join

_COMMA = ", ", "dim"


def outcome_line(narrator: Narrator, shown: ShownState, targets: list[str]) -> Line:
    """What the move will do, with the round's other moves taken in."""
    forecast, move = shown.outlook.forecast, shown.outlook.move
    if not (forecast and move):
        return []
    reached = [key for key, impact in move.impacts.items() if impact.hits and key in shown.battlers]
    if len(targets) == 1 or len(reached) == 1:
        key = targets[0] if not reached or (targets and targets[0] in reached) else reached[0]
        phrases = outcome_for(narrator, forecast, move, key)
        name = [(shown.battlers[key].name, "gold"), (": ", "dim")] if key in shown.battlers else []
        return name + join([[phrase] for phrase in phrases], _COMMA) if phrases else []
    alike: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for key in reached:
        if first := tuple(effects(narrator, move, move.impacts[key]))[:1]:
            alike.setdefault(first, []).append(shown.short_names[shown.battlers[key].name])
    parts = [
        [("Each" if len(names) == len(reached) else ", ".join(names), "gold"), (": ", "dim"), *phrases]
        for phrases, names in alike.items()
    ]
    if len(parts) > 2:  # each gauge has its own figure
        spans = [move.impacts[key].damage for key in reached]
        low, high = min(span.low for span in spans), max(span.high for span in spans)
        parts = [[("Each", "gold"), (": ", "dim"), (f"{low}-{high} damage", "title")]] if high else parts[:2]
    return join([*parts, join([[phrase] for phrase in backlash(narrator, forecast, move, "")])])


def about_target(battle: Battle, shown: ShownState, target: BattlerView, at_length: bool) -> list[Line]:
    """Its weaknesses and states in words, and at length what its planned moves do."""
    terms, notes = battle.database.terms, []
    if side_of(target.key) == "actor":
        notes.append([(f"{terms.word('mp')} {target.mp}/{target.mmp}", "info")] * bool(target.mmp))
    elif shown.shows_intents and target.studied:
        rates, names = battle.state.battlers[target.key].stats.element_rate, battle.database.system.elements
        if weak := [names[element] for element, rate in rates.items() if rate > 1 and element in names]:
            notes.append([("Weak to ", "dim"), (", ".join(weak), "gold")])
    for each in conditions(target, terms):
        notes.append([(f"{each.icon.glyph} {each.in_full if at_length else each.brief}", each.icon.colour)])
    lines = [join(notes)]
    if at_length and shown.shows_intents:
        moves = {intent.skill.name: without_codes(intent.skill.description) for intent in target.intents}
        lines += [[(f"{name}: {text}", "dim")] for name, text in moves.items() if text]
    return lines
