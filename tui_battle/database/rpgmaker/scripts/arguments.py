"""An event command's parameters, which the file leaves untyped, each checked as it is asked for."""

import re
from typing import Any
from zlib import crc32

from tui_battle.database.faults import ContentError
from tui_battle.database.model.base import Formula
from tui_battle.database.model.effects import Unsupported
from tui_battle.database.rpgmaker import rows
from tui_battle.database.rpgmaker.project import Kind, Place
from tui_battle.database.rpgmaker.words import clean

LONGEST_QUOTE = 72
NUMERAL = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?")
MAX_IDS_IN_RANGES = 1_000_000
"""In a whole project, over every command that sets a range of switches or variables."""


def variable(number: int) -> str:
    return f"$gameVariables.value({number})"


class Arguments:
    """A parameter that is null, or that an older editor didn't write, reads as 0 or as no text."""

    __slots__ = ("_event", "_line", "_values", "project")

    def __init__(self, values: list[Any], event: Place, line: int) -> None:
        self._values = values
        self._event = event
        self._line = line
        self.project = event.project

    @property
    def place(self) -> Place:
        return self._event.at(", ".join(filter(None, (self._event.field, f"line {self._line + 1}"))))

    def __len__(self) -> int:
        return len(self._values)

    def number(self, index: int) -> float:
        value = self._value(index) or 0
        if isinstance(value, str) and NUMERAL.fullmatch(value):
            value = float(value)
        if not isinstance(value, int | float) or abs(value) > rows.MAX_NUMBER:
            raise self._wrong(index, "a number")
        return int(value) if value == int(value) else value

    def whole(self, index: int) -> int:
        return int(self.number(index))

    def flag(self, index: int) -> bool:
        return bool(self._value(index))

    def text(self, index: int) -> str:
        value = self._value(index) or ""
        if not isinstance(value, str):
            raise self._wrong(index, "text")
        return clean(value)

    def nested(self, index: int) -> "Arguments":
        values = self._value(index) or []
        if not isinstance(values, list):
            raise self._wrong(index, "a list")
        return Arguments(values, self._event, self._line)

    def find(self, kind: Kind, index: int) -> str:
        return self.place.find(kind, self.whole(index))

    def amount(self, index: int) -> Formula:
        """From three parameters: gain or lose; constant or variable; the figure or the variable's id."""
        lose = self.flag(index)
        if self.flag(index + 1):
            return ("-" if lose else "") + variable(self.whole(index + 2))
        return -self.number(index + 2) if lose else self.number(index + 2)

    def id_range(self, names: list[str | None]) -> tuple[str, ...]:
        """The ids from the first parameter to the second, less those that System.json doesn't list."""
        numbers = range(max(self.whole(0), 1), min(self.whole(1) + 1, len(names)))
        self.project.ids_in_ranges += len(numbers)
        if self.project.ids_in_ranges > MAX_IDS_IN_RANGES:
            raise self.place.refuse(
                f"battles set more than {MAX_IDS_IN_RANGES:,} switches and variables in all"
            )
        return tuple(map(str, numbers))

    def unsupported(self, what: str, source: str) -> Unsupported:
        """Note JavaScript or a plugin command for `check`, and give the step that says so in play."""
        source = " ".join(clean(source).split())
        if len(source) > LONGEST_QUOTE:  # an author who vouches for one long script does not for another
            source = f"{source[: LONGEST_QUOTE - 12]}... {crc32(source.encode()):08x}"
        self.place.note(f"{what} `{source}` is never run")
        return Unsupported(what=f"{what} `{source}`", source=source)

    def untaken_branch(self, subject: str) -> Unsupported:
        """The same for a branch on something that the rules can't see."""
        self.place.note(f"a branch on {subject} is never taken")
        return Unsupported(what=f"a branch on {subject}", source=subject)

    def _value(self, index: int) -> Any:
        return self._values[index] if index < len(self._values) else None

    def _wrong(self, index: int, wanted: str) -> ContentError:
        return self.place.refuse(f"parameter {index + 1} of this command should be {wanted}")
