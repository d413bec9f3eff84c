"""Whom a skill can be aimed at, and whom it hits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui_battle.battle.model.action import UNAIMED, Action
from tui_battle.database.model.records import Skill
from tui_battle.database.model.tags import BattlerTag

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler

AIMED_SCOPES = frozenset({"one_foe", "one_ally", "one_fallen", "any_ally"})
FOE_SCOPES = frozenset({"one_foe", "all_foes", "random_foes"})
FALLEN_SCOPES = frozenset({"one_fallen", "all_fallen"})
WHOLE_SCOPES = frozenset({"all_foes", "all_allies", "all_fallen", "whole_side", "everyone"})


def candidates(user: Battler, skill: Skill) -> list[Battler]:
    """Everyone whom the skill may be aimed at, or will hit."""
    scope, side = skill.target, user.side
    if scope in FOE_SCOPES:
        found = side.other.alive
    elif scope in ("one_ally", "all_allies"):
        found = side.alive
    elif scope == "user":
        return [user]
    elif scope in FALLEN_SCOPES:
        return side.fallen()
    elif scope == "everyone":
        found = side.other.alive + side.alive
    else:
        found = [] if scope == "none" else side.members
    return user.battle.flow.within_reach(user, skill, found) if user.battle.dialect.reach else found


def choices(hero: Battler, skill: Skill) -> list[Battler]:
    """Everyone whom the player may pick. A revive can be planned for one who is expected to fall."""
    found = candidates(hero, skill)
    if skill.target in FALLEN_SCOPES and not hero.battle.dialect.revives_need_the_fallen:
        return found + hero.side.alive
    return found


def by_position(skill: Skill, foes: list[Battler]) -> list[Battler]:
    """Those who stand where the skill reaches."""
    for foe in foes:  # a list is made only if someone must be left out, which is rare
        if foe.position not in skill.reach:
            foes = [other for other in foes if other is not foe]
    return foes[:1] if skill.front_only else foes


def find_targets(user: Battler, action: Action) -> list[Battler]:
    """Those whom an action hits, each listed once however often it repeats."""
    skill = action.skill
    found = candidates(user, skill)
    scope = skill.target
    if scope == "one_foe" and found:
        if action.aim != UNAIMED:
            return [aimed_target(user, action.aim, found)]
        return [provoker(user, found) or random_target(found)]
    if not found or (scope not in AIMED_SCOPES and scope != "random_foes"):
        return found
    if scope == "random_foes":
        return [random_target(found) for _ in range(skill.random_targets)]
    if action.aim == UNAIMED and scope == "one_ally":
        return [provoker(user, found) or random_target(found)]
    target = aimed_target(user, action.aim, found)
    return [] if scope == "any_ally" and target.place != action.aim else [target]


def aimed_target(user: Battler, aim: int, found: list[Battler]) -> Battler:
    """Whoever stands in the place aimed at, or else the first."""
    if not user.is_actor and (drawn := provoker(user, found)):
        return drawn
    for target in found:
        if target.place == aim:
            return target
    return found[0]


def provoker(user: Battler, found: list[Battler]) -> Battler | None:
    if user.battle.dialect.reach and not user.is_actor:
        for target in found:
            if BattlerTag.PROVOKING in target.stats.tags and target.is_actor:
                return target
    return None


def random_target(found: list[Battler]) -> Battler:
    first = found[0]
    if len(found) == 1:
        return first
    weights = [target.stats.tgr for target in found]
    if first.side.front_weight != 1 and first.is_front:
        weights[0] *= first.side.front_weight
    return found[first.battle.dice.weighted(weights, "target")]


def confused_targets(user: Battler) -> list[Battler]:
    restriction = user.stats.restriction
    at_foe = restriction == 1 or (restriction == 2 and user.battle.dice.happens(0.5, "target"))
    found = user.side.other.alive if at_foe else user.side.alive
    return [random_target(found)] if found else []


def random_aim(user: Battler, skill: Skill) -> int:
    """A place picked at random, on the side that the skill is for."""
    if skill.target in FALLEN_SCOPES:
        fallen = user.side.fallen()
        return fallen[user.battle.dice.below(len(fallen), "target")].place if fallen else UNAIMED
    found = candidates(user, skill) if skill.target in FOE_SCOPES else user.side.alive
    return random_target(found).place if found else UNAIMED
