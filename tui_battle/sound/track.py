"""Mix samples at the speed of C, with no array library.

A run of samples is packed into one integer, 32 bits to each. Adding two such integers mixes them, and
multiplying one by a whole number makes it louder, far faster than a loop would.
"""

import math
from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

RATE = 32_000
FULL_SCALE = 32_767

_WIDTH = 4
_ZERO = 1 << 31
"""Stored samples are offset by this, so that a negative one never borrows from its neighbour."""
_SILENT_SAMPLE = _ZERO.to_bytes(_WIDTH, "little")
_BLOCK = RATE // 10


def _silence(length: int) -> int:
    return int.from_bytes(_SILENT_SAMPLE * length, "little")


class Packed(NamedTuple):
    """Samples as one integer."""

    value: int
    length: int


def pack(samples: Sequence[int]) -> Packed:
    offset = _silence(len(samples))
    return Packed((int.from_bytes(array("i", samples), "little") ^ offset) - offset, len(samples))


def together(parts: list[tuple[int, Packed]]) -> Packed:
    """Each part from its own starting sample."""
    value = sum(part.value << 8 * _WIDTH * start for start, part in parts)
    return Packed(value, max((start + part.length for start, part in parts), default=0))


class Track:
    """A recording that grows as sounds are added to it."""

    def __init__(self, length: int = 0) -> None:
        self._data = bytearray(_SILENT_SAMPLE) * length

    def __len__(self) -> int:
        return len(self._data) // _WIDTH

    def add(self, sound: Packed, at: int, gain: int = 1) -> None:
        self._data += _SILENT_SAMPLE * (at + sound.length - len(self))
        span = slice(at * _WIDTH, (at + sound.length) * _WIDTH)
        mixed = int.from_bytes(self._data[span], "little") + sound.value * gain
        self._data[span] = mixed.to_bytes(sound.length * _WIDTH, "little")

    def wrap(self, length: int) -> None:
        """Move what rings on past `length` to the start, so that the track loops without a seam."""
        while len(self) > length:
            start = (len(self) - 1) // length * length
            tail = self._packed(start, len(self))
            del self._data[start * _WIDTH :]
            self.add(tail, 0)

    def peak(self) -> int:
        return max((max(max(block) - _ZERO, _ZERO - min(block)) for block in self._blocks()), default=0)

    def levels(self) -> list[float]:
        """The root mean square of each tenth of a second, from a sample of its samples."""
        blocks = (block[::7] for block in self._blocks())
        return [math.dist(block, [_ZERO] * len(block)) / math.sqrt(_BLOCK / 7) for block in blocks]

    def pcm(self, gain: float) -> Iterator[bytes]:
        """As 16-bit samples. The peak times the gain must be within full scale."""
        for start in range(0, len(self), RATE):
            value, length = self._packed(start, min(start + RATE, len(self)))
            offset = _silence(length)
            scaled = (value * int(gain * 65_536) + offset) ^ offset
            yield array("h", scaled.to_bytes(length * _WIDTH, "little"))[1::2].tobytes()

    def _blocks(self) -> Iterator[memoryview]:
        """Short, since no other thread runs during one call into C."""
        samples = memoryview(self._data).cast("I")
        return (samples[start : start + _BLOCK] for start in range(0, len(self), _BLOCK))

    def _packed(self, start: int, stop: int) -> Packed:
        stored = int.from_bytes(self._data[start * _WIDTH : stop * _WIDTH], "little")
        return Packed(stored - _silence(stop - start), stop - start)
