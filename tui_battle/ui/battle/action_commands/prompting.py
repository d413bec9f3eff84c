"""Hosts an action command, and keeps the sprites in step with it."""

from tui_battle.battle.protocol.requests import Timing
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt
from tui_battle.ui.battle.moves import Performance
from tui_battle.ui.battle.shown_state import ShownState

TRAVEL_SECONDS = 0.55
"""The last part of the wait for a blow, in which it is seen coming. Before that, its user winds up."""


class Prompting:
    """Times are by the app's clock; the clock keeps pace with it while a prompt runs."""

    def __init__(self, prompt: LivePrompt, act: Performance, target: str, shown: ShownState) -> None:
        self.prompt = prompt
        self._act, self._target, self._shown = act, target, shown
        self._on_stage = act.user in shown.battlers and target in shown.battlers
        self._sent = self._landed = 0
        self._wound_up = False

    def restart(self, now: float) -> None:
        if self.prompt.result is None:
            self.prompt.restart(now)
            self._sent = self._landed = 0
            self._wound_up = False
            if self._on_stage:
                self._shown.stage.step_back(self._act.user, self._shown.clock.now)

    def update(self, now: float) -> Timing | None:
        """The result, once: on the frame that settles it."""
        settled = self.prompt.result is not None
        self.prompt.update(now)
        if self._on_stage and not settled:
            self._keep_step(now)
        if settled or self.prompt.result is None:
            return None
        self._act.landed = self._sent
        return self.prompt.result

    def _keep_step(self, now: float) -> None:
        stage, moment, impacts = self._shown.stage, self._shown.clock.now, self.prompt.impacts
        if not self._wound_up:
            self._wound_up = True
            lead = impacts[0] - now - TRAVEL_SECONDS if impacts else 0.5
            if lead > 0:
                stage.wind_up(self._act.user, moment, lead)
        if self._landed < self._sent and now >= impacts[self._landed]:
            self._landed += 1
            if self._act.motion == "strike":
                stage.lunge(self._act.user, moment)
        coming = self._landed == self._sent < len(impacts) and self.prompt.result is None
        if coming and (left := impacts[self._sent] - now) <= TRAVEL_SECONDS:
            self._sent += 1
            self._act.approach(stage, self._target, moment, max(left, 0))
