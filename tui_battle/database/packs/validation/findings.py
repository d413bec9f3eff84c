"""What reading a pack turns up: faults, and the ids that its entries mention."""

from collections.abc import Collection
from typing import NamedTuple, TypeAlias

from tui_battle.database.faults import Fault
from tui_battle.database.synonyms import ours_for

Trail: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead from the top of a file to a value."""

SECTIONS = ("system", "terms", "tale")
"""Top-level tables that are one record each. The others hold entries."""
_TALE_TABLES = ("acts", "events", "rewards", "achievements")

MOST_QUOTED = 60
MOST_LISTED = 20
MOST_COMPARISONS = 20_000
"""For a whole pack, so that thousands of mistakes among thousands of ids are still reported quickly."""


class Mention(NamedTuple):
    """An id of some kind (see `meanings.KINDS`), and where it is written."""

    trail: Trail
    kind: str
    key: str
    implied: bool = False
    """It is not written: it is the entry's own key, by default."""


def quote(value: object) -> str:
    text = repr(value)
    return text if len(text) <= MOST_QUOTED else f"{text[:MOST_QUOTED]}..."


def nearest(word: str, valid: Collection[str]) -> str | None:
    from difflib import get_close_matches

    word = word[:MOST_QUOTED].casefold()
    meant = [ours for ours in ours_for(word) if ours in valid]
    return next(iter(meant or get_close_matches(word, valid, n=1, cutoff=0.65)), None)


class Findings:
    """Collects faults, and knows which file each part of the merged pack came from."""

    def __init__(self) -> None:
        self.faults: list[Fault] = []
        self.mentions: list[Mention] = []
        self.formulas: list[tuple[Trail, str]] = []
        self.origins: dict[Trail, tuple[str, Trail]] = {}
        """For a trail in the merged pack: the file, and the trail there."""
        self.replaced: set[Trail] = set()
        """Entries that take the place of a common one."""
        self._comparisons = 0

    def file_of(self, trail: Trail) -> str:
        return self._origin(trail)[0]

    def fault(self, trail: Trail, message: str, file: str = "") -> Fault:
        if not file:
            file, trail = self._origin(trail)
        split = _entry_length(trail)
        return Fault(file, _spell(trail[:split]), _spell(trail[split:]), message)

    def add(self, trail: Trail, message: str, file: str = "") -> None:
        self.faults.append(self.fault(trail, message, file))

    def guess(self, word: str, valid: Collection[str]) -> str | None:
        """What was probably meant."""
        if self._comparisons > MOST_COMPARISONS:
            return None
        self._comparisons += len(valid)
        return nearest(word, valid)

    def advice(self, word: str, valid: Collection[str]) -> str:
        """The end of a message about a wrong word: the nearest right one, or else some to choose from."""
        if meant := self.guess(word, valid):
            return f"; did you mean {meant!r}?"
        if not valid:
            return "; there are none"
        listed = [key for key, _ in zip(valid, range(MOST_LISTED), strict=False)]
        return f"; choose from {', '.join(listed)}{', ...' if len(valid) > MOST_LISTED else ''}"

    def _origin(self, trail: Trail) -> tuple[str, Trail]:
        for length in range(len(trail), -1, -1):
            if origin := self.origins.get(trail[:length]):
                return origin[0], origin[1] + trail[length:]
        return "", trail


def _entry_length(trail: Trail) -> int:
    """How much of a trail names the entry; the rest is the field."""
    if len(trail) > 2 and trail[0] == "tale" and trail[1] in _TALE_TABLES:
        return 3
    return 1 if trail and trail[0] in SECTIONS else 2


def _spell(trail: Trail) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:MOST_QUOTED]}" for step in trail)
    return "".join(steps).removeprefix(".")
