"""What a state, buff or change of position is worth: suppose it, look at the previews again, and compare."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tui_battle.battle.model.battler import Battler
from tui_battle.battle.players.foresight import Foresight
from tui_battle.database.model.base import Position

LATER = 0.7
"""What is to come in later turns counts for less, as it may never be needed."""


class Condition(NamedTuple):
    """The part of a battler that moves can change, besides its pools."""

    stacks: tuple[tuple[str, int], ...]
    buffs: tuple[int, ...]
    position: Position

    @classmethod
    def of(cls, battler: Battler) -> "Condition":
        return cls(tuple(battler.stacks.items()), battler.buffs, battler.position)

    def with_stacks(self, changes: dict[str, int]) -> "Condition":
        stacks = dict(self.stacks) | changes
        return self._replace(stacks=tuple((key, count) for key, count in stacks.items() if count))


@contextmanager
def supposing(battler: Battler, condition: Condition) -> Iterator[None]:
    kept = battler.stacks, battler.states, battler.buffs, battler.position, battler.stats, battler.settled
    try:
        battler.stacks, battler.buffs, battler.position = dict(condition.stacks), *condition[1:]
        battler.states = tuple([battler.battle.database.states[key] for key in battler.stacks])
        battler.refold()
        yield
    finally:
        battler.stacks, battler.states, battler.buffs, battler.position, battler.stats, battler.settled = kept


def condition_worth(
    sight: Foresight,
    bearer: Battler,
    condition: Condition,
    turns: float,
    in_time: float,
    uses: float | None = None,
) -> float:
    """To the party, if it lasts this many turns and adds to at most `uses` of the bearer's moves.

    `in_time` is the chance that it comes before this turn's blows.
    """
    more_dealt, more_taken = _shift(sight, bearer, condition)
    turns = min(turns, sight.stay(bearer))
    later = max(turns - 1, 0) * LATER
    if bearer.is_actor:
        worth = in_time * relief(sight, bearer, condition) if more_taken else 0
        moves = max(turns - 0.7, 0) * 0.9
        worth += more_dealt / sight.punch * (moves if uses is None else min(uses * 0.9, moves))
        return worth - more_taken / len(sight.mortals or [bearer]) / sight.toll * later
    spoilable = any(intent.skill.requires for intent in sight.intents.get(bearer, ()))
    worth = in_time * relief(sight, bearer, condition) if more_dealt or spoilable else 0
    attention = 0.8 if sight.priority.get(bearer) == 1 else 1 / len(sight.foes)
    gained = min(more_taken * attention * (0.5 + later), sight.seen_hp(bearer)) / sight.punch
    return worth + gained - more_dealt / sight.toll * later


def relief(sight: Foresight, bearer: Battler, condition: Condition) -> float:
    """How much safer it would make the party this turn."""
    if (bearer, condition) not in sight.reliefs:
        with supposing(bearer, condition):
            blows = sight.coming_blows()
        sight.reliefs[bearer, condition] = sight.peril(sight.blows) - sight.peril(blows)
    return sight.reliefs[bearer, condition]


def _shift(sight: Foresight, bearer: Battler, condition: Condition) -> tuple[float, float]:
    """How much more the bearer would deal and take in a usual turn. Worked out once for each line-up."""
    shifts, attacks = sight.memory.shifts, sight.memory.attacks
    key = (bearer.kind, bearer.stats, bearer.position, condition, *[len(attacks[f.kind]) for f in sight.foes])
    if key not in shifts:
        dealt, taken = sight.dealt(bearer), sight.taken(bearer)
        with supposing(bearer, condition):
            shifts[key] = sight.dealt(bearer) - dealt, sight.taken(bearer) - taken
    return shifts[key]
