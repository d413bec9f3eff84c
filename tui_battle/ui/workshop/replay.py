"""Watching a recorded battle, with pause, step and speed."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from textual.binding import Binding

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Answer, TimeUp
from tui_battle.settings import SPEED_FACTORS, Settings
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.keymap import bind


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
    BINDINGS = [
        bind("confirm", "halt", "Pause"),
        bind("cancel", "stop", "Leave"),
        bind("right", "step", "Step"),
        bind("up", "change_speed(1)", "Speed"),
        bind("down", "change_speed(-1)"),
    ]

    def __init__(self, battle: Battle, answers: Sequence[Answer], backdrop: str = "") -> None:
        self._recording = Recording(answers)
        super().__init__(battle, self._recording, backdrop=backdrop)
        self._halt_after = math.inf
        """How many actions are to be played before it stands still."""
        self.controller.may_step = self._may_step
        self.controller.keeps_time = False
        self._speed = ""
        """Once the keys have changed it. It is the replay's alone."""

    @property
    def settings(self) -> Settings:
        return replace(self.app.settings, speed=self._speed or self.app.settings.speed)

    @property
    def _halted(self) -> bool:
        return self.controller.choreography.actions_ended >= self._halt_after

    @property
    def _run_out(self) -> bool:
        return self.battle.request is not None and self._recording.upcoming(self.battle) is None

    def _may_step(self) -> bool:
        upcoming = self._recording.upcoming(self.battle)
        if isinstance(upcoming, TimeUp) and upcoming.step <= self.battle.step:
            self.answer(upcoming)
        return not (self._halted or self._run_out)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("step", "change_speed"):
            return not (self.controller.finished or self.is_reading or self._run_out)
        return super().check_action(action, parameters)

    def hint_for(self, binding: Binding) -> str:
        match binding.action:
            case "halt" if self.controller.finished:
                return "Continue"
            case "halt":
                return "" if self._run_out else "Pause" if self._halt_after == math.inf else "Play"
            case "stop" if self._run_out:
                return "Leave: the recording ends here"
            case "change_speed(1)":
                return f"Speed: {self.settings.speed}"
            case "pause" | "inspect":
                return ""
        return super().hint_for(binding)

    def action_halt(self) -> None:
        if self.controller.finished:
            self.action_proceed()
        elif self._halt_after == math.inf:
            self._halt(self.controller.choreography.actions_ended)
        else:
            self._halt(math.inf)

    def action_step(self) -> None:
        self._halt(self.controller.choreography.actions_ended + 1)

    def action_stop(self) -> None:
        self.dismiss(self.battle)

    def action_change_speed(self, step: int) -> None:
        speeds = list(SPEED_FACTORS)
        self._speed = speeds[max(min(speeds.index(self.settings.speed) + step, len(speeds) - 1), 0)]
        self.controller.configure(self.settings)
        self.controller.touch()

    def _halt(self, after: float) -> None:
        self._halt_after = after
        self.controller.touch()
