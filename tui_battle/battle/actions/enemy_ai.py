"""How battlers choose for themselves: enemies by condition and rating, actors by auto-battle."""

from collections.abc import Callable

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
from tui_battle.battle.targeting import candidates, random_target
from tui_battle.database.model.records import HOSTILE_SCOPES

_RATING_RANGE = 3
_WHOLE_SCOPES = frozenset({"all_foes", "all_allies", "all_fallen", "whole_side", "everyone"})


class Option(Struct, frozen=True):
    action: Action
    rating: int
    condition: Callable[[Battler, Battler, BattleState], bool] | None
    price: Price


def _repertoire(foe: Foe) -> tuple[Option, ...]:
    """What its stats leave open to it. They keep this, since it is asked for every turn."""
    skills, options = foe.battle.database.skills, []
    for row in foe.enemy.actions:
        if skill := skills.get(row.skill):
            condition = holds(row.when) if row.when else None
            options.append(Option(Action(skill), row.rating, condition, price_of(foe, skill)))
    foe.stats.repertoire = repertoire = tuple(options)
    return repertoire


def open_options(foe: Foe) -> list[Option]:
    battle, stats = foe.battle, foe.stats
    needs_target = battle.dialect.aims_when_planning
    options = []
    for option in stats.repertoire or _repertoire(foe):
        if option.condition and not option.condition(foe, foe, battle):
            continue
        price = option.price
        plainly_usable = price.plain and foe.mp >= price.mp and foe.tp >= price.tp and not price.barred
        if not (plainly_usable and foe.stats is stats and not foe.hidden) and refusal(
            foe, option.action.skill
        ):
            continue
        if needs_target:
            skill = option.action.skill
            if skill.target not in ("none", "user") and not candidates(foe, skill):
                continue
        options.append(option)
    return options


def choose_action(foe: Foe, options: list[Option]) -> Action:
    """One of the options, by rating. In a pack it is aimed at once, so that its intent can say where."""
    if not options:
        return BLANK
    action = options[0].action if len(options) == 1 else _by_rating(foe, options)
    if foe.battle.dialect.aims_when_planning and action.skill.target in ("one_foe", "one_ally"):
        return Action(action.skill, random_target(candidates(foe, action.skill)).place)
    return action


def _by_rating(foe: Foe, options: list[Option]) -> Action:
    zero, total = options[0].rating, 0
    for option in options:
        if option.rating > zero:
            zero = option.rating
    zero -= _RATING_RANGE
    for option in options:
        if option.rating > zero:
            total += option.rating - zero
    left = foe.battle.dice.below(total, "choice")
    for option in options:
        if option.rating > zero:
            left -= option.rating - zero
            if left < 0:
                return option.action
    return options[0].action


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
        if (compiled.on_hp or best_worth < 0.0) and not refusal(hero, skill):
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
        amount = damage(compiled, hero, target, False)
        if hostile:
            score = amount / (target.hp or 1)
        else:
            score = min(-amount, target.stats.mhp - target.hp) / target.stats.mhp
        if adds_up:
            worth += score
        elif score > worth:
            worth, aim = score, target.place
    worth *= count_hits(move)
    return (worth + battle.dice.fraction("choice") if worth > 0.0 else worth), aim
