"""Relay's menus, the random start, and changing medals before a retry."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tui_battle.battle.actions import menus
from tui_battle.battle.effects import apply
from tui_battle.battle.model.badges import spare_points
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.refusals import NO_ESCAPE, NOT_OFFERED, Reason, Refusal
from tui_battle.battle.protocol.requests import Asking, Cancel, ChoiceRequest, MenuOption
from tui_battle.battle.protocol.setup import Party
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model.effects import AddState, Effect, GrantActions
from tui_battle.database.model.records import Database
from tui_battle.database.model.tags import BattlerTag, MoveTag

if TYPE_CHECKING:
    from tui_battle.battle.rules.relay.flow import Relay

_TACTICS = tuple((verb, "") for verb in (Verb.SWITCH, Verb.ROTATE, Verb.SPY, Verb.PASS, Verb.ESCAPE))
_MOVES = frozenset({Verb.ATTACK, Verb.SKILL, Verb.ITEM, Verb.SPY})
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
    effect, stats = _RANDOM_START[hero.battle.dice.below(len(_RANDOM_START), "opening")], hero.stats
    if effect is _POISON:
        poison = hero.battle.database.states["poison"]
        if stats.state_resist & {poison.id, *poison.tags} or stats.state_rate.get(poison.id, 1) <= 0:
            effect = _CHARGE
        elif BattlerTag.LASTING_POISON in stats.tags:
            effect = _LASTING_POISON
    apply(effect, hero, hero, hero.battle)


def menu(hero: Hero) -> list[MenuOption]:
    option = partial(menus.command_option, hero)
    others = [other for other in hero.battle.heroes if other is not hero]
    receivers = [option(Verb.RELAY, other.key, other.name) for other in others]
    swaps = [option(Verb.SWAP, other.key, other.name) for other in others]
    tactics = [option(Verb.ROTATE), *swaps, option(Verb.SPY), option(Verb.PASS), option(Verb.ESCAPE)]
    return [
        option(Verb.ATTACK),
        *menus.skill_menus(hero),
        menus.item_menu(hero),
        menus.submenu(Verb.RELAY, receivers, if_empty=Reason.NOBODY_TO_RELAY_TO),
        option(Verb.SWITCH),
        menus.submenu(Verb.TACTICS, tactics),
    ]


def commands(hero: Hero) -> list[tuple[str, str]]:
    found = [*menus.skill_commands(hero.skills()), *menus.item_commands(hero), *_TACTICS]
    for other in hero.side.members:
        if other is not hero:
            found += (Verb.RELAY, other.key), (Verb.SWAP, other.key)
    return found


def refusal(flow: Relay, hero: Hero, verb: str, key: str) -> Refusal | None:
    if verb in _MOVES:
        return menus.use_refusal(hero, menus.skill_for(hero, verb, key))
    party = hero.battle.party
    other = None
    for member in party.members if key else ():
        if member.key == key and member is not hero:
            other = member
    match verb:
        case Verb.PASS:
            return None
        case Verb.ESCAPE:
            return None if flow.battle.can_escape else NO_ESCAPE
        case Verb.SWITCH if other or not key:
            free = [member for member in party.alive if member is not hero and flow.is_free(member)]
            return None if (other in free if other else free) else Refusal(Reason.NOBODY_FREE)
        case Verb.ROTATE | Verb.SWAP if other or verb == Verb.ROTATE:
            spent = len(party.alive) > 1 and any(member.budget <= 0 for member in party.alive)
            return Refusal(Reason.FORMATION_FIXED) if spent else None
        case Verb.RELAY if other:
            return _relay_refusal(flow, hero, other)
    return NOT_OFFERED


def _relay_refusal(flow: Relay, giver: Hero, receiver: Battler) -> Refusal | None:
    if giver.key in flow.relayed:
        return Refusal(Reason.ALREADY_RELAYED, giver.key)
    if MoveTag.RELAY in giver.stats.seal_tag:
        return Refusal(Reason.CANNOT_RELAY, giver.key)
    if not (receiver.alive and receiver.can_move) or BattlerTag.NO_RELAY in receiver.stats.tags:
        return Refusal(Reason.CANNOT_RECEIVE, receiver.key)
    return None


def refit(flow: Relay, party: Party) -> Asking[Party]:
    """Take medals off and put them on, until the player is done."""
    database = flow.battle.database
    while True:
        changes = _medal_changes(database, party, flow.camp(database, party).members)
        options = (MenuOption(Verb.DONE), *(option for option, _ in changes))
        answer = yield ChoiceRequest("refit", options, can_cancel=True, number=spare_points(database, party))
        if isinstance(answer, Cancel) or answer.value == 0:
            return party
        party = changes[answer.value - 1][1]


def _medal_changes(database: Database, party: Party, heroes: list[Hero]) -> list[tuple[MenuOption, Party]]:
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
            reason = Refusal(Reason.NOT_ENOUGH_POINTS) if putting_on and medal.points > spare else None
            entry = MenuOption(Verb.WEAR if putting_on else Verb.TAKE_OFF, medal.id, hero.name, reason)
            changes.append((entry, replace(party, members=members, bag={k: n for k, n in bag.items() if n})))
    return changes
