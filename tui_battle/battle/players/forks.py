"""The forks on which a bot tries things. None of them has the real battle's dice."""

from collections.abc import Sequence
from itertools import repeat

from tui_battle.battle.manager import Battle
from tui_battle.battle.model.dice import Dice, Purpose
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol.requests import Timing, TimingRequest
from tui_battle.battle.protocol.timing import failed, passed

_GOLDEN_RATIO = 0.618
_HALF = repeat(0.5).__next__


def steady_fork(battle: Battle) -> Battle:
    """Moves that are compared meet the same luck, so that one fork for each is enough."""
    return battle.fork(dice=_SteadyDice(), reporting=False)


def steady_state(battle: Battle) -> BattleState:
    """A steady fork's state alone, which is quicker to make. It can play moves, but takes no answers."""
    return battle.state.fork(_SteadyDice(), reporting=False)


def press(request: TimingRequest) -> Timing:
    """On a fork the party's action commands pass. Its blocks fail, which leaves a margin of safety."""
    return failed(request.prompt) if request.defending else passed(request.prompt)


class _SteadyDice(Dice):
    """Whatever is likely happens, for average damage, and random aim is spread over its targets."""

    __slots__ = ("_aim",)

    def __init__(self) -> None:
        super().__init__(_HALF)
        self._aim = 0.5

    def weighted(self, weights: Sequence[float], purpose: Purpose) -> int:
        self._aim = (self._aim + _GOLDEN_RATIO) % 1
        return Dice(lambda: self._aim).weighted(weights, purpose)

    def copy(self) -> "_SteadyDice":
        return _SteadyDice()


def as_seen(battle: Battle) -> Battle:
    """The battle as the player knows it. Where intents are hidden, enemies choose afresh on a fork."""
    if battle.database.system.show_intents:
        return battle
    fork = steady_fork(battle)
    for foe in fork.state.foes:
        if foe.actions:
            fork.state.flow.plan(foe)
    return fork
