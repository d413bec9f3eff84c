"""Which variables a script is sure to have set afresh by each of its steps, whatever path it takes."""

from collections.abc import Sequence
from functools import reduce
from heapq import heappop, heappush
from operator import or_

from tui_battle.database.model import effects, steps
from tui_battle.database.model.records import Database, Script, Troop
from tui_battle.database.rpgmaker.scripts.conditions import AS_BATTLE_OPENS

NONE, ALL = 0, -1
"""Sets of variables are bit masks. `ALL` stands where no path leads."""
MOST_VARIABLES = 10_000
DEEPEST_CALL = 50
"""Past these two, nothing is sure to be set."""


class Overwrites:
    def __init__(self, database: Database) -> None:
        self._scripts = database.scripts
        self._bits: dict[str, int] = {}
        self._by_script: dict[str, int] = {}

    def includes(self, variables: int, key: str) -> bool:
        return variables == ALL or bool(variables & self._bits.get(key, NONE))

    def as_battle_opens(self, troop: Troop) -> int:
        """By a first page that runs before all else."""
        for first in troop.pages[:1]:
            if first.when == AS_BATTLE_OPENS and not first.turn_end:
                return self.before_each(first.steps)[-1]
        return NONE

    def before_each(self, lines: Sequence[steps.Step], depth: int = 0) -> list[int]:
        """With one more for the end."""
        labels = label_places(lines)
        sure = [NONE] + [ALL] * len(lines)
        waiting = [0]  # a heap, so that paths which meet go on as one
        while waiting:
            if (at := heappop(waiting)) == len(lines):
                continue
            after = sure[at] | self._set_by(lines[at], depth)
            for place in _next_places(lines, at, labels):
                if sure[place] & after != sure[place]:
                    sure[place] &= after
                    heappush(waiting, place)
        return sure

    def _set_by(self, step: steps.Step, depth: int) -> int:
        if step.when:
            return NONE
        match step:
            case effects.SetVariables(operation="="):
                return self._mask(step.ids)
            case steps.InputNumber() | steps.ChooseItem():
                return self._mask([step.variable])
            case steps.Call(script=key) if depth < DEEPEST_CALL:
                if key not in self._by_script:
                    self._by_script[key] = NONE  # for a script that calls itself
                    called = self._scripts.get(key, Script()).steps
                    self._by_script[key] = self.before_each(called, depth + 1)[-1]
                return self._by_script[key]
        return NONE

    def _mask(self, keys: Sequence[str]) -> int:
        for key in keys:
            if len(self._bits) < MOST_VARIABLES:
                self._bits.setdefault(key, 1 << len(self._bits))
        return reduce(or_, (self._bits.get(key, NONE) for key in keys), NONE)


def label_places(lines: Sequence[steps.Step]) -> dict[str, int]:
    """Of the first label of each name."""
    return {step.name: at for at, step in reversed([*enumerate(lines)]) if isinstance(step, steps.Label)}


def destinations(step: steps.Step) -> tuple[str, ...]:
    if isinstance(step, steps.Choices):
        return (*step.labels, *filter(None, [step.cancel_label]))
    return (step.label,) if isinstance(step, steps.Jump) else ()


def _next_places(lines: Sequence[steps.Step], at: int, labels: dict[str, int]) -> list[int]:
    step = lines[at]
    if isinstance(step, steps.Exit):
        leaps = [len(lines)]
    else:
        leaps = [labels.get(name, at + 1) for name in destinations(step)]
    return leaps if leaps and not step.when else [*leaps, at + 1]
