"""The menu entries that every rule set shares, and why one can't be picked."""

from functools import lru_cache

from tui_battle.battle.actions.costs import costs, refusal
from tui_battle.battle.actions.targeting import FALLEN_SCOPES, candidates
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.stats import NO_SKILL
from tui_battle.battle.protocol.requests import MenuEntry
from tui_battle.database.model.records import Item, Skill
from tui_battle.database.phrases import cost_in_words

NOT_ON_THE_MENU = "That is not on this menu."
NO_ESCAPE = "There is no escaping this fight."


def skill_for(hero: Hero, verb: str, key: str) -> Skill | None:
    """The skill or item that a command stands for."""
    database = hero.field.database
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


def use_refusal(hero: Hero, skill: Skill | None) -> str:
    """Why a hero can't pick this from a menu; empty if it can."""
    if skill is None:
        return NOT_ON_THE_MENU
    if reason := refusal(hero, skill):
        return reason
    if isinstance(skill, Item) and _spare(hero, skill) < 1:
        return "The last one is spoken for."
    if skill.target != "none" and not candidates(hero, skill):
        return "Nobody is down." if skill.target in FALLEN_SCOPES else "Nothing is within its reach."
    return ""


@lru_cache(maxsize=256)
def skill_commands(skills: tuple[Skill, ...]) -> tuple[tuple[str, str], ...]:
    return (("attack", ""), *[("skill", skill.id) for skill in skills])


def item_commands(hero: Hero) -> list[tuple[str, str]]:
    return [("item", key) for key in hero.field.bag]


def command_entry(hero: Hero, verb: str, key: str = "", label: str = "", help_text: str = "") -> MenuEntry:
    field = hero.field
    label = label or field.database.terms.word(verb)
    skill = skill_for(hero, verb, key)
    detail = skill.name if skill and field.tricks and skill.name != label else ""
    help_text = help_text or (skill.description if skill else "")
    return MenuEntry(verb, label, key, detail, help_text, field.flow.refusal(hero, verb, key), skill)


def submenu(verb: str, label: str, children: list[MenuEntry], key: str = "", empty: str = "") -> MenuEntry:
    return MenuEntry(verb, label, key, refusal="" if children else empty, children=tuple(children))


def skill_menus(hero: Hero) -> list[MenuEntry]:
    """One entry for each type of skill that the hero has."""
    database = hero.field.database
    names = database.system.skill_types
    by_type: dict[str, list[MenuEntry]] = {key: [] for key in names if key in hero.stats.skill_type}
    for skill in hero.skills():
        if _is_listed(hero, skill):
            cost, reason = cost_in_words(database, costs(hero, skill)), use_refusal(hero, skill)
            entry = MenuEntry("skill", skill.name, skill.id, cost, skill.description, reason, skill)
            by_type.setdefault(skill.type, []).append(entry)
    return [
        submenu("skill", names.get(key) or database.terms.word("skill"), entries, key, "None learned yet.")
        for key, entries in by_type.items()
    ]


def item_entries(hero: Hero) -> list[MenuEntry]:
    field = hero.field
    known = (field.database.items.get(key) for key in field.bag)
    items = sorted((item for item in known if item and item.in_battle), key=lambda item: item.number)
    return [
        MenuEntry("item", i.name, i.id, f"x{_spare(hero, i)}", i.description, use_refusal(hero, i), i)
        for i in items
    ]


def item_menu(hero: Hero) -> MenuEntry:
    return submenu(
        "item", hero.field.database.terms.word("item"), item_entries(hero), empty="The bag is empty."
    )


def _is_listed(hero: Hero, skill: Skill) -> bool:
    """RPG Maker lists a skill only for those who have its type; a pack lists all that are known."""
    return hero.field.tricks or skill.type in hero.stats.skill_type


def _spare(hero: Hero, item: Item) -> int:
    """What is in the bag, less what others have planned to use this turn."""
    field = hero.field
    spare = field.bag.get(item.id, 0)
    for member in field.party.members:
        for action in member.actions:
            spare -= action.skill is item and item.consumable
    return spare
