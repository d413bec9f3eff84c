"""What can be wrong with content, and the error that carries it to the person who wrote it."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

MOST_FAULTS_SHOWN = 100

CONTROL_CHARACTERS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
"""For a character class: all that a terminal acts on but tab and newline, and the marks that reorder text."""
_UNPRINTABLE = re.compile(f"[\t\n{CONTROL_CHARACTERS}]")


def printable(text: str) -> str:
    """Spell out control characters, so that quoting content never sends a code to the terminal."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


class Fault(NamedTuple):
    """One thing wrong, and where. Any of the first three may be empty."""

    file: str
    entry: str
    field: str
    message: str

    def __str__(self) -> str:
        return printable(": ".join(part for part in self if part))


class ContentError(Exception):
    """Content can't be used. `str()` is the whole message, one fault to a line."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    @classmethod
    def about(cls, file: str | Path, message: str) -> Self:
        """One fault with a whole file or folder; or with no `file`, with the content at large."""
        return cls([Fault(str(file), "", "", message)])

    def __str__(self) -> str:
        lines = [str(fault) for fault in self.faults[:MOST_FAULTS_SHOWN]]
        if len(self.faults) > MOST_FAULTS_SHOWN:
            lines.append(f"... and {len(self.faults) - MOST_FAULTS_SHOWN} more")
        return "\n".join(lines)
