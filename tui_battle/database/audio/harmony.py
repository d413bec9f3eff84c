"""Keys and chords, as semitones above C."""

import re
from typing import NamedTuple

NATURALS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
MODES = {"major": 0, "dorian": 1, "phrygian": 2, "lydian": 3, "mixolydian": 4, "minor": 5}
"""The degree of the major scale on which each starts."""
QUALITIES = {
    "": (0, 4, 7, 12), "m": (0, 3, 7, 12), "7": (0, 4, 7, 10), "m7": (0, 3, 7, 10), "maj7": (0, 4, 7, 11),
    "6": (0, 4, 7, 9), "m6": (0, 3, 7, 9), "sus2": (0, 2, 7, 12), "sus4": (0, 5, 7, 12),
    "dim": (0, 3, 6, 12), "dim7": (0, 3, 6, 9), "m7b5": (0, 3, 6, 10), "aug": (0, 4, 8, 12),
}  # fmt: skip

_ROOT = re.compile(r"([A-Ga-g])([#b]?)\s*(.*)", re.DOTALL)


class Chord(NamedTuple):
    """A root, and the four notes above it that `w`, `x`, `y` and `z` play."""

    root: int
    intervals: tuple[int, ...]


def chord_called(name: str) -> Chord | None:
    found = _ROOT.fullmatch(name)
    if not found or found[3] not in QUALITIES:
        return None
    return Chord((NATURALS[found[1].lower()] + ACCIDENTALS[found[2]]) % 12, QUALITIES[found[3]])


def scale_of(key: str) -> dict[str, int] | None:
    """What each letter means in a key such as `F# minor`, from the tonic up."""
    found = _ROOT.fullmatch(key)
    mode = MODES.get(found[3].lower() or "major") if found else None
    if not found or mode is None:
        return None
    letters, major = list(NATURALS), list(NATURALS.values())
    first = letters.index(found[1].lower())
    tonic = major[first] + ACCIDENTALS[found[2]]
    scale = {}
    for degree in range(7):
        letter = letters[(first + degree) % 7]
        pitch = tonic + major[(mode + degree) % 7] - major[mode]
        scale[letter] = NATURALS[letter] + (pitch - NATURALS[letter] + 6) % 12 - 6
    return scale
