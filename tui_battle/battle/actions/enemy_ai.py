"""How battlers choose for themselves: enemies by condition and rating, actors by auto-battle."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.actions.perform import count_hits, start_move
from tui_battle.battle.formulas import holds
from tui_battle.battle.model.action import BLANK, UNAIMED, Action
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.targeting import candidates, random_target
from tui_battle.database.model.records import HOSTILE_SCOPES, Database, Enemy

_RATING_RANGE = 3
_WHOLE_SCOPES = frozenset({"all_foes", "all_allies", "all_fallen", "whole_side", "everyone"})


class Option(Struct, frozen=True):
    action: Action
    rating: int
    condition: Callable[[Battler, Battler, BattleState], bool] | None


@lru_cache(maxsize=1024)
def _repertoire(database: Database, enemy: Enemy) -> tuple[Option, ...]:
    return tuple(
        Option(Action(database.skills[row.skill]), row.rating, holds(row.when) if row.when else None)
        for row in enemy.actions
        if row.skill in database.skills
    )


def open_options(foe: Foe) -> list[Option]:
    battle = foe.battle
    options = []
    for option in _repertoire(battle.database, foe.enemy):
        skill = option.action.skill
        if (option.condition and not option.condition(foe, foe, battle)) or refusal(foe, skill):
            continue
        if (
            not battle.dialect.aims_when_planning
            or skill.target in ("none", "user")
            or candidates(foe, skill)
        ):
            options.append(option)
    return options


def choose_action(foe: Foe, options: list[Option]) -> Action:
    """One of the options, by rating. In a pack it is aimed at once, so that its intent can say where."""
    if not options:
        return BLANK
    action = options[0].action
    if len(options) > 1:
        ratings = [option.rating for option in options]
        zero = max(ratings) - _RATING_RANGE
        left = foe.battle.dice.below(sum([rating - zero for rating in ratings if rating > zero]), "choice")
        for option in options:
            if option.rating > zero:
                left -= option.rating - zero
                if left < 0:
                    action = option.action
                    break
    if foe.battle.dialect.aims_when_planning and action.skill.target in ("one_foe", "one_ally"):
        return Action(action.skill, random_target(candidates(foe, action.skill)).place)
    return action


def auto_action(hero: Hero) -> Action:
    """RPG Maker's auto-battle: the first of the moves that take, or restore, the largest share of HP."""
    battle = hero.battle
    outer, battle.previewing = battle.move, True
    attack = hero.stats.attack
    best_worth, aim = (0.0, UNAIMED) if refusal(hero, attack) else _worth(hero, compile_skill(attack))
    best = attack
    if not best_worth > battle.dialect.auto_battle_floor:
        best, best_worth = BLANK.skill, battle.dialect.auto_battle_floor
    for skill in hero.skills():
        compiled = compile_skill(skill)
        if (compiled.on_hp or best_worth < 0) and not refusal(hero, skill):
            worth, place = _worth(hero, compiled)
            if worth > best_worth:
                best, best_worth, aim = skill, worth, place
    battle.move, battle.previewing = outer, False
    return Action(best, aim)


def _worth(hero: Hero, compiled: CompiledSkill) -> tuple[float, int]:
    battle, scope = hero.battle, compiled.skill.target
    hostile = scope in HOSTILE_SCOPES
    if scope == "everyone":
        found = hero.side.other.alive
    elif scope == "none" or compiled.for_anyone:
        found = hero.side.alive
    else:
        found = candidates(hero, compiled.skill)
    adds_up = scope in _WHOLE_SCOPES
    if not compiled.on_hp:
        return (float("nan") if adds_up and found else 0.0), UNAIMED
    move = battle.move = start_move(hero, compiled)
    damage, worth, aim = battle.flow.damage, 0.0, UNAIMED
    for target in found:
        hp, mhp = target.hp, target.stats.mhp
        amount = damage(compiled, hero, target, False)
        score = amount / (hp or 1) if hostile else min(-amount, mhp - hp) / mhp
        if adds_up:
            worth += score
        elif score > worth:
            worth, aim = score, target.place
    worth *= count_hits(move)
    return (worth + battle.dice.fraction("choice") if worth > 0 else worth), aim
