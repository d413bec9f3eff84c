"""Action commands as content describes them. Times are in milliseconds."""

from typing import Annotated, Literal, TypeAlias

from tui_battle.database.model.base import (
    MAX_REPEATS,
    Between,
    Record,
)


class BasePrompt(Record, frozen=True, kw_only=True, tag_field="kind"):
    """A short test of timing that a move waits for."""


class Strike(BasePrompt, frozen=True, kw_only=True, tag="strike"):
    """Press as the marker arrives. `count` is the beats hit."""

    lead_ms: Annotated[int, Between(1, 10_000)] = 900
    """From the start to the first beat."""
    window_ms: Annotated[int, Between(1, 10_000)] = 200
    """How long a press counts for, around each beat."""
    beats: Annotated[int, Between(1, MAX_REPEATS)] = 1
    """How many presses."""
    gap_ms: Annotated[int, Between(1, 10_000)] = 667
    """Between beats."""
    shrink_ms: Annotated[int, Between(0, 10_000)] = 0
    """Each beat's window is this much shorter than the last, down to 100."""
    stop_on_miss: bool = False
    """A missed beat ends it."""


class Charge(BasePrompt, frozen=True, kw_only=True, tag="charge"):
    """Wind up, then press on the last light. `fill` is how far it had charged."""

    lights: Annotated[int, Between(1, MAX_REPEATS)] = 4
    """How many lights."""
    step_ms: Annotated[int, Between(1, 10_000)] = 400
    """Between lights."""
    window_ms: Annotated[int, Between(1, 10_000)] = 350
    """How long a press counts for, from the last light."""


class Sweep(BasePrompt, frozen=True, kw_only=True, tag="sweep"):
    """Stop the cursor in the zone."""

    pass_ms: Annotated[int, Between(1, 10_000)] = 800
    """One crossing of the bar."""
    passes: Annotated[int, Between(1, MAX_REPEATS)] = 2
    """Crossings before it is a miss."""
    zone: Annotated[float, Between(0.01, 1)] = 0.25
    """The zone's share of the bar."""


class Reveal(BasePrompt, frozen=True, kw_only=True, tag="reveal"):
    """Press the key that appears."""

    lights: Annotated[int, Between(1, MAX_REPEATS)] = 4
    """Lights before the key appears."""
    step_ms: Annotated[int, Between(1, 10_000)] = 417
    """Between lights."""
    window_ms: Annotated[int, Between(1, 10_000)] = 750
    """The time to press the key."""
    pool: Annotated[int, Between(1, 7)] = 3
    """How many keys it may be, up to 7."""


class Mash(BasePrompt, frozen=True, kw_only=True, tag="mash"):
    """Alternate two keys to fill a meter. `fill` is the meter and `count` the tiers reached."""

    time_ms: Annotated[int, Between(-1, 60_000)] = 2800
    """The time allowed; -1 for no limit: an enemy's move then hits every 1,250 ms, 5 times at most."""
    gain: Annotated[float, Between(0.01, 1)] = 0.1
    """What each press adds to the meter, which runs from 0 to 1."""
    drain: Annotated[float, Between(0, 10)] = 0.2
    """Lost each second."""
    start: Annotated[float, Between(0, 1)] = 0.0
    """The meter at first."""
    goal: Annotated[float, Between(0.01, 1)] = 1.0
    """The fill that passes."""
    tiers: Annotated[tuple[float, ...], Between(0, 1)] = ()
    """Marks on the meter, for `count`."""
    keys: Annotated[int, Between(1, MAX_REPEATS)] = 6
    """The length of the sequence that stands in for it under the sequential-keys setting."""
    contest: bool = False
    """The goal is a hidden roll, and effort adds only about a quarter to the starting fill."""


class Sequence(BasePrompt, frozen=True, kw_only=True, tag="sequence"):
    """Type the keys in order. `count` is the keys done."""

    length: Annotated[int, Between(1, MAX_REPEATS)] = 6
    """How many keys."""
    time_ms: Annotated[int, Between(-1, 60_000)] = 4167
    """The time allowed; -1 for no limit, and then a mistake restarts it."""
    pool: Annotated[int, Between(1, 7)] = 7
    """How many keys each may be."""
    hidden: bool = False
    """Later keys show only when they are reached."""
    on_wrong: Literal["fail", "restart", "lock"] = "fail"
    """A wrong key fails it, starts it again, or locks the keys for a moment."""


class Block(BasePrompt, frozen=True, kw_only=True, tag="block"):
    """Press just before the blow lands."""

    lead_ms: Annotated[int, Between(1, 10_000)] = 1000
    """From the start to the blow."""
    window_ms: Annotated[int, Between(1, 10_000)] = 200
    """How long before the blow a press counts."""
    perfect_ms: Annotated[int, Between(0, 10_000)] = 0
    """The last part of the window, which gives a super block."""
    lockout_ms: Annotated[int, Between(0, 10_000)] = 333
    """After a press that is too early, another is ignored for this long."""


Prompt: TypeAlias = Strike | Charge | Sweep | Reveal | Mash | Sequence | Block
