"""Music Macro Language: from a piece's text to its notes. The manual's page on sound has the grammar."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tui_battle.database.audio.harmony import MODES, NATURALS, QUALITIES, Chord, chord_called, scale_of
from tui_battle.database.model.sound import Instrument, Music
from tui_battle.database.packs.validation.findings import quote
from tui_battle.database.spelling import did_you_mean, nearest

WHOLE = 384
"""Ticks to a semibreve."""
CROTCHET = WHOLE // 4
A4 = 69
LOUDEST = 15

MAX_SECONDS = 180
MAX_NOTE_SECONDS = 20
MAX_VOICES = 12
MAX_STEPS = 30_000
"""Notes and commands in a piece, with its repeats written out."""
MAX_NESTING = 8

_PITCH = r"[a-gw-z][-+#=]?[',]*"
_TOKEN = re.compile(
    rf"(?P<note>{_PITCH}|r|\^|\{{(?:\s*{_PITCH})+\s*\}})(?P<length>\d{{0,3}})(?P<dots>\.{{0,2}})"
    r"|(?P<command>[olvq\]])(?P<number>\d{0,3})|(?P<sign>[@$])(?P<name>\w+)|\S",
    re.IGNORECASE | re.ASCII,
)
_ALTERATIONS = {"+": 1, "#": 1, "-": -1, "=": 0}
_RANGES = {"o": (1, 8), "v": (0, LOUDEST), "q": (1, 8)}
_PITCHES = range(24, 121)


class MmlError(ValueError):
    """A mistake in a piece. Its arguments are the field and the message."""


class Note(NamedTuple):
    """Times are in ticks."""

    start: int
    length: int
    pitch: int
    """As MIDI numbers it."""
    instrument: str
    volume: int
    gate: int
    """The eighths of its length for which it is held."""


class Score(NamedTuple):
    """A piece, written out."""

    voices: dict[str, list[Note]]
    ticks: int


def bar_ticks(music: Music) -> int:
    beats, unit = music.metre.split("/")
    return int(beats) * WHOLE // int(unit)


def seconds_at(music: Music, tick: float) -> float:
    """Swing stretches the first half of each beat and squeezes the second."""
    beats = tick / CROTCHET
    return (beats + music.swing * (0.5 - abs(beats % 1 - 0.5))) * 60 / music.tempo


def read_chords(music: Music) -> dict[int, Chord]:
    """By the tick at which each begins."""
    chart, bar = {}, bar_ticks(music)
    for number, names in enumerate(_bars_of_chords(music)):
        for place, name in enumerate(names):
            if not (chord := chord_called(name)):
                endings = ", ".join(filter(None, QUALITIES))
                message = f"{quote(name)} is no chord; write a note such as Bb, alone or before {endings}"
                raise MmlError("chords", f"bar {number + 1}: {message}")
            chart[number * bar + place * bar // len(names)] = chord
    return chart


def read_score(music: Music, instruments: Mapping[str, Instrument]) -> Score:
    """Raises MmlError at the first mistake."""
    if len(music.voices) > MAX_VOICES:
        raise MmlError("voices", f"there are {len(music.voices)}; the most is {MAX_VOICES}")
    reader = _Reader(music, instruments)
    voices = [_Voice(name) for name in music.voices]
    for voice in voices:
        reader.play(voice)
    ticks = len(_bars_of_chords(music)) * reader.bar or max((voice.tick for voice in voices), default=0)
    for voice in voices:
        once = voice.tick
        if not once:
            raise MmlError(f"voices.{voice.name}", "has no notes or rests")
        if ticks % once:
            message = f"lasts {once / reader.bar:g} bars, which does not go into {ticks / reader.bar:g}"
            raise MmlError(f"voices.{voice.name}", message + ", the length of the piece")
    written = {}
    for voice in voices:
        notes, once = voice.notes, voice.tick
        for start in range(once, ticks, once):
            reader.play(_Voice(voice.name, notes, start))
        written[voice.name] = notes
    return Score(written, ticks)


def _bars_of_chords(music: Music) -> list[list[str]]:
    return [bar.split(",") for bar in re.sub(r",\s+", ",", music.chords).replace("|", " ").split()]


@dataclass
class _Voice:
    name: str
    notes: list[Note] = field(default_factory=list)
    tick: int = 0
    instrument: str = "square"
    length: int = CROTCHET
    settings: dict[str, int] = field(default_factory=lambda: {"o": 4, "v": 10, "q": 7})
    sounding: int = 0
    """How many of the last notes a tie lengthens."""


class _Reader:
    def __init__(self, music: Music, instruments: Mapping[str, Instrument]) -> None:
        self.bar = bar_ticks(music)
        self._music, self._instruments = music, instruments
        if not (scale := scale_of(music.key)):
            raise MmlError("key", f"must be a note such as F#, and then one of {', '.join(MODES)}")
        self._scale = scale
        self._chart = read_chords(music)
        self._changes = list(self._chart)
        self._steps = 0

    def play(self, voice: _Voice) -> None:
        for place, token in self._written_out(f"voices.{voice.name}", self._music.voices[voice.name], 0):
            bar = voice.tick // self.bar + 1
            try:
                self._obey(token, voice)
            except ValueError as error:
                raise _mistake(place, token, f"in bar {bar}, {error}") from None

    def _written_out(self, place: str, text: str, depth: int) -> Iterator[tuple[str, re.Match[str]]]:
        """The tokens, with repeats and phrases expanded."""
        tokens, at = _tokens(text), 0
        repeats: list[tuple[int, int]] = []
        while at < len(tokens):
            token = tokens[at]
            self._steps += len(token[0]) if token[0].startswith("{") else 1
            if self._steps > MAX_STEPS:
                raise _mistake(place, token, f"the piece passes {MAX_STEPS:,} notes and commands")
            if depth + len(repeats) > MAX_NESTING:
                raise _mistake(place, token, f"repeats and phrases are nested over {MAX_NESTING} deep")
            if token[0] == "[":
                repeats.append((at, 1))
            elif token["command"] == "]":
                if not repeats:
                    raise _mistake(place, token, "no [ opens this repeat")
                opening, times = repeats.pop()
                if times < int(token["number"] or 2):
                    repeats.append((opening, times + 1))
                    at = opening
            elif token["sign"] == "$":
                name, phrases = token["name"], self._music.phrases
                if name not in phrases:
                    raise _mistake(place, token, _unknown("phrase", name, phrases))
                yield from self._written_out(f"phrases.{name}", phrases[name], depth + len(repeats) + 1)
            else:
                yield place, token
            at += 1
        if repeats:
            raise _mistake(place, tokens[repeats[-1][0]], "no ] closes this repeat")

    def _obey(self, token: re.Match[str], voice: _Voice) -> None:
        command = (token["command"] or "").lower()
        if token["note"]:
            length = _ticks(token["length"]) if token["length"] else voice.length
            self._sound(token["note"].lower(), int(length * (2 - 0.5 ** len(token["dots"]))), voice)
        elif command == "l":
            voice.length = _ticks(token["number"] or "0")
        elif command:
            low, high = _RANGES[command]
            if not low <= int(token["number"] or -1) <= high:
                raise ValueError(f"{command} takes a number from {low} to {high}")
            voice.settings[command] = int(token["number"])
        elif token["sign"]:
            if token["name"] not in self._instruments:
                raise ValueError(_unknown("instrument", token["name"], self._instruments))
            voice.instrument = token["name"]
        elif token[0] in "<>":
            voice.settings["o"] += 1 if token[0] == ">" else -1
        elif token[0].lower() == "t":
            raise ValueError("a voice can't set the tempo; give the piece a `tempo`")
        elif token[0] != "|":
            raise ValueError(f"{quote(token[0])} is no note or command")
        elif over := voice.tick % self.bar:
            fault = f"{over / CROTCHET:g} over a bar, or {(self.bar - over) / CROTCHET:g} short of one"
            raise ValueError(f"this bar line is misplaced: in crotchets, {fault}")

    def _sound(self, written: str, length: int, voice: _Voice) -> None:
        notes = voice.notes
        if written == "^":
            for at in range(len(notes) - voice.sounding, len(notes)):
                notes[at] = notes[at]._replace(length=notes[at].length + length)
        else:
            played = dict.fromkeys(
                self._pitch(name, voice, written.startswith("{")) for name in re.findall(_PITCH, written)
            )
            volume, gate = voice.settings["v"], voice.settings["q"]
            notes += [Note(voice.tick, length, pitch, by, volume, gate) for pitch, by in played]
            voice.sounding = len(played)
        voice.tick += length
        if voice.sounding and seconds_at(self._music, notes[-1].length) > MAX_NOTE_SECONDS:
            raise ValueError(f"a note passes {MAX_NOTE_SECONDS} seconds")
        if seconds_at(self._music, voice.tick) > MAX_SECONDS:
            raise ValueError(f"the piece passes {MAX_SECONDS} seconds")

    def _pitch(self, name: str, voice: _Voice, in_chord: bool) -> tuple[int, str]:
        """A note's pitch, and the instrument that plays it."""
        letter, alteration = name[0], _ALTERATIONS.get(name[1:2])
        if voice.instrument not in self._instruments:
            raise ValueError(_unknown("instrument", voice.instrument, self._instruments))
        if kit := self._instruments[voice.instrument].kit:
            if letter not in kit:
                raise ValueError(f"the drums of {voice.instrument} are {', '.join(kit)}, not {letter}")
            if kit[letter] not in self._instruments:
                raise ValueError(_unknown("drum", kit[letter], self._instruments))
            return A4, kit[letter]
        if letter in NATURALS:
            step = self._scale[letter] if alteration is None else NATURALS[letter] + alteration
        elif self._chart:
            root, intervals = self._chart[self._changes[bisect_right(self._changes, voice.tick) - 1]]
            step = root + intervals["wxyz".index(letter)] + (alteration or 0)
            # Folded into one octave, a chord moves smoothly to the next.
            step = step % 12 if in_chord else step
        else:
            raise ValueError(f"{letter} is a note of the chord, but there are no `chords`")
        pitch = 12 * (voice.settings["o"] + 1 + name.count("'") - name.count(",")) + step
        if pitch not in _PITCHES:
            raise ValueError(f"{name} is too {'low' if pitch < A4 else 'high'}; notes run from o1 to o8")
        return pitch, voice.instrument


@lru_cache(maxsize=32)
def _tokens(text: str) -> list[re.Match[str]]:
    return list(_TOKEN.finditer(text))


def _ticks(length: str) -> int:
    if not int(length) or WHOLE % int(length):
        raise ValueError("a length is 1, 2, 4, 8, 16, 32 or 64, or for triplets 3, 6, 12, 24 or 48")
    return WHOLE // int(length)


def _unknown(kind: str, name: str, known: Mapping[str, object]) -> str:
    return f"no {kind} is called {quote(name)}{did_you_mean(nearest(name, known))}"


def _mistake(place: str, token: re.Match[str], message: str) -> MmlError:
    text, at = token.string, token.start()
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return MmlError(place, f"line {line}, column {column} of the text: {message}")
