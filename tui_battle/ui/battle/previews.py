"""What the help window says about a command or a target."""

from tui_battle.battle.battler import Battler
from tui_battle.battle.manager import Battle
from tui_battle.database.records import Skill
from tui_battle.ui.battle.cast import Cast
from tui_battle.ui.battle.figures import state_label, tallied
from tui_battle.ui.narration import side_of
from tui_battle.ui.text import Line, Span, join

_AFFINITIES = {"weak": ("Weak!", "accent"), "resisted": ("Resists", "dim")}


def forecast(battle: Battle, user: Battler, skill: Skill | None, target: Battler) -> tuple[Span, Line]:
    """What a move would do to a target: in brief for a menu, and in words."""
    if skill is None:
        return ("", "text"), []
    preview = battle.preview(user, skill, target)
    hazard = [("Hurts back!", "bad")] * preview.hazard
    if skill.damage is None or (preview.hazard and not preview.amount):
        return ("Risky" * preview.hazard, "bad"), hazard
    amount, affinity = preview.amount, preview.affinity
    least, most = sorted((abs(preview.low), abs(preview.high)))
    figure = str(most) if least == most else f"{least}-{most}"
    pool = "" if skill.damage.pool == "hp" else f" {battle.database.terms.word(skill.damage.pool)}"
    if amount < 0 or (not amount and skill.damage.kind == "recover"):
        return (f"+{-amount}", "good"), [(f"Restores {figure}{pool}", "good")]
    lethal = not pool and target.has_hp and least >= target.hp
    words = [[(f"{figure}{pool} damage", "title")], [("Knocks out", "good")] * lethal]
    if affinity in _AFFINITIES:
        words.insert(1, [_AFFINITIES[affinity]])
    if hazard:
        return (f"Risky {amount}", "bad"), join([*words, hazard])
    mark = "KO " if lethal else "Weak " if affinity == "weak" else ""
    return (f"{mark}{amount}", "good" if lethal else "accent" if mark else "dim"), join(words)


def describe_target(battle: Battle, cast: Cast, key: str, outcome: Line) -> list[Line]:
    """A line on how it is and what the move would do, and one on its conditions and plans."""
    target = cast.battlers.get(key)
    if target is None:
        return [outcome]
    known = target.has_hp and (target.studied or side_of(key) == "actor")
    health = [(f"{battle.database.terms.word('hp')} {target.hp}/{target.mhp}", "dim")] * known
    notes: list[Line] = []
    if cast.foresight and target.intents:
        aims = {each: f" → {battler.name}" for each, battler in cast.battlers.items()}
        plans = tallied(intent.skill.name + aims.get(intent.target, "") for intent in target.intents)
        notes.append([("Next: ", "dim"), (", ".join(plans), "warn")])
    if cast.foresight and target.studied and side_of(key) == "enemy":
        rates, names = battle.battler(key).stats.element_rate, battle.database.system.elements
        if weak := [names[element] for element, rate in rates.items() if rate > 1 and element in names]:
            notes.append([("Weak to ", "dim"), (", ".join(weak), "gold")])
    notes += [[(state_label(held, short=False), "magic")] for held in target.states]
    return [join([[(target.name, "gold")], health, outcome]), join(notes)]
