"""The samples of one tone."""

import math
import random
from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise

from tui_battle.database.model.sound import Tone, Wave
from tui_battle.sound.track import RATE

AMPLITUDE = 2048
HIGHEST_HARMONIC = 12_000
"""In hertz. Leaving out those above keeps high notes free of aliasing."""

_CYCLE = 1024
_NOISE_VALUES, _NOISE_STEPS = 16_384, 4
_STEP = 32
"""Pitch and loudness change once in this many samples: a millisecond."""
_SHORTEST_RELEASE = 0.004

_HARMONICS: dict[Wave, Callable[[int], float]] = {
    "sine": lambda n: n == 1,
    "triangle": lambda n: (0, 1, 0, -1)[n % 4] / n**2,
    "square": lambda n: n % 2 / n,
    "pulse": lambda n: math.sin(n * math.pi / 4) / n,
    "saw": lambda n: 1 / n,
    "organ": lambda n: {1: 1, 2: 0.7, 3: 0.45, 4: 0.35, 8: 0.15}.get(n, 0),
}
"""The strength of each wave's nth harmonic."""


def oscillate(tone: Tone, ratio: float, held: float) -> Sequence[int]:
    """The tone at `ratio` times its own pitch, let go after `held` seconds."""
    pitch, target = tone.pitch * ratio, (tone.to or tone.pitch) * ratio
    if tone.wave in _HARMONICS:
        harmonics = max(1, min(tone.harmonics, int(HIGHEST_HARMONIC / max(pitch, target))))
        table, per_cycle = _cycle(tone.wave, harmonics), _CYCLE
    else:
        table, per_cycle = _noise(tone.wave == "hiss"), 2 * _NOISE_STEPS
    last, release = len(table) - 1, max(tone.release, _SHORTEST_RELEASE)
    samples = array("i")
    phase = 0  # in 65,536ths of a place in the table
    for step in range(math.ceil((held + release) * RATE / _STEP)):
        now = (step + 0.5) * _STEP / RATE
        hertz = pitch * (target / pitch) ** min(now / (tone.slide or held + release), 1)
        if tone.vibrato:
            hertz *= 2 ** (tone.vibrato / 12 * math.sin(math.tau * tone.vibrato_rate * now))
        level = tone.level * max(0, min(1, now / (tone.attack or now), 1 - (now - held) / release))
        if tone.decay:
            level *= tone.sustain + (1 - tone.sustain) * 0.5 ** (now / tone.decay)
        gain, stride = int(level * 4096), int(hertz * per_cycle * 65_536 / RATE)
        end = phase + stride * _STEP
        samples.fromlist([table[at >> 16 & last] * gain >> 12 for at in range(phase, end, stride)])
        phase = end % (len(table) << 16)
    return samples


@cache
def _cycle(wave: Wave, harmonics: int) -> Sequence[int]:
    strengths = [(n, strength) for n in range(1, harmonics + 1) if (strength := _HARMONICS[wave](n))]
    angles = [math.tau * at / _CYCLE for at in range(_CYCLE)]
    return _levelled(sum(strength * math.sin(n * angle) for n, strength in strengths) for angle in angles)


@cache
def _noise(without_lows: bool) -> Sequence[int]:
    """Random values joined by slopes, so that noise played slowly rumbles rather than buzzes."""
    dice = random.Random(0)
    whole = (dice.uniform(-1, 1) for _ in range(_NOISE_VALUES + 2))
    values = (b - a if without_lows else b for a, b in pairwise(whole))
    steps = range(_NOISE_STEPS)
    return _levelled(a + (b - a) * step / _NOISE_STEPS for a, b in pairwise(values) for step in steps)


def _levelled(values: Iterable[float]) -> Sequence[int]:
    """All waves have the same power, so that `level` means the same for each."""
    shape = array("d", values)  # a list of floats would leave megabytes behind it
    scale = AMPLITUDE / math.sqrt(2 * sum(value * value for value in shape) / len(shape))
    return array("h", (round(value * scale) for value in shape))
