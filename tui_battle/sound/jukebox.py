"""Music: synthesising pieces on a thread, fading between them, and remembering where each was left.

The mixer's own `pause` and `get_pos` are not used: they can deadlock while it reads a file from memory.
"""

import io
import math
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import mixer

from tui_battle.database.audio.recordings import seconds_of
from tui_battle.sound.channels import Effect
from tui_battle.sound.commands import Cue
from tui_battle.sound.library import Candidate, Library

FADE = 0.5
"""Seconds, like the next two."""
QUICK_FADE = 0.12
STEP = 0.01
SOFTER = 0.45
"""The music's volume while a beat is being counted."""
AMBIENCE_SHARE = 0.35
KEPT_PIECES = 6


class Piece(NamedTuple):
    """Ready to play. What we synthesise is kept in a file, which the mixer reads without Python's help."""

    source: Path | bytes
    seconds: float
    volume: float


@dataclass(eq=False)
class Request:
    """A piece that has been asked for."""

    piece: Future[Piece | None]
    loop: bool
    position: float = 0


class Jukebox:
    """Plays the first fanfare in its queue, or else the looping piece."""

    def __init__(self, scratch: Path) -> None:
        self.volume = 0.0
        self._files = (scratch / f"{number}.wav" for number in count())
        self._renderer = ThreadPoolExecutor(1)
        self._pieces: dict[tuple[bytes, bool], Future[Piece | None]] = {}
        self._looping: Request | None = None
        self._to_resume: Request | None = None
        self._fanfares: deque[Request] = deque()
        self._playing: Request | None = None
        self._ambience: Effect | None = None
        self._level = 0.0
        self._last_step = 0.0
        self._suspended = False

    def prepare(self, library: Library, cue: Cue, loop: bool) -> Future[Piece | None] | None:
        if not (candidates := library.pieces(cue)):
            return None
        key = candidates[0].key, loop
        piece = self._pieces.pop(key, None) or self._renderer.submit(self._render, candidates, loop)
        self._pieces[key] = piece
        in_use = {request.piece for request in (self._looping, self._to_resume, *self._fanfares) if request}
        for old in list(self._pieces)[:-KEPT_PIECES]:
            if self._pieces[old] not in in_use:
                self._pieces.pop(old).add_done_callback(_discard)
        return piece

    def loop(self, library: Library, cue: Cue, resume: bool) -> None:
        if not (piece := self.prepare(library, cue, loop=True)):
            self._looping = None
            return
        if not resume:
            self._fanfares.clear()
        known = (self._looping, self._to_resume if resume else None)
        self._looping = next((old for old in known if old and old.piece is piece), Request(piece, loop=True))
        if resume:
            self._to_resume = self._looping

    def interrupt(self, library: Library, cue: Cue) -> None:
        piece = self.prepare(library, cue, loop=False)
        if piece and self.volume and all(queued.piece is not piece for queued in self._fanfares):
            self._fanfares.append(Request(piece, loop=False))

    def set_ambience(self, effect: Effect | None) -> None:
        self._ambience = effect
        mixer.Channel(0).stop()

    def suspend(self, suspended: bool) -> None:
        self._suspended = suspended

    def advance(self, now: float, softer: bool) -> float:
        """Returns the seconds until there is more to do."""
        elapsed, self._last_step = now - self._last_step, now
        if self._playing:
            self._playing.position += elapsed
        if self._suspended or not self.volume:
            self._stop()
            self._fanfares.clear()
            mixer.Channel(0).stop()
            return math.inf
        self._play_ambience()
        if self._playing in self._fanfares and not mixer.music.get_busy():
            self._stop()
            self._fanfares.popleft()
        wanted = self._fanfares[0] if self._fanfares else self._looping
        if wanted and not self._playing:
            if not wanted.piece.done():
                return STEP
            self._start(wanted)
        if not self._playing:
            return math.inf
        target = 0 if self._playing is not wanted else SOFTER if softer else 1
        change = min(elapsed, 2 * STEP) / (QUICK_FADE if self._fanfares or softer else FADE)
        self._set_level(min(max(target, self._level - change), self._level + change))
        if not target and not self._level:
            self._stop()
            return 0
        return STEP if self._level != target else 5 * STEP if self._fanfares else math.inf

    def _start(self, request: Request) -> None:
        self._playing = request
        self._set_level(0 if request.position else 1)
        if piece := request.piece.result():
            with suppress(pygame.error, OSError):
                mixer.music.load(
                    io.BytesIO(piece.source) if isinstance(piece.source, bytes) else piece.source
                )
                mixer.music.play(-1 if request.loop else 0, request.position % (piece.seconds or 1))

    def _stop(self) -> None:
        if self._playing:
            self._playing = None
            mixer.music.stop()
            mixer.music.unload()

    def _set_level(self, level: float) -> None:
        self._level = level
        if self._playing and (piece := self._playing.piece.result()):
            share = 1 - AMBIENCE_SHARE if self._ambience else 1
            mixer.music.set_volume(self.volume * share * piece.volume * level)

    def _play_ambience(self) -> None:
        if self._ambience:
            self._ambience.sound.set_volume(self.volume * AMBIENCE_SHARE * self._ambience.volume)
            if not mixer.Channel(0).get_busy():
                mixer.Channel(0).play(self._ambience.sound, loops=-1)

    def _render(self, candidates: list[Candidate], loop: bool) -> Piece | None:
        for candidate in candidates:
            if not candidate.volume:
                break
            if data := candidate.load(loop):
                source: Path | bytes = data
                if not candidate.clip.file:
                    with suppress(OSError):
                        (path := next(self._files)).write_bytes(data)
                        source = path
                return Piece(source, seconds_of(data), candidate.volume)
        return None


def _discard(done: Future[Piece | None]) -> None:
    if (piece := done.result()) and isinstance(piece.source, Path):
        with suppress(OSError):
            piece.source.unlink()
