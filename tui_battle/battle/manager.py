"""A battle's interface: it takes a step, says what it needs, and checks what it is told."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from math import inf
from typing import Literal, NamedTuple

from tui_battle.battle import targeting, viewing
from tui_battle.battle.actions import menus
from tui_battle.battle.model.copying import shallow_copy
from tui_battle.battle.model.dice import Dice
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState, WaitError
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
    Wait,
)
from tui_battle.battle.protocol.setup import Outcome, Party, Setup
from tui_battle.battle.protocol.views import BattleView
from tui_battle.battle.roster import party_of
from tui_battle.battle.rules import flow_of
from tui_battle.database.model.records import Database, Skill

_MOST_TIMING_COUNT = 100
_FROM_OUTSIDE = frozenset({Edit, TimeUp})
_COPIED_AT = (CommandRequest, TargetRequest)


class _Stretch(NamedTuple):
    """From this point of a battle's history on, it had these dice, and sent events or did not."""

    answers: int
    step: int
    dice: Dice | None
    reporting: bool


_SILENT: tuple[_Stretch, ...] = (_Stretch(0, 0, None, False),)
_REPORTING: tuple[_Stretch, ...] = (_Stretch(0, 0, None, True),)


class Battle:
    """Without `reporting` it sends no events, and an update runs on to the next request.

    A `Shown` view comes before each turn and the outcome, and in a `watched` battle with every change.
    `state` is there to be read, by bots and inspectors. Only answers change it.
    """

    __slots__ = (
        "_allowed", "_menu", "_reply", "_shown", "_steps", "_stretches", "_time_is_up", "_watched",
        "answers", "over", "request", "state", "step",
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
        self._stretches = _REPORTING if state.reporting else _SILENT
        state.flow = flow = flow_of(state)
        flow.set_up(setup.party)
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
            told += self._run_to(answer.step if isinstance(answer, TimeUp) else inf)
            self.answer(answer)
        return told

    def _run_to(self, step: float) -> list[events.Event]:
        told = []
        while self.request is None and not self.over and self.step < step:
            told += self.update()
        return told

    # Looking ahead

    def fork(
        self,
        *,
        dice: Dice | None = None,
        reporting: bool | None = None,
        watcher: Callable[[events.Event], None] | None = None,
    ) -> Battle:
        """An independent battle in the same state, which rolls as this one will unless given other dice.

        At a command or a target it is a copy. Anywhere else the battle is played again from its answers,
        which takes a hundred times as long and knows nothing of `play_move` or of changes made to `state`.
        A `watcher` is told each event as it happens, and then no views are made.
        """
        state = self.state
        if reporting is None:
            reporting = state.reporting
        if isinstance(self.request, _COPIED_AT):
            twin = shallow_copy(self)
            twin.state = state.fork(dice or state.dice.copy(), reporting)
            twin.answers = self.answers.copy()
            twin._steps = twin.state.flow.run()
            next(twin._steps)  # it asks what is being asked here
        else:
            twin = self._played_again()
            twin.state.dice, twin.state.reporting = dice or twin.state.dice, reporting
        twin._watched = self._watched and watcher is None
        twin.state.watcher = watcher or (twin._before_event if reporting else None)
        if dice or reporting != state.reporting:
            twin._stretches += (_Stretch(len(self.answers), self.step, dice and dice.copy(), reporting),)
        return twin

    def _played_again(self) -> Battle:
        first, *later = self._stretches
        twin = Battle(self.database, self.setup, first.reporting)
        for stretch in later:
            twin.follow(self.answers[len(twin.answers) : stretch.answers])
            twin._run_to(stretch.step)
            twin.state.dice = stretch.dice.copy() if stretch.dice else twin.state.dice
            twin.state.reporting = stretch.reporting
        twin.follow(self.answers[len(twin.answers) :])
        twin._run_to(self.step)
        twin._stretches, twin._watched, twin._shown = self._stretches, self._watched, self._shown
        twin.timer_seconds = self.timer_seconds
        return twin

    def play_move(
        self,
        user: str,
        skill: Skill,
        target: str = "",
        press: Callable[[TimingRequest], Timing] | None = None,
    ) -> list[events.Event]:
        """For a fork: anyone's move, now and out of turn, with its cost and all that it sets off.

        `press` answers action commands, which otherwise pass. It stops short at a script's question. The
        battle's request stays as it was, but once there is an `outcome` there is nothing more to play.
        """
        state = self.state
        state.flow.play_move(state.battlers[user], skill, state.battlers[target] if target else None, press)
        self._menu = self._allowed = None
        told, state.events = state.events, []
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

    def ticks_to_spare(self) -> int | None:
        """None unless time runs while the request waits. Then, a `Wait` this long changes only the gauges."""
        return self.state.flow.ticks_to_spare()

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
                elif type(reply) is Wait:
                    self.request = self._steps.throw(WaitError(reply.ticks))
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
        if type(answer) not in _FROM_OUTSIDE:
            self.request, self._reply = None, answer
        elif isinstance(answer, Edit):
            if answer.table == "switch":
                self.state.set_switch(answer.id, bool(answer.value))
            else:
                self.state.set_variable(answer.id, answer.value)
        else:
            answer = TimeUp(self.step)
            self.request, self._time_is_up, self.state.timer_running = None, True, False
        self._menu = self._allowed = None
        self.answers.append(answer)

    # What is legal

    def refusal(self, answer: Answer) -> Refusal | None:
        """Why this answer would not be taken, if there is a reason."""
        request = self.request
        # `isinstance` is slow to say no of a Struct.
        if type(request) is CommandRequest:
            if type(answer) is Command:
                state = self.state
                refusal = state.flow.refusal(
                    state.hero(request.actor) if request.actor else None, answer.verb, answer.key
                )
                if answer.target and not refusal and answer.target not in self.targets(answer):
                    refusal = Refusal(Reason.NOT_A_TARGET)
                self._allowed = None if refusal else answer
                return refusal
            if type(answer) is Order and request.actor and self.state.flow.takes_orders:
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
            case _, Wait() if self.ticks_to_spare() is not None:
                return None if answer.ticks > 0 else Refusal(Reason.OUT_OF_RANGE)
            case _, Edit():
                return None
        return Refusal(Reason.WRONG_KIND_OF_ANSWER)

    def menu(self) -> tuple[MenuOption, ...]:
        """The options of the waiting command request, allowed or not. `text.menus` puts them into words."""
        if not isinstance(self.request, CommandRequest):
            return ()
        if self._menu is None:
            self._menu = tuple(self.state.flow.menu(self.chooser()))
        return self._menu

    def commands(self) -> list[Command]:
        """What the menu allows, without targets. Several times quicker than `menu`."""
        if not isinstance(self.request, CommandRequest):
            return []
        flow, hero = self.state.flow, self.chooser()
        return [Command(verb, key) for verb, key in flow.commands(hero) if not flow.refusal(hero, verb, key)]

    def skill_for(self, command: Command) -> Skill | None:
        """The skill or item that a command to the waiting request would use."""
        hero = self.chooser()
        return menus.skill_for(hero, command.verb, command.key) if hero else None

    def targets(self, command: Command) -> list[str]:
        """Whom a command to the waiting request may be aimed at, or would hit."""
        hero, skill = self.chooser(), self.skill_for(command)
        return [target.key for target in targeting.choices(hero, skill)] if hero and skill else []

    def candidates(self, user: str, skill: Skill) -> list[str]:
        """Whom anyone's skill may be aimed at, or would hit."""
        return [target.key for target in targeting.candidates(self.state.battlers[user], skill)]

    def aimed(self, command: Command) -> Command | None:
        """The command with its target if that is still one, or else the first. None if it is not allowed."""
        if self.refusal(Command(command.verb, command.key)):
            return None
        targets = self.targets(command)
        return Command(
            command.verb, command.key, command.target if command.target in targets else "".join(targets[:1])
        )

    def chooser(self) -> Hero | None:
        """The hero whose command is being asked for."""
        request = self.request
        return self.state.hero(request.actor) if type(request) is CommandRequest and request.actor else None

    # Views among the events

    def _before_event(self, event: events.Event) -> None:
        if self._watched or isinstance(event, events.Planning | events.Decided):
            self._show()

    def _show(self) -> None:
        view = self.view()
        if view != self._shown:
            self._shown = view
            self.state.events.append(events.Shown(view))
