"""Dice that are told how to fall, and that note what they were asked."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from random import Random
from typing import NamedTuple, TypeAlias

from tui_battle.battle.model.dice import Dice, Purpose
from tui_battle.battle.model.state import BattleState

Question: TypeAlias = tuple[Purpose, str, int]
"""What a roll is for, whose move is under way, and how many such rolls came before it."""
Wound: TypeAlias = tuple[str, int]
"""An enemy whose HP is a secret, and how many times it has been damaged before."""

_ALMOST_ONE = 0.999999
_AGAINST_THE_USER = frozenset({"evasion", "counter", "reflection"})
_TO_LAND = _AGAINST_THE_USER | {"hit"}
_AMOUNTS = frozenset({"variance", "critical"})
_NO_BEARING = frozenset({"prompt", "opening"})


class Luck(NamedTuple):
    party: bool
    troop: bool
    """Whether every roll in that side's moves goes its way, or none does."""
    pick: int = 0
    """Which of the options is taken, wherever a target or a move is drawn."""
    focus: int | None = None
    """Of the moves that draw, the place of the only one to take `pick`. The others keep clear of it."""
    reversed: frozenset[Question] = frozenset()
    """Rolls that go the other way."""
    turns_after: object = None
    """The hit after which all luck is reversed."""
    mixture: int = 0
    """If given, it seeds a toss for each roll and each pick, in place of all the above."""
    fatal: tuple[Wound, ...] = ()
    hp_left: float | None = None
    """The share that any other damage leaves an enemy whose HP is a secret. With None it takes nothing."""


class SteeredDice(Dice):
    __slots__ = (
        "_asked", "_luck", "_toss", "drawing_moves", "has_turned", "hit_odds", "odds", "options", "picks",
        "sides", "state", "turning_points",
    )  # fmt: skip

    state: BattleState

    def __init__(self, luck: Luck) -> None:
        super().__init__(float)
        self._luck = luck
        self._toss = Random(luck.mixture) if luck.mixture else None
        self.picks = 0
        self.drawing_moves: list[int] = []
        """For each move that drew from several options, the battle's count of actions before it."""
        self._asked: Counter[tuple[Purpose, str]] = Counter()
        self.has_turned = False
        self.sides: set[bool] = set()
        """Whose luck has mattered: True for the party's."""
        self.turning_points: list[Question] = []
        """The rolls that decided more than an amount."""
        self.options = 1
        """The most that a target or a move was drawn from."""
        self.odds = 1.0
        """How likely the present hit was to land, and the last roll for an effect of it to go as it did."""
        self.hit_odds = 1.0
        """How likely it was to land."""

    def _is_lucky(self, purpose: Purpose) -> bool:
        if purpose in _NO_BEARING:
            return False
        user = self.state.move.user
        for_party = user is not None and user.is_actor
        question = None
        if purpose not in _AMOUNTS:
            kind = purpose, user.key if user else ""
            question = (*kind, self._asked[kind])
            self._asked[kind] += 1
            self.turning_points.append(question)
            if purpose == "speed":  # the party's are rolled first
                for_party = question[2] < sum(len(hero.actions) for hero in self.state.heroes)
        self.sides.add(for_party)
        if self._toss:
            return self._toss.random() < 0.5
        lucky = (self._luck.party if for_party else self._luck.troop) != self.has_turned
        return lucky != (question in self._luck.reversed)

    def _pick(self, count: int) -> int:
        if count > 1:
            self.options = max(self.options, count)
            self.picks += 1
            if self.state.action_count not in self.drawing_moves:
                self.drawing_moves.append(self.state.action_count)
        if self._toss:
            return self._toss.randrange(count)
        if self._luck.focus in (None, len(self.drawing_moves) - 1):
            return self._luck.pick % count
        return 0 if self._luck.pick else count - 1

    def happens(self, chance: float, purpose: Purpose) -> bool:
        if not 0 < chance < 1:
            return chance >= 1
        happens = self._is_lucky(purpose) != (purpose in _AGAINST_THE_USER)
        odds = chance if happens else 1 - chance
        if purpose in _TO_LAND:
            self.hit_odds *= odds
        self.odds = self.hit_odds * (odds if purpose in ("state", "trigger") else 1)
        return happens

    def below(self, limit: float, purpose: Purpose) -> int:
        if limit <= 1:
            return 0
        if purpose in ("choice", "target", "loot"):
            return self._pick(ceil(limit))
        return ceil(limit) - 1 if self._is_lucky(purpose) else 0

    def spread(self, most: int, purpose: Purpose) -> int:
        return most and (most if self._is_lucky(purpose) else -most)

    def weighted(self, weights: Sequence[float], purpose: Purpose) -> int:
        possible = [place for place, weight in enumerate(weights) if weight > 0] or [0]
        return possible[self._pick(len(possible))]

    def fraction(self, purpose: Purpose) -> float:
        return _ALMOST_ONE if self._is_lucky(purpose) else 0.0

    def copy(self) -> "SteeredDice":
        return self
