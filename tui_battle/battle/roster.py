"""The party between battles: making one for a level, and what can be done to it outside a fight."""

from collections.abc import Sequence
from math import ceil, isfinite
from typing import Any

from msgspec.structs import replace

from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.actions.hit import land
from tui_battle.battle.actions.perform import start_move
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol.refusals import Reason, Refusal
from tui_battle.battle.protocol.requests import RefusedError
from tui_battle.battle.protocol.revisions import REVISION
from tui_battle.battle.protocol.setup import Member, Party, Setup
from tui_battle.battle.rules import flow_for
from tui_battle.battle.targeting import AIMED_SCOPES, FOE_SCOPES
from tui_battle.database.model.records import Database
from tui_battle.database.model.system import Kit

_NO_KIT = Kit()


def fightable_troops(database: Database) -> list[str]:
    """Projects hold many troops with nobody in them."""
    return [troop.id for troop in database.troops.values() if troop.members]


def make_party(database: Database, level: int, actors: Sequence[str] = ()) -> Party:
    """The party as the pack expects it at this level, with upgrades taken in rotation."""
    system = database.system
    kit = max((kit for kit in system.kits if kit.level <= level), key=lambda kit: kit.level, default=_NO_KIT)
    chosen = [key for key in dict.fromkeys(actors or system.party) if key in database.actors]
    upgrades: dict[str, int] = {}
    for _ in range(level - 1):
        open_keys = [key for key, upgrade in system.upgrades.items() if upgrades.get(key, 0) < upgrade.limit]
        if open_keys:
            least_taken = min(open_keys, key=lambda key: upgrades.get(key, 0))
            upgrades[least_taken] = upgrades.get(least_taken, 0) + 1
    members = tuple(_kitted(database, key, level, kit) for key in chosen)
    return Party(members=members, bag=dict(kit.bag), upgrades=upgrades)


def _kitted(database: Database, actor_id: str, level: int, kit: Kit) -> Member:
    member = Member(actor=actor_id, level=level, skills=kit.skills.get(actor_id, ()))
    pieces = [database.equipment[key] for key in kit.wears.get(actor_id, ())]
    if not pieces:
        return member
    by_slot = dict(zip(database.system.slots, database.actors[actor_id].equips, strict=False))
    by_slot |= {piece.slot: piece.id for piece in pieces}
    equips = tuple(by_slot.get(slot, "") for slot in database.system.slots)
    return replace(member, equips=equips, badges=tuple(piece.id for piece in pieces if piece.kind == "badge"))


def make_setup(
    database: Database, troop_id: str, level: int | None = None, actors: Sequence[str] = (), **fields: Any
) -> Setup:
    """One battle on its own. Without a level, the party is as strong as the pack expects there."""
    troop, system = database.troops[troop_id], database.system
    actors = actors or troop.party
    fields.setdefault("revision", REVISION)
    testers = tuple(
        Member(actor=tester.actor, level=tester.level, equips=tester.equips)
        for tester in {tester.actor: tester for tester in system.test_battlers}.values()
    )
    if level is None and not actors and testers:
        return Setup(troop=troop_id, party=Party(members=testers), **fields)
    if not actors and not any(key in database.actors for key in system.party):
        actors = [key for key, actor in database.actors.items() if actor.name][: flow_for(system.rules).room]
    party = make_party(database, level or troop.level or 1, actors)
    if level is None and not troop.level:
        members = tuple(
            replace(member, level=database.actors[member.actor].level) for member in party.members
        )
        party = replace(party, members=members)
    return Setup(troop=troop_id, party=party, **fields)


def party_of(battle: BattleState) -> Party:
    return Party(
        members=tuple(hero.as_member() for hero in battle.members),
        bag=dict(battle.bag),
        gold=battle.gold,
        pools=dict(battle.pools),
        upgrades=dict(battle.upgrades),
        progress=battle.progress,
        studied=battle.studied,
        switches=tuple(sorted(battle.switches)),
        variables={key: int(value) for key, value in battle.variables.items() if isfinite(value)},
    )


def _camp(database: Database, party: Party) -> BattleState:
    return flow_for(database.system.rules).camp(database, party)


def heroes(database: Database, party: Party) -> list[Hero]:
    """Each member as its rule set would battle it."""
    return _camp(database, party).members


def lone_hero(database: Database, member: Member, upgrades: dict[str, int] | None = None) -> Hero:
    """A member as it would be by itself, for trying things on."""
    return heroes(database, Party(members=(member,), upgrades=upgrades or {}))[0]


def pool_sizes(database: Database, party: Party) -> dict[str, int]:
    battle = _camp(database, party)
    return {pool_id: battle.pool_size(pool_id) for pool_id in database.system.pools}


def rested(database: Database, party: Party, share: float) -> Party:
    """With this share of HP, MP and pools restored. The fallen get up."""
    battle = _camp(database, party)
    for hero in battle.members:
        hero.gain_hp(max(ceil(hero.stats.mhp * share), hero.knocked_out))
        hero.gain_mp(ceil(hero.stats.mmp * share))
    for pool_id, pool in database.system.pools.items():
        if pool.start is None:
            battle.gain_pool(pool_id, ceil(battle.pool_size(pool_id) * share))
    party = party_of(battle)
    battle.discard()
    return party


def use_item(database: Database, party: Party, item_id: str, actor_id: str) -> Party:
    """Raises `RefusedError` if the item is not there, or would do nothing that lasts."""
    battle, item = _camp(database, party), database.items[item_id]
    if item_id not in battle.bag:
        raise RefusedError(Refusal(Reason.NONE_LEFT))
    if item.target in FOE_SCOPES or item.target in ("none", "everyone"):
        raise RefusedError(Refusal(Reason.ONLY_FOR_BATTLE))
    before, hero = party_of(battle), battle.actors[actor_id]
    compiled = compile_skill(item)
    battle.move = start_move(hero, compiled)
    for target in [hero] if item.target in AIMED_SCOPES or item.target == "user" else battle.members:
        land(battle.move, compiled, hero, target)
    battle.flow.on_leave_battle(revive=False)
    if party_of(battle) == before:
        raise RefusedError(Refusal(Reason.NO_EFFECT))
    battle.stock(item_id, -item.consumable)
    return party_of(battle)
