"""How a move looks when its record doesn't say."""

from tui_battle.database.model.art import Art
from tui_battle.database.model.records import HOSTILE_SCOPES, Item, Skill
from tui_battle.database.model.tags import MoveTag

PLAIN_MOTIONS = frozenset({"strike", "leap", "throw", "cast", "guard", "land"})
"""These keep to the times of an action command. Any other motion sets them."""


def motion_of(skill: Skill) -> str:
    if skill.motion:
        return skill.motion
    if skill.target not in HOSTILE_SCOPES:
        return "cast"
    if isinstance(skill, Item):
        return "throw"
    return "strike" if skill.hit_type == "physical" or MoveTag.CONTACT in skill.tags else "cast"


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
