"""Changes to the party between battles. Each gives a new party and leaves the old one as it was."""

from collections import Counter
from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from tui_battle.battle import roster
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.requests import Command
from tui_battle.battle.protocol.setup import Member, Party
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Database, Equipment, Skill
from tui_battle.database.model.tale import EVERYONE, Gift, StartingKit, Tale

FALLEN_RISE_WITH = 0.1
"""The share of its HP that a fallen member has after a battle, before any healing."""


def heroes_of(database: Database, party: Party) -> dict[str, Hero]:
    return {hero.kind: hero for hero in roster.heroes(database, party)}


def member_of(party: Party, actor: str) -> Member:
    return next(member for member in party.members if member.actor == actor)


def worn_by(member: Member) -> list[str]:
    return [key for key in (*(member.equips or ()), *member.badges) if key]


def belongings(party: Party) -> Counter[str]:
    """What is in the bag, and what is worn."""
    return Counter(party.bag) + Counter(key for member in party.members for key in worn_by(member))


def first_party(database: Database, tale: Tale, kit: StartingKit, name: str) -> Party:
    actors = kit.party or tale.party or database.system.party
    named = tale.named if tale.named in actors else actors[0]
    members = tuple(
        Member(
            actor=key, level=tale.level, name=name if key == named else None, skills=kit.skills.get(key, ())
        )
        for key in actors
    )
    party = stocked(Party(members=members, bag=dict(tale.bag), gold=tale.gold), kit.bag, kit.gold)
    for actor, keys in kit.wears.items():
        for key in keys:
            party = replace(wearing(database, settled(database, party), actor, key), bag=party.bag)
    return roster.rested(database, party, 1)


def stocked(party: Party, things: Mapping[str, int], gold: int = 0) -> Party:
    """With these added to the bag and purse, or taken as far as they go."""
    bag = Counter(party.bag)
    bag.update(things)
    return replace(party, bag=dict(+bag), gold=max(0, party.gold + gold))


def given(database: Database, party: Party, gift: Gift) -> Party:
    party = stocked(party, gift.items, gift.gold)
    if any(not database.equipment[key].is_worn for key in gift.items if key in database.equipment):
        party = settled(database, party)  # a relic may lower a maximum
    if gift.joins and all(member.actor != gift.joins for member in party.members):
        newcomer = Member(actor=gift.joins, level=party.members[0].level)
        party = settled(database, replace(party, members=(*party.members, newcomer)))
    if gift.skills or gift.growth or gift.upgrade:
        party = _strengthened(database, party, gift)
    if gift.heal > 0:
        return roster.rested(database, party, gift.heal)
    return _hurt(database, party, -gift.heal) if gift.heal else party


def recovered(database: Database, party: Party, share: float) -> Party:
    """After a battle the fallen stand up, and everyone gets this share back."""
    heroes = heroes_of(database, party)
    members = tuple(
        replace(member, hp=ceil(heroes[member.actor].stats.mhp * FALLEN_RISE_WITH))
        if member.hp == 0
        else member
        for member in party.members
    )
    return roster.rested(database, replace(party, members=members), share)


def displaced(database: Database, member: Member, piece: Equipment) -> str:
    """What the member would take off to put this on."""
    return "" if piece.kind == "badge" else _slots(database, member)[piece.slot]


def wearing(database: Database, party: Party, actor: str, key: str) -> Party:
    member, piece = member_of(party, actor), database.equipment[key]
    if old := displaced(database, member, piece):
        party = stocked(party, {old: 1})
    if piece.kind == "badge":
        member = replace(member, badges=(*member.badges, key))
    else:
        member = replace(member, equips=tuple((_slots(database, member) | {piece.slot: key}).values()))
    return _with_member(database, stocked(party, {key: -1}), member)


def without(database: Database, party: Party, actor: str, key: str) -> Party:
    member = member_of(party, actor)
    if key in member.badges:
        badges = list(member.badges)
        badges.remove(key)
        member = replace(member, badges=tuple(badges))
    else:
        equips = list(member.equips or ())
        equips[equips.index(key)] = ""
        member = replace(member, equips=tuple(equips))
    return _with_member(database, stocked(party, {key: 1}), member)


def upgraded(database: Database, party: Party, key: str) -> Party:
    """With one of this piece turned into its upgrade, where it is: worn, or else in the bag."""
    better = database.equipment[key].upgrade
    wearer = next((member.actor for member in party.members if key in worn_by(member)), "")
    changed = stocked(without(database, party, wearer, key) if wearer else party, {key: -1, better: 1})
    if wearer:
        changed = _keeping_excess(database, party, wearing(database, changed, wearer, better))
    return settled(database, changed)


def open_forks(database: Database, party: Party) -> dict[Skill, list[str]]:
    """Each fork that could be learned, and the actors who know the skill that it replaces."""
    knowers: dict[str, list[str]] = {}
    for actor, hero in heroes_of(database, party).items():
        for skill in dict.fromkeys((hero.stats.attack, *hero.skills())):
            if not skill.replaces:
                knowers.setdefault(skill.id, []).append(actor)
    return {skill: knowers[skill.replaces] for skill in database.skills.values() if skill.replaces in knowers}


def reordered(party: Party, actor: str, other: str) -> Party:
    exchange = {actor: member_of(party, other), other: member_of(party, actor)}
    return replace(party, members=tuple(exchange.get(member.actor, member) for member in party.members))


def managed(database: Database, party: Party, answer: Command) -> Party:
    """After one of the party menu's answers. Gear that is taken off and put back costs no HP."""
    return _keeping_excess(database, party, _managed(database, party, answer))


def _keeping_excess(database: Database, party: Party, changed: Party) -> Party:
    """Keep in `changed` what a lower maximum has cut off. It is never shown, and `settled` drops it."""
    before, after = heroes_of(database, party), heroes_of(database, changed)
    members = []
    for member in changed.members:  # an `hp` or `mp` of None is at its maximum
        old, was, now = member_of(party, member.actor), before[member.actor], after[member.actor]
        hp, mp = old.hp or was.hp, old.mp or was.mp
        if hp > now.hp and (member.hp is None or now.hp == was.hp):
            member = replace(member, hp=hp)
        if mp > now.mp and (member.mp is None or now.mp == was.mp):
            member = replace(member, mp=mp)
        members.append(member)
    sizes = roster.pool_sizes(database, changed)
    pools = {
        key: max(left, party.pools.get(key, 0)) if left == sizes[key] else left
        for key, left in changed.pools.items()
    }
    return replace(changed, members=tuple(members), pools=pools)


def _managed(database: Database, party: Party, answer: Command) -> Party:
    match answer.verb:
        case "use":
            return roster.use_item(database, party, answer.key, answer.target)
        case "wear":
            return wearing(database, party, answer.target, answer.key)
        case "remove":
            return without(database, party, answer.target, answer.key)
        case "order":
            return reordered(party, answer.key, answer.target)
    return party


def _slots(database: Database, member: Member) -> dict[str, str]:
    slots = database.system.slots
    return dict.fromkeys(slots, "") | dict(zip(slots, member.equips or (), strict=False))


def _with_member(database: Database, party: Party, changed: Member) -> Party:
    """HP and MP stay as they are, so that changing clothes never heals."""
    hero = heroes_of(database, party)[changed.actor]
    changed = replace(changed, hp=hero.hp, mp=hero.mp)
    members = tuple(changed if member.actor == changed.actor else member for member in party.members)
    return settled(database, replace(party, members=members))


def settled(database: Database, party: Party) -> Party:
    """With what each member wears and each pool holds spelt out, and nothing above its maximum.

    What a member can no longer wear goes in the bag.
    """
    after = roster.rested(database, party, 0)
    if [member.equips for member in after.members] == [member.equips for member in party.members]:
        return after
    return stocked(after, belongings(party) - belongings(after))


def _strengthened(database: Database, party: Party, gift: Gift) -> Party:
    """A maximum that grows brings its new points with it."""
    upgrades = Counter(party.upgrades) + Counter([gift.upgrade] if gift.upgrade else [])
    grown = replace(
        party, members=tuple(_grown(member, gift) for member in party.members), upgrades=dict(upgrades)
    )
    members = []
    for member, old, new in zip(
        grown.members, roster.heroes(database, party), roster.heroes(database, grown), strict=True
    ):
        more_hp, more_mp = max(0, new.stats.mhp - old.stats.mhp), max(0, new.stats.mmp - old.stats.mmp)
        members.append(replace(member, hp=old.hp + more_hp, mp=old.mp + more_mp))
    larger = database.system.upgrades[gift.upgrade].pools if gift.upgrade else {}
    pools = {key: left + larger.get(key, 0) for key, left in party.pools.items()}
    return settled(database, replace(grown, members=tuple(members), pools=pools))


def _grown(member: Member, gift: Gift) -> Member:
    gains = Counter(gift.growth.get(EVERYONE, {}))
    gains.update(gift.growth.get(member.actor, {}))
    skill = gift.skills.get(member.actor)
    return replace(
        member,
        growth=tuple(had + gains[param] for had, param in zip(member.growth, PARAMS, strict=True)),
        skills=(*member.skills, skill) if skill else member.skills,
    )


def _hurt(database: Database, party: Party, share: float) -> Party:
    members = tuple(
        replace(member, hp=max(1, hero.hp - ceil(hero.stats.mhp * share)))
        for member, hero in zip(party.members, roster.heroes(database, party), strict=True)
    )
    return settled(database, replace(party, members=members))
