"""Action commands as content describes them. Times are in milliseconds."""

from typing import Annotated, Literal, TypeAlias

from tui_battle.database.model.base import (
    LARGEST,
    MAX_REPEATS,
    Between,
    KeysOf,
    Record,
)


class BasePrompt(Record, frozen=True, kw_only=True, tag_field="kind"):
    """A short test of timing that a move waits for."""


class Strike(BasePrompt, frozen=True, kw_only=True, tag="strike"):
    """Press as each blow lands. `count` is the beats hit."""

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


class Chain(BasePrompt, frozen=True, kw_only=True, tag="chain"):
    """A press as each hit lands, which earns the next. It takes the place of the skill's `repeats`.

    With several targets, each hit goes on to the next. `good` is this hit's press; `count` is those made.
    """

    hits: Annotated[int, Between(1, 99)] = 99
    """The most that there can be."""
    par: Annotated[int, Between(0, 99)] = 4
    """How many presses bots and previews make, and a player with timing off."""
    lead_ms: Annotated[int, Between(1, 10_000)] = 700
    """From the start, or the last hit, to the next."""
    window_ms: Annotated[int, Between(1, 10_000)] = 260
    """How long the first press counts for, around its hit."""
    shrink_ms: Annotated[int, Between(0, 10_000)] = 25
    """Each window is this much shorter than the last, down to 60."""
    stop_on_miss: bool = True
    """A missed press ends it."""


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
    changes_ms: Annotated[int, Between(0, 10_000)] = 0
    """With it, the player taps one key instead, and which key changes this often."""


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
    """Press as the blow lands."""

    lead_ms: Annotated[int, Between(1, 10_000)] = 1000
    """From the start to the blow."""
    window_ms: Annotated[int, Between(1, 10_000)] = 200
    """How long a press counts for: around the contact, or with a plain motion before it."""
    perfect_ms: Annotated[int, Between(0, 10_000)] = 0
    """The part of the window nearest the contact, which gives a super block."""
    lockout_ms: Annotated[int, Between(0, 10_000)] = 333
    """After a press that is too early, another is ignored for this long."""


Prompt: TypeAlias = Strike | Chain | Charge | Sweep | Reveal | Mash | Sequence | Block


class Parry(Record, frozen=True, kw_only=True):
    """A tighter press than a block, on a key of its own, which cancels the hit and all that comes with it."""

    window_ms: Annotated[int, Between(1, 10_000)] = 90
    """How long a press counts for, around the blow."""
    risk: Annotated[int, Between(0, LARGEST)] = 1
    """Added to the damage after a parry that misses. There is then no blocking either."""
    when: str = ""
    """A formula on the defender `a` and the attacker `b`. A hit can be parried only if it holds."""


class Flourish(Record, frozen=True, kw_only=True):
    """One more press after a well-timed move, as a ring closes on the hero."""

    window_ms: Annotated[int, Between(1, 10_000)] = 160
    """How long a press counts for."""
    gain: Annotated[dict[str, int], KeysOf("party_pools"), Between(0, LARGEST)] = {}
    """What it adds to each of these pools."""


class TimingRules(Record, frozen=True, kw_only=True):
    """The harder presses of duo and relay. Each is off unless it is written."""

    perfect_ms: Annotated[int, Between(0, 10_000)] = 0
    """A press this well centred makes a hero's move perfect, as does a quick mash, sequence or reveal."""
    perfect_bonus: Annotated[int, Between(0, LARGEST)] = 1
    """Added to the power of a perfect move's first hit."""
    block_share: Annotated[float, Between(0, 1)] = 0
    """A block takes off this share of a blow, if that is more than 1. A super block takes off twice that."""
    parry: Parry | None = None
    """Any hit that can be blocked can be parried."""
    flourish: Flourish | None = None
    """A well-timed move can be followed by a flourish."""
