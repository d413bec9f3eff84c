"""The forks on which a bot tries things. None of them has the real battle's dice."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_battle.battle.manager import Battle
from tui_battle.battle.model.dice import Dice, Purpose
from tui_battle.battle.protocol.requests import Timing, TimingRequest
from tui_battle.battle.protocol.timing import failed, passed

_GOLDEN_RATIO = 0.618


class Luck(NamedTuple):
    """How a fork's chances turn out. Moves that are compared meet the same luck, so few forks are needed."""

    roll: float = 0.5
    """Every draw gives this: at 0.5 whatever is likely happens, for average damage."""
    attacks: bool = True
    blocks: bool = False
    """Whether the party's action commands pass, and whether its blocks do."""

    def press(self, request: TimingRequest) -> Timing:
        passes = self.blocks if request.defending else self.attacks
        return passed(request.prompt) if passes else failed(request.prompt)

    def fork(self, battle: Battle) -> Battle:
        return battle.fork(dice=_SteadyDice(self.roll), reporting=False)


USUAL_LUCK = Luck()


class _SteadyDice(Dice):
    """Always the same roll, except that random aim is spread over its targets."""

    __slots__ = ("_aim",)

    def __init__(self, roll: float) -> None:
        super().__init__(roll.__float__)
        self._aim = roll

    def weighted(self, weights: Sequence[float], purpose: Purpose) -> int:
        self._aim = (self._aim + _GOLDEN_RATIO) % 1
        return Dice(self._aim.__float__).weighted(weights, purpose)

    def copy(self) -> "_SteadyDice":
        return _SteadyDice(self._draw())


def as_seen(battle: Battle) -> Battle:
    """The battle as the player knows it. Where intents are hidden, enemies choose afresh on a fork."""
    if battle.database.system.show_intents:
        return battle
    fork = USUAL_LUCK.fork(battle)
    for foe in fork.state.foes:
        if foe.actions:
            fork.state.flow.plan(foe)
    return fork
