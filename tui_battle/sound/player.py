"""The game's side of sound. No call here waits, raises, or needs a device."""

from __future__ import annotations

import time
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol

from tui_battle.database.model.sound import Audio
from tui_battle.sound import commands
from tui_battle.sound.commands import Command

if TYPE_CHECKING:
    from tui_battle.database.model.records import Database

TICK_SECONDS = 0.33
SHORTEST_TICK_SECONDS = 0.2
MOST_TICKS = 3

_COMMON = Audio()


class Output(Protocol):
    """Where commands go."""

    def send(self, command: Command) -> None: ...

    def flush(self) -> None: ...

    def close(self) -> None: ...


def open_process() -> Output:
    from tui_battle.sound.process import SoundProcess

    return SoundProcess()


class SoundPlayer:
    """It opens its output when it is first given a volume. Until then, or with none, it costs nothing.

    Where a method takes several keys, the first that leads to a sound is played.
    """

    def __init__(self, open_output: Callable[[], Output] | None = None) -> None:
        self._open_output = open_output
        self._output: Output | None = None
        self._content = commands.Use(_COMMON)
        self._music = commands.PlayMusic(())
        self._ambience = commands.PlayAmbience(())

    def set_volumes(self, music: float, effects: float) -> None:
        if self._open_output and self._output is None and (music or effects):
            self._output = self._open_output()
            for missed in (self._content, self._music, self._ambience):
                self._send(missed)
        self._send(commands.SetVolumes(music, effects))

    def use(self, database: Database | None) -> None:
        """Take sounds from this content, or with None from the common files alone."""
        if (audio := database.audio if database else _COMMON) is not self._content.audio:
            self._content = commands.Use(audio)
            self._send(self._content)

    def play(self, *keys: str, after: float = 0) -> None:
        """An effect, now or `after` so many seconds. The music is softer while any is waiting."""
        if any(keys):
            self._send(commands.PlayEffect(keys, time.perf_counter() + after))

    def count_in(self, *beats: float) -> None:
        """Evenly spaced ticks up to a higher beat, at each of these seconds from now: a press by ear."""
        for last, beat in pairwise((0, *beats)):
            wait = beat - last
            pace = wait / max(round(wait / TICK_SECONDS), 2 if wait > 2 * SHORTEST_TICK_SECONDS else 1)
            self.play("beat", after=beat)
            for before in range(1, MOST_TICKS + 1):
                # A count starts with a tick; later on, the last beat takes that tick's place.
                if before * pace < wait + (-pace if last else pace) / 2:
                    self.play("tick", after=beat - before * pace)

    def cancel(self) -> None:
        """Forget the effects that are waiting."""
        self._send(commands.CancelEffects())

    def music(self, *keys: str, resume: bool = False) -> None:
        """Fade to a piece, unless it is the one playing. No keys is silence."""
        self._music = commands.PlayMusic(keys, resume)
        self._send(self._music)

    def fanfare(self, *keys: str) -> None:
        self._send(commands.PlayFanfare(keys))

    def ambience(self, *keys: str) -> None:
        self._ambience = commands.PlayAmbience(keys)
        self._send(self._ambience)

    def prepare(self, *keys: str, loop: bool = True) -> None:
        self._send(commands.Prepare(keys, loop))

    def suspend(self) -> None:
        """Returns once the order has left this process, which may then be stopped."""
        self._send(commands.Suspend(True))
        if self._output is not None:
            self._output.flush()

    def resume(self) -> None:
        self._send(commands.Suspend(False))

    def close(self) -> None:
        if self._output is not None:
            self._output.close()

    def _send(self, command: Command) -> None:
        if self._output is not None:
            self._output.send(command)
