"""Effects and pieces as wav files, at an even loudness."""

import io
import math
import wave
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from tui_battle.database.audio.mml import A4, LOUDEST, read_score, seconds_at
from tui_battle.database.audio.notes import EFFECT_SECONDS, Stroke, as_music, strokes
from tui_battle.database.model.sound import Instrument, Music, Sound, Tone
from tui_battle.sound.oscillator import oscillate
from tui_battle.sound.track import FULL_SCALE, RATE, Packed, Track, pack, together

MUSIC_LEVEL = 0.17
"""A piece's root mean square, as a share of full scale."""
EFFECT_LEVEL = 0.3
"""Likewise, for an effect's loudest tenth of a second."""
CEILING = 0.98

_FULL_GAIN = 128
_ECHO_BEATS = 0.75


def render_music(music: Music, instruments: Mapping[str, Instrument], loop: bool) -> bytes:
    track, length = _perform(music, instruments)
    if loop:
        track.wrap(length)
    levels = track.levels()[: math.ceil(length * 10 / RATE)]
    return _as_wav(track, math.hypot(*levels) / math.sqrt(len(levels)), MUSIC_LEVEL)


def render_effect(sound: Sound, instruments: Mapping[str, Instrument]) -> bytes:
    track = _perform(as_music(sound), instruments)[0] if sound.notes else Track()
    track.add(_strike(sound.tones, 1, EFFECT_SECONDS), 0, _FULL_GAIN)
    return _as_wav(track, max(track.levels()), EFFECT_LEVEL)


def _perform(music: Music, instruments: Mapping[str, Instrument]) -> tuple[Track, int]:
    """The piece with all that rings on after it, and the sample at which it ends."""
    score = read_score(music, instruments)
    length = round(seconds_at(music, score.ticks) * RATE)
    alike: defaultdict[Stroke, list[tuple[float, int]]] = defaultdict(list)
    for stroke, start, volume in strokes(music, score):
        alike[stroke].append((start, volume))
    track = Track(length)
    for (name, pitch, held), notes in sorted(alike.items()):
        instrument = instruments[name]
        sound = _strike(instrument.tones, 2 ** ((pitch - A4) / 12), held)
        for start, volume in notes:
            gain = _FULL_GAIN * volume / LOUDEST
            track.add(sound, round(start * RATE), round(gain))
            if instrument.echo:
                delay = _ECHO_BEATS * 60 / music.tempo
                track.add(sound, round((start + delay) * RATE), round(gain * instrument.echo))
    return track, length


def _strike(tones: tuple[Tone, ...], ratio: float, held: float) -> Packed:
    return together([(round(tone.start * RATE), _tone(tone, ratio, tone.seconds or held)) for tone in tones])


@lru_cache(maxsize=8)
def _tone(tone: Tone, ratio: float, held: float) -> Packed:
    """A tone with a length of its own is the same for every note of a pitch, and those come in a row."""
    return pack(oscillate(tone, ratio, held))


def _as_wav(track: Track, level: float, wanted: float) -> bytes:
    gain = FULL_SCALE * min(wanted / max(level, 1), CEILING / max(track.peak(), 1))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, len(track), "NONE", ""))
        for block in track.pcm(gain):
            writer.writeframesraw(block)
    return file.getvalue()
