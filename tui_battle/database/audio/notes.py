"""How long written sounds last, and what they cost to synthesise."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tui_battle.database.audio.mml import Score, seconds_at
from tui_battle.database.model.sound import Instrument, Music, Sound, Tone

EFFECT_SECONDS = 0.1
"""How long an effect holds a tone that does not say."""


class Stroke(NamedTuple):
    """All that decides a note's samples. A piece has few of them, each played many times."""

    instrument: str
    pitch: int
    held: float


def as_music(sound: Sound) -> Music:
    return Music(voices={"notes": sound.notes})


def strokes(music: Music, score: Score) -> Iterator[tuple[Stroke, float, int]]:
    """Each note's stroke, its start in seconds and its volume."""
    for notes in score.voices.values():
        for note in notes:
            start, end = seconds_at(music, note.start), seconds_at(music, note.start + note.length)
            held = round((end - start) * note.gate / 8, 3)
            yield Stroke(note.instrument, note.pitch, held), start, note.volume


def tone_seconds(tone: Tone, held: float) -> float:
    return tone.start + (tone.seconds or held) + tone.release


def sounding_seconds(music: Music, score: Score, instruments: Mapping[str, Instrument]) -> float:
    """The lengths of all the tones of all the notes, added up."""
    played = strokes(music, score)
    return sum(
        tone_seconds(tone, held) for (name, _, held), _, _ in played for tone in instruments[name].tones
    )
