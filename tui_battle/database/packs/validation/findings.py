"""What reading a pack turns up: faults, and the ids that its entries mention."""

from typing import NamedTuple, TypeAlias

from tui_battle.database.faults import Fault
from tui_battle.database.spelling import Speller

Trail: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead from the top of a file to a value."""

SECTIONS = ("system", "terms", "tale")
"""Top-level tables that are one record each. The others hold entries."""
TALE_TABLES = ("acts", "events", "rewards", "achievements", "kits")

MOST_QUOTED = 60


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


class Findings(Speller):
    """Collects faults, and knows which file each part of the merged pack came from."""

    def __init__(self) -> None:
        super().__init__()
        self.faults: list[Fault] = []
        self.mentions: list[Mention] = []
        self.formulas: list[tuple[Trail, str]] = []
        self.origins: dict[Trail, tuple[str, Trail]] = {}
        """For a trail in the merged pack: the file, and the trail there."""
        self.replaced: set[Trail] = set()
        """Entries that take the place of a common one."""

    def file_of(self, trail: Trail) -> str:
        return self._origin(trail)[0]

    def fault(self, trail: Trail, message: str, file: str = "") -> Fault:
        if not file:
            file, trail = self._origin(trail)
        split = _entry_length(trail)
        return Fault(file, _spell(trail[:split]), _spell(trail[split:]), message)

    def add(self, trail: Trail, message: str, file: str = "") -> None:
        self.faults.append(self.fault(trail, message, file))

    def _origin(self, trail: Trail) -> tuple[str, Trail]:
        for length in range(len(trail), -1, -1):
            if origin := self.origins.get(trail[:length]):
                return origin[0], origin[1] + trail[length:]
        return "", trail


def _entry_length(trail: Trail) -> int:
    """How much of a trail names the entry; the rest is the field."""
    if len(trail) > 2 and trail[0] == "tale" and trail[1] in TALE_TABLES:
        return 3
    return 1 if trail and trail[0] in SECTIONS else 2


def _spell(trail: Trail) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:MOST_QUOTED]}" for step in trail)
    return "".join(steps).removeprefix(".")
