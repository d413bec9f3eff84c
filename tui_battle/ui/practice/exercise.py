"""One move, over and over, with a word on how far off each press was."""

from statistics import median

from msgspec.structs import replace
from textual.binding import Binding

from tui_battle.battle.manager import Battle
from tui_battle.campaign.storage.timing_record import TimingRecord
from tui_battle.settings import Settings
from tui_battle.stage.raster.captions import OverlayLine, Run
from tui_battle.ui.battle.action_commands.aid import Report
from tui_battle.ui.battle.action_commands.game import error_in_words
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.keymap import bind

RECENT = 10
LEAST_FOR_A_HABIT = 3
PASSED, FAILED, FAINT = "#7fe3a0", "#ff7285", "#b9bfd6"


class ExerciseScreen(BattleScreen):
    BINDINGS = [bind("cancel", "dismiss", "Back"), bind("inspect", "switch_bar", "Bar")]

    def __init__(self, battle: Battle, record: TimingRecord) -> None:
        super().__init__(battle)
        self.way_out = "Back to the list", self.dismiss
        self.reports: list[Report] = []
        self.controller.aid.record, self.controller.aid.on_report = record, self._show_report

    @property
    def settings(self) -> Settings:
        """There is nothing to practise with timing off, and no rest between tries at instant speed."""
        settings = self.app.settings
        timing = "relaxed" if settings.timing == "off" else settings.timing
        speed = "fast" if settings.speed == "instant" else settings.speed
        return replace(settings, timing=timing, speed=speed)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        prompting = self.controller.prompting
        if action in ("dismiss", "switch_bar"):
            key = "cancel" if action == "dismiss" else "inspect"
            return not (self.is_reading or (prompting and prompting.prompt.listens_to(key)))
        return action not in ("proceed", "open_log") and super().check_action(action, parameters)

    def hint_for(self, binding: Binding) -> str:
        if binding.action == "switch_bar":
            return "Hide the bar" if self._has_bar else "Show the bar"
        return super().hint_for(binding)

    def action_switch_bar(self) -> None:
        self.controller.aid.wanted = not self._has_bar
        self.controller.touch()

    @property
    def _has_bar(self) -> bool:
        wanted = self.controller.aid.wanted
        return self.app.settings.timing_bar != "never" if wanted is None else wanted

    def _show_report(self, report: Report) -> None:
        self.reports.append(report)
        recent, ticks = self.reports[-RECENT:], "xo" if self.app.settings.ascii else "×●"
        errors = [each.error_ms for each in recent if each.error_ms is not None]
        habit = (
            f" usually {error_in_words(median(errors)).lower()} " if errors[LEAST_FOR_A_HABIT - 1 :] else " "
        )
        runs = (
            Run(f" {report.words}  ", PASSED if report.has_passed else FAILED, bold=True),
            *(Run(ticks[each.has_passed], PASSED if each.has_passed else FAILED) for each in recent),
            Run(f" {habit}", FAINT),
        )
        self.controller.stage.set_overlay([OverlayLine(runs, -1)])
