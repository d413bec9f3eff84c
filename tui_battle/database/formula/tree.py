"""A checked formula: one expression, in which every name is a word of the vocabulary or a numbered local."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import astuple

from tui_battle.database.formula.words import Kind, Word


class Constant(Struct, frozen=True):
    """A literal. None is JavaScript's `undefined`."""

    kind: Kind
    value: float | bool | str | None


class Local(Struct, frozen=True):
    """A variable of the formula's own. The first two are `a` and `b`."""

    kind: Kind
    slot: int


class Store(Struct, frozen=True):
    """Sets a local, and gives the value."""

    kind: Kind
    slot: int
    value: "Node"


class Operation(Struct, frozen=True):
    """One of JavaScript's operators, with one operand or two."""

    kind: Kind
    sign: str
    operands: tuple["Node", ...]


class Choice(Struct, frozen=True):
    """`?:`, or an `if`."""

    kind: Kind
    test: "Node"
    then: "Node"
    otherwise: "Node"


class Sequence(Struct, frozen=True):
    """Runs every step in order, and gives the value of the one numbered `kept`."""

    kind: Kind
    steps: tuple["Node", ...]
    kept: int


class ListOf(Struct, frozen=True):
    """A list written out."""

    kind: Kind
    items: tuple["Node", ...]


class Use(Struct, frozen=True):
    """A word of the vocabulary, with what it is asked of and an argument for each parameter."""

    kind: Kind
    word: Word
    subject: "Node | None"
    arguments: tuple["Node", ...]


class Unfollowed(Struct, frozen=True):
    """Something that we can't follow. Once reported, it stops the formula or else is `undefined`."""

    kind: Kind
    reason: str
    stops: bool


Node: TypeAlias = Constant | Local | Store | Operation | Choice | Sequence | ListOf | Use | Unfollowed

UNDEFINED = Constant(Kind.NOTHING, None)


def nodes_in(node: Node) -> Iterator[Node]:
    """The node itself, and then all that is inside it."""
    yield node
    for field in astuple(node):
        for part in field if type(field) is tuple else (field,):
            if isinstance(part, Node):
                yield from nodes_in(part)


class Checked(Struct, frozen=True):
    """A whole formula."""

    root: Node
    faults: tuple[str, ...] = ()
    """The reason of each `Unfollowed` in it, in the order of the text."""
    hoisted: tuple[int, ...] = ()
    """The locals declared with `var`, which start as `undefined`."""
