"""A formula's local variables."""

from dataclasses import dataclass

from tui_battle.database.formula.tokens import UnreadableError, quoted
from tui_battle.database.formula.words import OBJECTS, Kind


@dataclass
class Variable:
    """With no loops, the text runs in order, so `kind` can cover just the values stored so far."""

    slot: int
    kind: Kind = Kind.NOTHING
    constant: bool = False

    def store(self, kind: Kind) -> None:
        # Only objects keep their kind: the store may be passed over, and a number can't be `undefined`.
        self.kind = kind if kind in OBJECTS and self.kind in (kind, Kind.NOTHING) else Kind.ANY


class Scopes:
    """The variables in sight: first those of the whole formula, then each open block's `let` and `const`."""

    def __init__(self) -> None:
        self.levels = [{"a": Variable(0, Kind.BATTLER), "b": Variable(1, Kind.BATTLER)}]
        self.hoisted: list[int] = []
        self._slots = 2

    def spare_slot(self) -> int:
        self._slots += 1
        return self._slots - 1

    def find(self, name: str) -> Variable | None:
        return next((level[name] for level in reversed(self.levels) if name in level), None)

    def names(self) -> list[str]:
        return [name for level in self.levels for name in level]

    def assigned(self, name: str) -> Variable:
        """The variable that an assignment sets, made if need be."""
        return self.find(name) or self.levels[0].setdefault(name, Variable(self.spare_slot()))

    def hoist(self, name: str) -> None:
        """Declares a `var`, which is in sight from the formula's start."""
        if name not in self.levels[0]:
            self.hoisted.append(self.assigned(name).slot)

    def declare(self, name: str, constant: bool) -> Variable:
        """Declares a `let` or `const` in the innermost block."""
        if name in self.levels[-1]:
            raise UnreadableError(f"{quoted(name)} is declared twice")
        return self.levels[-1].setdefault(name, Variable(self.spare_slot(), constant=constant))
