"""A battler's gauge in a time-progress battle, and how time fills it."""

from dataclasses import dataclass
from math import sqrt

from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.protocol.views import GaugeMode
from tui_battle.database.model.base import PARAMS

_AGILITY = PARAMS.index("agi")


@dataclass(slots=True)
class Gauge:
    mode: GaugeMode = "charging"
    charge: float = 0
    cast: float = 0
    idle: float = 0
    """How long it has stood charged or unable to move. At 1 a turn passes for it all the same."""
    due: bool = False
    """Its own turn has ended, and the upkeep is still to come."""
    turns: int = 0

    def start_casting(self) -> None:
        self.mode, self.cast = "casting", 0

    def empty(self) -> None:
        self.mode, self.charge = "charging", 0


def speed_of(battler: Battler) -> float:
    return sqrt(battler.stats.agi) + 1


def reference_speed(party: list[Battler]) -> float:
    """That of the quickest member, before rates and buffs."""
    return sqrt(max([0, *[hero.build.base[_AGILITY] for hero in party]])) + 1


def cast_time(battler: Battler) -> float:
    delay = 0
    for action in battler.actions:
        if action.skill.speed < 0 and not refusal(battler, action.skill):
            delay -= action.skill.speed
    return sqrt(delay) / speed_of(battler)


def after(level: float, rate: float, ticks: int) -> float:
    """Added a tick at a time, since a product rounds differently and could change who is first."""
    for _ in range(ticks):
        level += rate
    return level


def ticks_short_of(goal: float, level: float, rate: float) -> int:
    """How many ticks can surely pass before the level reaches the goal."""
    return int((goal - level) / rate - 1e-6)
