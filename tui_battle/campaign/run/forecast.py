"""What picking an option would do to the party's figures."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tui_battle.battle.protocol.setup import Party
from tui_battle.campaign.run.party import given, managed
from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.status import MemberStatus, status_of
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Database


class Change(NamedTuple):
    who: str
    """Empty for what the party shares."""
    what: str
    before: float
    after: float


def forecast(database: Database, party: Party, option: Option) -> list[Change]:
    if option.refusal or option.children is not None:
        return []
    changed = given(database, party, option.gift) if option.gift else managed(database, party, option.answer)
    if changed is party:
        return []
    before, after = status_of(database, party), status_of(database, changed)
    became = {member.actor: member for member in after.members}
    changes = [
        change for member in before.members for change in _figures(database, member, became[member.actor])
    ]
    for old, new in zip(before.pools, after.pools, strict=True):
        if old.size == new.size:
            changes.append(Change("", old.name, old.value / old.unit, new.value / new.unit))
        changes.append(Change("", f"Max {old.name}", old.size / old.unit, new.size / new.unit))
    free = (status.points - status.points_used for status in (before, after))
    changes.append(Change("", f"{database.terms.word('points')} free", *free))
    return [change for change in changes if change.before != change.after]


def best_wearer(database: Database, party: Party, options: Sequence[Option]) -> int | None:
    """Among options that put one piece on different heroes, the place of the one who gains most.

    A point counts for more with a hero who is already strong in that figure, and so presumably uses it.
    """
    wears = {place: each for place, each in enumerate(options) if each.verb == "wear" and not each.refusal}
    if len({each.key for each in wears.values()}) != 1:
        return None

    def gain(place: int) -> float:
        changes = forecast(database, party, wears[place])
        return sum([(change.after - change.before) * change.before for change in changes if change.who])

    return max(wears, key=gain)


def _figures(database: Database, old: MemberStatus, new: MemberStatus) -> Iterator[Change]:
    """HP and MP are left out where their maximum tells the story."""
    word = database.terms.word
    if old.has_hp and old.mhp == new.mhp:
        yield Change(old.name, word("hp"), old.hp, new.hp)
    if old.mmp == new.mmp:
        yield Change(old.name, word("mp"), old.mp, new.mp)
    for param, before, after in zip(PARAMS, old.stats, new.stats, strict=True):
        if old.has_hp or param != "mhp":
            yield Change(old.name, word(param), before, after)
