"""What the stage is told about a fighter."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from tui_battle.database.model.art import Pose

Key = Hashable
Side = Literal["party", "enemy"]
Elevation = Literal["ground", "air", "ceiling", "underground"]
Visibility = Literal["visible", "translucent", "hidden"]
Tone = Literal["info", "damage", "critical", "heal", "mana", "miss", "good", "bad", "hot", "magic"]


@dataclass(frozen=True, slots=True)
class Badge:
    """A state, by a figure's feet."""

    icon: str
    tone: Tone = "info"
    words: tuple[str, ...] = ()
    """What may follow the icon, the longest first."""


@dataclass(frozen=True, slots=True)
class Plan:
    """A move that a figure is about to make."""

    move: str
    damage: str = ""
    aim: str = ""
    is_stopped: bool = False
    hits: str = ""


@dataclass(frozen=True, slots=True)
class Figure:
    """How one fighter looks now. Once it has been seen it keeps its place, even if hidden or fallen."""

    key: Key
    side: Side
    sprite: str
    name: str = ""  # also chooses the stand-in for an unknown sprite
    short_name: str = ""  # for when that does not fit
    labelled: bool = True  # show the name under the feet
    hp: int = 0
    max_hp: int = 0  # 0 for no gauge
    numbers: bool = False  # show the HP in figures too
    hp_after: tuple[int, int] | None = None  # the least and most that the round will leave
    outlook: str = ""  # in place of the figures
    badges: tuple[Badge, ...] = ()
    plans: tuple[Plan, ...] = ()
    pose: Pose = "idle"  # the pose it returns to
    spent: bool = False
    fallen: bool = False  # a hero lies down; an enemy is gone
    flipped: bool = False  # on its back
    elevation: Elevation = "ground"
    visibility: Visibility = "visible"
