"""What a word of the vocabulary is, and the kinds of value that words take and give."""

import re
from enum import Enum
from typing import NamedTuple


class Kind(Enum):
    """What is known of a value before the formula runs. The value is how the manual says it."""

    NUMBER = "number"
    BOOLEAN = "true or false"
    TEXT = "text"
    ID = "id"
    BATTLER = "battler"
    SIDE = "side"
    ENTRY = "entry"
    RESULT = "result"
    LIST = "list"
    BATTLERS = "list of battlers"
    ENTRIES = "list of entries"
    NOTHING = "nothing"
    ANY = "anything"


ITEM_KINDS = {Kind.LIST: Kind.ANY, Kind.BATTLERS: Kind.BATTLER, Kind.ENTRIES: Kind.ENTRY}
OBJECTS = frozenset({Kind.BATTLER, Kind.SIDE, Kind.ENTRY, Kind.RESULT, *ITEM_KINDS})
"""A value of these kinds may also be `undefined`."""

_PARAMETER_KINDS = {
    "id": Kind.ID, "tag": Kind.ID,
    "entry": Kind.ANY, "value": Kind.ANY,
    "on": Kind.BOOLEAN, "worn": Kind.BOOLEAN,
}  # fmt: skip
"""By a parameter's name. Any other is a number."""

_SIGNATURE = re.compile(r"(?P<name>[\w$.]*)(?:(?P<opener>[(\[])(?P<parameters>[\w, .]*).)?(?P<set> = \w+)?")


class Word(NamedTuple):
    """A name that formulas may use."""

    owner: Kind | None
    """What it is asked of; None if it stands alone."""
    signature: str
    """As it is written, such as `hp`, `Math.max(x, ...)`, `v[id]` or `v[id] = value`."""
    result: Kind
    meaning: str
    changes: bool
    """It changes the battle, and so does nothing while auto-battle weighs a move."""
    name: str
    usage: str
    """Empty if it is only read; else `(` or `[`, and then `=` if it is assigned to."""
    parameters: tuple[Kind, ...]
    repeats: bool
    """It takes any number of arguments of its one parameter's kind."""

    @property
    def key(self) -> str:
        """Tells it from its owner's other words."""
        return self.name + ("=" if "=" in self.usage else "")


class Section(NamedTuple):
    """Words that the manual lists together."""

    title: str
    words: tuple[Word, ...]


def section(title: str, owner: Kind | None, *rows: tuple[str, Kind, str], changes: bool = False) -> Section:
    """Each row is a signature, the kind of its result, and its meaning."""
    return Section(title, tuple(_word(owner, *row, changes) for row in rows))


def _word(owner: Kind | None, signature: str, result: Kind, meaning: str, changes: bool) -> Word:
    parts = _SIGNATURE.fullmatch(signature)
    assert parts, signature
    names = re.findall(r"\w+", (parts["parameters"] or "") + (parts["set"] or ""))
    usage = (parts["opener"] or "") + ("=" if parts["set"] else "")
    parameters = tuple(_PARAMETER_KINDS.get(name, Kind.NUMBER) for name in names)
    return Word(
        owner, signature, result, meaning, changes, parts["name"], usage, parameters, "..." in signature
    )
