"""A battle that a bot plays, in a watched run or the demo."""

import math

from tui_battle.battle.manager import Battle
from tui_battle.battle.players import watched_bot
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.keymap import bind

SECONDS_ON_THE_ENDING = 2.0
LEAST_SECONDS = 0.5
"""Even at instant speed, or the demo would be a blur."""


class BotBattleScreen(BattleScreen):
    """It is dismissed by itself with the battle, or with None if the watcher has had enough."""

    BINDINGS = [bind("cancel", "dismiss", "Stop watching")]

    def __init__(self, battle: Battle, backdrop: str = "") -> None:
        super().__init__(battle, watched_bot(battle.setup.seed), backdrop=backdrop)
        self._leave_at = math.inf

    def advance(self, now: float) -> float:
        due = super().advance(now)
        if not self.controller.finished or self.is_leaving or self.is_reading:
            return due
        self._leave_at = min(self._leave_at, now + self._seconds_on_the_ending())
        if now >= self._leave_at:
            self.leave()
        return min(due, self._leave_at)

    def _seconds_on_the_ending(self) -> float:
        return max(SECONDS_ON_THE_ENDING / self.app.settings.speed_factor, LEAST_SECONDS)
