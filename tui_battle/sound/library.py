"""From a cue to the clips that might answer it, and from a clip to a file's bytes."""

import struct
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from tui_battle.database.audio.faults import check_notes
from tui_battle.database.audio.mml import MmlError
from tui_battle.database.audio.reader import read_audio
from tui_battle.database.audio.recordings import (
    OGG_PAGE,
    OGG_RATE_AT,
    RecordingError,
    check_recording,
    read_recording,
)
from tui_battle.database.model.base import MAX_LIKE_CHAIN
from tui_battle.database.model.sound import Audio, Music, Sound
from tui_battle.database.packs.validation.findings import Findings
from tui_battle.sound.commands import Cue
from tui_battle.sound.synth import render_effect, render_music

_OGG_HEADER, _OGG_CHECKSUM_AT, _OGG_POLYNOMIAL = 58, 22, 0x104C11DB7


class Candidate(NamedTuple):
    """A clip at the end of its `like` chain, the content that holds it, and the chain's volume."""

    clip: Sound | Music
    audio: Audio
    volume: float

    @property
    def key(self) -> bytes:
        """The same for all that sound the same, whichever reading of whichever pack they are from."""
        source = self.audio.root if self.clip.file else self.audio.instruments
        return msgspec.json.encode((self.clip, self.volume, source))

    def load(self, loop: bool = False) -> bytes | None:
        """An ogg or wav file. None if it is missing or faulty, which is for `check` to explain."""
        clip, instruments = self.clip, self.audio.instruments
        try:
            if clip.file:
                data = self._file()
                check_recording(data, isinstance(clip, Sound))
                return _at_speed(data, clip.speed)
            if clip.voices if isinstance(clip, Music) else clip.notes:
                check_notes(clip, instruments)
            elif isinstance(clip, Music) or not clip.tones:
                return None
        except (RecordingError, MmlError, struct.error):
            return None
        if isinstance(clip, Music):
            return render_music(clip, instruments, loop)
        return render_effect(clip, instruments)

    def _file(self) -> bytes:
        if not self.audio.rpg_maker:
            return read_recording(Path(self.audio.root), self.clip.file)
        from tui_battle.database.rpgmaker.assets import Assets

        folder, _, name = self.clip.file.partition("/")
        asset = Assets(Path(self.audio.root)).find(f"audio/{folder}", name)
        return (asset and asset.read()) or b""


class Library:
    """One pack's or project's sounds, with the common ones to fall back on."""

    def __init__(self, audio: Audio, common: Audio | None = None) -> None:
        self._common = common or read_audio(None, Findings())
        if audio.root and not audio.rpg_maker:
            audio = read_audio(Path(audio.root), Findings())
        self._layers = audio, self._common

    def changed_to(self, audio: Audio) -> Self:
        """A pack is read afresh, so that a maker hears their changes on reloading it."""
        return type(self)(audio, self._common)

    def sounds(self, cue: Cue) -> list[Candidate]:
        return [found for key in cue for audio in self._layers for found in _follow(key, audio.sounds, audio)]

    def pieces(self, cue: Cue) -> list[Candidate]:
        return [found for key in cue for audio in self._layers for found in _follow(key, audio.music, audio)]


def _follow(key: str, table: Mapping[str, Sound | Music], audio: Audio) -> Iterator[Candidate]:
    volume = 1.0
    for _ in range(MAX_LIKE_CHAIN + 1):
        if not (clip := table.get(key)):
            return
        key, volume = clip.like, volume * clip.volume
        if not key:
            yield Candidate(clip, audio, volume)
            return


def _at_speed(data: bytes, speed: float) -> bytes:
    """Misstate an ogg file's sample rate. Its loop points count samples, so they stay true."""
    if speed == 1 or not data.startswith(OGG_PAGE):
        return data
    page = bytearray(data[:_OGG_HEADER])
    struct.pack_into("<I", page, OGG_RATE_AT, int(struct.unpack_from("<I", page, OGG_RATE_AT)[0] * speed))
    struct.pack_into("<I", page, _OGG_CHECKSUM_AT, 0)
    checksum = 0
    for byte in page:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = checksum << 1 ^ (_OGG_POLYNOMIAL if checksum >> 31 else 0)
    struct.pack_into("<I", page, _OGG_CHECKSUM_AT, checksum)
    return bytes(page) + data[_OGG_HEADER:]
