"""Facts that flow up from a battle. A battler's key is `a` + actor id, or `e` + place in the troop.

They hold keys, figures and the database's frozen records, so they encode as JSON and never change.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from tui_battle.battle.protocol.setup import Opening, Outcome
from tui_battle.battle.protocol.views import Affinity, BattleView
from tui_battle.database.model.base import Param, Position
from tui_battle.database.model.effects import Play, Screen
from tui_battle.database.model.records import Skill, State
from tui_battle.database.model.traits import Trigger

MoveKind: TypeAlias = Literal["chosen", "forced", "reaction", "projectile"]


class Event(Struct, frozen=True, tag=True):
    """Something that has happened."""


class Shown(Event, frozen=True):
    """How everything looks as of the next event. Sent only after a change."""

    view: BattleView


class PhaseEntered(Event, frozen=True):
    phase: str


class BattleStarted(Event, frozen=True):
    """Also sent on a retry, when everything is as it first was."""

    opening: Opening


class Planning(Event, frozen=True):
    """The last turn is over and this one is about to be planned."""

    turn: int


class TimePassed(Event, frozen=True):
    """Gauges are about to fill for this many ticks, and nothing else will happen meanwhile."""

    ticks: int


class ActionStarted(Event, frozen=True):
    user: str
    skill: Skill
    targets: tuple[str, ...]
    """Once a hit, unless an action command decides how many there are."""
    kind: MoveKind = "chosen"
    helpers: tuple[str, ...] = ()


class HitStarted(Event, frozen=True):
    """What follows, up to the next of these or the action's end, is one hit."""

    user: str
    target: str
    number: int


class ActionEnded(Event, frozen=True):
    user: str


class Missed(Event, frozen=True):
    target: str
    how: Literal["miss", "evasion", "magic_evasion", "no_effect", "parry"]


class Intercepted(Event, frozen=True):
    """`by` counters, reflects or steps in for a hit aimed at `target`."""

    by: str
    target: str
    how: Literal["counter", "reflection", "substitute"]


class Damaged(Event, frozen=True):
    target: str
    amount: int
    pool: str = "hp"
    source: str = ""
    """Empty for damage with no attacker, such as poison."""
    skill: Skill | None = None
    critical: bool = False
    drained: bool = False
    affinity: Affinity = ""
    block: Literal["", "good", "perfect"] = ""
    trigger: Trigger | None = None
    """What set it off, if it is no move's doing."""
    excess: int = 0
    """The part of the amount that was past the last HP."""


class Recovered(Event, frozen=True):
    target: str
    amount: int
    pool: str = "hp"
    source: str = ""
    skill: Skill | None = None
    trigger: Trigger | None = None
    excess: int = 0
    """The part of the amount that was past the maximum HP."""


class StateChanged(Event, frozen=True):
    target: str
    state: State
    change: Literal["added", "removed", "persists"]


class BuffChanged(Event, frozen=True):
    target: str
    param: Param
    step: int
    """1 up, -1 down, 0 back to normal."""


class Fell(Event, frozen=True):
    target: str


class Revived(Event, frozen=True):
    target: str


class Fled(Event, frozen=True):
    target: str


class Appeared(Event, frozen=True):
    target: str


class Transformed(Event, frozen=True):
    target: str
    old_name: str


class Moved(Event, frozen=True):
    target: str
    position: Position


class Noted(Event, frozen=True):
    """A small fact that is told by the terms' message of this key, with these values for `%1`, `%2`..."""

    message: str
    values: tuple[str | int, ...] = ()


class Said(Event, frozen=True):
    """Text for the message window. Control codes are still in it."""

    text: str
    speaker: str = ""
    scroll: bool = False


class ScreenChanged(Event, frozen=True):
    effect: Screen


class Faded(Event, frozen=True):
    out: bool


class Animated(Event, frozen=True):
    target: str
    animation: str


class Played(Event, frozen=True):
    effect: Play


class TimerSet(Event, frozen=True):
    """Whoever has the clock counts down, and answers `TimeUp` at zero. None stops it."""

    seconds: int | None


class NotFollowed(Event, frozen=True):
    """The battle has met a formula, script or plugin command that we can't follow."""

    what: str


class EscapeTried(Event, frozen=True):
    success: bool


class Decided(Event, frozen=True):
    """The outcome is settled; clean-up and rewards are still to come."""

    outcome: Outcome


class Rewarded(Event, frozen=True):
    exp: int
    gold: int
    drops: tuple[str, ...]


class LevelledUp(Event, frozen=True):
    target: str
    level: int
    skills: tuple[Skill, ...] = ()


class BattleEnded(Event, frozen=True):
    outcome: Outcome
    game_over: bool
    """A defeat where losing is not allowed."""
