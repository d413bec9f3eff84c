"""Effects: loading them, starting each on time, and keeping their sum within bounds."""

import heapq
import io
import itertools
import math
import time
from typing import NamedTuple

import pygame
from pygame import mixer

from tui_battle.sound.commands import PROMPT_CUES, Cue
from tui_battle.sound.library import Candidate, Library

CHANNELS = range(1, 7)
"""Channel 0 is the ambience's."""
NEWEST_SHARE = 0.6
"""Of the effects' volume. Those still ringing share the rest."""
TOO_LATE = 0.2
"""Seconds after which an effect would no longer belong to the picture."""
SOONEST_REPEAT = 0.04
"""A blow that lands on four at once is heard once."""
MAX_KEPT_SECONDS = 16
"""Of loaded effects: 2 MB."""


class Effect(NamedTuple):
    """A sound that is ready to play."""

    sound: mixer.Sound
    volume: float


class EffectChannels:
    """Plays effects at their times, however many come at once."""

    def __init__(self) -> None:
        self.volume = 0.0
        self._loaded: dict[bytes, mixer.Sound | None] = {}
        self._waiting: list[tuple[float, int, Effect]] = []
        self._to_preload: list[tuple[Library, Cue]] = []
        self._order = itertools.count()
        self._channels = [mixer.Channel(number) for number in CHANNELS]
        self._started: dict[mixer.Sound, float] = {}

    @property
    def are_waiting(self) -> bool:
        return bool(self._waiting)

    def preload(self, library: Library) -> None:
        """Those that answer a key can't wait to be synthesised."""
        self._to_preload = [(library, (key,)) for key in reversed(PROMPT_CUES)]

    def load(self, library: Library, cue: Cue) -> Effect | None:
        for candidate in library.sounds(cue):
            if not candidate.volume:
                return None
            if sound := self._sound_of(candidate):
                return Effect(sound, candidate.volume)
        return None

    def schedule(self, library: Library, cue: Cue, at: float) -> None:
        if self.volume and time.perf_counter() - at < TOO_LATE and (effect := self.load(library, cue)):
            heapq.heappush(self._waiting, (at, next(self._order), effect))

    def cancel(self) -> None:
        self._waiting.clear()

    def stop(self) -> None:
        self.cancel()
        for channel in self._channels:
            channel.stop()

    def advance(self, now: float) -> float:
        """Returns the seconds until there is more to do."""
        if not self.volume:
            self.stop()
            return math.inf
        while self._waiting and self._waiting[0][0] <= now:
            self._start(heapq.heappop(self._waiting)[2], now)
        if self._waiting:
            return self._waiting[0][0] - now
        if self._to_preload:
            self.load(*self._to_preload.pop())
        return 0 if self._to_preload else math.inf

    def _start(self, effect: Effect, now: float) -> None:
        self._started = {sound: at for sound, at in self._started.items() if now - at < SOONEST_REPEAT}
        if effect.sound in self._started:
            return
        self._started[effect.sound] = now
        chosen = next((channel for channel in self._channels if not channel.get_busy()), self._channels[0])
        self._channels.remove(chosen)
        self._channels.append(chosen)
        effect.sound.set_volume(self.volume * NEWEST_SHARE * effect.volume)
        total = sum(
            channel.get_volume() * sound.get_volume()
            for channel in self._channels[:-1]
            if channel.get_busy() and (sound := channel.get_sound())
        )
        if total > (room := self.volume * (1 - NEWEST_SHARE)):
            for channel in self._channels[:-1]:
                channel.set_volume(channel.get_volume() * room / total)
        chosen.set_volume(1)
        chosen.play(effect.sound)

    def _sound_of(self, candidate: Candidate) -> mixer.Sound | None:
        """The least recently used are let go."""
        key = candidate.key
        sound = self._loaded.pop(key) if key in self._loaded else _decode(candidate)
        while sum(kept.get_length() for kept in self._loaded.values() if kept) > MAX_KEPT_SECONDS:
            del self._loaded[next(iter(self._loaded))]
        self._loaded[key] = sound
        return sound


def _decode(candidate: Candidate) -> mixer.Sound | None:
    try:
        return mixer.Sound(io.BytesIO(data)) if (data := candidate.load()) else None
    except pygame.error:
        return None
