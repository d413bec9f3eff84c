"""Duo's side of two: the partner who has no HP, and the menus of player and partner."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui_battle.battle.actions import menus
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import MenuEntry
from tui_battle.database.model.records import State

if TYPE_CHECKING:
    from tui_battle.battle.rules.duo.states import DuoGoes

DAZED = "dazed"
DIP_POOL = "fp"
DIPS = {"2": ("double_dip", 3), "3": ("triple_dip", 6)}
"""For each number of items, the tag that allows it and its cost."""
_LONGEST_DAZE = 9


class Partner(Hero):
    """Each point of damage knocks it out for a turn, and it takes no bad state."""

    __slots__ = ()
    has_hp = False

    def gain_hp(self, amount: int, event: events.Event | None = None) -> None:
        if event is not None and amount <= 0:
            self.field.emit(event)
        if amount < 0:
            left = self.state_turns[DAZED] if DAZED in self.stacks else 0
            self.add_state(DAZED, min(left - amount, _LONGEST_DAZE))

    def _accepts(self, state: State) -> bool:
        harmless = "bad" not in state.tags and state.id != self.field.knockout
        return (state.id == DAZED or harmless) and super()._accepts(state)


def menu(flow: DuoGoes, hero: Hero) -> list[MenuEntry]:
    if flow.exchanged:
        return [menus.command_entry(hero, "attack", label=hero.stats.attack.name)]
    if flow.dips:
        return menus.item_entries(hero)
    entries = [menus.command_entry(hero, "attack"), *menus.skill_menus(hero)]
    if hero is flow.player:
        entries.append(menus.item_menu(hero))
    if flow.partner:
        entries.append(menus.command_entry(hero, "swap", help_text="Let the other one go first."))
    return [
        *entries,
        menus.submenu("tactics", hero.field.database.terms.word("tactics"), _tactics(flow, hero)),
    ]


def commands(flow: DuoGoes, hero: Hero) -> list[tuple[str, str]]:
    found = [*menus.skill_commands(hero.skills()), ("swap", ""), ("pass", "")]
    found += [("partner", other.kind) for other in hero.field.members[flow.room :]]
    if hero is flow.player:
        found += [*menus.item_commands(hero), ("guard", ""), ("escape", "")]
        found += [("dip", count) for count, (tag, _) in DIPS.items() if tag in hero.stats.tags]
    return found


def _tactics(flow: DuoGoes, hero: Hero) -> list[MenuEntry]:
    field = hero.field
    word = field.database.terms.word
    entries = [
        menus.command_entry(
            hero, "partner", other.kind, f"{word('partner')}: {other.name}", other.actor.description
        )
        for other in field.members[flow.room :]
    ]
    rest = menus.command_entry(hero, "pass", help_text="Let this go pass.")
    if hero is not flow.player:
        return [*entries, rest]
    for count, (tag, cost) in DIPS.items():
        if tag in hero.stats.tags:
            price = f"{cost} {field.database.system.pools[DIP_POOL].name}"
            label, reason = word("dip").replace("%1", count), refusal(flow, hero, "dip", count)
            entries.append(MenuEntry("dip", label, count, price, "Several items as one action.", reason))
    run = menus.command_entry(hero, "escape", help_text="Mash to run. Failing loses both goes.")
    return [menus.command_entry(hero, "guard"), *entries, rest, run]


def refusal(flow: DuoGoes, hero: Hero, verb: str, key: str) -> str:
    is_player = hero is flow.player
    if flow.exchanged:
        return "" if verb == "attack" else menus.NOT_ON_THE_MENU
    if flow.dips and verb != "item":
        return "Choose an item."
    match verb:
        case "attack" | "skill":
            return menus.use_refusal(hero, menus.skill_for(hero, verb, key))
        case "item" | "guard" if is_player:
            return menus.use_refusal(hero, menus.skill_for(hero, verb, key)) or _dip_refusal(
                flow, flow.dip_cost
            )
        case "pass":
            return ""
        case "escape" if is_player:
            return "" if flow.can_escape else menus.NO_ESCAPE
        case "dip" if is_player and key in DIPS and DIPS[key][0] in hero.stats.tags:
            return _dip_refusal(flow, DIPS[key][1]) or ("" if has_items(hero) else "No item can be used.")
        case "swap":
            return _swap_refusal(flow, hero)
        case "partner" if flow.partner and any(
            other.kind == key for other in hero.field.members[flow.room :]
        ):
            return f"{flow.partner.name} is knocked out." if DAZED in flow.partner.stacks else ""
    return menus.NOT_ON_THE_MENU


def has_items(hero: Hero) -> bool:
    items = hero.field.database.items
    return any(key in items and not menus.use_refusal(hero, items[key]) for key in hero.field.bag)


def _dip_refusal(flow: DuoGoes, cost: int) -> str:
    field = flow.field
    return f"Not enough {field.database.system.pools[DIP_POOL].name}." if cost > field.pools[DIP_POOL] else ""


def _swap_refusal(flow: DuoGoes, hero: Hero) -> str:
    other = flow.partner if hero is flow.player else flow.player
    if other is None:
        return "There is nobody to swap with."
    if "training" in flow.troop.tags:
        return "Not during the lesson."
    if flow.hustling:
        return "Not between two actions."
    if other.budget <= 0:
        return f"{other.name} has had a go."
    return "" if other.can_move else f"{other.name} can't act."
