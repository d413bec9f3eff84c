"""Troop pages and named scripts: which is due, and running it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Self

from tui_battle.battle.drills import run_drill
from tui_battle.battle.effects import apply
from tui_battle.battle.formulas import holds
from tui_battle.battle.formulas.evaluation import evaluate
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.copying import shallow_copy
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.protocol.requests import (
    Asking,
    Cancel,
    ChoiceRequest,
    MenuOption,
    NumberRequest,
)
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.database.model import effects
from tui_battle.database.model.records import Page, Script, Troop
from tui_battle.database.model.steps import (
    Call,
    ChooseItem,
    Drill,
    Exit,
    InputNumber,
    Jump,
    Label,
    Question,
    Steering,
    Step,
)

MOST_STEPS_A_TURN = 10_000
"""A turn that takes more is endless, and the battle stops as a time-out."""
STEPS_AN_ACTION = 10
"""In a pack, where triggers can chain actions for ever, actions count too."""

_Condition = Callable[[Battler, Battler, BattleState], bool] | None
_Armed = tuple[Page, _Condition]
_Line = tuple[Step, bool, _Condition, int | None]
"""A step, and whether it steers. If so, its condition, and where it leads, if that is fixed."""


class ScriptRunner:
    __slots__ = ("_battle", "_pages", "_steps_left", "armed")

    def __init__(self, battle: BattleState, troop: Troop) -> None:
        self._battle = battle
        self._pages = _pages_of(troop)
        self._steps_left = MOST_STEPS_A_TURN
        self.armed = self._pages

    def fork(self, battle: BattleState) -> Self:
        twin = shallow_copy(self)
        twin._battle = battle
        return twin

    def new_turn(self) -> None:
        self._steps_left = MOST_STEPS_A_TURN
        if len(self.armed) < len(self._pages):
            self.armed = tuple(
                entry for entry in self._pages if entry[0].span == "turn" or entry in self.armed
            )

    def spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise BattleOverError("timeout")

    def take_due(self, turn_end: bool) -> Page | Script | None:
        """A reserved script, or else the first page whose moment has come."""
        battle = self._battle
        if reserved := battle.reserved_scripts:
            battle.reserved_scripts = reserved[1:]
            return reserved[0]
        a = battle.foes[0]
        for page, condition in self.armed:
            if (turn_end or not page.turn_end) and (condition is None or condition(a, self._front(), battle)):
                if page.span != "moment":
                    self.armed = tuple(entry for entry in self.armed if entry[0] is not page)
                if page not in battle.pages_run:
                    battle.pages_run += (page,)
                return page
        return None

    def _front(self) -> Battler:
        """A script's `b`. Its `a` is the troop's first member."""
        party = self._battle.party.members
        return party[0] if party else self._battle.foes[0]

    def run(self, script: Page | Script) -> Asking[None]:
        battle = self._battle
        callers: list[tuple[Page | Script, int]] = []
        lines, at = _lines_of(script), 0
        while True:
            self.spend(1)
            if at >= len(lines):
                if not callers:
                    return
                script, at = callers.pop()
                lines = _lines_of(script)
                continue
            step, steers, condition, following = lines[at]
            at += 1
            if not steers:
                apply(step, battle.foes[0], self._front(), battle)
                if battle.ending and (battle.ending != "abort" or battle.forced or _waits(step)):
                    raise BattleOverError(battle.ending)
                if type(step) is effects.Force:
                    yield from battle.flow.perform_forced()
            elif condition and not condition(battle.foes[0], self._front(), battle):
                continue
            elif following is not None:
                at = following
            elif isinstance(step, Call) and step.script in battle.database.scripts:
                callers.append((script, at))
                script, at = battle.database.scripts[step.script], 0
                lines = _lines_of(script)
            elif isinstance(step, Drill):
                yield from run_drill(battle, step)
            elif isinstance(step, Question):
                if battle.ending:
                    raise BattleOverError(battle.ending)
                at = _labels(script).get((yield from self._ask(step)), at)

    def _ask(self, step: Question) -> Asking[str]:
        """Returns the label to go on from, if any."""
        battle = self._battle
        if isinstance(step, InputNumber):
            current = int(evaluate(battle.variables.get(step.variable, 0), None, None, battle))
            answer = yield NumberRequest(step.digits, current)
            if answer.value != current:
                battle.set_variable(step.variable, answer.value)
        elif isinstance(step, ChooseItem):
            known = (battle.database.items.get(key) for key in battle.bag)
            items = [item for item in known if item and item.category == step.category]
            options = tuple(
                MenuOption(Verb.ITEM, item.id, item.name, count=battle.bag[item.id]) for item in items
            )
            answer = (yield ChoiceRequest("item", options, can_cancel=True)) if items else Cancel()
            battle.set_variable(
                step.variable, 0 if isinstance(answer, Cancel) else items[answer.value].number
            )
        elif step.options:
            options = tuple(MenuOption(Verb.CHOICE, name=option) for option in step.options)
            answer = yield ChoiceRequest("script", options, can_cancel=step.cancel_label is not None)
            return (step.cancel_label or "") if isinstance(answer, Cancel) else step.labels[answer.value]
        return ""


def _waits(step: Step) -> bool:
    """After Abort Battle a script runs on until it next waits."""
    return isinstance(step, effects.Say) or (isinstance(step, effects.Screen) and step.wait)


@lru_cache(maxsize=256)
def _pages_of(troop: Troop) -> tuple[_Armed, ...]:
    return tuple((page, holds(page.when) if page.when else None) for page in troop.pages)


@lru_cache(maxsize=1024)
def _lines_of(script: Page | Script) -> tuple[_Line, ...]:
    return tuple(
        (step, True, holds(step.when) if step.when else None, _destination(script, at))
        if isinstance(step, Steering)
        else (step, False, None, None)
        for at, step in enumerate(script.steps)
    )


def _destination(script: Page | Script, at: int) -> int | None:
    match script.steps[at]:
        case Jump(label=label):
            return _labels(script).get(label, at + 1)
        case Exit():
            return len(script.steps)
        case Label():
            return at + 1
    return None


@lru_cache(maxsize=1024)
def _labels(script: Page | Script) -> dict[str, int]:
    steps = reversed(list(enumerate(script.steps)))
    return {step.name: at + 1 for at, step in steps if isinstance(step, Label) and step.name}
