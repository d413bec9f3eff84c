"""The menu options that every rule set shares, and why one can't be picked."""

from functools import lru_cache

from tui_battle.battle.actions.costs import costs, refusal
from tui_battle.battle.actions.targeting import FALLEN_SCOPES, candidates
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.stats import NO_SKILL
from tui_battle.battle.protocol.refusals import NOT_OFFERED, Reason, Refusal
from tui_battle.battle.protocol.requests import MenuOption
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.records import Item, Skill


def skill_for(hero: Hero, verb: str, key: str) -> Skill | None:
    """The skill or item that a command stands for."""
    database = hero.battle.database
    match verb:
        case "attack":
            return hero.stats.attack
        case "guard":
            return database.skills.get(database.system.guard_skill, NO_SKILL)
        case "spy":
            return database.skills.get("spy")
        case "item":
            return database.items.get(key)
        case "skill":
            skill = database.skills.get(key)
            return skill if skill and skill in hero.skills() and _is_listed(hero, skill) else None
    return None


def use_refusal(hero: Hero, skill: Skill | None) -> Refusal | None:
    """Why a hero can't pick this from a menu, if there is a reason."""
    if skill is None:
        return NOT_OFFERED
    if reason := refusal(hero, skill):
        return reason
    if isinstance(skill, Item) and _spare(hero, skill) < 1:
        return Refusal(Reason.LAST_ONE_TAKEN)
    if skill.target != "none" and not candidates(hero, skill):
        return Refusal(Reason.NOBODY_DOWN if skill.target in FALLEN_SCOPES else Reason.OUT_OF_REACH)
    return None


@lru_cache(maxsize=256)
def skill_commands(skills: tuple[Skill, ...]) -> tuple[tuple[str, str], ...]:
    return (("attack", ""), *[("skill", skill.id) for skill in skills])


def item_commands(hero: Hero) -> list[tuple[str, str]]:
    return [("item", key) for key in hero.battle.bag]


def command_option(hero: Hero, verb: Verb, key: str = "", name: str = "") -> MenuOption:
    return MenuOption(verb, key, name, hero.battle.flow.refusal(hero, verb, key), skill_for(hero, verb, key))


def submenu(
    verb: Verb, children: list[MenuOption], key: str = "", if_empty: Reason = Reason.NOT_OFFERED
) -> MenuOption:
    return MenuOption(verb, key, refusal=None if children else Refusal(if_empty), children=tuple(children))


def skill_menus(hero: Hero) -> list[MenuOption]:
    """One submenu for each type of skill that the hero has."""
    types = hero.battle.database.system.skill_types
    by_type: dict[str, list[MenuOption]] = {key: [] for key in types if key in hero.stats.skill_type}
    for skill in hero.skills():
        if _is_listed(hero, skill):
            option = MenuOption(
                Verb.SKILL, skill.id, skill.name, use_refusal(hero, skill), skill, costs(hero, skill)
            )
            by_type.setdefault(skill.type, []).append(option)
    return [submenu(Verb.SKILL, options, key, Reason.NO_SKILLS) for key, options in by_type.items()]


def item_options(hero: Hero) -> list[MenuOption]:
    battle = hero.battle
    known = (battle.database.items.get(key) for key in battle.bag)
    items = sorted((item for item in known if item and item.in_battle), key=lambda item: item.number)
    return [
        MenuOption(Verb.ITEM, item.id, item.name, use_refusal(hero, item), item, count=_spare(hero, item))
        for item in items
    ]


def item_menu(hero: Hero) -> MenuOption:
    return submenu(Verb.ITEM, item_options(hero), if_empty=Reason.EMPTY_BAG)


def _is_listed(hero: Hero, skill: Skill) -> bool:
    """RPG Maker lists a skill only for those who have its type; a pack lists all that are known."""
    return hero.battle.tricks or skill.type in hero.stats.skill_type


def _spare(hero: Hero, item: Item) -> int:
    """What is in the bag, less what others have planned to use this turn."""
    battle = hero.battle
    spare = battle.bag.get(item.id, 0)
    for member in battle.party.members:
        for action in member.actions:
            spare -= action.skill is item and item.consumable
    return spare
