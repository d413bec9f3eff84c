"""Action commands as content describes them. Times are in milliseconds."""

from typing import Literal, TypeAlias

from tui_battle.database.base import Record


class BasePrompt(Record, frozen=True, kw_only=True, tag_field="kind"):
    """A short test of timing that a move waits for."""


class Strike(BasePrompt, frozen=True, kw_only=True, tag="strike"):
    """Press as the marker arrives. `count` is the beats hit."""

    lead_ms: int = 900
    window_ms: int = 200
    beats: int = 1
    gap_ms: int = 667
    shrink_ms: int = 0
    """Each beat's window is this much shorter than the last, down to 100."""
    stop_on_miss: bool = False


class Charge(BasePrompt, frozen=True, kw_only=True, tag="charge"):
    """Wind up, then press on the last light. `fill` is how far it had charged."""

    lights: int = 4
    step_ms: int = 400
    window_ms: int = 350


class Sweep(BasePrompt, frozen=True, kw_only=True, tag="sweep"):
    """Stop the cursor in the zone."""

    pass_ms: int = 800
    passes: int = 2
    zone: float = 0.25
    """The zone's share of the bar."""


class Reveal(BasePrompt, frozen=True, kw_only=True, tag="reveal"):
    """Press the key that appears."""

    lights: int = 4
    step_ms: int = 417
    window_ms: int = 750
    pool: int = 3
    """How many keys it may be, up to 7."""


class Mash(BasePrompt, frozen=True, kw_only=True, tag="mash"):
    """Alternate two keys to fill a meter. `fill` is the meter and `count` the tiers reached."""

    time_ms: int = 2800
    """-1 for no limit."""
    gain: float = 0.1
    drain: float = 0.2
    """Lost each second."""
    start: float = 0.0
    goal: float = 1.0
    tiers: tuple[float, ...] = ()
    keys: int = 6
    """The length of the sequence that stands in for it under the sequential-keys setting."""
    contest: bool = False
    """The goal is a hidden roll, and effort adds only about a quarter to the starting fill."""


class Sequence(BasePrompt, frozen=True, kw_only=True, tag="sequence"):
    """Type the keys in order. `count` is the keys done."""

    length: int = 6
    time_ms: int = 4167
    """-1 for no limit: a mistake then restarts it."""
    pool: int = 7
    hidden: bool = False
    """Later keys show only when they are reached."""
    on_wrong: Literal["fail", "restart", "lock"] = "fail"


class Block(BasePrompt, frozen=True, kw_only=True, tag="block"):
    """Press just before the blow lands."""

    lead_ms: int = 1000
    window_ms: int = 200
    perfect_ms: int = 0
    """The last part of the window, which gives a super block."""
    lockout_ms: int = 333


Prompt: TypeAlias = Strike | Charge | Sweep | Reveal | Mash | Sequence | Block
