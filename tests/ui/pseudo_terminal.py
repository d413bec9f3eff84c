"""Run a command in a real pseudo-terminal. POSIX only."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time

PATIENCE = 20
_ESCAPES = re.compile(r"\x1b\[[0-9;?<>=$]*[a-zA-Z]")
_MODES = re.compile(r"\x1b\[\?(\d+)([hl])")
_ON_AT_REST = {"7", "25"}  # line wrap and the cursor


class PseudoTerminal:
    """A context manager, which ends the command if it is still running."""

    def __init__(self, command, columns=80, rows=24):
        self._ours, self._theirs = os.openpty()
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self._modes_before = termios.tcgetattr(self._theirs)
        self._output = bytearray()
        self._seen = 0
        self.process = subprocess.Popen(
            command,
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            env=os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"},
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    def send(self, text):
        os.write(self._ours, text.encode())

    def wait(self, seconds):
        """Keep reading, so that the command is never blocked."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            if select.select([self._ours], [], [], left)[0]:
                self._output += os.read(self._ours, 1 << 16)

    def until(self, wanted):
        """Wait for text that has not been waited for yet, or for a function to say yes."""
        end = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self._text_from(self._seen)):
            assert time.monotonic() < end, f"{wanted!r} never came:\n{self.text[-2000:]}"
            self.wait(0.02)
        self._seen = len(self._output)

    def status(self):
        self.until(lambda: self.process.poll() is not None)
        self.wait(0.05)
        return self.process.returncode

    @property
    def text(self):
        return self._text_from(0)

    @property
    def is_as_it_was(self):
        """Echo and line editing are back, and so are the main screen, the cursor and the mouse."""
        last = dict(_MODES.findall(self._output.decode(errors="replace")))
        switched_back = all((way == "h") == (mode in _ON_AT_REST) for mode, way in last.items())
        return switched_back and termios.tcgetattr(self._theirs) == self._modes_before

    def _text_from(self, place):
        return _ESCAPES.sub("", self._output[place:].decode(errors="replace"))
