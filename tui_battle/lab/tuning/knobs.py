"""The figures that `tune` may turn, and the content with them turned."""

from collections.abc import Iterable, Mapping
from math import exp, floor, log10
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from tui_battle.database.model.base import LARGEST, Param
from tui_battle.database.model.records import Database, Enemy, Troop
from tui_battle.lab.trust.causes import Trust

EDITORS_LIMITS: dict[Param, int] = {"mhp": 999_999, "mmp": 9999}
EDITORS_LIMIT = 999
FIGURES_KEPT = 3


class Knob(NamedTuple):
    enemy: str
    stat: Param
    start: int
    least: int
    most: int

    def turned(self, turn: float) -> int:
        """The start times e to the `turn`, rounded to a figure that is easy to type."""
        if not turn:
            return self.start
        value = self.start * exp(turn) if self.start else exp(turn) - 1
        places = min(FIGURES_KEPT - 1 - floor(log10(max(value, 1))), 0)
        return min(max(int(round(value, places)), self.least), self.most)


Setting: TypeAlias = Mapping[Knob, int]


def enemies_in(trust: Trust, troop: Troop) -> list[str]:
    """Its members, then those that they turn into or call."""
    reached = trust.reach_of([troop], basics=False).leads_to
    later = sorted((entry for entry in reached if isinstance(entry, Enemy)), key=lambda enemy: enemy.number)
    return list(dict.fromkeys([*(member.enemy for member in troop.lineup()), *(enemy.id for enemy in later)]))


def knobs_for(database: Database, enemies: Iterable[str], stats: list[Param]) -> list[Knob]:
    knobs = []
    for key in enemies:
        for stat in stats:
            start = database.enemies[key].stats.get(stat, 0)
            if database.system.rpg_maker:
                least, most = int(stat != "mmp"), EDITORS_LIMITS.get(stat, EDITORS_LIMIT)
            else:
                least, most = int(stat == "mhp"), LARGEST
            knobs.append(Knob(key, stat, start, min(least, start), max(most, start)))
    return knobs


def edited(database: Database, setting: Setting) -> Database:
    enemies = dict(database.enemies)
    for knob, value in setting.items():
        enemy = enemies[knob.enemy]
        enemies[knob.enemy] = replace(enemy, stats=enemy.stats | {knob.stat: value})
    return replace(database, enemies=enemies)
