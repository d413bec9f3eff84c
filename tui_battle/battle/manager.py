"""A battle's interface: it takes a step, says what it needs, and checks what it is told."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from tui_battle.battle import viewing
from tui_battle.battle.actions import menus, previews, targeting
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.refusals import NOT_OFFERED, Reason, Refusal
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Choose,
    Command,
    CommandRequest,
    Edit,
    MenuOption,
    NumberRequest,
    Order,
    RefusedError,
    Request,
    Target,
    TargetRequest,
    TimeUp,
    Timing,
    TimingRequest,
)
from tui_battle.battle.protocol.setup import Outcome, Party, Setup
from tui_battle.battle.protocol.views import BattleView, Preview
from tui_battle.battle.roster import party_of
from tui_battle.battle.rules import flow_for
from tui_battle.database.model.records import Database, Skill

_MOST_TIMING_COUNT = 100


class Battle:
    """Without `reporting` it sends no events, and an update runs on to the next request.

    A `Shown` view comes before each turn and the outcome, and in a `watched` battle with every change.
    `state` is there to be read, by bots and inspectors. Only answers change it.
    """

    __slots__ = (
        "_allowed", "_menu", "_reply", "_shown", "_steps", "_time_is_up", "_watched", "answers", "over",
        "request", "state", "step",
    )  # fmt: skip

    def __init__(
        self, database: Database, setup: Setup, reporting: bool = True, watched: bool = False
    ) -> None:
        self.state = state = BattleState(database, setup, reporting or watched)
        self.request: Request | None = None
        self.answers: list[Answer] = []
        self.over = self._time_is_up = False
        self.step = 0
        self._watched = watched
        self._reply: Answer | None = None
        self._allowed: Command | None = None
        """The command last found legal for the waiting request, which need not be checked again."""
        self._menu: tuple[MenuOption, ...] | None = None
        self._shown: BattleView | None = None
        state.flow = flow_for(database.system.rules)(state)
        state.flow.set_up(setup.party)
        if state.reporting:
            state.events.clear()
            state.watcher = self._before_event
        self._steps = state.flow.run()

    @classmethod
    def resumed(
        cls, database: Database, setup: Setup, answers: Iterable[Answer], watched: bool = False
    ) -> Battle:
        """The battle as it was just after the last of these answers."""
        battle = cls(database, setup)
        battle.follow(answers)
        battle._watched, battle._shown = watched, None
        return battle

    def follow(self, answers: Iterable[Answer]) -> list[events.Event]:
        """Play on by recorded answers, and stop just after the last."""
        told = []
        for answer in answers:
            until = answer.step if isinstance(answer, TimeUp) else -1
            while self.request is None and not self.over and self.step != until:
                told += self.update()
            self.answer(answer)
        return told

    # What it was given, and how it stands

    @property
    def database(self) -> Database:
        return self.state.database

    @property
    def setup(self) -> Setup:
        return self.state.setup

    @property
    def layout(self) -> Literal["ranks", "line"]:
        """How its rule set places the two sides."""
        return self.state.flow.layout

    @property
    def phase(self) -> str:
        return self.state.phase

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def action_count(self) -> int:
        return self.state.action_count

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    @property
    def game_over(self) -> bool:
        return self.state.flow.game_over

    @property
    def rewards(self) -> events.Rewarded | None:
        return self.state.rewards

    @property
    def unsupported(self) -> Sequence[str]:
        """What it has met that only JavaScript or a plugin could do."""
        return self.state.unsupported

    @property
    def timer_running(self) -> bool:
        return self.state.timer_running

    @property
    def timer_seconds(self) -> int:
        """The rules have no clock, so whoever counts the timer down keeps this up to date."""
        return self.state.timer_seconds

    @timer_seconds.setter
    def timer_seconds(self, seconds: int) -> None:
        self.state.timer_seconds = seconds

    def view(self) -> BattleView:
        return viewing.view_battle(self.state)

    def party_after(self) -> Party:
        return party_of(self.state)

    # Playing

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
        state = self.state
        if not state.reporting:
            return []
        if self._watched:
            self._show()
        told, state.events = state.events, []
        return told

    def advance(self) -> list[events.Event]:
        """Step until a request is waiting or the battle is over."""
        told = self.update()
        while self.request is None and not self.over:
            told += self.update()
        return told

    def answer(self, answer: Answer) -> None:
        """Raises `RefusedError`, and changes nothing, if the answer is not legal."""
        if answer is not self._allowed and (refusal := self.refusal(answer)):
            raise RefusedError(refusal)
        if isinstance(answer, Edit):
            if answer.table == "switch":
                self.state.set_switch(answer.id, bool(answer.value))
            else:
                self.state.set_variable(answer.id, answer.value)
        elif isinstance(answer, TimeUp):
            answer = TimeUp(self.step)
            self.request, self._time_is_up, self.state.timer_running = None, True, False
        else:
            self.request, self._reply = None, answer
        self._menu = self._allowed = None
        self.answers.append(answer)

    # What is legal

    def refusal(self, answer: Answer) -> Refusal | None:
        """Why this answer would not be taken, if there is a reason."""
        request = self.request
        if isinstance(request, CommandRequest):
            if isinstance(answer, Command):
                refusal = self.state.flow.refusal(self._chooser(), answer.verb, answer.key)
                if answer.target and not refusal and answer.target not in self.targets(answer):
                    refusal = Refusal(Reason.NOT_A_TARGET)
                self._allowed = None if refusal else answer
                return refusal
            if isinstance(answer, Order) and request.actor and self.state.flow.takes_orders:
                return None
        elif isinstance(request, TimingRequest) and isinstance(answer, Timing):
            in_range = 0 <= answer.fill <= 1 and 0 <= answer.count <= _MOST_TIMING_COUNT
            return None if in_range else Refusal(Reason.OUT_OF_RANGE)
        if isinstance(answer, TimeUp):
            return None if self.timer_running else Refusal(Reason.NO_TIMER)
        if request is None:
            return Refusal(Reason.NOTHING_ASKED)
        match request, answer:
            case TargetRequest(), Target():
                return None if answer.key in request.candidates else Refusal(Reason.NOT_A_TARGET)
            case TargetRequest() | CommandRequest(can_cancel=True) | ChoiceRequest(can_cancel=True), Cancel():
                return None
            case ChoiceRequest(), Choose():
                known = 0 <= answer.value < len(request.options)
                return request.options[answer.value].refusal if known else NOT_OFFERED
            case NumberRequest(), Choose():
                fits = 0 <= answer.value < 10**request.digits or answer.value == request.current
                return None if fits else Refusal(Reason.TOO_MANY_DIGITS, str(request.digits))
            case _, Edit():
                return None
        return Refusal(Reason.WRONG_KIND_OF_ANSWER)

    def menu(self) -> tuple[MenuOption, ...]:
        """The options of the waiting command request, allowed or not. `text.menus` puts them into words."""
        if not isinstance(self.request, CommandRequest):
            return ()
        if self._menu is None:
            self._menu = tuple(self.state.flow.menu(self._chooser()))
        return self._menu

    def commands(self) -> list[Command]:
        """What the menu allows, without targets. Several times quicker than `menu`."""
        if not isinstance(self.request, CommandRequest):
            return []
        flow, hero = self.state.flow, self._chooser()
        return [Command(verb, key) for verb, key in flow.commands(hero) if not flow.refusal(hero, verb, key)]

    def skill_for(self, command: Command) -> Skill | None:
        """The skill or item that a command to the waiting request would use."""
        hero = self._chooser()
        return menus.skill_for(hero, command.verb, command.key) if hero else None

    def targets(self, command: Command) -> list[str]:
        """Whom a command to the waiting request may be aimed at, or would hit."""
        hero, skill = self._chooser(), self.skill_for(command)
        return self.candidates(hero.key, skill) if hero and skill else []

    def candidates(self, user: str, skill: Skill) -> list[str]:
        """Whom anyone's skill may be aimed at, or would hit."""
        return [target.key for target in targeting.candidates(self.state.battlers[user], skill)]

    def preview(self, user: str, skill: Skill, target: str) -> Preview:
        return previews.preview(self.state.battlers[user], skill, self.state.battlers[target])

    def _chooser(self) -> Hero | None:
        request = self.request
        return (
            self.state.hero(request.actor) if isinstance(request, CommandRequest) and request.actor else None
        )

    # Views among the events

    def _before_event(self, event: events.Event) -> None:
        if self._watched or isinstance(event, events.Planning | events.Decided):
            self._show()

    def _show(self) -> None:
        view = self.view()
        if view != self._shown:
            self._shown = view
            self.state.events.append(events.Shown(view))
