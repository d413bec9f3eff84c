"""The battle screen: where its windows go, and where keys and clicks go."""

import math
from collections.abc import Callable, Sequence

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Answer, CommandRequest, TargetRequest
from tui_battle.stage.raster.memo import forget_scenes
from tui_battle.stage.stage import Stage
from tui_battle.ui.battle.conductor import Autopilot, Conductor
from tui_battle.ui.battle.layout import Layout, plan_for
from tui_battle.ui.screen import GameScreen, Press
from tui_battle.ui.windows.base import Gesture

CURTAIN_SECONDS = 0.3
GRACE_SECONDS = 0.4
"""A key that was meant to hurry the last blow must not dismiss the rewards."""


class BattleScreen(GameScreen):
    """Plays a watched battle, new or resumed, and closes with it once the player has seen the ending."""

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
        self.conductor = conductor = Conductor(battle, stage, player, on_answer)
        self.extra_keys: dict[str, Callable[[], object]] = {}
        """Handlers for more actions, such as `debug`."""
        self.way_out: tuple[str, Callable[[], object]] | None = None
        """An entry for the pause menu, such as going back to the title."""
        self.panels = Layout(conductor)
        for window in self.panels.windows:
            self.add(window)
        self._leaving = False
        self._may_leave_at = math.inf

    def answer(self, answer: Answer) -> None:
        self.conductor.answer(answer)

    def begin(self) -> None:
        width, height = self.game.cells
        self.conductor.battlefield.place(*plan_for(width, height - 1).stage)
        self.conductor.configure(self.game.settings)
        self.conductor.is_saving = self.game.is_saving
        self.conductor.stage.transition("in", self.conductor.tempo.now)

    def interrupted(self, seconds: float) -> None:
        self.conductor.configure(self.game.settings)
        self.conductor.interrupt(seconds, self.game.clock())

    # Time

    def advance(self, now: float) -> float:
        conductor = self.conductor
        conductor.stage.reduced_motion = conductor.settings.reduced_motion or self.game.link_is_slow
        if conductor.message.unread:
            conductor.message.advance(now)
            conductor.changed |= not conductor.message.unread
        due = conductor.advance(now)
        self.stale |= conductor.changed
        conductor.changed = False
        if conductor.finished and self._may_leave_at == math.inf:
            self._may_leave_at = now + GRACE_SECONDS / conductor.stage.speed
            self.stale = True  # a last wait runs out with nothing else to show
        if self._leaving and not conductor.busy:
            forget_scenes()
            self.close(self.battle)
        if self.panels.slide(now):
            self.stale = True
            return now
        return due

    # Input

    def press(self, press: Press) -> None:
        conductor, action = self.conductor, press.action
        if action in self.extra_keys:
            self.extra_keys[action]()
        elif action in ("pause", "help") or (action == "inspect" and not conductor.prompting):
            self._open_aside(action)
        elif conductor.prompting:
            conductor.prompting.prompt.press(press.key, press.time)
        elif conductor.log.scrolled_back is not None:
            self._read_log(action)
        elif action == "page_up" and not self._is_paging():
            conductor.log.scroll_back(1)
        elif conductor.message.unread:
            if action in ("confirm", "cancel"):
                conductor.message.press(action)
        elif conductor.finished:
            if action in ("confirm", "cancel") and press.time >= self._may_leave_at:
                self._leave()
        elif conductor.desk.window is None:
            conductor.hurry()
        elif action == "repeat" and self._can_repeat():
            conductor.repeat()
        else:
            conductor.desk.window.press(action)

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        conductor = self.conductor
        on_hints = self.hint_line.box.contains(x, y)
        if gesture == "click" and not on_hints and (conductor.desk.window is None or self.is_reading):
            self.game.press("enter")
        elif gesture.startswith("wheel") and not (
            self.active_window and self.active_window.box.contains(x, y)
        ):
            if not conductor.prompting:
                conductor.log.point(gesture, x, y)
        else:
            self.panels.status.pointed = ""
            super().point(gesture, x, y)
            on_stage = conductor.battlefield.box.contains(x, y) and not self.is_reading
            key = conductor.battlefield.figure_under_mouse() if on_stage else self.panels.status.pointed
            conductor.desk.aim_at(key, pick=gesture == "click")

    @property
    def is_reading(self) -> bool:
        return self.conductor.log.scrolled_back is not None

    def _is_paging(self) -> bool:
        """In a list that has scrolled, the page keys are the list's."""
        window = self.conductor.desk.window
        return bool(window and window.footer and getattr(window, "index", 0))

    def _can_repeat(self) -> bool:
        desk = self.conductor.desk
        if not (desk.memory and isinstance(desk.request, CommandRequest)):
            return False
        return desk.memory.command_again(desk.request, self.battle.menu()) is not None

    def _read_log(self, action: str) -> None:
        log = self.conductor.log
        page = max(log.inner.height - 1, 1)
        steps = {"up": 1, "down": -1, "page_up": page, "page_down": -page, "first": 10**5}
        if action in steps:
            log.scroll_back(steps[action])
        else:
            log.scrolled_back = None

    def _open_aside(self, action: str) -> None:
        from tui_battle.ui.menus.help import HelpScreen
        from tui_battle.ui.menus.inspection import InspectScreen
        from tui_battle.ui.menus.pause import PauseScreen

        desk, view = self.conductor.desk, self.conductor.cast.view
        if action == "pause":
            self.game.open(PauseScreen(self.battle, self.way_out, view))
        elif action == "help":
            self.game.open(HelpScreen(self.battle))
        elif isinstance(desk.subject, str):
            self.game.open(InspectScreen(self.battle, desk.subject))
        else:
            key, skill = (
                desk.chooser,
                desk.subject.skill if desk.subject else None,
            )
            self.game.open(InspectScreen(self.battle, key, skill, view))

    def _leave(self) -> None:
        conductor, self._leaving = self.conductor, True
        conductor.stage.transition("out", conductor.tempo.now, CURTAIN_SECONDS)
        conductor.log.wait(CURTAIN_SECONDS)

    def hints(self) -> Sequence[tuple[str, str]]:
        conductor, desk = self.conductor, self.conductor.desk
        always = [("pause", "Pause"), ("help", "Help")]
        if self.is_reading:
            return [("↑↓", "Scroll"), ("cancel", "Close")]
        if conductor.prompting:
            return always
        if conductor.message.unread or conductor.finished or self._leaving:
            return [("confirm", "Continue"), ("page_up", "Log"), *always]
        if desk.window is None:
            return [("Any key", "Hurry"), ("page_up", "Log"), *always]
        return [
            ("↑↓", "Aim" if isinstance(desk.request, TargetRequest) else "Move"),
            *([("←→", desk.handover.label)] if desk.handover else []),
            ("confirm", "Choose"),
            *[("cancel", "Back")] * desk.can_go_back,
            *[("repeat", "Repeat")] * self._can_repeat(),
            ("inspect", "Inspect"),
            ("page_up", "Log"),
            *always,
        ]

    def arrange_windows(self, width: int, height: int) -> None:
        conductor = self.conductor
        conductor.stage.set_cursor(conductor.desk.aimed_at())
        self.activate(conductor.desk.window)
        self.stale = False
        self.panels.arrange(width, height, ended=conductor.finished or self._leaving)
