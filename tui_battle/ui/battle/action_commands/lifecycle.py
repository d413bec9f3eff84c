"""The one lifecycle of every prompt: override, set-up, execution, clean-up."""

import math
from collections.abc import Callable
from random import Random
from typing import Any

from tui_battle.battle.protocol.requests import Timing, TimingRequest
from tui_battle.database.model.prompts import (
    Block,
    Chain,
    Charge,
    Flourish,
    Mash,
    Reveal,
    Sequence,
    Strike,
    Sweep,
)
from tui_battle.settings import Remappable, Settings
from tui_battle.stage.raster.captions import OverlayLine
from tui_battle.ui.battle.action_commands.blows import BlockGame, ChainGame, FlourishGame, StrikeGame
from tui_battle.ui.battle.action_commands.effort import MashGame, SequenceGame, StandInGame, TappingGame
from tui_battle.ui.battle.action_commands.game import ARROWS, Conditions, Game, Grading
from tui_battle.ui.battle.action_commands.graders import Press, Verdict
from tui_battle.ui.battle.action_commands.panel import FAILED, GOLD, ZONE, Paint, PromptPanel
from tui_battle.ui.battle.action_commands.timed import ChargeGame, RevealGame, SweepGame
from tui_battle.ui.keymap import KeyMap, key_label

RELAXED_EASE = 1.5
VERDICT_SECONDS = 0.4
QUEUE_MS = 30
"""A press may be stamped this long before it is handed over, so nothing is closed sooner."""

_USUAL_KEYS: dict[Remappable, str] = {"confirm": "space", "cancel": "escape", "inspect": "tab", "parry": "c"}

GAMES: dict[type, Callable[[Any, Conditions], Game]] = {
    Strike: StrikeGame,
    Chain: ChainGame,
    Flourish: FlourishGame,
    Block: BlockGame,
    Sweep: SweepGame,
    Charge: ChargeGame,
    Reveal: RevealGame,
    Mash: MashGame,
    Sequence: SequenceGame,
}


class LivePrompt:
    """An action command being played. Times are in seconds, on the clock that stamps the keys."""

    def __init__(
        self,
        request: TimingRequest,
        settings: Settings,
        start: float,
        rhythm: tuple[float, ...] = (),
        follows_on: bool = False,
    ) -> None:
        """`rhythm` and `follows_on` are as in `Conditions`."""
        self.result: Timing | None = None
        """Set once the deciding blow has landed. The verdict stays drawn a little longer."""
        self._settings = settings
        self._keymap = KeyMap(settings.keys)
        self.labels = self._labels()
        self._game = self._set_up(request, rhythm, follows_on)
        self._over_at = math.inf
        self.restart(start)

    @property
    def action(self) -> str:
        return self._game.action

    @property
    def impacts(self) -> tuple[float, ...]:
        """When each blow lands; empty where that depends on the player."""
        return tuple(self._start + at / 1000 for at in self._game.impacts)

    @property
    def aims(self) -> tuple[float, ...]:
        """When to press; none once it is decided."""
        aims = () if self._grading.result else self._game.aims(self._presses)
        return tuple(self._start + (at + self._settings.latency_ms) / 1000 for at in aims)

    @property
    def can_restart(self) -> bool:
        """Nothing has been pressed, and the moment for a press has not yet come."""
        aims = self._game.aims(self._presses)
        return not (self._presses or self._grading.verdicts or (aims and self._elapsed(self._now) >= aims[0]))

    @property
    def error_ms(self) -> float | None:
        return self._game.error_ms(self._presses or self._late_presses[:1])

    def restart(self, now: float) -> None:
        """Begin again with the same keys and zones."""
        self._start = self._now = now
        self._presses: list[Press] = []
        self._late_presses: list[Press] = []
        """Presses that came once it was decided."""
        self._grading = Grading()
        self._reported = 0

    def resume(self, now: float) -> None:
        """Go on from the last `update`, as if no time had passed."""
        self._start, self._over_at = self._start + now - self._now, self._over_at + now - self._now
        self._now = now

    def listens_to(self, action: str | None) -> bool:
        return action in self._game.keys

    def press(self, key: str, at: float) -> str:
        """Take a key, as `key_name` names it, with its own timestamp. Returns what it counts as."""
        meant = self._keymap.action(key)
        if not (meant and self.listens_to(meant)):
            return ""
        presses = self._presses if self._grading.result is None else self._late_presses
        presses.append(Press(self._elapsed(at) - self._settings.latency_ms, meant))
        return meant if presses is self._presses else ""

    def steps(self, now: float) -> int:
        return self._game.steps(self._presses, self._elapsed(now))

    def report(self) -> str:
        """How it went, as a teacher would say."""
        return self._game.report(self._presses) or self._game.report(self._late_presses[:1])

    def update(self, now: float) -> list[Verdict]:
        """Grade what has been pressed, and give the verdicts of the beats that have just landed."""
        self._now = now
        if self.result is not None:
            return []
        elapsed = self._elapsed(now)
        if self._grading.result is None:
            self._grading = self._game.grade(self._presses, elapsed - self._settings.latency_ms - QUEUE_MS)
        verdicts, result = self._grading
        impacts = self._game.impacts
        landed = [
            each for each in verdicts if each.settled and (not impacts or elapsed >= impacts[each.beat])
        ]
        if result is not None and len(landed) == len(verdicts):
            self.result, self._over_at = result, now + VERDICT_SECONDS
        fresh = landed[self._reported :]
        self._reported += len(fresh)
        return fresh

    def is_over(self, now: float) -> bool:
        return now >= self._over_at

    def lines(self, now: float, columns: int, rows: int) -> tuple[OverlayLine, ...]:
        """The prompt as of the last `update`, to fill about this many cells."""
        if self.is_over(now):
            return ()
        panel, elapsed = PromptPanel(columns), self._elapsed(now)
        self._game.draw(panel, self._presses, elapsed, self._grading)
        verdicts, result = self._grading
        if verdicts and (result or elapsed < verdicts[-1].at + VERDICT_SECONDS * 1000):
            verdict = verdicts[-1]
            paint = GOLD if verdict.word == "perfect" else ZONE if verdict.success else FAILED
            panel.footing = [(f"  {self._game.announce(verdict, result)}  ", paint)]
            panel.border = Paint(paint.background)
        return panel.lines(rows, self._settings.ascii)

    def _set_up(self, request: TimingRequest, rhythm: tuple[float, ...], follows_on: bool) -> Game:
        ease = RELAXED_EASE if self._settings.timing == "relaxed" else 1
        conditions = Conditions(
            Random(request.seed), ease, self.labels, request.defending, request.harder_ms, rhythm, follows_on
        )
        if self._settings.sequential_keys and isinstance(request.prompt, Mash):
            return StandInGame(request.prompt, conditions)
        if isinstance(request.prompt, Mash) and request.prompt.changes_ms:
            return TappingGame(request.prompt, conditions)
        return GAMES[type(request.prompt)](request.prompt, conditions)

    def _labels(self) -> dict[str, str]:
        """The player's own keys, or else those that are the same in every layout."""
        labels = dict(ARROWS)
        for action, usual in _USUAL_KEYS.items():
            keys = (*self._keymap.chosen(action), *self._keymap.keys(action))
            own = action in self._settings.keys or usual not in keys
            labels[action] = key_label(next(iter(keys), usual) if own else usual).upper()
        return labels

    def _elapsed(self, now: float) -> float:
        return (now - self._start) * 1000
