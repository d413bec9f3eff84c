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


def plain_text(output):
    return _ESCAPES.sub("", output.decode(errors="replace"))


class PseudoTerminal:
    """A context manager, which ends the command if it is still running."""

    def __init__(self, command, columns=80, rows=24):
        self._ours, self._theirs = os.openpty()
        self._open = [self._ours, self._theirs]
        self.resize(columns, rows)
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
        self.hang_up()

    def hang_up(self):
        """Close the terminal, as closing its window does."""
        while self._open:
            os.close(self._open.pop())

    def resize(self, columns, rows):
        fcntl.ioctl(self._ours, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, text):
        os.write(self._ours, text if isinstance(text, bytes) else text.encode())

    def wait(self, seconds):
        """Keep reading, so that the command is never blocked."""
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.read(left)

    def read(self, timeout, most=1 << 16):
        """Take in what the command has written, and give it."""
        data = os.read(self._ours, most) if select.select([self._ours], [], [], timeout)[0] else b""
        self._output += data
        return data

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
        return plain_text(self._output[place:])
