"""What in a pack's sound can't be played, would be too slow to, or is never heard."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from tui_battle.database.audio.mml import MmlError, read_score, seconds_at
from tui_battle.database.audio.notes import as_music, sounding_seconds
from tui_battle.database.audio.reader import read_audio
from tui_battle.database.audio.recordings import (
    MAX_EFFECT_SECONDS,
    RecordingError,
    check_recording,
    read_recording,
)
from tui_battle.database.faults import Fault
from tui_battle.database.model.base import MAX_LIKE_CHAIN
from tui_battle.database.model.records import Database
from tui_battle.database.model.sound import ACT_PIECES, Audio, Clip, Instrument, Music, Sound
from tui_battle.database.packs.layout import AUDIO_TABLES
from tui_battle.database.packs.meanings import KINDS
from tui_battle.database.packs.reader import Reading
from tui_battle.database.packs.validation.findings import Findings, quote
from tui_battle.database.spelling import did_you_mean

MAX_SOUNDING_SECONDS = 3000

_SOURCES = {"sounds": "`tones` or `notes`", "music": "`voices`"}


def audio_faults(reading: Reading, folder: Path, shown_as: Path) -> Iterator[Fault]:
    findings = Findings()
    audio = read_audio(folder, findings, shown_as)
    yield from findings.faults
    damaged = {fault.entry for fault in findings.faults}
    mentions = [mention for mention in reading.findings.mentions if mention.kind in AUDIO_TABLES]
    for trail, kind, key, _ in mentions:
        if key not in (known := getattr(audio, kind)):
            message = f"no {KINDS[kind]} is called {quote(key)}{findings.advice(key, known)}"
            yield reading.findings.fault(trail, message)
    for table in AUDIO_TABLES:
        entries = getattr(audio, table)
        heard = _heard_anyway(table, reading.database, entries) | {mention.key for mention in mentions}
        common = {key for key in entries if findings.file_of((table, key)) not in reading.own_files}
        for key, entry in entries.items():
            if key in common or f"{table}.{key}" in damaged:
                continue
            for field, message in _entry_faults(table, entry, audio, findings):
                yield findings.fault((table, key), message)._replace(field=field)
            if key not in heard and (table, key) not in findings.replaced:
                advice = did_you_mean(findings.guess(key, heard | common))
                yield findings.fault((table, key), f"nothing plays this{advice}")


def check_notes(clip: Sound | Music, instruments: Mapping[str, Instrument]) -> None:
    """Raises MmlError unless its notes can be synthesised."""
    music = clip if isinstance(clip, Music) else as_music(clip)
    score = read_score(music, instruments)
    if isinstance(clip, Sound) and seconds_at(music, score.ticks) > MAX_EFFECT_SECONDS:
        raise MmlError("notes", f"an effect may last {MAX_EFFECT_SECONDS} seconds at most")
    if (seconds := sounding_seconds(music, score, instruments)) > MAX_SOUNDING_SECONDS:
        limit = f"the most is {MAX_SOUNDING_SECONDS:,}"
        raise MmlError("", f"the tones of its notes add up to {seconds:,.0f} seconds; {limit}")


def _heard_anyway(table: str, database: Database, entries: Mapping[str, Clip]) -> set[str]:
    """The keys that are played without being named."""
    if table == "instruments":
        return set(entries)
    heard = {clip.like for clip in entries.values()}
    if table == "music":
        acts = database.tale.acts if database.tale else ()
        return heard | {f"{piece}_{act}" for piece in ACT_PIECES for act in acts}
    cries = {f"cry_{word}" for key in database.enemies for word in key.split("_")}
    return heard | cries | {*database.art.animations, *database.system.elements, *database.states}


def _entry_faults(
    table: str, entry: Instrument | Sound | Music, audio: Audio, findings: Findings
) -> Iterator[tuple[str, str]]:
    if isinstance(entry, Instrument):
        if bool(entry.tones) == bool(entry.kit):
            yield "", "needs either `tones` or a `kit`"
        tuned = [key for key, instrument in audio.instruments.items() if instrument.tones]
        for letter, drum in entry.kit.items():
            if letter not in list("abcdefg"):
                yield f"kit.{letter}", "must be a letter from a to g"
            elif drum not in tuned:
                yield f"kit.{letter}", f"no drum is called {quote(drum)}{findings.advice(drum, tuned)}"
        return
    written = entry.voices if isinstance(entry, Music) else entry.notes
    tones = isinstance(entry, Sound) and entry.tones
    if sum(map(bool, (entry.like, entry.file, written or tones))) != 1 and entry.volume:
        yield "", f"needs just one of `like`, `file` and {_SOURCES[table]}"
    elif entry.like:
        yield from _like_faults(entry, getattr(audio, table), KINDS[table], findings)
    try:
        if entry.file:
            check_recording(read_recording(Path(audio.root), entry.file), isinstance(entry, Sound))
        elif written:
            check_notes(entry, audio.instruments)
    except RecordingError as error:
        yield "file", f"{quote(entry.file)} {error}"
    except MmlError as error:
        yield "notes" if isinstance(entry, Sound) else error.args[0], error.args[1]


def _like_faults(
    clip: Clip, table: Mapping[str, Clip], noun: str, findings: Findings
) -> Iterator[tuple[str, str]]:
    if clip.like not in table:
        yield "like", f"no {noun} is called {quote(clip.like)}{findings.advice(clip.like, table)}"
        return
    for _ in range(MAX_LIKE_CHAIN):
        clip = table.get(clip.like, clip)
    if clip.like in table:
        yield "like", f"never leads to a sound, or takes over {MAX_LIKE_CHAIN} steps to"
