"""The line under the board: the turn, and who acts in what order."""

from collections.abc import Iterator

from tui_battle.text.narration import side_of
from tui_battle.ui.battle.playback.shown_state import ShownState
from tui_battle.ui.text import Line, first_that_fits, gap, join, spread, width_of
from tui_battle.ui.widgets.panel import Panel


class OrderStrip(Panel):
    BACKGROUND = "chosen"

    def __init__(self, shown: ShownState) -> None:
        super().__init__(classes="bare")
        self._shown = shown
        self.aside: Line = []
        """At the right: a timer, or pools that have no row."""

    def paint(self, width: int, height: int) -> list[Line]:
        room = width - width_of(self.aside) - bool(self.aside)
        return [spread(first_that_fits(self._wordings(), room), self.aside, width)]

    def _wordings(self) -> Iterator[Line]:
        shown, forecast = self._shown, self._shown.round_forecast
        turn = [(f"Turn {shown.view.turn}" if shown.view.turn else "First strike", "title")]
        turn *= bool(shown.view.turn or not shown.view.gauges)
        if forecast is None:
            yield turn
            return
        order = [shown.battlers[key] for key in forecast.order if key in shown.battlers]
        doubt = [("perhaps ", "dim")] * (not forecast.order_is_certain)
        ending = {"victory": [("wins the battle", "good")], "defeat": [("loses the battle", "bad")]}
        for names, separator in (({}, " › "), (shown.short_names, " › "), (shown.short_names, "›")):
            steps = [
                [(names.get(each.name, each.name), self._colour(each.key))] for each in order if each.alive
            ]
            line = join([turn, doubt + join(steps, (separator, "faint"))], gap(2))
            if forecast.outcome in ending and not (forecast.outcome == "defeat" and shown.outlook.blocked):
                yield join([line, ending[forecast.outcome]])
            if names or not forecast.outcome:
                yield line

    def _colour(self, key: str) -> str:
        return "accent" if key == self._shown.chooser else "info" if side_of(key) == "actor" else "warn"
