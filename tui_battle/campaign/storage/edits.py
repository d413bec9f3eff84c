"""Carries a run over to content that its author has edited, and says what does not survive."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import deepcopy
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.setup import Member, Party
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.party import heroes_of, stocked, worn_by
from tui_battle.campaign.run.state import (
    Camp,
    Cue,
    Fight,
    Fitting,
    GameOver,
    Lesson,
    Meeting,
    RunState,
    Shop,
    Spoils,
    Stop,
)
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Act, prize_of

AS_BEGUN = "Continue as it was begun"
AS_EDITED = "Continue on the edited content"


class Edits(NamedTuple):
    """What going on with today's content would do to a run."""

    state: RunState | None
    """The run as it would then be; None if it can't go on there."""
    losses: list[str]
    """What no longer fits, or why the run can't go on."""
    has_edition: bool
    """The run can still go on as it was begun."""

    @property
    def fits(self) -> bool:
        return self.state is not None

    @property
    def words(self) -> list[str]:
        """What to say before the choice."""
        lines = ["The tale has been edited since this run began."]
        if not self.has_edition:
            lines.append("There is no copy of it as it was. The save is untouched until you choose.")
        if not self.fits:
            return [*lines, f"The run can't go on with the edited content: {self.losses[0]}."]
        if not self.losses:
            return [*lines, "All that the party has still fits."]
        return [*lines, f"On the edited content it would lose {'; '.join(self.losses)}."]


def carried_over(state: RunState, old: Database | None, new: Database) -> Edits:
    """`old` is the content that the run began with, if there is a copy."""
    migration, state = _Migration(old or new, new), deepcopy(state)
    acts, old_keys = wording.tale_of(new).acts, list(wording.tale_of(old or new).acts)
    if state.act < len(old_keys) and old_keys[state.act] in acts:
        state.act = list(acts).index(old_keys[state.act])
    if state.act >= len(acts):
        return Edits(None, [f"it has no act {state.act + 1}"], old is not None)
    state.party = migration.party(state.party)
    if not state.party.members:
        return Edits(None, ["it has none of the party's members"], old is not None)
    state.agenda = list(migration.agenda(state.agenda, list(acts.values())[state.act]))
    return Edits(state, list(dict.fromkeys(migration.losses)), old is not None)


class _Migration:
    def __init__(self, old: Database, new: Database) -> None:
        self._old, self._new = old, new
        self.losses: list[str] = []

    def party(self, party: Party) -> Party:
        old, new = self._old, self._new
        members, owned = [], Counter[str]()
        for member in party.members:
            owned.update(self._kept("the equipment", worn_by(member), old.equipment, new.equipment))
            if self._kept("the member", [member.actor], old.actors, new.actors):
                members.append(self._member(member))
        bag = self._kept("the item", party.bag, old.items | old.equipment, new.items | new.equipment)
        upgrades = self._kept("the upgrade", party.upgrades, old.system.upgrades, new.system.upgrades)
        pools = self._kept("the pool", party.pools, old.system.pools, new.system.pools)
        party = replace(
            party,
            members=tuple(members),
            bag={key: party.bag[key] for key in bag},
            upgrades={key: party.upgrades[key] for key in upgrades},
            pools={key: party.pools[key] for key in pools},
        )
        heroes = heroes_of(new, party) if members else {}
        members = [self._dressed(member, heroes[member.actor]) for member in members]
        worn = Counter(key for member in members for key in worn_by(member))
        return stocked(replace(party, members=tuple(members)), owned - worn)

    def _member(self, member: Member) -> Member:
        old, new = self._old, self._new
        states = self._kept("the state", dict(member.states), old.states, new.states)
        has_class = member.class_id and self._kept("the class", [member.class_id], old.classes, new.classes)
        return replace(
            member,
            class_id=member.class_id if has_class else None,
            skills=tuple(self._kept("the skill", member.skills, old.skills, new.skills)),
            states=tuple(held for held in member.states if held[0] in states),
        )

    def _dressed(self, member: Member, hero: Hero) -> Member:
        """In what the rules let it wear."""
        badges = tuple(badge.id for badge in hero.badges if badge.kind == "badge")
        dressed = replace(member, equips=member.equips and hero.as_member().equips, badges=badges)
        for key in Counter(worn_by(member)) - Counter(worn_by(dressed)):
            if piece := self._new.equipment.get(key):
                self.losses.append(f"the wearing of {piece.name}, which goes in the bag")
        return dressed

    def agenda(self, stops: list[Stop], act: Act) -> Iterator[Stop]:
        kept = [self._stop(stop, act) for stop in stops]
        for stop, following in zip_longest(kept, kept[1:]):
            if stop and not (stop == GameOver() and following is None):  # no fight is left to retry
                yield stop

    def _stop(self, stop: Stop, act: Act) -> Stop | None:
        old, new = self._old, self._new
        match stop:
            case Fight() | Lesson() if not self._kept("the fight with", [stop.troop], old.troops, new.troops):
                is_boss = isinstance(stop, Fight) and stop.kind == "boss"
                return replace(stop, troop=act.bosses[0]) if is_boss else None
            case Meeting(event=event):
                events = (wording.tale_of(database).events for database in (old, new))
                return stop if self._kept("the event", [event], *events) else None
            case Fitting(piece=piece):
                return stop if piece in new.equipment else None
            case Cue(scene=scene) if not 0 <= scene < len(act.scenes):
                self.losses.append(f"scene {scene + 1} of {act.name}")
                return None
            case Shop(stock=stock):
                return replace(stop, stock=self._prizes(stock))
            case Fight() | Camp():
                return replace(stop, prizes=self._prizes(stop.prizes))
            case Spoils():
                return replace(stop, prizes=prizes) if (prizes := self._prizes(stop.prizes)) else None
        return stop

    def _prizes(self, keys: tuple[str, ...]) -> tuple[str, ...]:
        old = {key: prize_of(self._old, key) for key in keys}
        return tuple(self._kept("the offer of", keys, old, [key for key in keys if prize_of(self._new, key)]))

    def _kept(
        self, what: str, keys: Iterable[str], old: Mapping[str, object], new: Collection[str]
    ) -> list[str]:
        """The keys that are still there. The others are noted, by the names that they had."""
        kept = []
        for key in keys:
            if key in new:
                kept.append(key)
            else:
                self.losses.append(f"{what} {getattr(old.get(key), 'name', '') or repr(key[:60])}")
        return kept
