"""Running totals of many battles. All are whole numbers, so the order of adding them makes no difference."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Self

from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.lab.confidence import Sample, interval
from tui_battle.lab.detail import Detail
from tui_battle.lab.matchup import Listener, Matchup

WHOLE = 10_000
"""Shares of HP are counted in these parts."""


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    win_turns: Counter[int] = field(default_factory=Counter)
    actions: int = 0
    hp_left: int = 0
    """The party's share, summed over wins."""
    knockouts: int = 0
    unsupported: set[str] = field(default_factory=set)
    idlers: set[str] = field(default_factory=set)
    """The names of those that once ended a battle without attacking, and in the next, that once attacked."""
    attackers: set[str] = field(default_factory=set)
    first_win: dict[int, int] = field(default_factory=dict)
    """The number of the first battle won in each count of turns."""
    worst: tuple[int, int, int] | None = None
    """The defeat that sorts first by: fewest fights won, most enemy HP left, battle number."""
    detail: Detail = field(default_factory=Detail)
    stages: list["Tally"] = field(default_factory=list)
    """In a gauntlet, one for each fight."""

    @classmethod
    def empty_for(cls, matchup: Matchup) -> Self:
        return cls(stages=[Tally() for _ in matchup.setups] if len(matchup.setups) > 1 else [])

    def play(self, matchup: Matchup, number: int, listener: Listener | None = None) -> None:
        battles = matchup.attempt(number, listener)
        self._add(number, battles)
        for battle in battles:
            battle.state.discard()

    def _add(self, number: int, battles: Sequence[Battle]) -> None:
        """Count one battle, or the battles of one gauntlet as a whole."""
        turns = 0
        for battle in battles:
            turns += battle.turn
            self.actions += battle.action_count
            self.unsupported.update(battle.unsupported)
            for foe in battle.state.foes:
                if foe.attacked:
                    self.attackers.add(foe.enemy.name)
                elif not foe.hidden:
                    self.idlers.add(foe.enemy.name)
        for stage, battle in zip(self.stages, battles, strict=False):
            stage._add(number, [battle])
        last = battles[-1]
        assert last.outcome
        self.outcomes[last.outcome] += 1
        self.turns[turns] += 1
        party = [(one, hp) for one, hp in last.state.standing if one.is_actor and one.has_hp]
        self.knockouts += sum(hp <= 0 for _, hp in party)
        if last.outcome == "victory":
            self.win_turns[turns] += 1
            self.first_win.setdefault(turns, number)
            self.hp_left += _share(party)
        elif last.outcome == "defeat":
            loss = (
                len(battles),
                -_share((one, hp) for one, hp in last.state.standing if not one.is_actor),
                number,
            )
            self.worst = min(self.worst or loss, loss)

    def __add__(self, later: "Tally") -> "Tally":
        return Tally(
            outcomes=self.outcomes + later.outcomes,
            turns=self.turns + later.turns,
            win_turns=self.win_turns + later.win_turns,
            actions=self.actions + later.actions,
            hp_left=self.hp_left + later.hp_left,
            knockouts=self.knockouts + later.knockouts,
            unsupported=self.unsupported | later.unsupported,
            idlers=self.idlers | later.idlers,
            attackers=self.attackers | later.attackers,
            first_win=later.first_win | self.first_win,
            worst=min(filter(None, (self.worst, later.worst)), default=None),
            detail=self.detail + later.detail,
            stages=[ours + theirs for ours, theirs in zip(self.stages, later.stages, strict=True)],
        )

    @property
    def never_attacked(self) -> list[str]:
        return sorted(self.idlers - self.attackers)

    @property
    def battles(self) -> int:
        return self.outcomes.total()

    @property
    def wins(self) -> int:
        return self.outcomes["victory"]

    @property
    def win_rate(self) -> float:
        return self.wins / self.battles

    @property
    def win_interval(self) -> tuple[float, float]:
        return interval(self.wins, self.battles)

    @property
    def length(self) -> Sample:
        """Of a battle, in turns."""
        size = self.battles
        total = sum(turns * count for turns, count in self.turns.items())
        squares = sum(turns * turns * count for turns, count in self.turns.items())
        return Sample(size, total / size, (squares * size - total * total) / size**2)

    @property
    def hp_left_mean(self) -> float | None:
        return self.hp_left / WHOLE / self.wins if self.wins else None

    @property
    def cost(self) -> float:
        """The share of the party's HP that a battle takes: all, in a defeat or a time-out."""
        fought_out = self.battles - self.broken_off
        return 1 - self.hp_left / WHOLE / fought_out if fought_out else 0

    @property
    def broken_off(self) -> int:
        """Battles that a script or an escape ended."""
        return self.outcomes["abort"] + self.outcomes["escape"]

    @property
    def typical_win(self) -> int | None:
        """The number of a win that took the median count of turns."""
        lengths = sorted(self.win_turns)
        so_far = accumulate(self.win_turns[turns] for turns in lengths)
        middle = (turns for turns, wins in zip(lengths, so_far, strict=True) if wins * 2 >= self.wins)
        return self.first_win[next(middle)] if lengths else None

    @property
    def worst_loss(self) -> int | None:
        return self.worst[-1] if self.worst else None


def count(matchup: Matchup, numbers: range, detailed: bool = False) -> Tally:
    whole = Tally.empty_for(matchup)
    for number in numbers:
        whole.play(matchup, number, whole.detail.listen if detailed else None)
    return whole


def _share(standing: Iterable[tuple[Battler, int]]) -> int:
    left = full = 0
    for battler, hp in standing:
        left += hp
        full += battler.stats.mhp
    return min(WHOLE * left // max(full, 1), WHOLE)
