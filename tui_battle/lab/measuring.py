"""From matchups to results: figures, or the causes for which they are withheld."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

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
    foreseen = [trust_in[matchup.database].foreseen(matchup) for matchup in matchups]
    batches = [
        _Batch(matchup, BATTLES_WHEN_WITHHELD if causes and not stock else battles)
        for matchup, causes in zip(matchups, foreseen, strict=True)
    ]
    work: Callable[[_Batch, range], Tally] = partial(_count, detailed=detailed)
    share = share_for(matchups[0].policy)
    tallies, finished = gather(work, batches, battles, jobs=jobs, share=share, noun="Battles")
    results = []
    for matchup, tally, causes in zip(matchups, tallies, foreseen, strict=False):
        trust = trust_in[matchup.database]
        every_cause = tuple(dict.fromkeys(causes + trust.met(matchup, tally.unsupported)))
        results.append(Result(matchup, tally, every_cause, assumptions_of(matchup, trust, stock)))
    return results, finished


class _Batch(NamedTuple):
    matchup: Matchup
    battles: int


def _count(batch: _Batch, numbers: range, detailed: bool) -> Tally:
    return count(batch.matchup, range(numbers.start, min(numbers.stop, batch.battles)), detailed)
