"""One thing that a report has to say."""

from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal[
    "bad_guess", "spike", "stall", "walkover", "attrition", "wins_alone", "never_used", "outclassed", "phase",
    "page", "enemy_move", "never_met",
]  # fmt: skip

HEADINGS: dict[Kind, str] = {
    "bad_guess": "The guessed party",
    "spike": "Spikes",
    "stall": "Battles that drag on",
    "attrition": "Too far between rests",
    "walkover": "Walkovers",
    "wins_alone": "What wins alone",
    "never_used": "Skills and items never worth using",
    "outclassed": "Equipment never worth wearing",
    "phase": "Phases never reached",
    "page": "Pages that never ran",
    "enemy_move": "Enemy moves never seen",
    "never_met": "Troops never met",
}


class Finding(NamedTuple):
    kind: Kind
    weight: float
    """How much it matters, up to 100."""
    text: str
    command: str
    """Shows it."""
    troop: str = ""
    mend: str = ""
    """A command that finds the cure."""
