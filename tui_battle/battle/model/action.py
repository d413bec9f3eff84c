"""An action as it is planned, and as it plays out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from tui_battle.battle.model.stats import NO_SKILL
from tui_battle.battle.protocol.events import MoveKind
from tui_battle.battle.protocol.requests import Timing
from tui_battle.database.model.records import Skill, State

if TYPE_CHECKING:
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.side import Side

UNAIMED = -1
NO_TIMING = Timing()


class Action(Struct, frozen=True, gc=False):
    """A skill that a battler means to use, and the place on the other side (or its own) that it aims at."""

    skill: Skill
    aim: int = UNAIMED


BLANK = Action(NO_SKILL)


class Move(Struct):
    """The action under way, as formulas, traits and triggers see it."""

    user: Battler | None = None
    skill: Skill = NO_SKILL
    tags: frozenset[str] = frozenset()
    """The skill's own, its element, and `item`, `attack` or `team` where they apply."""
    kind: MoveKind = "chosen"
    helpers: tuple[Battler, ...] = ()
    timing: Timing = NO_TIMING
    hit: int = 0
    damage: int = 0
    team_power: int = 0
    critical: bool = False
    weak: bool = False
    """The last hit was on a weakness."""
    blocked: bool = False
    mild: bool = False
    """It can inflict no state."""
    stopped: bool = False
    reflector: Battler | None = None
    struck: tuple[Battler, ...] = ()
    """The foes that it has landed on."""
    removed: tuple[tuple[Battler, State], ...] | None = None
    """What the present hit has removed, in the dialect that minds."""


class Projectile(Struct, eq=False):
    """A skill on its way to a place in a formation."""

    owner: Battler
    skill: Skill
    side: Side
    place: int
    turns: int
    """Turn ends to go, the one at which it lands included."""
