"""What the game tells the sound process, as lines of JSON.

A cue is a list of keys, best first: the first that leads to a sound is played.
"""

from typing import TypeAlias

from msgspec import Struct

from tui_battle.database.model.sound import Audio

Cue: TypeAlias = tuple[str, ...]

PROMPT_CUES = (
    "cursor", "choose", "cancel", "refuse", "tick", "beat", "press", "good", "perfect", "fumble", "block",
    "parry", "flourish", "break", "coin", *(f"step_{number}" for number in range(1, 9)),
)  # fmt: skip
"""Those that answer a key, and so are made ready beforehand."""


class Use(Struct, frozen=True, tag=True):
    """Keys now mean this content's sounds."""

    audio: Audio


class SetVolumes(Struct, frozen=True, tag=True):
    """Each from 0 to 1."""

    music: float
    effects: float


class PlayEffect(Struct, frozen=True, tag=True):
    cue: Cue
    at: float
    """By `time.perf_counter`, which processes share."""


class CancelEffects(Struct, frozen=True, tag=True):
    """Forget those whose time has not come."""


class PlayMusic(Struct, frozen=True, tag=True):
    """Fade to a piece that loops, or to silence."""

    cue: Cue
    resume: bool = False
    """It goes on from where it was left, and waits for any fanfare to end."""


class PlayFanfare(Struct, frozen=True, tag=True):
    """A piece that interrupts the music and plays once."""

    cue: Cue


class PlayAmbience(Struct, frozen=True, tag=True):
    """An effect that loops beside the music."""

    cue: Cue


class Prepare(Struct, frozen=True, tag=True):
    """Synthesise a piece that will be wanted soon."""

    cue: Cue
    loop: bool


class Suspend(Struct, frozen=True, tag=True):
    suspended: bool


Command: TypeAlias = (
    Use | SetVolumes | PlayEffect | CancelEffects | PlayMusic | PlayFanfare | PlayAmbience | Prepare | Suspend
)
