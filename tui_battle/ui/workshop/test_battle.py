"""A battle fought on its own, as a test: F9 opens the debug screen."""

from textual.binding import Binding

from tui_battle.battle.manager import Battle
from tui_battle.stage.raster.captions import OverlayLine, Run
from tui_battle.ui.battle.controller import Autopilot
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.keymap import bind
from tui_battle.ui.workshop.debug import DebugScreen, ranges_of

WARNING_COLOUR = "#ffb057"


class TestBattleScreen(BattleScreen):
    """A `warning` lies along the top of the stage until the first answer."""

    BINDINGS = [bind("debug", "debug", "Debug")]

    def __init__(self, battle: Battle, player: Autopilot | None = None, warning: str = "") -> None:
        super().__init__(battle, player)
        self._warning_is_up = bool(warning)
        if warning:
            self.controller.stage.set_overlay([OverlayLine((Run(f" {warning} ", WARNING_COLOUR),), 0)])
        self._wants_debug = False

    def advance(self, now: float) -> float:
        if self._warning_is_up and self.battle.answers:
            self._warning_is_up = False
            self.controller.stage.set_overlay(())
            self.controller.touch()
        due = super().advance(now)
        if self.controller.finished and (count := len(self.battle.unsupported)):
            # At speed, the log's lines about them pass unseen.
            self.results.set_footer([(f"{count} not followed: see the log", "warn")])
        self._open_debug()
        return due

    def hint_for(self, binding: Binding) -> str:
        offered = self.battle.database.system.rpg_maker and self.windows.current
        return "" if binding.id == "debug" and not offered else super().hint_for(binding)

    def action_debug(self) -> None:
        if not ranges_of(self.battle):
            self.say("This battle has no switches or variables.")
        elif self.battle.over or self.controller.player:
            self.say("Switches and variables can be changed only when the battle is waiting for you.")
        else:
            self._wants_debug = True
            self.say("The debug screen will open at the next question.", "info")
            self._open_debug()

    def _open_debug(self) -> None:
        """An edit is an answer, so that replays hold it, and so it must wait for a question."""
        if self._wants_debug and self.battle.request and self.windows.current:
            self._wants_debug = False
            self.say("")
            self.app.push_screen(DebugScreen(self.battle, self.answer))
