"""The battle screen: where its windows go, and where keys and clicks go."""

import math
from collections.abc import Callable, Sequence

from rich.cells import cell_len

from tui_battle.battle.battler import Battler
from tui_battle.battle.manager import Battle
from tui_battle.battle.requests import Answer, CommandRequest, TargetRequest
from tui_battle.stage.stage import Stage
from tui_battle.ui.battle.conductor import Autopilot, Conductor
from tui_battle.ui.battle.layout import Layout, lay_out
from tui_battle.ui.battle.status import StatusWindow
from tui_battle.ui.narration import ENDINGS, side_of
from tui_battle.ui.screen import GameScreen, Press
from tui_battle.ui.text import Line, gap, join
from tui_battle.ui.windows.base import Gesture
from tui_battle.ui.windows.page import TextWindow

SLIDE_SECONDS = 0.15
CURTAIN_SECONDS = 0.3
WIDEST_MESSAGE = 100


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
        backdrop = database.troops[battle.setup.troop].backdrop or backdrop or database.system.backdrop
        stage = Stage(database.art, battle.flow.layout, backdrop, seed=battle.setup.seed)
        self.battle = battle
        self.conductor = conductor = Conductor(battle, stage, player, on_answer)
        self.extra_keys: dict[str, Callable[[], object]] = {}
        """Handlers for more actions, such as `debug`."""
        self.way_out: tuple[str, Callable[[], object]] | None = None
        """An entry for the pause menu, such as going back to the title."""
        self.add(conductor.battlefield)
        self.status = self.add(StatusWindow(database, conductor.cast))
        self.add(conductor.log)
        self.help_window = self.add(TextWindow())
        self.results = self.add(TextWindow(centred=True))
        self.add(conductor.message)
        self.gold = self.add(TextWindow(centred=True))
        for window in conductor.desk.windows:
            self.add(window)
        self._slid = 1.0
        """How far the status window is towards the centre."""
        self._slid_at = 0.0
        self._leaving = False

    def answer(self, answer: Answer) -> None:
        self.conductor.answer(answer)

    def begin(self) -> None:
        width, height = self.game.cells
        self.conductor.battlefield.place(*lay_out(width, height - 1).stage)
        self.conductor.configure(self.game.settings)
        self.conductor.stage.transition("in", self.conductor.tempo.now)

    def interrupted(self, seconds: float) -> None:
        self.conductor.configure(self.game.settings)
        self.conductor.interrupt(seconds, self.game.clock())

    # Time

    def advance(self, now: float) -> float:
        conductor = self.conductor
        if conductor.message.unread:
            conductor.message.advance(now)
            conductor.changed |= not conductor.message.unread
        due = conductor.advance(now)
        self.stale |= conductor.changed
        conductor.changed = False
        if self._leaving and not conductor.busy:
            self.close(self.battle)
        return min(due, self._slide(now))

    def _slide(self, now: float) -> float:
        conductor, goal = self.conductor, 0 if self.conductor.cast.choosing else 1
        if self._slid == goal:
            self._slid_at = now
            return math.inf
        still = conductor.settings.reduced_motion or conductor.stage.speed == math.inf
        # It makes way for a menu at once, so that nothing is hidden while the player chooses.
        step = 1 if still or not goal else min(now - self._slid_at, 1 / 30) / SLIDE_SECONDS
        self._slid, self._slid_at, self.stale = min(self._slid + step, goal), now, True
        return now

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
            if action in ("confirm", "cancel"):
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
            self.status.pointed = ""
            super().point(gesture, x, y)
            on_stage = conductor.battlefield.box.contains(x, y) and not self.is_reading
            key = conductor.battlefield.figure_under_mouse() if on_stage else self.status.pointed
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
        return bool(desk.memory) and isinstance(desk.request, CommandRequest)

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

        desk = self.conductor.desk
        if action == "pause":
            self.game.open(PauseScreen(self.battle, self.way_out))
        elif action == "help":
            self.game.open(HelpScreen(self.battle))
        elif isinstance(desk.subject, Battler):
            self.game.open(InspectScreen(self.battle, desk.subject.key))
        else:
            key, skill = (
                desk.chooser.key if desk.chooser else "",
                desk.subject.skill if desk.subject else None,
            )
            self.game.open(InspectScreen(self.battle, key, skill))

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
            ("confirm", "Choose"),
            *[("cancel", "Back")] * desk.can_go_back,
            *[("repeat", "Repeat")] * self._can_repeat(),
            ("inspect", "Inspect"),
            ("page_up", "Log"),
            *always,
        ]

    # Layout

    def arrange_windows(self, width: int, height: int) -> None:
        conductor, layout = self.conductor, lay_out(width, height)
        conductor.battlefield.place(*layout.stage)
        conductor.stage.set_cursor(target.key for target in conductor.desk.aimed_at())
        self.activate(conductor.desk.window)
        self.stale = False
        if self.is_reading:
            self._arrange_history(layout)
        elif conductor.finished or self._leaving:
            self._arrange_results(layout)
        elif conductor.message.unread or (conductor.message.pieces and conductor.desk.window):
            self._arrange_message(layout)
        else:
            self._arrange_status(layout)
            self._arrange_band(layout)

    def _arrange_history(self, layout: Layout) -> None:
        log, (width, rows) = self.conductor.log, layout.stage.size
        top = rows // 3
        log.framed = log.active = True
        log.place(0, top, width, layout.status.bottom - top)

    def _arrange_results(self, layout: Layout) -> None:
        results, spoils = self.results, self.conductor.choreography.spoils
        results.heading, results.active = ENDINGS[self.battle.outcome or "abort"], True
        lines: list[str | Line] = [join([[told] for told in line], gap(2)) for line in spoils if line]
        results.paragraphs = lines = lines or ["The battle is over."]
        area = layout.below_stage
        spare = area.height - 2 - len(results.wrapped(area.width - 4))
        results.paragraphs = [""] * (spare // 2) + lines
        results.place(0, area.y + min(spare, 0), area.width, area.height - min(spare, 0))

    def _arrange_message(self, layout: Layout) -> None:
        conductor, area = self.conductor, layout.below_stage
        width, rows = min(area.width, WIDEST_MESSAGE), min(area.height, 8)
        conductor.message.active = conductor.message.unread
        conductor.message.place((area.width - width) // 2, area.y + (area.height - rows) // 2, width, rows)
        if conductor.shows_gold:
            purse = f"{conductor.cast.view.gold} {self.battle.database.terms.word('gold')}"
            self.gold.paragraphs = [[(purse, "gold")]]
            self.gold.place(area.width - cell_len(purse) - 9, 1, cell_len(purse) + 8, 3)
        self._arrange_question(layout)

    def _arrange_status(self, layout: Layout) -> None:
        conductor, status, (x, y, width, rows) = self.conductor, self.status, layout.status
        view = conductor.cast.view
        status.place(x - round(x / 2 * (1 - (1 - self._slid) ** 2)), y, width, rows)
        status.heading = f"Turn {view.turn}" if view.turn else ""
        status.corner = []
        if conductor.seconds_left is not None:
            minutes, seconds = divmod(math.ceil(conductor.seconds_left), 60)
            status.corner = [
                ("Time ", "dim"),
                (f"{minutes}:{seconds:02}", "accent" if minutes or seconds > 10 else "bad"),
            ]
        coming = [conductor.cast.battlers[key] for key in view.order if key in conductor.cast.battlers]
        names = [
            [(each.name, "info" if side_of(each.key) == "actor" else "warn")] for each in coming if each.alive
        ]
        status.footer = [("Next ", "dim"), *join(names, (" › ", "faint"))] if names else []

    def _arrange_band(self, layout: Layout) -> None:
        """The log has the band to itself, until a menu and its help need part of it."""
        conductor, band = self.conductor, layout.band
        log, helper = conductor.log, self.help_window
        log.framed = helper.framed = layout.roomy
        helper.paragraphs = conductor.desk.help()
        left = 0
        if conductor.desk.window and conductor.cast.choosing:
            conductor.desk.window.place(*layout.menu)
            left = layout.menu.width
        self._arrange_question(layout)
        if layout.roomy and conductor.desk.window:
            left = band.width * 9 // 20
            helper.place(0, band.y, left, band.height)
        elif helper.paragraphs:
            room = band.width - left - 2
            rows = max(min(len(helper.wrapped(room)), 5), band.height)
            helper.paragraphs = [[gap(1), *line] for line in helper.wrapped(room)]
            helper.place(left, band.bottom - rows, band.width - left, rows)
            return
        log.place(left, band.y, band.width - left, band.height)

    def _arrange_question(self, layout: Layout) -> None:
        """A choice or a number goes at the foot of the stage."""
        desk, stage = self.conductor.desk, layout.stage
        if desk.window is desk.number:
            width, rows = max(3 * len(desk.number.figures) + 4, 14), 5
        elif desk.window is desk.choice:
            widths = [cell_len(entry.label + entry.detail) + 10 for entry in desk.choice.entries]
            width = min(max(24, cell_len(desk.choice.heading) + 6, *widths), stage.width)
            rows = min(max(desk.choice.rows, 1) + 2, stage.height - 1)
        else:
            return
        desk.window.place((stage.width - width) // 2, stage.bottom - rows, width, rows)
