"""A battle fought on its own, as a test: F9 opens the debug screen."""

from collections.abc import Sequence

from tui_battle.battle.manager import Battle
from tui_battle.stage.raster.captions import OverlayLine, Run
from tui_battle.ui.battle.conductor import Autopilot
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.picker.debug import DebugScreen, ranges_of

WARNING_COLOUR = "#ffb057"


class TrialScreen(BattleScreen):
    """A `warning` lies along the top of the stage until the first answer."""

    def __init__(self, battle: Battle, player: Autopilot | None = None, warning: str = "") -> None:
        super().__init__(battle, player)
        self._warning_is_up = bool(warning)
        if warning:
            self.conductor.stage.set_overlay([OverlayLine((Run(f" {warning} ", WARNING_COLOUR),), 0)])
        self.extra_keys["debug"] = self._ask_to_debug
        self._wants_debug = False

    def advance(self, now: float) -> float:
        if self._warning_is_up and self.battle.answers:
            self._warning_is_up, self.stale = False, True
            self.conductor.stage.set_overlay(())
        due = super().advance(now)
        self._open_debug()
        return due

    def arrange_windows(self, width: int, height: int) -> None:
        super().arrange_windows(width, height)
        if count := len(self.battle.unsupported):  # at speed, the log's lines about them pass unseen
            self.panels.results.corner = [(f"{count} not followed: see the log", "warn")]

    def hints(self) -> Sequence[tuple[str, str]]:
        *first, last = super().hints()
        offered = self.battle.database.system.rpg_maker and self.conductor.desk.window
        return [*first, *[("debug", "Debug")] * bool(offered), last]

    def _ask_to_debug(self) -> None:
        if not ranges_of(self.battle):
            self.say("This battle has no switches or variables.")
        elif self.battle.over or self.conductor.player:
            self.say("Switches and variables can be changed only when the battle is waiting for you.")
        else:
            self._wants_debug = True
            self.say("The debug screen will open at the next question.", "info")
            self._open_debug()

    def _open_debug(self) -> None:
        """An edit is an answer, so that replays hold it, and so it must wait for a question."""
        if self._wants_debug and self.battle.request and self.conductor.desk.window:
            self._wants_debug = False
            self.say("")
            self.game.open(DebugScreen(self.battle, self.answer))
