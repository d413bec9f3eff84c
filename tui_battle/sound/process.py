"""Start the sound process and write to it, on a thread, so that the game never waits for either."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import msgspec

from tui_battle.sound.commands import Command

TIMEOUT = 0.5
"""The seconds that suspending or quitting will wait for it."""
_COMMAND = sys.executable, "-P", "-m", "tui_battle.sound.server"  # -P: no modules from a pack's folder
_TUNING = {
    "SDL_NO_SIGNAL_HANDLERS": "1",
    # Or glibc would keep the buffers that each sound was mixed in.
    "MALLOC_MMAP_THRESHOLD_": "32768",
    "MALLOC_ARENA_MAX": "1",
}


class SoundProcess:
    """If it can't start, has no device or dies, commands are dropped and nothing is said."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[Command | threading.Event | None] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        self._thread.start()

    def send(self, command: Command) -> None:
        if self._thread.is_alive():
            self._queue.put(command)

    def flush(self) -> None:
        if self._thread.is_alive():
            self._queue.put(written := threading.Event())
            written.wait(TIMEOUT)

    def close(self) -> None:
        """It ends by itself when its input does, as it would if the game were killed."""
        self._queue.put(None)
        self._thread.join(TIMEOUT)
        if self._process and self._thread.is_alive():
            self._process.terminate()

    def _run(self) -> None:
        paths = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
        with suppress(OSError):
            self._process = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | _TUNING | {"PYTHONPATH": os.pathsep.join(paths)},
                start_new_session=True,
            )
            with self._process:
                assert self._process.stdin
                for item in iter(self._queue.get, None):
                    if isinstance(item, threading.Event):
                        item.set()
                    else:
                        self._process.stdin.write(msgspec.json.encode(item) + b"\n")
                        self._process.stdin.flush()
