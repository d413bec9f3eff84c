"""A battle's menus and choices, in words."""

from collections.abc import Iterable

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import ChoiceRequest, MenuEntry, MenuOption
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.records import Database
from tui_battle.database.model.system import Upgrade
from tui_battle.database.phrases import cost_in_words
from tui_battle.text.refusals import refusal_in_words
from tui_battle.text.rule_sets import GUIDES


def menu_entries(battle: Battle, options: Iterable[MenuOption] | None = None) -> tuple[MenuEntry, ...]:
    """The waiting command request's menu, or else these options."""
    return tuple(_entry(battle, option) for option in (battle.menu() if options is None else options))


def choice_title(database: Database, request: ChoiceRequest) -> str:
    """Empty for a script's question, which its last message has put."""
    word = database.terms.word
    match request.kind:
        case "upgrade":
            return f"{word('level')} {request.number}!"
        case "drill":
            return "Not quite"
        case "refit":
            return f"{word('badges')}: {request.number} {word('points')} free"
    return "Defeat" if request.kind == "retry" else ""


def _entry(battle: Battle, option: MenuOption) -> MenuEntry:
    database = battle.database
    label = _label(database, option)
    return MenuEntry(
        option.verb.value,
        label,
        option.key,
        _detail(database, option, label),
        _help(database, option),
        refusal_in_words(battle, option.refusal),
        option.skill,
        None if option.children is None else menu_entries(battle, option.children),
    )


def _label(database: Database, option: MenuOption) -> str:
    word = database.terms.word
    match option.verb:
        case Verb.SKILL if option.children is not None:
            return database.system.skill_types.get(option.key) or word("skill")
        case Verb.SKILL | Verb.ITEM | Verb.CHOICE | Verb.UPGRADE if option.children is None:
            return option.name
        case Verb.PARTNER:
            return f"{word('partner')}: {option.name}"
        case Verb.DIP:
            return word("dip").replace("%1", option.key)
        case Verb.SWAP if option.key:
            return word("swap_with").replace("%1", option.name)
        case Verb.WEAR | Verb.TAKE_OFF:
            return f"{option.name}: {option.verb.replace('_', ' ')} {database.equipment[option.key].name}"
    return option.name or word(option.verb)


def _detail(database: Database, option: MenuOption, label: str) -> str:
    match option.verb:
        case Verb.UPGRADE:
            return _gains(database, database.system.upgrades[option.key])
        case Verb.WEAR | Verb.TAKE_OFF:
            return str(database.equipment[option.key].points)
        case Verb.ATTACK | Verb.GUARD | Verb.SPY if option.skill and not database.system.rpg_maker:
            return "" if option.skill.name == label else option.skill.name
    return cost_in_words(database, option.cost) if option.count is None else f"x{option.count}"


def _gains(database: Database, upgrade: Upgrade) -> str:
    gains = {database.terms.word("mhp"): upgrade.hp, database.terms.word("points"): upgrade.points}
    gains |= {database.system.pools[pool].name: amount for pool, amount in upgrade.pools.items()}
    return ", ".join(f"{name} +{amount}" for name, amount in gains.items() if amount)


def _help(database: Database, option: MenuOption) -> str:
    if option.children is not None:
        return ""
    match option.verb:
        case Verb.ITEM:
            return database.items[option.key].description
        case Verb.PARTNER:
            return database.actors[option.key].description
        case Verb.WEAR | Verb.TAKE_OFF:
            return database.equipment[option.key].description
    if option.skill:
        return option.skill.description
    commands = GUIDES[database.system.rules].commands
    return commands.get(option.verb, "").format(name=option.name, chance=option.chance)
