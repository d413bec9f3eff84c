"""Who did what in a batch of battles, gathered from their events."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.events import ActionStarted, Damaged, Event, Fell, Recovered, Transformed


class Source(NamedTuple):
    """A battler's move. Poison and the like have neither name, and count for the side that they help."""

    party: bool
    battler: str
    skill: str


class Fighter(NamedTuple):
    party: bool
    name: str


@dataclass
class Detail:
    uses: Counter[Source] = field(default_factory=Counter)
    damage: Counter[Source] = field(default_factory=Counter)
    healing: Counter[Source] = field(default_factory=Counter)
    overkill: Counter[Source] = field(default_factory=Counter)
    """Damage past the last HP, which `damage` leaves out. Likewise the next, past the maximum."""
    overheal: Counter[Source] = field(default_factory=Counter)
    kills: Counter[Source] = field(default_factory=Counter)
    taken: Counter[Fighter] = field(default_factory=Counter)
    falls: Counter[Fighter] = field(default_factory=Counter)

    def listen(self, battle: Battle, events: list[Event]) -> None:
        # The battle is over by now, so a boss has to be given back the name that it came in with.
        first_names = {each.target: each.old_name for each in events[::-1] if isinstance(each, Transformed)}

        def fighter(key: str) -> Fighter:
            battler = battle.state.battlers[key]
            return Fighter(battler.is_actor, first_names.get(key, battler.name))

        def source(event: Damaged | Recovered) -> Source:
            skill = (event.skill.name or event.skill.id) if event.skill else ""
            if event.source:
                return Source(*fighter(event.source), skill)
            return Source(fighter(event.target).party == isinstance(event, Recovered), "", skill)

        last_blow: dict[str, Source] = {}
        for event in events:
            if isinstance(event, ActionStarted):
                move = Source(*fighter(event.user), event.skill.name or event.skill.id)
                self.uses[move] += 1
                last_blow = dict.fromkeys(event.targets, move)  # a move may fell without damage
            elif isinstance(event, Damaged) and event.pool == "hp":
                last_blow[event.target] = blow = source(event)
                self.damage[blow] += event.amount - event.excess
                self.overkill[blow] += event.excess
                self.taken[fighter(event.target)] += event.amount - event.excess
            elif isinstance(event, Recovered) and event.pool == "hp":
                self.healing[source(event)] += event.amount - event.excess
                self.overheal[source(event)] += event.excess
            elif isinstance(event, Fell):
                fallen = fighter(event.target)
                self.falls[fallen] += 1
                self.kills[last_blow.get(event.target, Source(not fallen.party, "", ""))] += 1

    def __add__(self, other: "Detail") -> "Detail":
        return Detail(*(getattr(self, each.name) + getattr(other, each.name) for each in fields(self)))
