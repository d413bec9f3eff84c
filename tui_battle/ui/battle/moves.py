"""How a move looks: the way its user gets to the target, and the animation that plays there."""

from dataclasses import dataclass

from tui_battle.database.model.art import Art
from tui_battle.database.model.records import HOSTILE_SCOPES, Item, Skill
from tui_battle.stage.stage import Stage


def motion_of(skill: Skill) -> str:
    if skill.motion:
        return skill.motion
    if skill.target not in HOSTILE_SCOPES:
        return "cast"
    if isinstance(skill, Item):
        return "throw"
    return "strike" if skill.hit_type == "physical" or "contact" in skill.tags else "cast"


def animation_of(skill: Skill, art: Art, weapon_animation: str = "") -> str:
    if skill.animation:
        return skill.animation
    if skill.damage is None:
        return "shield" if skill.motion == "guard" else "debuff" if skill.target in HOSTILE_SCOPES else "buff"
    if skill.damage.kind != "damage":
        return "heal" if skill.damage.kind == "recover" else "drain"
    if skill.damage.element in art.animations:
        return skill.damage.element
    return "stars" if skill.hit_type == "magical" else weapon_animation or "hit"


@dataclass
class Performance:
    """An action that is being played."""

    user: str
    targets: tuple[str, ...]
    motion: str
    animation: str
    sweeping: bool = False
    """It lands on all of its targets at once."""
    helpers: tuple[str, ...] = ()
    hits: int = 0
    landed: int = 0
    """Coming hits whose blow an action command has already shown."""

    def approach(self, stage: Stage, target: str, now: float, seconds: float | None = None) -> None:
        """Set off for the target. With `seconds`, the blow lands exactly then."""
        if self.motion == "leap" and target != self.user:
            stage.leap(self.user, target, now, seconds)
        elif self.motion == "strike" and target != self.user:
            stage.dash(self.user, target, now, seconds)
        elif self.motion == "throw" or (seconds is not None and target != self.user):
            stage.throw(self.user, target, now, seconds, self.animation)
