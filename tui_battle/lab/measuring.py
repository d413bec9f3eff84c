"""From matchups to results: figures, or the causes for which they are withheld."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Self

from tui_battle.database.model.records import Database, Troop
from tui_battle.lab.assumptions import Assumptions, assumptions_of
from tui_battle.lab.batches import gather
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.tally import Tally, count
from tui_battle.lab.trust.causes import Cause, Trust

SHARE, SLOW_SHARES = 100, {"smart": 10, "expert": 5}
"""The most battles that a worker takes at a time: a fraction of a second's work, which Ctrl+C may lose."""
BATTLES_WHEN_WITHHELD = 5
"""Enough to meet most further causes, where the figures will not be shown anyway."""


@dataclass(frozen=True)
class Result:
    matchup: Matchup
    tally: Tally
    causes: tuple[Cause, ...]
    assumptions: Assumptions

    @classmethod
    def unplayed(cls, matchup: Matchup, trust: Trust, stock: bool = False) -> Self:
        """With the causes that are known before any battle."""
        return cls(matchup, Tally(), tuple(trust.foreseen(matchup)), assumptions_of(matchup, trust, stock))

    def played(self, tally: Tally, trust: Trust) -> Self:
        causes = dict.fromkeys([*self.causes, *trust.met(self.matchup, tally.unsupported)])
        return replace(self, tally=tally, causes=tuple(causes))

    @property
    def withheld(self) -> bool:
        """If so, nothing in the tally may be shown or relied on."""
        return bool(self.causes) and not self.assumptions.stock

    @property
    def name(self) -> str:
        return " > ".join(troop_name(self.matchup.database, troop) for troop in self.matchup.troops)


def troop_name(database: Database, troop: Troop) -> str:
    """It begins with what `--troop` takes."""
    return f"{troop.id} {troop.name}".strip() if database.system.rpg_maker else troop.id


def share_for(policy: str) -> int:
    return SLOW_SHARES.get(policy, SHARE)


def measure(
    matchups: Sequence[Matchup],
    trusts: Sequence[Trust],
    battles: int,
    *,
    jobs: int,
    stock: bool = False,
    detailed: bool = False,
) -> tuple[list[Result], bool]:
    """A result for each matchup that was reached, and whether all were. `trusts` has each database's."""
    trust_in = {trust.database: trust for trust in trusts}
    unplayed = [Result.unplayed(matchup, trust_in[matchup.database], stock) for matchup in matchups]
    batches = [_Batch(each.matchup, BATTLES_WHEN_WITHHELD if each.withheld else battles) for each in unplayed]
    work: Callable[[_Batch, range], Tally] = partial(_count, detailed=detailed)
    share = share_for(matchups[0].policy)
    tallies, finished = gather(work, batches, battles, jobs=jobs, share=share, noun="Battles")
    reached = zip(unplayed, tallies, strict=False)
    return [result.played(tally, trust_in[result.matchup.database]) for result, tally in reached], finished


class _Batch(NamedTuple):
    matchup: Matchup
    battles: int


def _count(batch: _Batch, numbers: range, detailed: bool) -> Tally:
    return count(batch.matchup, range(numbers.start, min(numbers.stop, batch.battles)), detailed)
