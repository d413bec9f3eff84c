"""What the stage is told about a fighter."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from tui_battle.database.model.art import Pose

Key = Hashable
Side = Literal["party", "enemy"]
Elevation = Literal["ground", "air", "ceiling", "underground"]
Visibility = Literal["visible", "translucent", "hidden"]
Tone = Literal["info", "damage", "critical", "heal", "mana", "miss", "good", "bad"]


@dataclass(frozen=True, slots=True)
class Badge:
    """A few characters over a figure's head, such as a state's icon and its turns left."""

    text: str
    tone: Tone = "info"


@dataclass(frozen=True, slots=True)
class Figure:
    """How one fighter looks now. Once it has been seen it keeps its place, even if hidden or fallen."""

    key: Key
    side: Side
    sprite: str
    name: str = ""  # also chooses the stand-in for an unknown sprite
    labelled: bool = True  # show the name under the feet
    hp: int = 0
    max_hp: int = 0  # 0 for no gauge
    numbers: bool = False  # show the HP in figures too
    badges: tuple[Badge, ...] = ()
    intent: str = ""
    pose: Pose = "idle"  # the pose it returns to
    spent: bool = False
    fallen: bool = False  # a hero lies down; an enemy is gone
    flipped: bool = False  # on its back
    elevation: Elevation = "ground"
    visibility: Visibility = "visible"
