"""Relay's side of three: its menus, the random start, and changing medals before a retry."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tui_battle.battle.actions import menus
from tui_battle.battle.effects import apply
from tui_battle.battle.model.badges import spare_points
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.requests import Asking, Cancel, ChoiceRequest, MenuEntry
from tui_battle.battle.protocol.setup import Party
from tui_battle.database.model.effects import AddState, Effect, GrantActions
from tui_battle.database.model.records import Database

if TYPE_CHECKING:
    from tui_battle.battle.rules.relay.flow import Relay

_TACTICS = tuple((verb, "") for verb in ("switch", "rotate", "spy", "pass", "escape"))
_CHARGE = AddState(state="charge")
_POISON = AddState(state="poison", turns=2)
_LASTING_POISON = AddState(state="poison", turns=9999)
_RANDOM_START: tuple[Effect, ...] = (
    *[AddState(state="attack_up", turns=2)] * 3,
    *[AddState(state="defence_up", turns=2)] * 3,
    *[_CHARGE] * 2,
    *[_POISON] * 2,
    *[GrantActions()] * 2,
    *[AddState(state="hp_regen", turns=2)] * 2,
    *[AddState(state="tp_regen", turns=2)] * 2,
)


def random_start(hero: Hero) -> None:
    effect, stats = _RANDOM_START[floor(hero.field.dice() * len(_RANDOM_START))], hero.stats
    if effect is _POISON:
        poison = hero.field.database.states["poison"]
        if stats.state_resist & {poison.id, *poison.tags} or stats.state_rate.get(poison.id, 1) <= 0:
            effect = _CHARGE
        elif "lasting_poison" in stats.tags:
            effect = _LASTING_POISON
    apply(effect, hero, hero, hero.field)


def menu(hero: Hero) -> list[MenuEntry]:
    word = hero.field.database.terms.word
    others = [other for other in hero.field.heroes if other is not hero]
    giving = "Give this action to %1, who tires with each attack. Once a turn."
    receivers = [
        menus.command_entry(hero, "relay", o.key, o.name, giving.replace("%1", o.name)) for o in others
    ]
    tactics = [
        menus.command_entry(
            hero, "rotate", help_text="Free: the front goes to the back. The front deals 1 more."
        ),
        *(
            menus.command_entry(
                hero, "swap", o.key, word("swap_with").replace("%1", o.name), "Free: change places."
            )
            for o in others
        ),
        menus.command_entry(hero, "spy"),
        menus.command_entry(hero, "pass", help_text="Let this action pass."),
        menus.command_entry(hero, "escape", help_text="Type the keys in time. Failing loses the turn."),
    ]
    return [
        menus.command_entry(hero, "attack"),
        *menus.skill_menus(hero),
        menus.item_menu(hero),
        menus.submenu("relay", word("relay"), receivers, empty="There is nobody to relay to."),
        menus.command_entry(hero, "switch", help_text="Free: let someone else act first."),
        menus.submenu("tactics", word("tactics"), tactics),
    ]


def commands(hero: Hero) -> list[tuple[str, str]]:
    found = [*menus.skill_commands(hero.skills()), *menus.item_commands(hero), *_TACTICS]
    for other in hero.side.members:
        if other is not hero:
            found += ("relay", other.key), ("swap", other.key)
    return found


def refusal(flow: Relay, hero: Hero, verb: str, key: str) -> str:
    if verb in ("attack", "skill", "item", "spy"):
        return menus.use_refusal(hero, menus.skill_for(hero, verb, key))
    party = hero.field.party
    other = None
    for member in party.members if key else ():
        if member.key == key and member is not hero:
            other = member
    match verb:
        case "pass":
            return ""
        case "escape":
            return "" if flow.can_escape else menus.NO_ESCAPE
        case "switch" if other or not key:
            free = [member for member in party.alive if member is not hero and flow.is_free(member)]
            return "" if (other in free if other else free) else "Nobody else is free."
        case "rotate" | "swap" if other or verb == "rotate":
            spent = len(party.alive) > 1 and any(member.budget <= 0 for member in party.alive)
            return "Only before anyone has run out of actions." if spent else ""
        case "relay" if other:
            return _relay_refusal(flow, hero, other)
    return menus.NOT_ON_THE_MENU


def _relay_refusal(flow: Relay, giver: Hero, receiver: Battler) -> str:
    if giver in flow.relayed:
        return f"{giver.name} has already relayed this turn."
    if "relay" in giver.stats.seal_tag:
        return f"{giver.name} can't relay now."
    if not (receiver.alive and receiver.can_move) or "no_relay" in receiver.stats.tags:
        return f"{receiver.name} can't take an action now."
    return ""


def refit(flow: Relay, party: Party) -> Asking[Party]:
    """Take medals off and put them on, until the player is done."""
    database = flow.field.database
    while True:
        changes = _medal_changes(database, party, flow.camp(database, party).members)
        done = MenuEntry("done", database.terms.word("done"))
        spare = spare_points(database, party)
        title = f"{database.terms.word('badges')}: {spare} {database.terms.word('points')} free"
        answer = yield ChoiceRequest(
            "refit", title, (done, *(entry for entry, _ in changes)), can_cancel=True
        )
        if isinstance(answer, Cancel) or answer.value == 0:
            return party
        party = changes[answer.value - 1][1]


def _medal_changes(database: Database, party: Party, heroes: list[Hero]) -> list[tuple[MenuEntry, Party]]:
    """Each change that could be made, with the party that it would give."""
    changes = []
    spare = spare_points(database, party)
    in_bag = [piece for key in party.bag if (piece := database.equipment.get(key)) and piece.kind == "badge"]
    for index, (member, hero) in enumerate(zip(party.members, heroes, strict=True)):
        offers = [(database.equipment[key], False) for key in member.badges]
        offers += [(medal, True) for medal in in_bag if hero.can_wear(medal)]
        for medal, putting_on in offers:
            badges = list(member.badges)
            (badges.append if putting_on else badges.remove)(medal.id)
            bag = party.bag | {medal.id: party.bag.get(medal.id, 0) + (-1 if putting_on else 1)}
            members = (
                *party.members[:index],
                replace(member, badges=tuple(badges)),
                *party.members[index + 1 :],
            )
            label = f"{hero.name}: {'wear' if putting_on else 'take off'} {medal.name}"
            reason = "Not enough points." if putting_on and medal.points > spare else ""
            entry = MenuEntry("medal", label, medal.id, str(medal.points), medal.description, reason)
            changes.append((entry, replace(party, members=members, bag={k: n for k, n in bag.items() if n})))
    return changes
