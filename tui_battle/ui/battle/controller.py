"""The life of a frame: the log works its queue, and when nothing is busy the battle takes a step."""

import math
from collections.abc import Callable
from typing import Protocol

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import (
    Answer,
    ChoiceRequest,
    CommandRequest,
    Edit,
    NumberRequest,
    Request,
    TargetRequest,
    TimeUp,
    TimingRequest,
    Wait,
)
from tui_battle.battle.protocol.timing import automatic
from tui_battle.battle.protocol.views import TICKS_A_SECOND
from tui_battle.settings import Settings
from tui_battle.stage.stage import Stage
from tui_battle.text.narration import Narrator, Piece, Sentence
from tui_battle.ui.battle.action_commands.aid import TimingAid
from tui_battle.ui.battle.action_commands.prompting import Prompting
from tui_battle.ui.battle.battle_log import BattleLog
from tui_battle.ui.battle.battle_windows import BattleWindows
from tui_battle.ui.battle.message_window import MessageWindow
from tui_battle.ui.battle.playback.choreography import Choreography
from tui_battle.ui.battle.playback.clock import HURRY, BattleClock
from tui_battle.ui.battle.playback.moments import Moments
from tui_battle.ui.battle.playback.shown_state import ShownState
from tui_battle.ui.battle.time_gauges import REDRAW_SECONDS, TimeGauges

STEPS_A_FRAME = 60
"""At instant speed, the screen still gets a frame after this many steps of the battle."""
THINKING_SECONDS = 0.004
"""A bot that has taken this long leaves its other orders for later frames."""


class Autopilot(Protocol):
    """Whatever answers in the player's place."""

    def decide(self, battle: Battle) -> Answer: ...


class BattleController:
    """`wake` asks for a frame at once, because an answer has changed something."""

    def __init__(
        self,
        battle: Battle,
        stage: Stage,
        player: Autopilot | None,
        on_answer: Callable[[Answer], object] | None,
        wake: Callable[[], object],
    ) -> None:
        self.battle, self.stage, self.player = battle, stage, player
        self.settings = Settings()
        self.clock = BattleClock()
        self.shown = ShownState(stage, self.clock, battle.view(), battle.database.terms)
        self.narrator = Narrator(battle)
        self.log = BattleLog(stage, self.clock)
        self.message = MessageWindow()
        moments = Moments(battle, self.log, self.shown, self._say_in_passing)
        self.choreography = Choreography(battle, self.narrator, self.log, self.shown, moments)
        self.windows = BattleWindows(battle, self.narrator, self.shown, self.answer, self.touch)
        self.gauges = TimeGauges(self.shown)
        self.has_gauges = battle.database.system.battle_system != "turns"
        self._ticks_waited = 0.0
        """In active time, since the battle was last told how long the player has taken."""
        self.prompting: Prompting | None = None
        self.aid = TimingAid(has_parries=battle.database.system.timing.parry is not None)
        self.seconds_left: float | None = battle.timer_seconds if battle.timer_running else None
        """On the battle timer. The battle is told the whole seconds, so that a save can hold them."""
        self.last_speech = ""
        """Until the next action starts."""
        self.shows_gold = self.changed = self._held_back = False
        self.may_step: Callable[[], bool] = lambda: True
        self.is_saving: Callable[[], bool] = lambda: False
        self.app_clock: Callable[[], float] = lambda: 0
        self.keeps_time = True
        """False in a replay, where the recording says when time ran out."""
        self._on_answer, self._wake = on_answer, wake

    def configure(self, settings: Settings) -> None:
        self.settings = settings
        self.stage.speed = settings.speed_factor
        self.shown.shows_intents = settings.shows_intents(self.battle.database.system.show_intents)
        self.shown.show(self.shown.view)

    @property
    def busy(self) -> bool:
        return self.log.busy or self.message.unread

    @property
    def finished(self) -> bool:
        return self.battle.over and not self.busy

    @property
    def can_repeat(self) -> bool:
        request = self.windows.request
        return isinstance(request, CommandRequest) and self.windows.orders.can_repeat(request)

    # From the player

    def touch(self) -> None:
        """What is on screen is out of date."""
        self.changed = True
        self._wake()

    def answer(self, answer: Answer) -> None:
        if ticks := min(int(self._ticks_waited), self.battle.ticks_to_spare() or 0):
            self._wait(ticks)
        self._give(answer)
        self._wake()

    def _give(self, answer: Answer) -> None:
        if not self.battle.refusal(answer):
            self.windows.orders.note(self.battle.request, answer)
        self.battle.answer(answer)
        self.changed = True
        if isinstance(answer, Edit):
            self.windows.current = None  # opened afresh, since a switch may change what is on offer
        else:
            self.windows.close(answer)
        if self._on_answer:
            self._on_answer(answer)

    def hurry(self) -> None:
        """Fast-forward until something is asked."""
        self.clock.rate = HURRY
        self._wake()

    def resume(self, now: float) -> None:
        self.clock.resume(now)
        self.changed = True
        if self.prompting:
            self.prompting.resume(now)

    # A frame

    def advance(self, now: float) -> float:
        """Returns when there will be more to do."""
        elapsed = self.clock.follow(now)
        self._count_down(elapsed)
        if self._time_runs:
            self._let_time_run(elapsed)
        if self.prompting:
            self._run_prompt(self.prompting, now)
        steps, self._held_back = 0, False
        while steps < STEPS_A_FRAME:
            while not self.message.unread and self.log.play_next():
                self.changed = True
            if self.busy or not self._step(now):
                break
            steps += 1
            self.changed = True
            if self.player and self.app_clock() > now + THINKING_SECONDS:
                self._held_back = True
                break
        if self.windows.current or self.message.unread or self.finished:
            self.clock.rate = 1
        if self.message.passes_by_itself if self.message.unread else self.log.busy or self.prompting:
            self.stage.stir(self.clock.now)
        commanding = isinstance(self.windows.request, CommandRequest | TargetRequest)
        self.shown.set_chooser(commanding, self.windows.chooser)
        self.changed |= self.windows.forecaster.is_behind
        self.shown.set_outlook(self.windows.outlook(self.settings.timing != "off"))
        self.shown.set_speaker(self.message.speaker if self.message.unread else "")
        filling = self.gauges.advance(now, self._ticks_waited) if self.shown.view.gauges else math.inf
        if self._time_runs:
            filling = now + REDRAW_SECONDS
        if self.prompting or steps == STEPS_A_FRAME or self._held_back:
            return now
        tick = math.inf if self.seconds_left is None else now + (self.seconds_left % 1 or 1)
        return min(tick, filling, math.inf if self.message.unread else self.clock.in_app_time(self.log.due))

    def _step(self, now: float) -> bool:
        """False if it can only wait."""
        battle = self.battle
        if battle.over or not self.may_step():
            return False
        if battle.request is not None:
            return self._ask(battle.request, now)
        self._queue(battle.update())
        return True

    def _queue(self, happened: list[events.Event]) -> None:
        for event in happened:
            match event:
                case events.Said():
                    self.log.push(self._say, event, self.narrator.read(event.text))  # with the names of now
                case events.TimerSet(seconds):
                    self.log.push(setattr, self, "seconds_left", seconds)
                case events.TimePassed(ticks):
                    self.log.push(self.gauges.pass_ticks, ticks)
                    self.log.push(self.log.wait, ticks / TICKS_A_SECOND)
                case events.Decided():
                    self.log.push(setattr, self, "seconds_left", None)
                case events.Planning():
                    self.windows.orders.start_round()
                case events.ActionStarted():
                    self.log.push(setattr, self.message, "pieces", [])
                    self.log.push(setattr, self, "last_speech", "")
            self.choreography.stage(event)

    def _ask(self, request: Request, now: float) -> bool:
        if self.windows.current or (self.prompting and self.prompting.prompt.result is None):
            return False
        if (self.windows.orders.is_repeating or isinstance(request, TimingRequest)) and self.is_saving():
            self._held_back = True  # the app holds back keys, but these are answered without one
            return False
        if answer := self.player.decide(self.battle) if self.player else self.windows.orders.unasked(request):
            self.windows.request = request
            self._give(answer)
        elif isinstance(request, TimingRequest):
            if self.log.is_open:
                return False  # the history hides the stage, and has the keys
            self._start_prompt(request, now)
        else:
            self.windows.orders.is_repeating = False
            self.windows.open(request)
            kind = request.kind if isinstance(request, ChoiceRequest) else ""
            if not (isinstance(request, NumberRequest) or kind in ("script", "item")):
                self.message.pieces = []  # a script's question keeps the words that led to it
            if kind == "retry":
                self.choreography.moments.raise_banner("defeat")
        return True

    def _say_in_passing(self, said: events.Said) -> None:
        self.log.push(self._say, said, self.narrator.read(said.text), passing=True)

    def _say(self, said: events.Said, pieces: list[Piece], passing: bool = False) -> None:
        speaker, speed = self.narrator.plain(said.speaker), self.stage.speed
        # What is said before the first command passes by itself, as does everything when nobody is playing.
        patience = 1 / speed if self.player or passing else None if self.battle.answers else 1
        self.message.tell(pieces, speaker, said.scroll, speed, patience)
        self.shows_gold = "\\$" in said.text
        words = self.last_speech = " ".join("".join(piece.text for piece in pieces).split())
        self.log.add_text(Sentence(f"{speaker}: {words}" if speaker else words, "info"))

    def _count_down(self, elapsed: float) -> None:
        if self.seconds_left is None:
            return
        before, self.seconds_left = self.seconds_left, max(self.seconds_left - elapsed, 0)
        self.battle.timer_seconds = math.ceil(self.seconds_left)
        self.changed |= math.ceil(before) != self.battle.timer_seconds
        if not self.seconds_left and self.keeps_time and self.battle.timer_running:
            self.seconds_left = None
            self._drop_prompt()
            self._give(TimeUp())

    # Active time

    @property
    def _time_runs(self) -> bool:
        """As in RPG Maker, it stops for an action, and in the lists of skills and items."""
        windows = self.windows
        is_choosing = windows.current not in (None, windows.skills, windows.items) and not self.busy
        return (
            is_choosing
            and self.has_gauges
            and not self.log.is_open
            and self.battle.ticks_to_spare() is not None
        )

    def _let_time_run(self, elapsed: float) -> None:
        self._ticks_waited += min(elapsed, 0.25) * TICKS_A_SECOND
        if self._ticks_waited >= (ticks := (self.battle.ticks_to_spare() or 0) + 1):
            self._wait(ticks)

    def _wait(self, ticks: int) -> None:
        """The window stays open through whatever happens meanwhile, for as long as its question stands."""
        battle, asked, offered = self.battle, self.battle.request, self.battle.menu()
        self._ticks_waited, self.changed = 0, True
        battle.answer(Wait(ticks))
        happened = [event for event in battle.advance() if not isinstance(event, events.TimePassed)]
        self._queue(happened)
        speaks = any(isinstance(event, events.Said) for event in happened)
        if speaks or (battle.request, battle.menu()) != (asked, offered):
            self.windows.current = self.windows.request = None
        if self._on_answer:
            self._on_answer(Wait(ticks))

    # Action commands

    def _start_prompt(self, request: TimingRequest, now: float) -> None:
        act = self.choreography.action_for(request)
        if self.settings.timing == "off":
            self._give(automatic(request))
            return
        self.clock.rate = 1
        self.prompting = Prompting(request, act, self.settings, self.aid, now)
        self._run_prompt(self.prompting, now)

    def _run_prompt(self, prompting: Prompting, now: float) -> None:
        if result := prompting.update(now):
            self._give(result)
        elif prompting.prompt.is_over(now):
            self._drop_prompt()

    def _drop_prompt(self) -> None:
        self.prompting, self.changed = None, True
