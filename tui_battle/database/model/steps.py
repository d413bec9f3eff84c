"""The lines of a script: effects, and steps that steer it or ask the player."""

from typing import Annotated, Literal, TypeAlias

from tui_battle.database.model.base import Between, IdOf
from tui_battle.database.model.effects import BaseEffect, Effect


class Label(BaseEffect, frozen=True, kw_only=True, tag="label"):
    """A place in a script to jump to."""

    name: str


class Jump(BaseEffect, frozen=True, kw_only=True, tag="jump"):
    """Go on from the first label of this name, if there is one."""

    label: str


class Call(BaseEffect, frozen=True, kw_only=True, tag="call"):
    """Run a named script, then go on."""

    script: Annotated[str, IdOf("scripts")]


class Exit(BaseEffect, frozen=True, kw_only=True, tag="exit"):
    """Leave this script, back to its caller if any."""


class Choices(BaseEffect, frozen=True, kw_only=True, tag="choices"):
    """Ask the player, and jump to the label in the same place as the option chosen."""

    options: tuple[str, ...]
    labels: tuple[str, ...]
    cancel_label: str | None = None
    """Where cancelling goes; without it, there is no cancelling."""


class InputNumber(BaseEffect, frozen=True, kw_only=True, tag="input_number"):
    """Ask for a number and keep it in a variable."""

    variable: str
    digits: Annotated[int, Between(1, 8)] = 2
    """The most that it can have."""


class ChooseItem(BaseEffect, frozen=True, kw_only=True, tag="choose_item"):
    """Ask for an item of this category from the bag and keep its number in a variable."""

    variable: str
    category: str = "item"
    """Only items of this `category` are offered."""


class Drill(BaseEffect, frozen=True, kw_only=True, tag="drill"):
    """Play one move, at no cost and with no lasting harm, until the player passes it or skips it."""

    hero: Annotated[str, IdOf("actors")] = ""
    """Who performs it, or else the first enemy. It is left out if the hero is absent or lacks the skill."""
    skill: Annotated[str, IdOf("skills")] = ""
    """Without it, the performer's Attack."""
    needs: Literal["good", "perfect", "flourish", "nothing"] = "good"
    """What passes. A parry and a super block are `perfect`. With `nothing` it is played once."""


Question: TypeAlias = Choices | InputNumber | ChooseItem
Steering: TypeAlias = Label | Jump | Call | Exit | Drill | Question
Step: TypeAlias = Effect | Steering
