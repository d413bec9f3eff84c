"""Three pure graders. Each judges a list of presses as of a moment; times are milliseconds from the start."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

GRACE_MS = 50
"""A press this late still counts, since drawing and input both jitter."""
ALONE_MS = 300
"""A timed press counts only after this long with no other, so mashing never wins."""
REPEAT_MS = 100
"""A press followed this soon by another is a held key's first repeat, so holding never wins."""
FIRST_REPEAT_MS = 750
"""A key that went down longer ago than this has repeated by now, if it is held."""
WRONG_KEY_LOCK_MS = 333

Word: TypeAlias = Literal["early", "late", "wrong", "held", "good", "perfect"]


class Press(NamedTuple):
    at: float
    key: str


class Verdict(NamedTuple):
    beat: int
    word: Word
    at: float
    """When the key was pressed, or time ran out."""
    settled: bool = True
    """False while a repeat could still undo it."""

    @property
    def success(self) -> bool:
        return self.word in ("good", "perfect")


class Window(NamedTuple):
    opens: float
    closes: float


def around(at: float, width: float) -> Window:
    return Window(at - width / 2, at + width / 2)


@dataclass(frozen=True)
class Beat:
    """One press, to be made in any of its windows."""

    windows: tuple[Window, ...]
    listens: float
    """Earlier presses are not graded."""
    ends: float
    key: str = "confirm"
    perfects: tuple[Window, ...] = ()
    grace_ms: float = GRACE_MS
    lockout_ms: float | None = None
    """An early press shuts the key out for this long; without it, the first press decides."""


def grade_beat(
    beat: Beat, number: int, presses: Sequence[Press], now: float, follows_on: bool = False
) -> Verdict | None:
    """The window grader. None while the beat is open.

    A press is settled at once unless a held key may have made it, such as the key that chose the move.
    """
    deadline = beat.ends + beat.grace_ms
    failure: Word = "late"
    locked_until = -math.inf
    for place, press in enumerate(presses):
        if not beat.listens <= press.at <= deadline:
            continue
        word = _placed(beat, press)
        if word in ("good", "perfect"):
            if press.at < locked_until:
                word = "early"
            elif _is_mashed(presses, place):
                word = "held"
            else:
                last = presses[place - 1].at if place else -math.inf if follows_on else 0
                settled = press.at - last > FIRST_REPEAT_MS or now >= press.at + REPEAT_MS
                return Verdict(number, word, press.at, settled)
        if beat.lockout_ms is None:
            return Verdict(number, word, press.at)
        failure, locked_until = word, press.at + beat.lockout_ms
    return Verdict(number, failure, beat.ends) if now > deadline else None


def _placed(beat: Beat, press: Press) -> Word:
    if press.key != beat.key:
        return "wrong"
    if any(opens <= press.at <= closes + beat.grace_ms for opens, closes in beat.windows):
        return "perfect" if any(opens <= press.at <= closes for opens, closes in beat.perfects) else "good"
    nearest = min(beat.windows, key=lambda window: abs(sum(window) / 2 - press.at))
    return "early" if press.at < nearest.opens else "late"


def _is_mashed(presses: Sequence[Press], place: int) -> bool:
    at = presses[place].at
    before = place > 0 and at - presses[place - 1].at < ALONE_MS
    after = place + 1 < len(presses) and presses[place + 1].at - at < REPEAT_MS
    return before or after


@dataclass(frozen=True)
class Meter:
    """A bar that alternate presses of Left and Right fill."""

    begins: float
    """When the clock and the drain start. Presses before it count too."""
    ends: float
    start: float
    gain: float
    drain: float
    """Lost each second."""
    full: float
    """Reaching this ends it at once."""


class MeterReading(NamedTuple):
    fill: float
    last_key: str
    ended: float | None


def grade_meter(meter: Meter, presses: Sequence[Press], now: float) -> MeterReading:
    """The meter grader. A press counts only if it differs from the last, so a held key earns nothing."""
    fill, last_key, since = meter.start, "", meter.begins

    def drained(until: float) -> float:
        return max(fill - meter.drain * max(until - since, 0) / 1000, 0)

    for at, key in presses:
        if key != last_key and at <= meter.ends:
            fill, last_key, since = drained(at) + meter.gain, key, max(at, since)
            if round(fill, 6) >= round(meter.full, 6):
                return MeterReading(meter.full, key, at)
    return MeterReading(drained(min(now, meter.ends)), last_key, meter.ends if now > meter.ends else None)


@dataclass(frozen=True)
class KeySequence:
    """Keys to type in order."""

    keys: tuple[str, ...]
    begins: float
    """When the clock starts. Until then a wrong key is forgiven."""
    ends: float
    on_wrong: Literal["fail", "restart", "lock"]


class KeysReading(NamedTuple):
    done: int
    slipped: float
    """When the last wrong key was pressed."""
    verdict: Verdict | None


def grade_keys(sequence: KeySequence, presses: Sequence[Press], now: float) -> KeysReading:
    """The keys grader. A repeat of the key just accepted is ignored."""
    done, slipped = 0, -math.inf
    for at, key in presses:
        locked = sequence.on_wrong == "lock" and at < slipped + WRONG_KEY_LOCK_MS
        if at > sequence.ends + GRACE_MS or locked:
            continue
        if key == sequence.keys[done]:
            done += 1
            if done == len(sequence.keys):
                return KeysReading(done, slipped, Verdict(0, "good", at))
        elif at >= sequence.begins and not (done and key == sequence.keys[done - 1]):
            slipped = at
            if sequence.on_wrong == "fail":
                return KeysReading(done, slipped, Verdict(0, "wrong", at))
            if sequence.on_wrong == "restart":
                done = 0
    timed_out = now > sequence.ends + GRACE_MS
    return KeysReading(done, slipped, Verdict(0, "late", sequence.ends) if timed_out else None)
