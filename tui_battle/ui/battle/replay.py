"""Watching a recorded battle, with pause, step and speed."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Answer, TimeUp
from tui_battle.settings import SPEED_FACTORS
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.screen import Press


class Recording:
    """Gives the recorded answers, in order."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self._answers = answers

    def upcoming(self, battle: Battle) -> Answer | None:
        given = len(battle.answers)
        return self._answers[given] if given < len(self._answers) else None

    def decide(self, battle: Battle) -> Answer:
        return self._answers[len(battle.answers)]


class ReplayScreen(BattleScreen):
    def __init__(self, battle: Battle, answers: Sequence[Answer], backdrop: str = "") -> None:
        self._recording = Recording(answers)
        super().__init__(battle, self._recording, backdrop=backdrop)
        self._halt_after = math.inf
        """How many actions are to be played before it stands still."""
        self.conductor.may_step = self._may_step
        self.conductor.keeps_time = False

    @property
    def _halted(self) -> bool:
        return self.conductor.choreography.actions_ended >= self._halt_after

    @property
    def _run_out(self) -> bool:
        return self.battle.request is not None and self._recording.upcoming(self.battle) is None

    def _may_step(self) -> bool:
        upcoming = self._recording.upcoming(self.battle)
        if isinstance(upcoming, TimeUp) and upcoming.step <= self.battle.step:
            self.answer(upcoming)
        return not (self._halted or self._run_out)

    def press(self, press: Press) -> None:
        played, action = self.conductor.choreography.actions_ended, press.action
        if self.conductor.finished or self.is_reading or action in ("pause", "help", "inspect", "page_up"):
            super().press(press)
        elif action == "cancel":
            self.close(self.battle)
        elif action == "confirm":
            self._halt_after = played if self._halt_after == math.inf else math.inf
        elif action == "right":
            self._halt_after = played + 1
        elif action in ("up", "down"):
            speeds, settings = list(SPEED_FACTORS), self.game.settings
            place = speeds.index(settings.speed) + (1 if action == "up" else -1)
            self.game.apply_settings(replace(settings, speed=speeds[max(min(place, len(speeds) - 1), 0)]))
            self.conductor.configure(self.game.settings)

    def hints(self) -> Sequence[tuple[str, str]]:
        if self.conductor.finished or self.is_reading:
            return super().hints()
        if self._run_out:
            return [("cancel", "Leave: the recording ends here"), ("page_up", "Log")]
        return [
            ("confirm", "Pause" if self._halt_after == math.inf else "Play"),
            ("right", "Step"),
            ("↑↓", f"Speed: {self.game.settings.speed}"),
            ("page_up", "Log"),
            ("cancel", "Leave"),
        ]
