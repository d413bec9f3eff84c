"""The one door into a battle: it takes a step, says what it needs, and checks what it is told."""

from __future__ import annotations

from collections.abc import Iterable

from tui_battle.battle import viewing
from tui_battle.battle.actions import menus, previews, targeting
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleOverError, Field
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Choose,
    Command,
    CommandRequest,
    Edit,
    IllegalAnswerError,
    MenuEntry,
    NumberRequest,
    Order,
    Request,
    Target,
    TargetRequest,
    TimeUp,
    Timing,
    TimingRequest,
)
from tui_battle.battle.protocol.setup import Party, Setup
from tui_battle.battle.protocol.views import BattleView, Preview
from tui_battle.battle.roster import party_of
from tui_battle.battle.rules import flow_for
from tui_battle.database.model.records import Database, Skill

_MOST_TIMING_COUNT = 100


class Battle(Field):
    """Without `reporting` it sends no events, and an update runs on to the next request.

    A `Shown` view comes before each turn and the outcome, and in a `watched` battle with every change.
    """

    __slots__ = (
        "_allowed",
        "_menu",
        "_reply",
        "_shown",
        "_steps",
        "_time_is_up",
        "answers",
        "over",
        "request",
        "step",
        "watched",
    )

    def __init__(
        self, database: Database, setup: Setup, reporting: bool = True, watched: bool = False
    ) -> None:
        super().__init__(database, setup, reporting or watched)
        self.watched = False
        self.request: Request | None = None
        self.answers: list[Answer] = []
        self.over = self._time_is_up = False
        self.step = 0
        self._reply: Answer | None = None
        self._allowed: Command | None = None
        """The command last found legal for the waiting request, which need not be checked again."""
        self._menu: tuple[MenuEntry, ...] | None = None
        self._shown: BattleView | None = None
        self.flow = flow_for(database.system.rules)(self)
        self.flow.gather(setup.party)
        self.events.clear()
        self.watched = watched
        self._steps = self.flow.run()

    @classmethod
    def resumed(
        cls, database: Database, setup: Setup, answers: Iterable[Answer], watched: bool = False
    ) -> Battle:
        """The battle as it was just after the last of these answers."""
        battle = cls(database, setup)
        for answer in answers:
            until = answer.step if isinstance(answer, TimeUp) else -1
            while battle.request is None and not battle.over and battle.step != until:
                battle.update()
            battle.answer(answer)
        battle.watched, battle._shown = watched, None
        return battle

    @property
    def game_over(self) -> bool:
        return self.flow.game_over

    def update(self) -> list[events.Event]:
        """Take one step, unless a request is waiting or the battle is over."""
        if self.request is None and not self.over:
            reply, self._reply = self._reply, None
            self.step += 1
            try:
                if self._time_is_up:
                    self._time_is_up = False
                    self.request = self._steps.throw(BattleOverError("abort"))
                else:
                    self.request = self._steps.send(reply)
            except StopIteration:
                self.over = True
        if not self.reporting:
            return []
        if self.watched:
            self._show()
        told, self.events = self.events, []
        return told

    def advance(self) -> list[events.Event]:
        """Step until a request is waiting or the battle is over."""
        told = self.update()
        while self.request is None and not self.over:
            told += self.update()
        return told

    def answer(self, answer: Answer) -> None:
        if answer is not self._allowed and (reason := self.refusal(answer)):
            raise IllegalAnswerError(reason)
        if isinstance(answer, Edit):
            if answer.table == "switch":
                self.set_switch(answer.id, bool(answer.value))
            else:
                self.set_variable(answer.id, answer.value)
        elif isinstance(answer, TimeUp):
            answer = TimeUp(self.step)
            self.request, self._time_is_up, self.timer_running = None, True, False
        else:
            self.request, self._reply = None, answer
        self._menu = self._allowed = None
        self.answers.append(answer)

    def refusal(self, answer: Answer) -> str:
        """Why this answer would not be taken; empty if it would."""
        request = self.request
        if isinstance(request, CommandRequest):
            if isinstance(answer, Command):
                reason = self.flow.refusal(request.actor, answer.verb, answer.key)
                reason = reason or (self._aim_refusal(request, answer) if answer.target else "")
                self._allowed = None if reason else answer
                return reason
            if isinstance(answer, Order) and request.actor and self.flow.takes_orders:
                return ""
        elif isinstance(request, TimingRequest) and isinstance(answer, Timing):
            in_range = 0 <= answer.fill <= 1 and 0 <= answer.count <= _MOST_TIMING_COUNT
            return "" if in_range else "That result is out of range."
        if isinstance(answer, TimeUp):
            return "" if self.timer_running else "No timer is running."
        if request is None:
            return "Nothing is being asked."
        match request, answer:
            case TargetRequest(), Target():
                return _target_refusal(request.candidates, answer.key)
            case TargetRequest() | CommandRequest(can_cancel=True) | ChoiceRequest(can_cancel=True), Cancel():
                return ""
            case ChoiceRequest(), Choose():
                known = 0 <= answer.value < len(request.options)
                return request.options[answer.value].refusal if known else "There is no such option."
            case NumberRequest(), Choose():
                fits = 0 <= answer.value < 10**request.digits or answer.value == request.current
                return "" if fits else f"Give at most {request.digits} digits."
            case _, Edit():
                return ""
        return f"{type(answer).__name__} does not answer a {type(request).__name__}."

    def _aim_refusal(self, request: CommandRequest, command: Command) -> str:
        hero = request.actor
        skill = menus.skill_for(hero, command.verb, command.key) if hero else None
        return _target_refusal(targeting.candidates(hero, skill) if hero and skill else [], command.target)

    def menu(self) -> tuple[MenuEntry, ...]:
        """The entries of the waiting command request."""
        if not isinstance(self.request, CommandRequest):
            return ()
        if self._menu is None:
            self._menu = tuple(self.flow.menu(self.request.actor))
        return self._menu

    def view(self) -> BattleView:
        return viewing.view_battle(self)

    def candidates(self, user: Battler, skill: Skill) -> list[Battler]:
        return targeting.candidates(user, skill)

    def preview(self, user: Battler, skill: Skill, target: Battler) -> Preview:
        return previews.preview(user, skill, target)

    def party_after(self) -> Party:
        return party_of(self)

    def emit(self, event: events.Event) -> None:
        if self.reporting:
            if self.watched or isinstance(event, events.Planning | events.Decided):
                self._show()
            self.events.append(event)

    def _show(self) -> None:
        view = self.view()
        if view != self._shown:
            self._shown = view
            self.events.append(events.Shown(view))


def _target_refusal(candidates: list[Battler], key: str) -> str:
    for candidate in candidates:
        if candidate.key == key:
            return ""
    return "That is not a target for this move."
