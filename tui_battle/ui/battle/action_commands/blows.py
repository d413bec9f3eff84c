"""The prompts that are timed by a contact on the stage: strike, chain, flourish, and block with its parry."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from tui_battle.battle.protocol.requests import Timing
from tui_battle.database.model.prompts import Block, Chain, Flourish, Strike
from tui_battle.ui.battle.action_commands.game import (
    EARLIEST_WINDOW_MS,
    READY_MS,
    SHORTEST_WINDOW_MS,
    Conditions,
    Game,
    Grading,
    grade_beats,
    zone_paint,
)
from tui_battle.ui.battle.action_commands.graders import (
    ALONE_MS,
    GRACE_MS,
    Beat,
    Press,
    Verdict,
    Window,
    around,
)
from tui_battle.ui.battle.action_commands.panel import (
    FAILED,
    FAINT,
    GOLD,
    KEYCAP,
    TEXT,
    THREAT,
    TRAIL,
    ZONE,
    PromptPanel,
)

SHORTEST_GAP_MS = ALONE_MS + 100
FLOURISH_MS = 620
AFTER_CONTACT_MS = 80
"""Of a block's window, besides the grace. A blow that is not blocked does no harm until both are over."""


def _lead(own_ms: float, before_ms: float, conditions: Conditions) -> float:
    """When the first contact is. Its window opens `before_ms` earlier, and not before a player can react."""
    if not conditions.rhythm:
        return max(own_ms, EARLIEST_WINDOW_MS + before_ms)
    return max(
        conditions.rhythm[0], SHORTEST_GAP_MS if conditions.follows_on else EARLIEST_WINDOW_MS + before_ms
    )


class StrikeGame(Game):
    """Press as each blow lands, in the middle of its window."""

    action = "Strike"
    _heading = " as it lands"

    def __init__(self, prompt: Strike, conditions: Conditions) -> None:
        self._conditions, self._stops = conditions, prompt.stop_on_miss
        gaps = [
            max(gap, SHORTEST_GAP_MS) for gap in conditions.rhythm[1:] or [prompt.gap_ms] * (prompt.beats - 1)
        ]
        widest = min(gaps, default=float("inf")) - 2 * GRACE_MS
        widths = [
            min(max(prompt.window_ms - beat * prompt.shrink_ms, SHORTEST_WINDOW_MS) * conditions.ease, widest)
            for beat in range(len(gaps) + 1)
        ]
        self._set_beats(list(accumulate([_lead(prompt.lead_ms, widths[0] / 2, conditions), *gaps])), widths)

    def _set_beats(self, impacts: list[float], widths: list[float], grace_ms: float = GRACE_MS) -> None:
        self.impacts, conditions = tuple(impacts), self._conditions
        windows = list(map(around, impacts, widths))
        # A late press for one beat must not be taken as an early one for the next.
        later = ((last.closes + this.opens) / 2 for last, this in pairwise(windows))
        self._beats = [
            Beat((window,), listens, window.closes, perfects=conditions.perfect_around(at), grace_ms=grace_ms)
            for window, at, listens in zip(
                windows, impacts, [min(READY_MS, windows[0].opens), *later], strict=True
            )
        ]

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        return grade_beats(self._beats, presses, now, self._conditions.follows_on, self._stops)

    def draw(self, panel: PromptPanel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        length = self._beats[-1].ends * 1.1
        verdicts = dict(enumerate(grading.verdicts))
        panel.heading = [self._conditions.confirm_cap, (self._heading, TEXT)]
        if len(self._beats) > 1:
            panel.corner = f"{sum(verdict.success for verdict in grading.verdicts)}/{len(self._beats)}"
        for number, (beat, impact) in enumerate(zip(self._beats, self.impacts, strict=True)):
            verdict = verdicts.get(number)
            paint = zone_paint(verdict)
            panel.band.zone(beat.windows[0].opens / length, beat.ends / length, paint)
            for opens, closes in beat.perfects if paint == ZONE else ():
                panel.band.cover(opens / length, closes / length, "★", GOLD)
            if verdict or not beat.perfects:
                panel.band.write(
                    impact / length, "◆" if not verdict else "✓" if verdict.success else "×", paint
                )
        stopped = grading.result or len(verdicts) == len(self._beats)
        panel.band.marker((grading.verdicts[-1].at if stopped else now) / length, 1, TRAIL)


class ChainGame(StrikeGame):
    """One link. It has no grace, so that a shrinking window is as small as it says."""

    _heading = " as it lands, for another"

    def __init__(self, prompt: Chain, conditions: Conditions) -> None:
        self._conditions, self._stops = conditions, True
        width = prompt.window_ms * conditions.ease
        self._set_beats([_lead(prompt.lead_ms, width / 2, conditions)], [width], grace_ms=0)


class FlourishGame(StrikeGame):
    """Press as the ring closes on the hero."""

    action = "Flourish"
    _heading = " as the ring closes, to flourish"

    def __init__(self, prompt: Flourish, conditions: Conditions) -> None:
        self._conditions, self._stops = conditions, True
        self._set_beats([FLOURISH_MS], [prompt.window_ms * conditions.ease], grace_ms=0)


class BlockGame(Game):
    """The window lies around the contact of a motion that has a rhythm, and otherwise ends with it."""

    action = "Block"
    keys = ("confirm", "parry")

    def __init__(self, prompt: Block, conditions: Conditions) -> None:
        self._conditions, self._lockout_ms = conditions, prompt.lockout_ms
        width = max(prompt.window_ms, SHORTEST_WINDOW_MS) * conditions.ease
        before = max(width - AFTER_CONTACT_MS * conditions.ease, width / 2) if conditions.rhythm else width
        contact = _lead(prompt.lead_ms, before, conditions)
        self.impacts = (contact,)
        window = Window(contact - before, contact - before + width)
        tight = min(prompt.perfect_ms * conditions.ease, width)
        best = around(contact, tight) if conditions.rhythm else Window(contact - tight, contact + GRACE_MS)
        listens = min(READY_MS, window.opens)
        self._block = Beat(
            (window,), listens, window.closes, perfects=(best,) if tight else (), lockout_ms=prompt.lockout_ms
        )
        parries = conditions.perfect_around(contact)
        ends = window.closes + GRACE_MS
        self._parry = Beat(parries, listens, ends, "parry", parries, grace_ms=0) if parries else None
        self._aim = contact if conditions.rhythm or parries else contact - (tight or width) / 2

    def aims(self, presses: Sequence[Press]) -> tuple[float, ...]:
        return (self._aim,)

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        """A parry decides it, unless a block came first. Where there is no parry, its key blocks."""
        follows_on, block, parry = self._conditions.follows_on, self._block, self._parry
        tries = (at for at, key in presses if key == "parry" and block.listens <= at <= block.ends + GRACE_MS)
        if parry is None or (tried := next(tries, None)) is None:
            return grade_beats([block], [Press(at, "confirm") for at, _ in presses], now, follows_on)
        blocked = grade_beats([block], [press for press in presses if press.at < tried], now, follows_on)
        if any(verdict.success for verdict in blocked.verdicts):
            return blocked
        parry = replace(parry, listens=tried)
        verdicts, result = grade_beats([parry], presses, now, follows_on)
        return Grading(verdicts, result and Timing(result.grade, result.fill, result.count, parry=True))

    def draw(self, panel: PromptPanel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        verdict, (window,) = next(iter(grading.verdicts), None), self._block.windows
        locked = not verdict and any(READY_MS <= at > now - self._lockout_ms for at, _ in presses[-1:])

        def place(at: float) -> float:
            return 1 - at / (window.closes * 1.04)

        paint = FAILED if locked else zone_paint(verdict)
        panel.heading = [self._conditions.confirm_cap, (" to block", TEXT)]
        if self._parry:
            panel.heading += [
                ("   ", TEXT),
                (f" {self._conditions.labels['parry']} ", KEYCAP),
                (" to parry", TEXT),
            ]
        panel.band.zone(place(window.closes), place(window.opens), paint)
        for opens, closes in (self._parry or self._block).perfects if paint == ZONE else ():
            panel.band.cover(place(min(closes, window.closes)), place(opens), "★", GOLD)
        if locked:
            panel.footing = [("Too soon: off balance", FAINT)]
        panel.band.marker(place(verdict.at if verdict else min(now, window.closes)), -1, THREAT)

    def announce(self, verdict: Verdict, result: Timing | None) -> str:
        return "PARRY" if result and result.parry and result.success else super().announce(verdict, result)
