"""Action commands as content describes them. Times are in milliseconds."""

from typing import Literal, TypeAlias

from tui_battle.database.model.base import Record


class BasePrompt(Record, frozen=True, kw_only=True, tag_field="kind"):
    """A short test of timing that a move waits for."""


class Strike(BasePrompt, frozen=True, kw_only=True, tag="strike"):
    """Press as the marker arrives. `count` is the beats hit."""

    lead_ms: int = 900
    """From the start to the first beat."""
    window_ms: int = 200
    """How long a press counts for, around each beat."""
    beats: int = 1
    """How many presses."""
    gap_ms: int = 667
    """Between beats."""
    shrink_ms: int = 0
    """Each beat's window is this much shorter than the last, down to 100."""
    stop_on_miss: bool = False
    """A missed beat ends it."""


class Charge(BasePrompt, frozen=True, kw_only=True, tag="charge"):
    """Wind up, then press on the last light. `fill` is how far it had charged."""

    lights: int = 4
    """How many lights."""
    step_ms: int = 400
    """Between lights."""
    window_ms: int = 350
    """How long a press counts for, from the last light."""


class Sweep(BasePrompt, frozen=True, kw_only=True, tag="sweep"):
    """Stop the cursor in the zone."""

    pass_ms: int = 800
    """One crossing of the bar."""
    passes: int = 2
    """Crossings before it is a miss."""
    zone: float = 0.25
    """The zone's share of the bar."""


class Reveal(BasePrompt, frozen=True, kw_only=True, tag="reveal"):
    """Press the key that appears."""

    lights: int = 4
    """Lights before the key appears."""
    step_ms: int = 417
    """Between lights."""
    window_ms: int = 750
    """The time to press the key."""
    pool: int = 3
    """How many keys it may be, up to 7."""


class Mash(BasePrompt, frozen=True, kw_only=True, tag="mash"):
    """Alternate two keys to fill a meter. `fill` is the meter and `count` the tiers reached."""

    time_ms: int = 2800
    """The time allowed; -1 for no limit: an enemy's move then hits every 1,250 ms, 5 times at most."""
    gain: float = 0.1
    """What each press adds to the meter, which runs from 0 to 1."""
    drain: float = 0.2
    """Lost each second."""
    start: float = 0.0
    """The meter at first."""
    goal: float = 1.0
    """The fill that passes."""
    tiers: tuple[float, ...] = ()
    """Marks on the meter, for `count`."""
    keys: int = 6
    """The length of the sequence that stands in for it under the sequential-keys setting."""
    contest: bool = False
    """The goal is a hidden roll, and effort adds only about a quarter to the starting fill."""


class Sequence(BasePrompt, frozen=True, kw_only=True, tag="sequence"):
    """Type the keys in order. `count` is the keys done."""

    length: int = 6
    """How many keys."""
    time_ms: int = 4167
    """The time allowed; -1 for no limit, and then a mistake restarts it."""
    pool: int = 7
    """How many keys each may be."""
    hidden: bool = False
    """Later keys show only when they are reached."""
    on_wrong: Literal["fail", "restart", "lock"] = "fail"
    """A wrong key fails it, starts it again, or locks the keys for a moment."""


class Block(BasePrompt, frozen=True, kw_only=True, tag="block"):
    """Press just before the blow lands."""

    lead_ms: int = 1000
    """From the start to the blow."""
    window_ms: int = 200
    """How long before the blow a press counts."""
    perfect_ms: int = 0
    """The last part of the window, which gives a super block."""
    lockout_ms: int = 333
    """After a press that is too early, another is ignored for this long."""


Prompt: TypeAlias = Strike | Charge | Sweep | Reveal | Mash | Sequence | Block
