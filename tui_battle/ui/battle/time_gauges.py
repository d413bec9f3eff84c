"""Everyone's gauge in a time-progress battle."""

import math

from textual.geometry import Size

from tui_battle.battle.protocol.views import TICKS_A_SECOND, BattlerView
from tui_battle.ui.battle.playback.shown_state import ShownState
from tui_battle.ui.text import Line, fit, gap, width_of
from tui_battle.ui.widgets.gauge import gauge
from tui_battle.ui.widgets.panel import Panel

ABREAST = 4
REDRAW_SECONDS = 0.05
_WORDS = {"charged": "Ready", "casting": "Casting", "ready": "Next", "acting": "Acting"}


class TimeGauges(Panel):
    """The engine passes quiet ticks all at once, so this fills the gauges between one view and the next."""

    BACKGROUND = "screen"

    def __init__(self, shown: ShownState) -> None:
        super().__init__(classes="bare")
        self._shown, self._view = shown, shown.view
        self._began = self._ticks = self._most_ticks = 0.0
        self._line_count = 0

    def pass_ticks(self, ticks: int) -> None:
        """Fill them by this much, at the speed of the stage."""
        self._view, self._began, self._most_ticks = self._shown.view, self._shown.clock.now, ticks

    def advance(self, now: float, ticks_waited: float) -> float:
        """`ticks_waited` have gone by while the player chooses. Returns when to call again."""
        shown = self._shown
        if shown.view is not self._view:
            self._view, self._most_ticks = shown.view, 0
        passed = (shown.clock.now - self._began) * TICKS_A_SECOND * min(shown.stage.speed, 1e6)
        self._ticks = min(passed, self._most_ticks) + ticks_waited
        if self._line_count != (count := len(self._rows())):
            self._line_count = count
            self.refresh(layout=True)
        self.redraw()
        return now + REDRAW_SECONDS if passed < self._most_ticks else math.inf

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows())

    def paint(self, width: int, height: int) -> list[Line]:
        each = width // ABREAST
        return [[span for battler in row for span in self._cell(battler, each)] for row in self._rows()]

    def _rows(self) -> list[list[BattlerView]]:
        view = self._shown.view
        sides = ([each for each in side if not each.hidden] for side in (view.troop, view.party))
        return [side[at : at + ABREAST] for side in sides for at in range(0, len(side), ABREAST)]

    def _cell(self, battler: BattlerView, width: int) -> Line:
        view = self._shown.view
        colour = "faint" if not battler.alive else "info" if battler in view.party else "warn"
        name = [gap(1), *fit([(battler.name, colour)], min(width - 9, 16)), gap(1)]
        room, held = width - width_of(name), view.gauges.get(battler.key)
        if not battler.alive:
            return name + fit([], room)
        if held and held.mode in _WORDS and held.charge and battler.can_move:
            return name + fit([(_WORDS[held.mode], "accent")], room)
        charge = min(held.charge + held.rate * self._ticks, 1) if held else 0
        return name + gauge(round(charge * 1000), 1000, room, colour)
