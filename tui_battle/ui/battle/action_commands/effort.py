"""The prompts that want many presses: mash, tapping, sequence, and the sequence that stands in for a mash."""

import math
from collections.abc import Sequence
from typing import Literal

from tui_battle.battle.protocol.requests import Timing
from tui_battle.battle.protocol.timing import CONTEST_EFFORT
from tui_battle.database.model import prompts
from tui_battle.ui.battle.action_commands.game import (
    ARROWS,
    KEY_POOL,
    READING_MS,
    Conditions,
    Game,
    Grading,
    key_pool,
)
from tui_battle.ui.battle.action_commands.graders import (
    REPEAT_MS,
    WRONG_KEY_LOCK_MS,
    KeySequence,
    Meter,
    MeterReading,
    Press,
    Verdict,
    grade_keys,
    grade_meter,
)
from tui_battle.ui.battle.action_commands.panel import (
    DONE,
    FAILED,
    FAINT,
    FILL,
    GOLD,
    KEYCAP,
    MARKER,
    TEXT,
    TRACK,
    WAITING,
    Label,
    PromptPanel,
)

CONTEST_PRESS_MS = 170
"""A press this often earns all that effort can add to a contest."""
STAND_IN_KEY_MS = 600
KEY_CELLS = 5
QUICK_SHARE = 0.8
"""A meter that is filled, or a sequence that is typed, within this share of its time is perfect."""
CHANGE_GRACE_MS = 300
"""The key to tap still counts for this long after it has changed."""


def _deadline(time_ms: float) -> float:
    return READING_MS + time_ms if time_ms > 0 else math.inf


def _time_left(ends: float, now: float, grading: Grading) -> str:
    at = grading.verdicts[0].at if grading.verdicts else now
    return f"{max(ends - max(at, READING_MS), 0) / 1000:.1f}s" if ends < math.inf else ""


def _fullest(mash: prompts.Mash) -> float:
    if mash.contest:
        return min(mash.start + CONTEST_EFFORT, 1)
    return 1 if mash.time_ms > 0 else min(mash.goal, 1)


def _is_quick(conditions: Conditions, at: float, ends: float) -> bool:
    return conditions.harder_ms > 0 and at <= READING_MS + (ends - READING_MS) * QUICK_SHARE < math.inf


def _mashed(mash: prompts.Mash, fill: float, at: float, is_quick: bool) -> Grading:
    """A contest is settled by the battle's dice, so any effort in one is good."""
    fill = round(fill, 3)
    success = fill > mash.start if mash.contest else fill >= min(mash.goal, 1)
    word: Literal["good", "perfect"] = "perfect" if is_quick and not mash.contest else "good"
    result = Timing(word if success else "miss", fill, sum(fill >= tier for tier in mash.tiers))
    return Grading((Verdict(0, word if success else "late", at),), result)


def _announce_fill(mash: prompts.Mash, result: Timing) -> str:
    if mash.contest:
        return f"CHANCE {result.fill:.0%}"
    if mash.tiers and result.count and result.grade != "perfect":
        return f"POWER {result.fill:.0%}"
    return result.grade.upper() if result.success else f"TIME UP AT {result.fill:.0%}"


class MashGame(Game):
    """Alternate Left and Right to fill the meter."""

    keys: tuple[str, ...] = ("left", "right")

    def __init__(self, prompt: prompts.Mash, conditions: Conditions) -> None:
        self._prompt, self._conditions = prompt, conditions
        self._aim = "to break free" if conditions.defending else "fast"
        self._measure = "Chance" if prompt.contest else "Struggle" if conditions.defending else "Power"
        gain, drain = prompt.gain, prompt.drain
        if prompt.contest:
            gain, drain = CONTEST_EFFORT * CONTEST_PRESS_MS / max(prompt.time_ms, 1000), 0
        ends = _deadline(prompt.time_ms)
        self._meter = Meter(READING_MS, ends, prompt.start, gain * conditions.ease, drain, _fullest(prompt))

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        fill, _, ended = self._read(presses, now)
        if ended is None:
            return Grading()
        return _mashed(self._prompt, fill, ended, _is_quick(self._conditions, ended, self._meter.ends))

    def steps(self, presses: Sequence[Press], now: float) -> int:
        fill = self._read(presses, now).fill
        return sum(fill >= tier for tier in self._prompt.tiers or (0.25, 0.5, 0.75))

    def report(self, presses: Sequence[Press]) -> str:
        seconds = (presses[-1].at - presses[0].at) / 1000 if presses else 0
        return f"{(len(presses) - 1) / seconds:.1f} presses a second" if seconds else ""

    def _read(self, presses: Sequence[Press], now: float) -> MeterReading:
        return grade_meter(self._meter, presses, now)

    def _heading(self, last_key: str, now: float) -> Label:
        left, right = (WAITING, KEYCAP) if last_key == "left" else (KEYCAP, WAITING)
        return [(" LEFT ", left), (" ", TEXT), (" RIGHT ", right), (f" in turn, {self._aim}", TEXT)]

    def draw(self, panel: PromptPanel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        fill, last_key, _ = self._read(presses, now)
        panel.heading = self._heading(last_key, now)
        panel.corner = _time_left(self._meter.ends, now, grading)
        panel.footing = [(f"{self._measure} {fill:4.0%}", TEXT)]
        panel.band.cover(0, 1, "░", TRACK)
        panel.band.cover(0, fill, "█", FILL)
        for tier in self._prompt.tiers:
            panel.band.write(tier, "┃", GOLD if fill >= tier else MARKER)
        if not self._prompt.contest:
            panel.band.write(self._prompt.goal, " ★ ", GOLD if fill >= self._prompt.goal else WAITING)

    def announce(self, verdict: Verdict, result: Timing | None) -> str:
        return _announce_fill(self._prompt, result or Timing())


class TappingGame(MashGame):
    """Tap the one key that is shown, which keeps changing."""

    keys = tuple(ARROWS)

    def __init__(self, prompt: prompts.Mash, conditions: Conditions) -> None:
        super().__init__(prompt, conditions)
        self._order = conditions.dice.sample(self.keys, len(self.keys))

    def _key_at(self, now: float) -> str:
        changes = int(max(now - READING_MS, 0) // (self._prompt.changes_ms * self._conditions.ease))
        return self._order[changes % len(self._order)]

    def _read(self, presses: Sequence[Press], now: float) -> MeterReading:
        """A held key's repeats come too close together to count."""
        taps = [
            at
            for last, (at, key) in zip([Press(-math.inf, ""), *presses], presses, strict=False)
            if key in (self._key_at(at), self._key_at(at - CHANGE_GRACE_MS))
            and (key != last.key or at - last.at >= REPEAT_MS)
        ]
        return grade_meter(self._meter, [Press(at, str(number % 2)) for number, at in enumerate(taps)], now)

    def _heading(self, last_key: str, now: float) -> Label:
        key = self._key_at(now)
        cap = KEYCAP if key == self._key_at(now - CHANGE_GRACE_MS) else GOLD
        return [("Tap ", TEXT), (f" {ARROWS[key]} {key.upper():5} ", cap), (f" {self._aim}", TEXT)]


class SequenceGame(Game):
    """Type the keys in order."""

    keys = KEY_POOL

    def __init__(self, prompt: prompts.Sequence, conditions: Conditions) -> None:
        self._hidden, self._labels, self._conditions = prompt.hidden, conditions.labels, conditions
        pool = key_pool(max(prompt.pool, 2))
        keys: list[str] = []
        for _ in range(max(prompt.length, 1)):
            keys.append(conditions.dice.choice([key for key in pool if key not in keys[-1:]]))
        ends = _deadline(prompt.time_ms * conditions.ease)
        endless = ends == math.inf and prompt.on_wrong == "fail"
        self._sequence = KeySequence(tuple(keys), READING_MS, ends, "restart" if endless else prompt.on_wrong)

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        done, _, verdict = grade_keys(self._sequence, presses, now)
        if verdict is None:
            return Grading()
        if verdict.success and _is_quick(self._conditions, verdict.at, self._sequence.ends):
            return Grading((verdict._replace(word="perfect"),), Timing("perfect", 1, done))
        return Grading(
            (verdict,), Timing("good" if verdict.success else "miss", done / len(self._sequence.keys), done)
        )

    def steps(self, presses: Sequence[Press], now: float) -> int:
        return grade_keys(self._sequence, presses, now).done

    def report(self, presses: Sequence[Press]) -> str:
        return f"{self.steps(presses, 0)} of {len(self._sequence.keys)} keys" if presses else ""

    def draw(self, panel: PromptPanel, presses: Sequence[Press], now: float, grading: Grading) -> None:
        done, slipped, verdict = grade_keys(self._sequence, presses, now)
        keys = self._sequence.keys
        slipping = now < slipped + WRONG_KEY_LOCK_MS
        panel.heading = [("Type the keys in order", TEXT)]
        panel.corner = _time_left(self._sequence.ends, now, grading)
        panel.footing = [("Wrong key" if slipping else f"{done} of {len(keys)}", FAINT)]
        cells = max(KEY_CELLS, *(len(self._labels[key]) + 2 for key in keys))
        room = max(min(len(panel.band.cells) // (cells + 1), len(keys)), 1)
        first = min(max(done - 1, 0), len(keys) - room)  # a long sequence scrolls
        for place, key in enumerate(keys[first : first + room], first):
            if place < done:
                text, paint = "✓", DONE
            elif place == done:
                text, paint = f"[{self._labels[key]:^{cells - 2}}]", FAILED if slipping or verdict else KEYCAP
            else:
                text, paint = "?" if self._hidden else self._labels[key], WAITING
            panel.band.write((place - first + 0.5) / room, text.center(cells), paint)


class StandInGame(SequenceGame):
    """A mash under the sequential-keys setting: keys to type, with the result that the mash would give."""

    def __init__(self, prompt: prompts.Mash, conditions: Conditions) -> None:
        self._mash = prompt
        time_ms = max(prompt.time_ms, STAND_IN_KEY_MS * prompt.keys) if prompt.time_ms > 0 else -1
        super().__init__(
            prompts.Sequence(length=prompt.keys, time_ms=time_ms, pool=4, on_wrong="lock"), conditions
        )

    def grade(self, presses: Sequence[Press], now: float) -> Grading:
        verdicts, typed = super().grade(presses, now)
        if typed is None:
            return Grading()
        start = self._mash.start
        fill = start + (_fullest(self._mash) - start) * typed.fill
        return _mashed(self._mash, fill, verdicts[0].at, typed.grade == "perfect")

    def announce(self, verdict: Verdict, result: Timing | None) -> str:
        return _announce_fill(self._mash, result or Timing())
