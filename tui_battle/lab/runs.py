"""Whole runs of a tale, played by bots, and their running totals."""

from collections import Counter
from dataclasses import dataclass, field, fields
from itertools import chain
from math import sqrt
from typing import NamedTuple

from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.campaign.bot import decide
from tui_battle.campaign.run import rewards
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.state import DifficultyName
from tui_battle.campaign.run.wording import tale_of
from tui_battle.campaign.start import Start
from tui_battle.database.contents import within
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Gift, Result, Scene
from tui_battle.lab.confidence import Z_95
from tui_battle.lab.matchup import numbered_seed


class Outing(NamedTuple):
    """A run to be played many times over."""

    database: Database
    difficulty: DifficultyName = "normal"
    policy: str = "smart"
    accuracy: float = 1
    seed: int = 0
    kit: str = ""
    rung: int = 0
    without: tuple[str, ...] = ()
    """Prizes that are never offered."""

    def start(self, seed: int) -> Start:
        return Start(seed, self.difficulty, kit=self.kit, rung=self.rung, locked=self.without)


class Place(NamedTuple):
    """How far a run has come."""

    act: int
    step: int


class Encounter(NamedTuple):
    act: int
    troop: str


class Effect(NamedTuple):
    """How much more often runs that took a reward were won than all runs that had come as far."""

    prize: str
    taken: int
    wins: int
    change: float
    noise: float


@dataclass
class RunTally:
    runs: Counter[bool] = field(default_factory=Counter)
    """By whether they were won, as are the keys that end in a truth value below."""
    fought: Counter[Encounter] = field(default_factory=Counter)
    turns: Counter[Encounter] = field(default_factory=Counter)
    levels: Counter[Encounter] = field(default_factory=Counter)
    hp_before: Counter[Encounter] = field(default_factory=Counter)
    """In percent of the party's, summed like the two above."""
    ended: Counter[Encounter] = field(default_factory=Counter)
    timeouts: Counter[Encounter] = field(default_factory=Counter)
    reached: Counter[tuple[Place, bool]] = field(default_factory=Counter)
    taken: Counter[tuple[str, Place, bool]] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)
    """The party's damage, by move."""
    gold_left: Counter[bool] = field(default_factory=Counter)

    def __add__(self, later: "RunTally") -> "RunTally":
        return RunTally(*(getattr(self, each.name) + getattr(later, each.name) for each in fields(self)))

    @property
    def win_rate(self) -> float:
        return self.runs[True] / self.runs.total()

    @property
    def battles_mean(self) -> float:
        return self.fought.total() / self.runs.total()

    @property
    def turns_per_battle(self) -> float:
        return self.turns.total() / max(self.fought.total(), 1)

    def effects(self) -> list[Effect]:
        """Best first. A late reward is not credited with the fights that its takers had already survived."""
        takings: dict[str, list[tuple[Place, bool, int]]] = {}
        for (prize, place, won), count in sorted(self.taken.items()):
            takings.setdefault(prize, []).append((place, won, count))
        effects = []
        for prize, rows in takings.items():
            taken, wins, expected, variance = 0, 0, 0.0, 0.0
            for place, won, count in rows:
                usual = self.reached[place, True] / (self.reached[place, True] + self.reached[place, False])
                taken, wins = taken + count, wins + count * won
                expected += count * usual
                variance += count * usual * (1 - usual)
            effects.append(
                Effect(prize, taken, wins, (wins - expected) / taken, Z_95 * sqrt(variance) / taken)
            )
        return sorted(effects, key=lambda effect: -effect.change)


def loot(database: Database) -> tuple[str, ...]:
    """Every prize that a run's rewards and shops can give, but for consumables."""
    tale = tale_of(database)
    pools = [tale.level_rewards]
    for act in tale.acts.values():
        pools += [act.rewards, act.rare_rewards, act.boss_rewards, act.stock]
    pools += [happening.prizes for happening in within(tale, Gift) if isinstance(happening, Result | Scene)]

    def is_consumable(key: str) -> bool:
        reward = rewards.prize(database, key)
        lasts = reward.skills or reward.growth or reward.upgrade or reward.joins
        return not lasts and reward.items.keys() <= database.items.keys()

    return tuple(key for key in dict.fromkeys(chain(*pools)) if not is_consumable(key))


def count_runs(outing: Outing, numbers: range) -> RunTally:
    tally = RunTally()
    for number in numbers:
        _play(outing, numbered_seed(outing.seed, number), tally)
    return tally


def _play(outing: Outing, seed: int, tally: RunTally) -> None:
    run = Run.begin(outing.database, outing.start(seed))
    places: set[Place] = set()
    prizes: dict[str, Place] = {}
    while request := run.request:
        state = run.state
        place = Place(state.act, len(state.path))
        places.add(place)
        if request.setup is None:
            run.answer(decide(run))
            if state.taken:
                prizes.setdefault(state.taken[-1], place)
            continue
        encounter = Encounter(state.act, request.setup.troop)
        battle = Battle(outing.database, request.setup, reporting=False)
        mortals = [hero for hero in battle.state.heroes if hero.has_hp]
        tally.hp_before[encounter] += (
            100 * sum(h.hp for h in mortals) // max(sum(h.stats.mhp for h in mortals), 1)
        )
        tally.levels[encounter] += max(hero.level for hero in battle.state.members)
        play_out(battle, make_player(outing.policy, request.setup.seed, outing.accuracy))
        run.finish_battle(battle)
        tally.fought[encounter] += 1
        tally.turns[encounter] += battle.turn
        tally.timeouts[encounter] += battle.outcome == "timeout"
    tally.runs[run.won] += 1
    tally.gold_left[run.won] += run.state.party.gold
    for moves in run.state.log.dealt.values():
        tally.dealt.update(moves)
    if run.state.ended_by:
        tally.ended[Encounter(run.state.act, run.state.ended_by)] += 1
    tally.reached.update((place, run.won) for place in places)
    tally.taken.update((prize, place, run.won) for prize, place in prizes.items())
