"""What the help window says about a target."""

from tui_battle.battle.manager import Battle
from tui_battle.text.narration import Sentence, side_of, without_codes
from tui_battle.ui.battle.figures import state_label, tallied
from tui_battle.ui.battle.shown_state import ShownState
from tui_battle.ui.text import Line, join


def describe_target(
    battle: Battle, shown: ShownState, key: str, phrases: list[Sentence], at_length: bool
) -> list[Line]:
    """A line on how it is and what the move would do, and one on its conditions and plans."""
    outcome = join([[phrase] for phrase in phrases])
    target = shown.battlers.get(key)
    if target is None:
        return [outcome]
    known = target.has_hp and (target.studied or side_of(key) == "actor")
    health = [(f"{battle.database.terms.word('hp')} {target.hp}/{target.mhp}", "dim")] * known
    notes: list[Line] = []
    if shown.shows_intents and target.intents:
        aims = {each: f" → {battler.name}" for each, battler in shown.battlers.items()}
        plans = tallied(intent.skill.name + aims.get(intent.target, "") for intent in target.intents)
        notes.append([("Next: ", "dim"), (", ".join(plans), "warn")])
    if shown.shows_intents and target.studied and side_of(key) == "enemy":
        rates, names = battle.state.battlers[key].stats.element_rate, battle.database.system.elements
        if weak := [names[element] for element, rate in rates.items() if rate > 1 and element in names]:
            notes.append([("Weak to ", "dim"), (", ".join(weak), "gold")])
    notes += [[(state_label(held, short=False), "magic")] for held in target.states]
    lines = [join([[(target.name, "gold")], health, outcome]), join(notes)]
    if at_length and shown.shows_intents:
        moves = {intent.skill.name: without_codes(intent.skill.description) for intent in target.intents}
        lines += [[(f"{name}: {about}", "dim")] for name, about in moves.items() if about][:2]
    return lines
