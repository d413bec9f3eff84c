"""Enums that can be used in the rules' inner loops."""

from enum import Enum
from typing import TypeVar

_Enum = TypeVar("_Enum", bound=type[Enum])


def direct_members(enum: _Enum) -> _Enum:
    """Python 3.11 reads each member through a descriptor, at several times the cost of this."""
    for name, member in enum.__members__.items():
        type.__setattr__(enum, name, member)
    return enum
