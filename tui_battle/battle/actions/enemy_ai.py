"""How battlers choose for themselves: enemies by condition and rating, actors by auto-battle."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.actions.costs import price_of, refusal
from tui_battle.battle.actions.perform import count_hits, start_move
from tui_battle.battle.formulas import holds
from tui_battle.battle.model.action import BLANK, UNAIMED, Action
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.model.stats import Price
from tui_battle.battle.targeting import WHOLE_SCOPES, candidates, random_target
from tui_battle.database.model.records import HOSTILE_SCOPES, Skill

_RATING_RANGE = 3


class Option(Struct, frozen=True, eq=False):
    action: Action
    rating: int
    condition: Callable[[Battler, Battler, BattleState], bool] | None
    price: Price
    is_plain: bool
    """Only MP and TP can stand in its way."""


def _repertoire(foe: Foe) -> tuple[Option, ...]:
    """What its stats leave open to it. They keep this, since it is asked for every turn."""
    battle, options = foe.battle, []
    for row in foe.enemy.actions:
        if skill := battle.database.skills.get(row.skill):
            condition, price = holds(row.when) if row.when else None, price_of(foe, skill)
            is_plain = price.plain and not (price.barred or condition or _needs_target(foe, skill))
            options.append(Option(Action(skill), row.rating, condition, price, is_plain))
    foe.stats.repertoire = repertoire = tuple(options)
    return repertoire


def open_options(foe: Foe) -> tuple[Option, ...]:
    """For an enemy that is present."""
    options = []
    for option in foe.stats.repertoire or _repertoire(foe):
        price = option.price
        if (foe.mp >= price.mp and foe.tp >= price.tp) if option.is_plain else _is_open(foe, option):
            options.append(option)
    return tuple(options)


def _is_open(foe: Foe, option: Option) -> bool:
    condition, skill = option.condition, option.action.skill
    if (condition and not condition(foe, foe, foe.battle)) or refusal(foe, skill):
        return False
    return not _needs_target(foe, skill) or bool(candidates(foe, skill))


def _needs_target(foe: Foe, skill: Skill) -> bool:
    return foe.battle.dialect.aims_when_planning and skill.target not in ("none", "user")


def choose_action(foe: Foe, options: tuple[Option, ...]) -> Action:
    """One of the options, by rating. In a pack it is aimed at once, so that its intent can say where."""
    if not options:
        return BLANK
    battle = foe.battle
    if len(options) == 1:
        action = options[0].action
    else:
        actions = _weighted_actions(options)
        action = actions[battle.dice.below(len(actions), "choice")]
    if battle.dialect.aims_when_planning and action.skill.target in ("one_foe", "one_ally"):
        return Action(action.skill, random_target(candidates(foe, action.skill)).place)
    return action


@lru_cache(maxsize=256)
def _weighted_actions(options: tuple[Option, ...]) -> tuple[Action, ...]:
    """Each action once for every point by which its rating is within range of the highest."""
    zero = max(option.rating for option in options) - _RATING_RANGE
    return tuple(option.action for option in options for _ in range(option.rating - zero))


def auto_action(hero: Hero) -> Action:
    """RPG Maker's auto-battle: the first of the moves that take, or restore, the largest share of HP."""
    battle = hero.battle
    outer, battle.previewing = battle.move, True
    attack = hero.stats.attack
    best_worth, aim = (0.0, UNAIMED) if refusal(hero, attack) else _worth(hero, compile_skill(attack))
    best = attack
    if not best_worth > battle.dialect.auto_battle_floor:
        best, best_worth = BLANK.skill, battle.dialect.auto_battle_floor
    for compiled in _compile_all(hero.skills()):
        if (compiled.on_hp or best_worth < 0.0) and not refusal(hero, compiled.skill):
            worth, place = _worth(hero, compiled)
            if worth > best_worth:
                best, best_worth, aim = compiled.skill, worth, place
    battle.move, battle.previewing = outer, False
    return Action(best, aim)


@lru_cache(maxsize=64)
def _compile_all(skills: tuple[Skill, ...]) -> tuple[CompiledSkill, ...]:
    return tuple(map(compile_skill, skills))


def _worth(hero: Hero, compiled: CompiledSkill) -> tuple[float, int]:
    battle, scope = hero.battle, compiled.skill.target
    hostile = scope in HOSTILE_SCOPES
    if scope == "everyone":
        found = hero.side.other.alive
    elif scope == "none" or compiled.for_anyone:
        found = hero.side.alive
    else:
        found = candidates(hero, compiled.skill)
    adds_up = scope in WHOLE_SCOPES
    if not compiled.on_hp:
        return (float("nan") if adds_up and found else 0.0), UNAIMED
    move = battle.move = start_move(hero, compiled)
    damage, worth, aim = battle.flow.damage, 0.0, UNAIMED
    for target in found:
        amount = damage(compiled, hero, target, False)
        if hostile:
            score = amount / (target.hp or 1)
        else:
            full = target.stats.mhp
            score = (-amount if target.hp - amount < full else full - target.hp) / full
        if adds_up:
            worth += score
        elif score > worth:
            worth, aim = score, target.place
    worth *= count_hits(move)
    return (worth + battle.dice.fraction("choice") if worth > 0.0 else worth), aim
