"""The battle screen: it shows what its controller is doing, and hands it the player's input."""

import math
from collections.abc import Callable
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size

from tui_battle.battle.forecast import Press
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Answer, ChoiceRequest, MenuEntry, NumberRequest, TimeUp
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.settings import Settings
from tui_battle.stage.raster.captions import OverlayLine, Run
from tui_battle.stage.raster.memo import forget_scenes
from tui_battle.stage.stage import Stage
from tui_battle.text.explain.topics import Inspector
from tui_battle.text.narration import ENDINGS
from tui_battle.ui.battle.action_commands.prompting import Prompting
from tui_battle.ui.battle.battle_log import BattleLog
from tui_battle.ui.battle.command_windows import TargetWindow
from tui_battle.ui.battle.controller import Autopilot, BattleController
from tui_battle.ui.battle.panels import BattlePanels
from tui_battle.ui.battle.rules_help import rules_help
from tui_battle.ui.battle.status_window import party_health
from tui_battle.ui.gate import HELD, TIMED, UNASKED
from tui_battle.ui.keymap import bind, key_name
from tui_battle.ui.modals.help import HelpScreen
from tui_battle.ui.modals.inspect import InspectScreen
from tui_battle.ui.modals.pause import Pages, PausableScreen
from tui_battle.ui.text import Line, gap, join, wrap
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Menu
from tui_battle.ui.widgets.stage_view import StageView
from tui_battle.ui.widgets.text_panel import TextPanel

TRANSITION_SECONDS = 0.3
INSTRUCTION_COLOUR = "#7cc4ff"
GRACE_SECONDS = 0.4
"""A key that was meant to hurry the last blow must not dismiss the rewards."""


class BattleScreen(PausableScreen[Battle | None]):
    """Plays a watched battle, new or resumed, and returns it once the player has seen the ending."""

    CSS_PATH = Path(__file__).with_name("battle.tcss")
    AUTO_FOCUS = ""
    BINDINGS = [
        bind("confirm", "proceed", "Continue"),
        bind("cancel", "proceed"),
        bind("confirm", "time_a_press", "Press"),
        bind("parry", "time_a_press", "Parry"),
        bind("repeat", "repeat", "Repeat"),
        bind("inspect", "inspect", "Inspect"),
        bind("page_up", "open_log", "Log"),
    ]

    def __init__(
        self,
        battle: Battle,
        player: Autopilot | None = None,
        on_answer: Callable[[Answer], object] | None = None,
        backdrop: str = "",
    ) -> None:
        super().__init__()
        database = battle.database
        backdrop = database.backdrop_of(battle.setup.troop, backdrop)
        stage = Stage(database.art, battle.layout, backdrop, seed=battle.setup.seed)
        self.battle = battle
        self.controller = BattleController(battle, stage, player, on_answer, self._wake)
        self.windows = self.controller.windows
        self.stage_view = StageView(stage)
        self.panels = BattlePanels(self.controller)
        self.results = TextPanel(id="results", classes="-lit")
        self.purse = TextPanel(id="purse")
        self.is_leaving = False
        self.act = ""
        """The key of the run's act, whose music it has."""
        self._may_leave_at = math.inf
        self._asked: object = None
        self._actions_ended = 0
        self._instruction: list[str] = []

    def compose(self) -> ComposeResult:
        yield self.stage_view
        if self.controller.has_gauges:
            self.stage_view.add_class("-over-gauges")
            yield self.controller.gauges
        yield self.panels
        yield from (self.controller.message, self.results, self.purse)
        yield from (self.windows.choice, self.windows.number)
        yield HintBar()

    def on_mount(self) -> None:
        self.controller.shown.sounds.open(self.app.sound, self.battle, self.act)
        self.controller.is_saving, self.controller.app_clock = self.app.is_saving, self.app.clock
        self.controller.configure(self.settings)
        self.controller.stage.transition("in", self.controller.clock.now)

    def size_classes(self, size: Size) -> dict[str, bool]:
        finer = {
            "-widest": size.width >= 160,
            "-middling": 29 <= size.height < 36,
            "-tallest": size.height >= 48,
        }
        return super().size_classes(size) | finer

    def uncovered(self) -> None:
        super().uncovered()
        self.stage_view.uncovered()

    def on_screen_suspend(self) -> None:
        self.app.sound.cancel()  # the count of a timed press

    def on_unmount(self) -> None:
        self.app.sound.ambience()

    def answer(self, answer: Answer) -> None:
        self.controller.answer(answer)

    def leave(self) -> None:
        """Play the closing transition, and then dismiss."""
        controller, self.is_leaving = self.controller, True
        controller.stage.transition("out", controller.clock.now, TRANSITION_SECONDS)
        controller.log.wait(TRANSITION_SECONDS)
        controller.touch()

    @property
    def settings(self) -> Settings:
        """Those that this battle is played with."""
        return self.app.settings

    @property
    def is_reading(self) -> bool:
        return self.controller.log.is_open

    # Time

    def interrupted(self) -> None:
        self.controller.configure(self.settings)
        self.controller.resume(self.app.clock())

    def advance(self, now: float) -> float:
        controller, message = self.controller, self.controller.message
        controller.stage.reduced_motion = controller.settings.reduced_motion or self.app.link_is_slow
        controller.aid.is_stage_plain = controller.stage.reduced_motion or not self.app.palette.display.fine
        was_unread = message.unread
        due = message.advance(now)
        controller.changed |= was_unread != message.unread
        due = min(due, controller.advance(now))
        if message.unread and controller.changed:
            due = now  # it may have only just been told
        if controller.finished and self._may_leave_at == math.inf:
            self._may_leave_at = now + GRACE_SECONDS / controller.stage.speed
            controller.changed = True
        if self.is_leaving and not controller.busy:
            forget_scenes()
            self.dismiss(self.battle)
            return math.inf
        if self.windows.forecaster.is_behind:
            self.call_after_refresh(controller.touch)
        changed, controller.changed = controller.changed, False
        if changed:
            self._show()
        if self.is_reading:
            return due
        stage_due = self.stage_view.advance(controller.clock.now, changed or bool(controller.prompting))
        return min(due, controller.clock.in_app_time(stage_due), self.panels.advance(now))

    def _wake(self) -> None:
        self.app.request_frame()

    # What is on screen

    def _show(self) -> None:
        controller, windows, message = self.controller, self.windows, self.controller.message
        reading, timer = self.is_reading, self._timer()
        ended = (controller.finished or self.is_leaving) and not reading
        speaking = (message.unread or bool(message.pieces and windows.current)) and not (ended or reading)
        self.stage_view.is_covered, controller.gauges.visible = reading, not reading
        self.panels.visible = not (ended or speaking)
        self.panels.show(timer)
        self.results.display, message.display = ended, speaking
        self.purse.display = speaking and controller.shows_gold
        for question in (windows.choice, windows.number):
            question.display = question is windows.current and not reading
            question.set_class(speaking, "-aside")
        if ended:
            self._show_results()
        if speaking:
            self._show_speech(timer)
        self._show_instruction()
        controller.stage.set_cursor(windows.aimed_at())
        focused = controller.log if reading else windows.current
        if focused is self.focused:
            self.refresh_bindings()
        self.set_focus(focused, scroll_visible=False)
        self._guard()

    def _show_results(self) -> None:
        ran_out = any(isinstance(answer, TimeUp) for answer in self.battle.answers[-1:])
        told = self.controller.choreography.results
        lines: list[str | Line] = [join([[sentence] for sentence in line], gap(2)) for line in told if line]
        self.results.set_title(ENDINGS["timeout" if ran_out else self.battle.outcome or "abort"])
        self.results.update(lines or ["Time has run out." if ran_out else "The battle is over."])

    def _show_speech(self, timer: Line) -> None:
        message, gold = self.controller.message, self.controller.shown.view.gold
        message.set_class(message.unread, "-lit")
        message.set_title(join([[(message.speaker, "accent" if message.unread else "dim")], timer]))
        # It covers the status window, and a question may be about HP.
        message.set_footer(party_health(self.controller.shown.view) if self.windows.current else [])
        self.purse.update([[(f"{gold} {self.battle.database.terms.word('gold')}", "gold")]])

    def _show_instruction(self) -> None:
        """In a lesson, the last thing said stays along the top of the stage while orders are given."""
        is_needed = not self.battle.setup.pays and self.windows.current in self.windows.menus
        lines = wrap(self.controller.last_speech, self.size.width - 2) if is_needed else []
        texts = [text for line in lines if (text := "".join(part for part, _ in line).strip())]
        if texts != self._instruction:
            self._instruction = texts
            overlay = [
                OverlayLine((Run(f" {text} ", INSTRUCTION_COLOUR),), y) for y, text in enumerate(texts)
            ]
            self.controller.stage.set_overlay(overlay)

    def _timer(self) -> Line:
        if (seconds_left := self.controller.seconds_left) is None:
            return []
        minutes, seconds = divmod(math.ceil(seconds_left), 60)
        return [("Time ", "dim"), (f"{minutes}:{seconds:02}", "accent" if seconds_left > 10 else "bad")]

    def _guard(self) -> None:
        """Presses that were meant to hurry the battle along must not answer what it asks next."""
        controller, before = self.controller, self._asked
        asked = self._asked = self.windows.request or controller.prompting or controller.finished
        if asked is before or not asked:
            return
        acted = self._actions_ended != controller.choreography.actions_ended
        self._actions_ended = controller.choreography.actions_ended
        if asked is controller.prompting:
            self.app.gate.guard(TIMED)
        elif (
            controller.finished
            or (isinstance(asked, ChoiceRequest | NumberRequest) and type(before) is not type(asked))
            or (not before and controller.stage.speed < math.inf)
        ):
            self.app.gate.guard(UNASKED)
        elif acted:
            self.app.gate.guard(HELD)

    @on(Menu.Highlighted)
    @on(BattleLog.Toggled)
    def _catch_up(self) -> None:
        self.controller.touch()

    def on_resize(self, event: events.Resize) -> None:
        self.update_classes(self.size_classes(event.size), animate=False)
        self.call_after_refresh(self.controller.touch)

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        controller = self.controller
        if action == "proceed":
            return not (self.windows.current or controller.prompting)
        if action == "repeat":
            return controller.can_repeat and not self.is_reading
        if action in ("inspect", "open_log"):
            return not (self._prompting or self.is_reading)
        if action == "time_a_press":
            return self._prompting is not None
        return True

    def hint_for(self, binding: Binding) -> str:
        if binding.action.startswith("change_hero") and binding.description:
            return self.windows.handover.label if self.windows.handover else "Hero"
        if binding.action == "repeat" and self.windows.orders.is_showing_repeat:
            return "Go"
        if binding.action == "proceed" and self._is_playing:
            return "Hurry"
        if binding.action == "time_a_press":
            return self._prompting.hint_for(binding.id or "") if self._prompting else ""
        return binding.description

    def key_for(self, binding: Binding) -> str:
        if binding.action == "time_a_press" and self._prompting:
            return self._prompting.prompt.labels[binding.id or ""].title()  # as its bar does
        return super().key_for(binding)

    @property
    def _prompting(self) -> Prompting | None:
        """The action command, while it has the keys."""
        return None if self.focused else self.controller.prompting

    @property
    def _is_playing(self) -> bool:
        """Nothing is being asked of the player."""
        controller = self.controller
        is_asking = self.focused or controller.prompting or controller.message.unread
        return not (is_asking or controller.finished or self.is_leaving)

    def on_key(self, event: events.Key) -> None:
        """A timed press is taken here, since a binding's action is not told when it was made."""
        key = key_name(event)
        if self._prompting and self._prompting.prompt.listens_to(self.app.keymap.action(key)):
            event.stop()
            self._prompting.press(key, event.time)
            self._wake()
        elif self._is_playing and event.key not in self.active_bindings:
            self.controller.hurry()

    def action_proceed(self) -> None:
        controller = self.controller
        if controller.message.unread:
            controller.message.proceed()
            controller.touch()
        elif self._is_playing:
            controller.hurry()
        elif not self.is_leaving and self.app.clock() >= self._may_leave_at:
            self.leave()

    def action_repeat(self) -> None:
        self.windows.repeat()

    def action_open_log(self) -> None:
        self.controller.log.open()

    def action_inspect(self) -> None:
        self.app.push_screen(self._inspect_screen())

    def _inspect_screen(self) -> InspectScreen:
        shown, subject = self.controller.shown, self.windows.subject
        press = Press(is_automatic=self.controller.settings.timing == "off")
        foresight = shown.shows_intents and self.windows.current is not None
        board = None if self.windows.forecaster.is_behind else shown.round_forecast
        inspector = Inspector(self.battle, foresight, press, board)
        topics, art = inspector.topics(shown.view), self.battle.database.art
        screen = self.app.installed(InspectScreen)
        if isinstance(subject, MenuEntry) and (prize := inspector.prize(subject)):
            screen.offer(art, [prize, *topics])
        elif isinstance(subject, str):
            screen.offer(art, topics, subject)
        else:
            skill = subject.skill if subject and subject.verb in (Verb.SKILL, Verb.ITEM) else None
            screen.offer(art, topics, self.windows.chooser, skill)
        return screen

    def help_screen(self) -> HelpScreen:
        return HelpScreen(f"{self.battle.database.system.rules.capitalize()} rules", rules_help(self.battle))

    def pause_pages(self) -> Pages:
        return {"Inspect": self._inspect_screen, **super().pause_pages()}

    # The mouse

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._aim(event)

    def on_click(self, event: events.Click) -> None:
        if self.is_reading:
            self.controller.log.action_close()
        elif self.controller.prompting and not self.windows.current:
            self.controller.prompting.press("enter", event.time)
        elif self.windows.current is None:
            self.action_proceed()
        elif window := self._aim(event):
            window.action_pick()

    def on_mouse_scroll_up(self) -> None:
        if self.is_reading:
            self.controller.log.action_scroll_lines(-2)
        elif not self.controller.prompting:
            self.controller.log.open()

    def on_mouse_scroll_down(self) -> None:
        if self.is_reading:
            self.controller.log.action_scroll_lines(2)

    def _aim(self, event: events.MouseEvent) -> TargetWindow | None:
        """Follow the pointer to a target on the stage or on the board, if it is on one."""
        window = self.focused
        if isinstance(window, TargetWindow) and window.aim_at(
            self.panels.board.battler_at(event) or self.stage_view.figure_at(event)
        ):
            return window
        return None
