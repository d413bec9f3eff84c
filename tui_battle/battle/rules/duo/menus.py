"""Duo's partner, who has no HP, and the menus of player and partner."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tui_battle.battle.actions import menus
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.refusals import NO_ESCAPE, NOT_OFFERED, Reason, Refusal
from tui_battle.battle.protocol.requests import MenuOption
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.records import State
from tui_battle.database.model.tags import BattlerTag, TroopTag

if TYPE_CHECKING:
    from tui_battle.battle.rules.duo.states import DuoStates

DAZED = "dazed"
DIP_POOL = "fp"
DIPS = {"2": (BattlerTag.DOUBLE_DIP, 3), "3": (BattlerTag.TRIPLE_DIP, 6)}
"""For each number of items, the tag that allows it and its cost."""
_LONGEST_DAZE = 9
_FIRST_STRIKES = ("first_strike", "partner_first_strike")


class Partner(Hero):
    """Each point of damage knocks it out for a turn, and it takes no bad state."""

    __slots__ = ()
    has_hp = False

    def gain_hp(self, amount: int, event: events.Event | None = None) -> None:
        if event is not None and amount <= 0:
            self.battle.emit(event)
        if amount < 0:
            left = self.state_turns[DAZED] if DAZED in self.stacks else 0
            self.add_state(DAZED, min(left - amount, _LONGEST_DAZE))

    def accepts(self, state: State) -> bool:
        harmless = BattlerTag.BAD not in state.tags and state.id != self.battle.knockout
        return (state.id == DAZED or harmless) and super().accepts(state)


def menu(flow: DuoStates, hero: Hero) -> list[MenuOption]:
    if flow.exchanged:
        return [menus.command_option(hero, Verb.ATTACK, name=hero.stats.attack.name)]
    if flow.dips:
        return menus.item_options(hero)
    options = [menus.command_option(hero, Verb.ATTACK), *menus.skill_menus(hero)]
    if hero.battle.phase in _FIRST_STRIKES:
        return [*options, menus.command_option(hero, Verb.PASS)]
    if hero is flow.player:
        options.append(menus.item_menu(hero))
    if flow.partner:
        options.append(menus.command_option(hero, Verb.SWAP))
    return [*options, menus.submenu(Verb.TACTICS, _tactics(flow, hero))]


def commands(flow: DuoStates, hero: Hero) -> list[tuple[str, str]]:
    found = [*menus.skill_commands(hero.skills()), (Verb.SWAP, ""), (Verb.PASS, "")]
    found += [(Verb.PARTNER, other.kind) for other in hero.battle.members[flow.room :]]
    if hero is flow.player:
        found += [*menus.item_commands(hero), (Verb.GUARD, ""), (Verb.ESCAPE, "")]
        found += [(Verb.DIP, count) for count, (tag, _) in DIPS.items() if tag in hero.stats.tags]
    return found


def _tactics(flow: DuoStates, hero: Hero) -> list[MenuOption]:
    waiting = hero.battle.members[flow.room :]
    options = [menus.command_option(hero, Verb.PARTNER, other.kind, other.name) for other in waiting]
    rest = menus.command_option(hero, Verb.PASS)
    if hero is not flow.player:
        return [*options, rest]
    for count, (tag, cost) in DIPS.items():
        if tag in hero.stats.tags:
            reason = refusal(flow, hero, Verb.DIP, count)
            options.append(MenuOption(Verb.DIP, count, refusal=reason, cost={DIP_POOL: cost}))
    return [menus.command_option(hero, Verb.GUARD), *options, rest, menus.command_option(hero, Verb.ESCAPE)]


def refusal(flow: DuoStates, hero: Hero, verb: str, key: str) -> Refusal | None:
    is_player = hero is flow.player
    if flow.exchanged:
        return None if verb == Verb.ATTACK else NOT_OFFERED
    if flow.dips and verb != Verb.ITEM:
        return Refusal(Reason.ITEM_EXPECTED)
    if hero.battle.phase in _FIRST_STRIKES and verb not in (Verb.ATTACK, Verb.SKILL, Verb.PASS):
        return NOT_OFFERED
    match verb:
        case Verb.ATTACK | Verb.SKILL:
            return menus.use_refusal(hero, menus.skill_for(hero, verb, key))
        case Verb.ITEM | Verb.GUARD if is_player:
            return menus.use_refusal(hero, menus.skill_for(hero, verb, key)) or _dip_refusal(
                flow, flow.dip_cost
            )
        case Verb.PASS:
            return None
        case Verb.ESCAPE if is_player:
            return None if flow.battle.can_escape else NO_ESCAPE
        case Verb.DIP if is_player and key in DIPS and DIPS[key][0] in hero.stats.tags:
            return _dip_refusal(flow, DIPS[key][1]) or (
                None if has_items(hero) else Refusal(Reason.NO_USABLE_ITEM)
            )
        case Verb.SWAP:
            return _swap_refusal(flow, hero)
        case Verb.PARTNER if flow.partner and any(
            other.kind == key for other in hero.battle.members[flow.room :]
        ):
            return Refusal(Reason.KNOCKED_OUT, flow.partner.key) if DAZED in flow.partner.stacks else None
    return NOT_OFFERED


def has_items(hero: Hero) -> bool:
    items = hero.battle.database.items
    return any(key in items and not menus.use_refusal(hero, items[key]) for key in hero.battle.bag)


def _dip_refusal(flow: DuoStates, cost: int) -> Refusal | None:
    return Refusal(Reason.NOT_ENOUGH, DIP_POOL) if cost > flow.battle.pools[DIP_POOL] else None


def _swap_refusal(flow: DuoStates, hero: Hero) -> Refusal | None:
    other = flow.partner if hero is flow.player else flow.player
    if other is None:
        return Refusal(Reason.NOBODY_TO_SWAP_WITH)
    if TroopTag.TRAINING in flow.troop.tags:
        return Refusal(Reason.IN_A_LESSON)
    if flow.between_actions:
        return Refusal(Reason.BETWEEN_ACTIONS)
    if other.budget <= 0:
        return Refusal(Reason.HAS_ACTED, other.key)
    return None if other.can_move else Refusal(Reason.CANNOT_ACT, other.key)
