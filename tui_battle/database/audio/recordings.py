"""Ogg and wav files: finding one inside a pack, and reading its length without decoding it."""

import io
import struct
import wave
from pathlib import Path

from tui_battle.database.faults import ContentError
from tui_battle.database.folders import Folder, read_file
from tui_battle.database.packs.files import MEGABYTE

MAX_BYTES = 16 * MEGABYTE
MAX_EFFECT_BYTES = 4 * MEGABYTE
MAX_EFFECT_SECONDS = 20

OGG_PAGE = b"OggS"
OGG_RATE_AT = 40
"""Where the first page of a Vorbis file gives its samples a second."""


class RecordingError(ValueError):
    """Why a file can't be played, as the end of a sentence about it."""


def read_recording(root: Path, name: str) -> bytes:
    try:
        if path := Folder(root).find_path(name):
            return read_file(path)
    except ContentError as error:
        raise RecordingError(error.faults[0].message) from error
    raise RecordingError("is not in the pack; name it from the pack's folder")


def check_recording(data: bytes, is_effect: bool) -> None:
    """An effect is decoded whole, so it must be short. Music is decoded as it plays."""
    if len(data) > (most := MAX_EFFECT_BYTES if is_effect else MAX_BYTES):
        raise RecordingError(f"is larger than {most // MEGABYTE} MB")
    seconds = seconds_of(data)
    if is_effect and seconds > MAX_EFFECT_SECONDS:
        raise RecordingError(f"lasts {seconds:.0f} seconds; the most for an effect is {MAX_EFFECT_SECONDS}")


def seconds_of(data: bytes) -> float:
    try:
        if data.startswith(OGG_PAGE) and data[28:35] == b"\x01vorbis":
            (samples,) = struct.unpack_from("<Q", data, data.rfind(OGG_PAGE) + 6)
            return float(samples / struct.unpack_from("<I", data, OGG_RATE_AT)[0])
        with wave.open(io.BytesIO(data)) as file:
            return float(file.getnframes() / file.getframerate())
    except (wave.Error, struct.error, EOFError, RuntimeError, ZeroDivisionError) as error:
        raise RecordingError("is neither Ogg Vorbis nor a plain wav; export it as 16-bit PCM") from error
