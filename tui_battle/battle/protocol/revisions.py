"""Revisions of the rules. A stored battle names its own, so that a later mend does not change it."""

from enum import Enum, auto


class Mend(Enum):
    """A fault in a rule that has been put right."""

    DRAIN_SKIPS_THE_FALLEN = auto()
    """A drain whose user has fallen gives it nothing. Before, the HP revived it."""
    TIME_PROGRESS = auto()
    """A project that asks for time progress gets it. Before, it was played by turns."""
    GUARD_CAN_BE_SEALED = auto()
    """Classic refuses a sealed Guard. Before, it was taken and came to nothing."""
    SHIELDS_STOP_LATER_HITS = auto()
    """In relay, a shield that goes up in mid-move stops its later hits. Before, they went through."""
    ENEMIES_ATTACK_PLAINLY = auto()
    """In duo and relay, an enemy with no actions has a plain attack. Before, it used the party's."""


MISSING_MENDS: dict[int, frozenset[Mend]] = {
    0: frozenset(Mend),
    1: frozenset(),
}
"""What each revision lacks. Revision 0 is release 1.0. A new mend adds a row, and joins every earlier one."""

REVISION = max(MISSING_MENDS)
"""For every new battle and run."""
