"""Records of what things sound like. They are read apart from the database, and decide nothing."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from tui_battle.database.model.base import Record

Wave: TypeAlias = Literal["sine", "triangle", "square", "pulse", "saw", "organ", "noise", "hiss"]
"""The shape of a tone.

sine: Pure, like a whistle.
triangle: Soft, like a flute or a round bass.
square: Hollow, like a clarinet.
pulse: Nasal, like an oboe.
saw: Bright, like brass or strings.
organ: Octaves and a fifth.
noise: A rumble when low, and a rush when high.
hiss: Noise without its lows.
"""

ACT_PIECES = ("map", "battle", "boss")
"""An act's own are called `map_ACT` and so on."""

Share = Annotated[float, Meta(ge=0, le=1)]
Seconds = Annotated[float, Meta(ge=0, le=4)]
Hertz = Annotated[float, Meta(ge=20, le=16_000)]


class Tone(Record, frozen=True, kw_only=True):
    """One oscillator, and how its pitch and loudness change."""

    wave: Wave = "square"
    """Its shape."""
    pitch: Hertz = 440
    """In hertz. In an instrument, what sounds for the note `o4 a`."""
    to: Hertz | None = None
    """The pitch that it slides to."""
    slide: Seconds = 0
    """The seconds that the slide takes; without it, the tone's whole length."""
    start: Seconds = 0
    """The seconds before it begins."""
    seconds: Seconds = 0
    """How long it is held; without it, as long as the note, or 0.1 in an effect."""
    attack: Seconds = 0.002
    """The seconds that it takes to swell."""
    decay: Seconds = 0
    """The seconds in which it falls half way to `sustain`; without it, it stays level."""
    sustain: Share = 0
    """The share of its loudness that is left after the decay."""
    release: Seconds = 0.02
    """The seconds that it takes to die away once it is let go."""
    vibrato: Annotated[float, Meta(ge=0, le=24)] = 0
    """In semitones either way."""
    vibrato_rate: Annotated[float, Meta(ge=0, le=100)] = 5.5
    """Wobbles a second."""
    harmonics: Annotated[int, Meta(ge=1, le=32)] = 12
    """Fewer are mellower."""
    level: Share = 1
    """Its loudness beside the other tones."""


Tones = Annotated[tuple[Tone, ...], Meta(max_length=8)]


class Instrument(Record, frozen=True, kw_only=True):
    """What plays a voice's notes."""

    tones: Tones = ()
    """They sound together, and follow the note's pitch."""
    echo: Annotated[float, Meta(ge=0, le=0.6)] = 0
    """How loudly each note comes back, a dotted quaver later."""
    kit: dict[str, str] = {}
    """For a set of drums: the instrument that each letter strikes, at its own pitch."""


class Clip(Record, frozen=True, kw_only=True):
    """What an effect and a piece of music have in common."""

    like: str = ""
    """Another to play in its place."""
    file: str = ""
    """An ogg or wav file inside the pack, named from the pack's folder."""
    speed: Annotated[float, Meta(ge=0.5, le=2)] = 1
    """Plays an ogg file faster and higher, or slower and lower."""
    volume: Share = 1
    """What is synthesised is first brought to one loudness, and then scaled by this."""


class Sound(Clip, frozen=True, kw_only=True):
    """An effect: a file, or tones and notes."""

    tones: Tones = ()
    """They sound together."""
    notes: str = ""
    """MML, at 120 crotchets a minute."""


class Music(Clip, frozen=True, kw_only=True):
    """A piece: a file, or voices."""

    tempo: Annotated[float, Meta(ge=30, le=300)] = 120
    """Crotchets a minute."""
    metre: Literal["2/4", "3/4", "4/4", "5/4", "6/8", "7/8", "9/8", "12/8"] = "4/4"
    """Each `|` in a voice must end a whole bar."""
    key: str = "C major"
    """Gives notes their sharps and flats: a tonic, then `major`, `minor` or another mode."""
    swing: Annotated[float, Meta(ge=0, le=0.5)] = 0
    """How late the quavers between beats come; 0.33 makes triplets of them."""
    chords: str = ""
    """One for each bar, for the notes `w`, `x`, `y` and `z`. Commas share a bar: `Am F,G C`."""
    phrases: dict[str, str] = {}
    """MML that voices can play by name, as `$name`."""
    voices: dict[str, str] = {}
    """MML, under any names. The piece is as long as its chords or its longest voice; the others repeat."""


class Audio(Record, frozen=True, kw_only=True):
    """The sound of a pack or a project. A pack's database holds only the `root`, to read the rest from."""

    instruments: dict[str, Instrument] = {}
    sounds: dict[str, Sound] = {}
    music: dict[str, Music] = {}
    root: str = ""
    rpg_maker: bool = False
    """Its files are assets of the project at `root`, such as `se/Cursor1`."""
