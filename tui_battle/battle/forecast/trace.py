"""The record of one play of a fork, kept as its events happen."""

from collections import Counter
from dataclasses import dataclass, field
from math import ceil
from typing import TypeAlias

from tui_battle.battle.forecast.luck import Luck, SteeredDice, Wound
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.views import Affinity
from tui_battle.database.model.records import Skill, State

StepKey: TypeAlias = tuple[str, object, int]
"""The same in every play: a user, a kind of move and a count; or for upkeep nobody, and its cause."""


class RoundOverError(Exception):
    """Not a fault: it stops a fork before the next turn's rules run."""


@dataclass(slots=True)
class Tally:
    """What one step did to one battler."""

    damage: int = 0
    healing: int = 0
    biggest_hit: int = 0
    hp_before: int = 0
    hits: int = 0
    hit_chance: float = 1
    affinity: Affinity = ""
    turned: str = ""
    fell: bool = False
    states: dict[State, float] = field(default_factory=dict)
    pools: dict[str, int] = field(default_factory=dict)

    @property
    def loss(self) -> int:
        return self.damage - self.healing


@dataclass(slots=True)
class Step:
    skill: Skill | None
    fallen: frozenset[str]
    """Those who had fallen in this play before it began."""
    had_a_choice: bool = False
    """Its targets were drawn from several."""
    tallies: dict[str, Tally] = field(default_factory=dict)


class Trace:
    def __init__(self, battle: Battle, luck: Luck) -> None:
        self.luck, self.dice = luck, SteeredDice(luck)
        self.fork = battle.fork(dice=self.dice, reporting=True, watcher=self._note)
        self.state = self.dice.state = self.fork.state
        self.steps: dict[StepKey, Step] = {}
        self.order: tuple[str, ...] = ()
        self.overkill: dict[str, int] = {}
        self.fallen: frozenset[str] = frozenset()
        self.fatal_hits: list[object] = []
        self.wounds: list[Wound] = []
        self.is_whole = True
        """False if it stopped at a question that only the player can answer."""
        self._studied = battle.state.studied
        self._step: Step | None = None
        self._picks = 0
        self._hit: tuple[object, int] = None, 0
        """The move under way, and the number of its hit."""
        self._counts: Counter[tuple[str, str]] = Counter()

    def is_secret(self, battler: Battler) -> bool:
        return self.state.flow.hides_hp and not battler.is_actor and battler.kind not in self._studied

    def course(self) -> object:
        """Who made which moves, and which of the troop's pages ran."""
        return [(key, step.skill) for key, step in self.steps.items()], self.state.pages_run

    def _note(self, event: events.Event) -> None:
        match event:
            case events.Damaged():
                self._note_damage(event)
            case events.HitStarted():
                self.dice.odds = self.dice.hit_odds = 1
                self.dice.has_turned |= self._hit == self.luck.turns_after
                self._hit = self._hit[0], self._hit[1] + 1
                self._tally(event.target).hits += 1
            case events.ActionStarted():
                kind = event.user, event.kind
                is_drawn = event.skill.target == "random_foes" and self.dice.picks > self._picks
                name = (*kind, self._counts[kind])
                self._step = self.steps[name] = Step(event.skill, self.fallen, is_drawn)
                self.dice.has_turned |= self._hit == self.luck.turns_after
                self._hit = name, 0
                self._counts[kind] += 1
            case events.ActionEnded():
                self._step, self._picks = None, self.dice.picks
            case events.PhaseEntered("turn") if not self.order:
                self.order = tuple([battler.key for battler in self.state.flow.order()])
            case events.Recovered():
                self._change(event.target, event.pool, -event.amount)
            case events.StateChanged(change="added"):
                self._tally(event.target).states[event.state] = self.dice.odds
            case events.Intercepted():
                self._tally(event.target).turned = event.how
            case events.Fell():
                self._tally(event.target).fell = True
                self.fallen |= {event.target}
                self.fatal_hits.append(self._hit)
            case events.Planning() | events.Decided():
                raise RoundOverError

    def _note_damage(self, event: events.Damaged) -> None:
        tally = self._change(event.target, event.pool, event.amount)
        if event.pool != "hp":
            return
        tally.affinity = tally.affinity or event.affinity
        if tally.hits and not event.trigger:
            tally.hit_chance = min(tally.hit_chance, self.dice.hit_odds)
        self.overkill[event.target] = event.excess
        target = self.state.battlers[event.target]
        tally.hp_before = tally.hp_before or target.hp + event.amount
        tally.biggest_hit = max(tally.biggest_hit, event.amount)
        if event.amount and self.is_secret(target):
            # The event comes before the fall, so the fork can go on as if its HP had been another figure.
            wound = target.key, sum([key == target.key for key, _ in self.wounds])
            self.wounds.append(wound)
            hp_left = 0 if wound in self.luck.fatal else self.luck.hp_left
            target.hp = tally.hp_before if hp_left is None else ceil(hp_left * target.stats.mhp)
            target.settled = False

    def _change(self, key: str, pool: str, loss: int) -> Tally:
        tally = self._tally(key)
        if pool == "hp":
            tally.damage += max(loss, 0)
            tally.healing += max(-loss, 0)
        else:
            tally.pools[pool] = tally.pools.get(pool, 0) + loss
        return tally

    def _tally(self, key: str) -> Tally:
        step = self._step or self.steps.setdefault(("", self.state.firing, 0), Step(None, self.fallen))
        if key not in step.tallies:
            step.tallies[key] = Tally()
        return step.tallies[key]
