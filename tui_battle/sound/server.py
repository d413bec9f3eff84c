"""The sound process: `python -m tui_battle.sound.server` obeys commands until its input ends."""

import os
import signal
import sys
import threading
import time
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory

import msgspec
from pygame import mixer

from tui_battle.database.model.sound import Audio
from tui_battle.sound import commands
from tui_battle.sound.channels import EffectChannels
from tui_battle.sound.commands import Command
from tui_battle.sound.jukebox import Jukebox
from tui_battle.sound.library import Library
from tui_battle.sound.track import RATE

BUFFER = 256
"""Samples: 8 ms."""
MUSIC_SHARE = 0.45
"""Of full scale. Effects have the rest, so that the mix can't clip whatever is played."""


class Server:
    """The music and the effects, and the content that they come from."""

    def __init__(self, scratch: Path) -> None:
        self._library = Library(Audio())
        self._jukebox = Jukebox(scratch)
        self._effects = EffectChannels()

    def obey(self, command: Command) -> None:
        library, jukebox, effects = self._library, self._jukebox, self._effects
        match command:
            case commands.Use(audio):
                self._library = library.changed_to(audio)
                effects.preload(self._library)
            case commands.SetVolumes(music, effect):
                jukebox.volume, effects.volume = music * MUSIC_SHARE, effect * (1 - MUSIC_SHARE)
            case commands.PlayEffect(cue, at):
                effects.schedule(library, cue, at)
            case commands.CancelEffects():
                effects.cancel()
            case commands.PlayMusic(cue, resume):
                jukebox.loop(library, cue, resume)
            case commands.PlayFanfare(cue):
                jukebox.interrupt(library, cue)
            case commands.PlayAmbience(cue):
                jukebox.set_ambience(effects.load(library, cue))
            case commands.Prepare(cue, loop):
                jukebox.prepare(library, cue, loop)
            case commands.Suspend(suspended):
                effects.stop()
                jukebox.suspend(suspended)

    def advance(self) -> float:
        """Returns the seconds until there is more to do."""
        now = time.perf_counter()
        return min(self._effects.advance(now), self._jukebox.advance(now, self._effects.are_waiting))


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    sys.setswitchinterval(0.001)  # an effect must not wait long for the thread that synthesises music
    mixer.init(RATE, -16, 2, BUFFER, allowedchanges=0)
    inbox: SimpleQueue[Command | None] = SimpleQueue()
    threading.Thread(target=_read, args=(inbox,), daemon=True).start()
    with TemporaryDirectory(prefix="tui-battle-", ignore_cleanup_errors=True) as scratch:
        try:
            _serve(Server(Path(scratch)), inbox)
        finally:
            mixer.quit()
    os._exit(0)  # without waiting for a piece that is being synthesised


def _serve(server: Server, inbox: SimpleQueue[Command | None]) -> None:
    while True:
        try:
            command = inbox.get(timeout=min(server.advance(), 60))
        except Empty:
            continue
        if command is None:
            return
        server.obey(command)


def _read(inbox: SimpleQueue[Command | None]) -> None:
    decoder = msgspec.json.Decoder(Command)
    try:
        for line in sys.stdin.buffer:
            inbox.put(decoder.decode(line))
    finally:
        inbox.put(None)


if __name__ == "__main__":
    main()
