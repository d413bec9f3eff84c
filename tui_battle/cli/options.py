"""Arguments and options that several commands share.

The sets of words are spelt out again here, since importing the layers that own them would slow `--help`.
"""

from typing import Annotated, Literal, TypeAlias

import typer

TOP_LEVEL = 99
Speed: TypeAlias = Literal["slow", "normal", "fast", "instant"]
Opening: TypeAlias = Literal["normal", "party", "partner", "enemy", "random"]
Policy: TypeAlias = Literal["attack", "rotate", "auto", "random", "repeat", "smart", "expert"]
Difficulty: TypeAlias = Literal["story", "normal", "hard"]

Pack: TypeAlias = Annotated[
    str,
    typer.Argument(metavar="PACK", help="classic, duo, relay, a pack's folder or an RPG Maker project."),
]
Mute: TypeAlias = Annotated[bool, typer.Option("--mute", help="Play without sound.")]
Plain: TypeAlias = Annotated[
    bool, typer.Option("--plain", help="Play in lines of text and numbered menus, with no timing.")
]
