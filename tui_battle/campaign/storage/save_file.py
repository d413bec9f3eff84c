"""How a save or a file of records lies on disk: a version, a checksum and a body, kept as two copies."""

import codecs
import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from tui_battle.battle.protocol.revisions import REVISION
from tui_battle.campaign.run.state import RunState
from tui_battle.campaign.storage.validation import impossibility
from tui_battle.campaign.storage.writer import unwritten

VERSION = 1
MOST_BYTES = 4 * 1024 * 1024
"""A run takes a few thousand."""

Body = TypeVar("Body", bound=msgspec.Struct)


class DamagedError(Exception):
    """The file is not as the game wrote it."""


class NewerError(Exception):
    """The file is in a format, or under rules, that came after this game."""


class _Header(msgspec.Struct):
    version: int


class _Envelope(_Header):
    checksum: int
    body: msgspec.Raw


def encode_body(body: msgspec.Struct) -> bytes:
    data = msgspec.json.encode(body)
    return msgspec.json.encode(_Envelope(VERSION, zlib.crc32(data), msgspec.Raw(data))) + b"\n"


def decode_body(data: bytes, kind: type[Body]) -> Body:
    if len(data) > MOST_BYTES:
        raise DamagedError(f"it is over {MOST_BYTES // 2**20} MB")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        if msgspec.json.decode(data, type=_Header).version > VERSION:
            raise NewerError
        envelope = msgspec.json.decode(data, type=_Envelope)
        # Compacted first, so that an editor's indents and line endings are not taken for damage.
        if zlib.crc32(msgspec.json.format(envelope.body, indent=-1)) != envelope.checksum:
            raise DamagedError("its checksum is wrong")
        body = msgspec.json.decode(envelope.body, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DamagedError("it is cut short or garbled") from error
    if isinstance(state := getattr(body, "state", None), RunState) and state.revision > REVISION:
        raise NewerError
    if reason := impossibility(body):
        raise DamagedError(reason)
    return body


def read_body(path: Path, kind: type[Body]) -> Body:
    """Raises OSError too. What is still on its way to the disk counts as written."""
    if path in (waiting := unwritten()):
        if (data := waiting[path]) is None:
            raise FileNotFoundError(path)
        return decode_body(data, kind)
    if path.exists() and not path.is_file():
        raise DamagedError("it is not a file")
    with path.open("rb") as file:
        return decode_body(file.read(MOST_BYTES + 1), kind)


def spare_of(path: Path) -> Path:
    return path.with_suffix(".spare.json")
