"""The search: stride until the wanted rate is passed, close in on it, then confirm on dice not yet used."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log
from typing import NamedTuple

from tui_battle.lab.matchup import Matchup
from tui_battle.lab.measuring import share_for
from tui_battle.lab.tally import Tally, count
from tui_battle.lab.tuning.knobs import Knob, Setting, edited
from tui_battle.lab.workers import spread

STRIDES = (0.25, 0.6, 1.2, 2.4, 4.8, 9.6)
"""Natural logarithms of the factors that are tried."""
FIRST_LOOK, ROUNDS, TRIES = 16, 6, 3
ACTIONS_A_ROUND = {"smart": 1000, "expert": 300}
QUICK_BOTS_ACTIONS = 7000
"""Samples are sized by the work that they take, and not by the clock, so that a seed gives one answer."""
FEWEST_A_ROUND, MOST_A_ROUND, ROUNDS_TO_CONFIRM = 20, 250, 4
NEAR_RATE, NEAR_LENGTH = 0.04, 0.15
MOST_TIMEOUTS = 0.1
SUREST = 0.99


class Goal(NamedTuple):
    wins: float
    turns: float | None = None

    def rate_is_met(self, tally: Tally) -> bool:
        low, high = tally.win_interval
        return low <= self.wins <= high or abs(tally.win_rate - self.wins) <= NEAR_RATE

    def is_close(self, tally: Tally) -> bool:
        """Near enough that a second try would hardly do better."""
        low, high = tally.win_interval
        return abs(tally.win_rate - self.wins) <= max((high - low) / 3, NEAR_RATE / 2)

    def length_is_met(self, tally: Tally) -> bool:
        return not self.turns or abs(tally.length.mean - self.turns) <= max(self.turns * NEAR_LENGTH, 0.5)


class Trial(NamedTuple):
    setting: Setting
    tally: Tally


class Tuning(NamedTuple):
    before: Tally
    best: Trial
    """Its tally is of fresh dice."""
    obstacle: str
    """Empty if the goal is met. Otherwise `limit`, `step`, `time-outs`, `length` or `noise`."""
    other_side: Trial | None
    """With `step`: the next whole numbers, on the other side of the goal."""
    unsupported: set[str]


@dataclass
class _Point:
    """Trials that are pooled, at the mean of how far the knobs were turned for them."""

    turn: float
    wins: int
    battles: int

    @property
    def rate(self) -> float:
        return self.wins / self.battles

    @property
    def log_odds(self) -> float:
        """With half a battle added to each side, so that all or nothing is not infinite."""
        return log((self.wins + 0.5) / (self.battles - self.wins + 0.5))

    def __add__(self, other: "_Point") -> "_Point":
        battles = self.battles + other.battles
        turn = (self.turn * self.battles + other.turn * other.battles) / battles
        return _Point(turn, self.wins + other.wins, battles)


def crossing(points: Iterable[_Point], rate: float) -> float:
    """Where a falling curve through the points has this rate. Neighbours that rise by luck are pooled.

    The curve is straight in log-odds. Were it straight in the rate, a goal of 95% between points of 100%
    and 0% would be neared by only a twentieth each time.
    """
    curve: list[_Point] = []
    for point in sorted(points, key=lambda point: point.turn):
        while curve and curve[-1].rate < point.rate:
            point += curve.pop()
        curve.append(point)
    for easy, hard in pairwise(curve):
        if easy.rate >= rate > hard.rate:
            above = max(easy.log_odds - log(rate / (1 - rate)), 0)
            share = above / max(easy.log_odds - hard.log_odds, above) if above else 0
            return easy.turn + (hard.turn - easy.turn) * share
    return curve[0 if curve[0].rate < rate else -1].turn


class Search:
    """Knobs turn together, in proportion. With a length to meet, HP sets that and the rest set the rate."""

    def __init__(self, matchup: Matchup, knobs: list[Knob], goal: Goal, jobs: int) -> None:
        self._matchup, self._goal, self._jobs = matchup, goal, jobs
        self._aim = min(max(goal.wins, 1 - SUREST), SUREST)
        stats = {knob.stat for knob in knobs}
        lasting = {"mhp"} & stats or {"def", "mdf"} & stats
        splits = goal.turns and lasting and stats - lasting
        self._for_length = [knob for knob in knobs if splits and knob.stat in lasting]
        self._for_rate = [knob for knob in knobs if knob not in self._for_length]
        self._finishers = self._for_length or [
            knob for knob in knobs if knob.stat == "mhp" and len(stats) > 1
        ]
        self._length_turn = 0.0
        self._held: Setting = {knob: knob.start for knob in self._for_length}
        self._tried: dict[tuple[int, ...], tuple[_Point, Trial]] = {}
        self._played = 0
        self._unsupported: set[str] = set()
        self._advance: Callable[[int], None] = lambda battles: None
        self._before = self._play(self._setting(0), FIRST_LOOK)
        work = ACTIONS_A_ROUND.get(matchup.policy, QUICK_BOTS_ACTIONS)
        self._round = min(
            max(work * FIRST_LOOK // max(self._before.actions, 1), FEWEST_A_ROUND), MOST_A_ROUND
        )

    def expected_battles(self, confirming: int | None) -> int:
        fitting = ROUNDS * self._round if self._for_length else 0
        return 3 * FIRST_LOOK + fitting + (ROUNDS + 1) * self._round + self._confirming(confirming)

    def run(self, confirming: int | None, advance: Callable[[int], None]) -> Tuning:
        self._advance, goal = advance, self._goal
        before = self._before + self._play(self._setting(0), self._round)
        if goal.rate_is_met(before) and goal.length_is_met(before):
            before += (fresh := self._play(self._setting(0), self._confirming(confirming)))
            if abs(before.win_rate - goal.wins) <= NEAR_RATE and goal.length_is_met(before):
                return Tuning(before, Trial(self._setting(0), fresh), "", None, self._unsupported)
        self._note(0, before)
        turn = 0.0
        for _ in range(TRIES if self._for_length else 0):
            turn, _ = self._close_in(turn, ROUNDS // 3)
            self._fit_length(self._sample(turn, FIRST_LOOK))
        for tries_left in reversed(range(TRIES)):
            turn, is_in_range = self._close_in(turn, ROUNDS if len(self._tried) < ROUNDS else ROUNDS // 2)
            fresh = self._play(
                self._setting(turn), self._confirming(confirming) if is_in_range else self._round
            )
            best, other = Trial(self._setting(turn), fresh), self._across_a_step(turn)
            self._note(turn, fresh)
            obstacle = self._obstacle(fresh, is_in_range, other)
            if obstacle == "length" and self._for_length and tries_left:
                self._fit_length(fresh)
            elif obstacle in ("step", "noise") and self._finishers and tries_left:
                turn = self._finish_with_hp(best.setting, self._length_turn if self._for_length else turn)
            elif obstacle != "noise" and (
                obstacle or tries_left < TRIES - 1 or other or goal.is_close(fresh)
            ):
                break
        return Tuning(before, best, obstacle, other if obstacle == "step" else None, self._unsupported)

    def _obstacle(self, tally: Tally, is_in_range: bool, other_side: Trial | None) -> str:
        if tally.outcomes["timeout"] > MOST_TIMEOUTS * tally.battles:
            return "time-outs"
        if not is_in_range:
            return "noise" if self._is_bracketed() else "limit"
        if self._goal.rate_is_met(tally):
            return "" if self._goal.length_is_met(tally) else "length"
        is_above = tally.win_rate > self._goal.wins
        if other_side and (other_side.tally.win_rate > self._goal.wins) != is_above:
            return "noise" if self._goal.rate_is_met(other_side.tally) else "step"
        return "noise"

    def _is_bracketed(self) -> bool:
        return len({point.rate >= self._aim for point, _ in self._tried.values()}) == 2

    def _close_in(self, start: float, rounds: int) -> tuple[float, bool]:
        """The best turn, and whether the knobs can bring the rate to both sides of the goal."""
        if not self._tried:
            self._sample(start, FIRST_LOOK)
        way = 1 if next(iter(self._tried.values()))[0].rate >= self._aim else -1
        for stride in STRIDES:
            if not self._is_bracketed():
                self._sample(start + way * stride, FIRST_LOOK)
        if not self._is_bracketed():
            return start + way * STRIDES[-1], False
        for _ in range(rounds):
            self._sample(self._estimate(), self._round)
        turn = self._estimate()
        other = self._across_a_step(turn)
        if other and (here := self._tried.get(self._values(turn))):
            there = self._tried[tuple(other.setting[knob] for knob in self._for_rate)][0]
            return min((here[0], there), key=lambda point: abs(point.rate - self._aim)).turn, True
        return turn, True

    def _estimate(self) -> float:
        return crossing((point for point, _ in self._tried.values()), self._aim)

    def _across_a_step(self, turn: float) -> Trial | None:
        """The setting on the other side of the goal, if no whole numbers lie between it and this one."""
        values = self._values(turn)
        if values not in self._tried:
            return None
        towards = 1 if self._tried[values][0].rate >= self._aim else -1
        further = (self._values(turn + towards * step / 200) for step in range(1, 400))
        found = self._tried.get(next((each for each in further if each != values), ()))
        return found[1] if found and (found[0].rate >= self._aim) == (towards < 0) else None

    def _fit_length(self, tally: Tally) -> None:
        assert self._goal.turns
        self._length_turn += log(self._goal.turns / max(tally.length.mean, 1))
        self._held = {knob: knob.turned(self._length_turn) for knob in self._for_length}
        self._tried.clear()

    def _finish_with_hp(self, setting: Setting, turn: float) -> float:
        """HP moves in finer steps than the rest, and a little of it hardly changes the length."""
        self._held = setting
        self._for_rate, self._for_length, self._finishers = self._finishers, [], []
        self._tried.clear()
        return turn

    def _confirming(self, asked: int | None) -> int:
        return asked or max(ROUNDS_TO_CONFIRM * self._round, 120)

    def _values(self, turn: float) -> tuple[int, ...]:
        return tuple(knob.turned(turn) for knob in self._for_rate)

    def _setting(self, turn: float) -> Setting:
        return {**self._held, **dict(zip(self._for_rate, self._values(turn), strict=True))}

    def _sample(self, turn: float, battles: int) -> Tally:
        self._note(turn, tally := self._play(self._setting(turn), battles))
        return tally

    def _note(self, turn: float, tally: Tally) -> None:
        point = _Point(turn, tally.wins, tally.battles)
        if earlier := self._tried.get(self._values(turn)):
            point, tally = point + earlier[0], earlier[1].tally + tally
        self._tried[self._values(turn)] = point, Trial(self._setting(turn), tally)

    def _play(self, setting: Setting, battles: int) -> Tally:
        """No two calls share a battle's dice."""
        matchup = replace(self._matchup, database=edited(self._matchup.database, setting))
        batch, whole = _Batch(matchup, self._played), Tally()
        self._played += battles
        for _, numbers, tally in spread(_count, [batch], battles, self._jobs, share_for(matchup.policy)):
            whole += tally
            self._advance(len(numbers))
        self._unsupported |= whole.unsupported
        return whole


class _Batch(NamedTuple):
    matchup: Matchup
    first: int


FIRST_NUMBER = 2**31
"""Far from the battles that `sim` plays, so that it can check the result."""


def _count(batch: _Batch, numbers: range) -> Tally:
    first = FIRST_NUMBER + batch.first
    return count(batch.matchup, range(first + numbers.start, first + numbers.stop))
