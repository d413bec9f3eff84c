"""The menu options that every rule set shares, and why one can't be picked."""

from functools import lru_cache
from operator import attrgetter

from tui_battle.battle.actions.costs import costs, partners, price_of, refusal
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.stats import NO_SKILL
from tui_battle.battle.protocol.refusals import NOT_OFFERED, Reason, Refusal
from tui_battle.battle.protocol.requests import MenuOption
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.targeting import FALLEN_SCOPES, choices
from tui_battle.database.model.records import Item, Skill


def skill_for(hero: Hero, verb: str, key: str) -> Skill | None:
    """The skill or item that a command stands for."""
    database = hero.battle.database
    match verb:
        case Verb.SKILL:
            skill = database.skills.get(key)
            return skill if skill and skill in hero.skills() and _is_listed(hero, skill) else None
        case Verb.ITEM:
            return database.items.get(key)
        case Verb.ATTACK:
            return hero.stats.attack
        case Verb.GUARD:
            return database.skills.get(database.system.guard_skill, NO_SKILL)
        case Verb.SPY:
            return database.skills.get("spy")
    return None


def use_refusal(hero: Hero, skill: Skill | None) -> Refusal | None:
    """Why a hero can't pick this from a menu, if there is a reason."""
    if skill is None:
        return NOT_OFFERED
    if reason := refusal(hero, skill):
        return reason
    if type(skill) is Item and _spare(hero, skill) < 1:
        return Refusal(Reason.LAST_ONE_TAKEN)
    if "tp" in skill.cost and (overdrawn := _overdrawn(hero, skill)):
        return Refusal(Reason.TP_PROMISED, overdrawn.key)
    if skill.target != "none" and not choices(hero, skill):
        return Refusal(Reason.NOBODY_DOWN if skill.target in FALLEN_SCOPES else Reason.OUT_OF_REACH)
    return None


@lru_cache(maxsize=256)
def skill_commands(skills: tuple[Skill, ...]) -> tuple[tuple[str, str], ...]:
    return ((Verb.ATTACK, ""), *[(Verb.SKILL, skill.id) for skill in skills])


def item_commands(hero: Hero) -> list[tuple[str, str]]:
    return [(Verb.ITEM, key) for key in hero.battle.bag]


def listed_skill_commands(hero: Hero) -> list[tuple[str, str]]:
    """In the order of `skill_menus`."""
    return [(Verb.SKILL, skill.id) for skills in _skills_by_type(hero).values() for skill in skills]


def battle_item_commands(hero: Hero) -> list[tuple[str, str]]:
    """In the order of `item_options`."""
    return [(Verb.ITEM, item.id) for item in _battle_items(hero)]


def command_option(hero: Hero, verb: Verb, key: str = "", name: str = "") -> MenuOption:
    return MenuOption(verb, key, name, hero.battle.flow.refusal(hero, verb, key), skill_for(hero, verb, key))


def submenu(
    verb: Verb, children: list[MenuOption], key: str = "", if_empty: Reason = Reason.NOT_OFFERED
) -> MenuOption:
    return MenuOption(verb, key, refusal=None if children else Refusal(if_empty), children=tuple(children))


def skill_menus(hero: Hero) -> list[MenuOption]:
    """One submenu for each type of skill that the hero has."""
    return [
        submenu(Verb.SKILL, [_skill_option(hero, skill) for skill in skills], key, Reason.NO_SKILLS)
        for key, skills in _skills_by_type(hero).items()
    ]


def _skill_option(hero: Hero, skill: Skill) -> MenuOption:
    return MenuOption(Verb.SKILL, skill.id, skill.name, use_refusal(hero, skill), skill, costs(hero, skill))


def _skills_by_type(hero: Hero) -> dict[str, list[Skill]]:
    types = hero.battle.database.system.skill_types
    by_type: dict[str, list[Skill]] = {key: [] for key in types if key in hero.stats.skill_type}
    for skill in hero.skills():
        if _is_listed(hero, skill):
            by_type.setdefault(skill.type, []).append(skill)
    return by_type


def item_options(hero: Hero) -> list[MenuOption]:
    return [
        MenuOption(Verb.ITEM, item.id, item.name, use_refusal(hero, item), item, count=_spare(hero, item))
        for item in _battle_items(hero)
    ]


def _battle_items(hero: Hero) -> list[Item]:
    known = map(hero.battle.database.items.get, hero.battle.bag)
    return sorted([item for item in known if item and item.in_battle], key=attrgetter("number"))


def item_menu(hero: Hero) -> MenuOption:
    return submenu(Verb.ITEM, item_options(hero), if_empty=Reason.EMPTY_BAG)


def _is_listed(hero: Hero, skill: Skill) -> bool:
    return hero.battle.dialect.lists_all_skills or skill.type in hero.stats.skill_type


def _spare(hero: Hero, item: Item) -> int:
    """What is in the bag, less what others have planned to use this turn."""
    battle = hero.battle
    spare = battle.bag.get(item.id, 0)
    for member in battle.party.members:
        for action in member.actions:
            spare -= action.skill is item and item.consumable
    return spare


def _overdrawn(hero: Hero, skill: Skill) -> Battler | None:
    """Whoever could not pay for both this and the orders already given, where a joint skill is involved."""
    orders = [(member, action.skill) for member in hero.side.members for action in member.actions]
    if not (skill.joint or any(each.joint for _, each in orders)):
        return None
    for payer in (hero, *partners(hero, skill)):
        bills = [
            (price_of(user, each).tp, each.joint)
            for user, each in (*orders, (hero, skill))
            if user is payer or payer in partners(user, each)
        ]
        if any(joint for _, joint in bills) and sum(tp for tp, _ in bills) > payer.tp:
            return payer
    return None
