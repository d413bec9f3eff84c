"""Hosts an action command, and keeps the sprites in step with it."""

from tui_battle.battle.protocol.requests import Timing, TimingRequest
from tui_battle.ui.battle.action_commands.graders import Verdict
from tui_battle.ui.battle.action_commands.lifecycle import LivePrompt
from tui_battle.ui.battle.moves import ShownAction

PRAISE = "Nice!", "Good!", "Great!", "Superb!"
"""For each press of a chain."""


class Prompting:
    """Times are by the app's clock; the battle's keeps pace with it while a prompt runs."""

    def __init__(self, prompt: LivePrompt, act: ShownAction, request: TimingRequest) -> None:
        self.prompt = prompt
        self._act, self._defending = act, request.defending
        self._targets = request.targets if act.is_sweeping else request.targets[:1]
        self._sent = self._judged = 0
        self._sound = act.shown.sounds.player
        self._counted: tuple[float, ...] = ()
        self._set_off()

    def restart(self, now: float) -> None:
        if self.prompt.result is None:
            self.prompt.restart(now)
            self._sent = self._judged = 0
            self._act.begin()
            self._set_off()

    def update(self, now: float) -> Timing | None:
        """The result, once: on the frame that settles it."""
        if self.prompt.result is not None:
            return None
        for verdict in self.prompt.update(now):
            self._judged += 1
            self._praise(verdict)
            self._sound.play(*self._cue_for(verdict))
        self._count_in(now)
        impacts, result = self.prompt.impacts, self.prompt.result
        if result is None and self._judged == self._sent < len(impacts):
            self._act.blow(self._targets, max(impacts[self._sent] - now, 0))
            self._sent += 1
        if result is not None:
            self._act.landed = self._sent
            self._act.fumbled = not (self._defending or result.success or result.count)
        return result

    def _count_in(self, now: float) -> None:
        if (aims := self.prompt.aims) != self._counted:
            self._counted = aims
            self._sound.cancel()
            self._sound.count_in(*(aim - now for aim in aims if aim > now))

    def _cue_for(self, verdict: Verdict) -> tuple[str, ...]:
        """A block is heard with its blow."""
        if self._defending:
            return ()
        if verdict.word == "good" and len(self.prompt.impacts) > 1:
            return f"step_{verdict.beat + 1}", "good"
        return (verdict.word if verdict.success else "fumble",)

    def _set_off(self) -> None:
        act = self._act
        if not self.prompt.impacts:
            act.poise(self._targets)
        elif act.motion and act.motion.id in ("cast", "guard") and act.user not in self._targets:
            act.begin("cast_missile")  # or there would be nothing to time the press by

    def _praise(self, verdict: Verdict) -> None:
        if verdict.success and self.prompt.impacts:
            perfect = verdict.word == "perfect"
            word = (
                ""
                if self._defending
                else "Perfect!"
                if perfect
                else PRAISE[min(verdict.beat, len(PRAISE) - 1)]
            )
            for number, key in enumerate(self._targets):
                self._act.shown.on(
                    self._act.shown.stage.land_press, key, "" if number else word, perfect=perfect
                )
