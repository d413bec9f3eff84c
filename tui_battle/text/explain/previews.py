"""What a move would do to one target, in the words of the target window, the inspector and plain text."""

from typing import NamedTuple

from tui_battle.battle.manager import Battle
from tui_battle.database.model.records import Skill
from tui_battle.text.narration import Sentence

_AFFINITIES = {"weak": Sentence("Weak!", "accent"), "resisted": Sentence("Resists", "dim")}


class Forecast(NamedTuple):
    brief: Sentence = Sentence("")
    """For the edge of a menu."""
    phrases: tuple[Sentence, ...] = ()


def forecast(battle: Battle, user: str, skill: Skill, target: str) -> Forecast:
    preview = battle.preview(user, skill, target)
    amount, affinity = preview.amount, preview.affinity
    hazard = (Sentence("Hurts back!", "bad"),) * preview.hazard
    if skill.damage is None or (hazard and not amount):
        return Forecast(Sentence("Risky" * preview.hazard, "bad"), hazard)
    least, most = sorted((abs(preview.low), abs(preview.high)))
    figure = str(most) if least == most else f"{least}-{most}"
    pool = "" if skill.damage.pool == "hp" else f" {battle.database.terms.word(skill.damage.pool)}"
    if amount < 0 or (not amount and skill.damage.kind == "recover"):
        return Forecast(Sentence(f"+{-amount}", "good"), (Sentence(f"Restores {figure}{pool}", "good"),))
    victim = battle.state.battlers[target]
    lethal = not pool and victim.has_hp and least >= victim.hp
    phrases = (
        Sentence(f"{figure}{pool} damage", "title"),
        *([_AFFINITIES[affinity]] if affinity else []),
        *[Sentence("Knocks out", "good")] * lethal,
        *hazard,
    )
    if hazard:
        return Forecast(Sentence(f"Risky {amount}", "bad"), phrases)
    mark = "KO " if lethal else "Weak " if affinity == "weak" else ""
    return Forecast(Sentence(f"{mark}{amount}", "good" if lethal else "accent" if mark else "dim"), phrases)
