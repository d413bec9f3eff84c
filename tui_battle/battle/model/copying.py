"""Copying an object field by field, far faster than `copy.copy`, since bots fork by the thousand."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

_Thing = TypeVar("_Thing")


def shallow_copy(thing: _Thing) -> _Thing:
    twin: _Thing = copier(thing.__class__)(thing)  # type: ignore[arg-type]  # classes are hashable
    return twin


@cache
def copier(kind: type) -> Callable[[Any], Any]:
    """One assignment for each slot, written out as `dataclasses` writes an `__init__`."""
    slots = [name for base in kind.__mro__ for name in base.__dict__.get("__slots__", ())]
    lines = ["def copy(old):", "new = make(kind)", *(f"new.{name} = old.{name}" for name in slots)]
    if kind.__dictoffset__:
        lines.append("new.__dict__.update(old.__dict__)")
    namespace: dict[str, Any] = {"make": object.__new__, "kind": kind}
    exec("\n    ".join([*lines, "return new"]), namespace)
    copy: Callable[[Any], Any] = namespace["copy"]
    return copy
