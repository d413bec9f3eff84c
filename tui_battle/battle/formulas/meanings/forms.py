"""The forms that a word's meaning can take."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias


class Fixed(NamedTuple):
    """Always this value."""

    value: object


class Pure(NamedTuple):
    """A function of the subject, if any, and the arguments, which has no use for the battle."""

    function: Callable[..., Any]


class OfUser(NamedTuple):
    """A function of `a`."""

    function: Callable[..., Any]


Meaning: TypeAlias = str | Fixed | Pure | OfUser | Callable[..., Any]
"""Text is a path of attributes, which is compiled in line: from the subject, or else from `battle` or `b`.

A plain function takes the battle, the subject if any, and the arguments.
"""

Meanings: TypeAlias = dict[str, Meaning]
"""By the word's name, with `=` after it for one that is assigned to."""
