"""The options that say who fights, with what and how. Any command that measures fights takes them."""

from math import isnan
from typing import Annotated, Any, TypeAlias

import typer

from tui_battle.cli import options


def option(text: str, metavar: str | None = None, **limits: Any) -> Any:
    return typer.Option(help=text, metavar=metavar, **limits)


def flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


def refuse_nan(number: float | None) -> float | None:
    """It passes Typer's own test of a range."""
    if number is not None and isnan(number):
        raise typer.BadParameter("give a number.")
    return number


Chapter: TypeAlias = Annotated[str | None, option("Take the party and troops of this chapter or act.", "ID")]
Without: TypeAlias = Annotated[
    list[str] | None, option("Skills, items or equipment to do without; in runs, `loot` too.", "ID,ID")
]
Party: TypeAlias = Annotated[list[str] | None, option("The actors who fight.", "ID,ID")]
Equip: TypeAlias = Annotated[list[str] | None, option("What they put on.", "ACTOR=ID+ID,...")]
Bag: TypeAlias = Annotated[list[str] | None, option("The items that they bring, or `none`.", "ID=N,ID=N")]
Switch: TypeAlias = Annotated[list[str] | None, option("Switches as the battle begins.", "ID=on,ID=off")]
Variable: TypeAlias = Annotated[list[str] | None, option("Variables as it begins.", "ID=N,ID=N")]
Opening: TypeAlias = Annotated[options.Opening | None, option("Who has the advantage.")]
Policy: TypeAlias = Annotated[
    options.Policy | None,
    option("How the bot plays.  [default: smart; auto for a project with no --bag or --chapter]"),
]
Accuracy: TypeAlias = Annotated[
    float | None,
    option("How often it passes a timing prompt.  [default: 0.7]", "0..1", min=0, max=1, callback=refuse_nan),
]
Seed: TypeAlias = Annotated[int, option("The same seed gives the same output.", "N", min=0)]
Roll: TypeAlias = Annotated[
    float | None, option("Make every draw of the dice give this, from 0 to below 1.", "R")
]
MaxTurns: TypeAlias = Annotated[
    int | None, option("Call it a time-out after this.  [default: 100]", "N", min=1)
]
Stock: TypeAlias = Annotated[
    bool, flag("--stock", "Give the bare engine's figures where they'd be withheld.")
]
Jobs: TypeAlias = Annotated[
    int | None, option("Processes to use.  [default: one a core]", "N", min=1, max=256)
]
