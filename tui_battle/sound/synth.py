"""Effects and pieces as wav files, at an even loudness."""

import io
import math
import wave
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from tui_battle.database.audio.mml import A4, CROTCHET, LOUDEST, Note, read_score, seconds_at
from tui_battle.database.audio.notes import EFFECT_SECONDS, as_music
from tui_battle.database.model.sound import Instrument, Music, Sound, Tone
from tui_battle.sound.oscillator import oscillate
from tui_battle.sound.track import FULL_SCALE, RATE, Packed, Track, pack, together

MUSIC_LEVEL = 0.17
"""A piece's root mean square, as a share of full scale."""
EFFECT_LEVEL = 0.3
"""Likewise, for an effect's loudest tenth of a second."""
CEILING = 0.98

_FULL_GAIN = 128
_ECHO_TICKS = CROTCHET * 3 // 4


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
    alike: defaultdict[tuple[str, int, float], list[Note]] = defaultdict(list)
    for notes in score.voices.values():
        for note in notes:
            span = seconds_at(music, note.start + note.length) - seconds_at(music, note.start)
            alike[note.instrument, note.pitch, round(span * note.gate / 8, 3)].append(note)
    track = Track(length)
    for (name, pitch, held), notes in sorted(alike.items()):
        instrument = instruments[name]
        sound = _strike(instrument.tones, 2 ** ((pitch - A4) / 12), held)
        if instrument.echo:
            sound = _echoed(sound, instrument.echo, round(_ECHO_TICKS / CROTCHET * 60 / music.tempo * RATE))
        for note in notes:
            gain = _FULL_GAIN * note.volume // LOUDEST // (8 if instrument.echo else 1)
            track.add(sound, round(seconds_at(music, note.start) * RATE), gain)
    return track, length


def _echoed(sound: Packed, echo: float, delay: int) -> Packed:
    """Eight times as loud, since packed samples can be multiplied but not divided."""
    parts = ((0, 8), (delay, round(8 * echo)))
    return together([(start, Packed(sound.value * gain, sound.length)) for start, gain in parts])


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
