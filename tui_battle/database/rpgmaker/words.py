"""A project's text: made safe for a terminal, and its terms and messages put into our form."""

import re
from collections.abc import Sequence

from tui_battle.database.faults import CONTROL_CHARACTERS
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.terms import MESSAGES, Terms
from tui_battle.database.rpgmaker import rows

UNSAFE = re.compile(f"[{CONTROL_CHARACTERS}]")
COMMANDS = ("fight", "escape", "attack", "guard", "item")
LONGEST_GAUGE_NAME = 3
LONGEST_LINE = 200


def clean(text: str) -> str:
    """Text without anything that a terminal would obey. RPG Maker's own backslash codes stay."""
    return text if text.isprintable() else UNSAFE.sub("", text.replace("\t", " "))


def one_line(text: str) -> str:
    """Cut short, since a name is measured again in every frame that shows it."""
    return clean(text[:LONGEST_LINE]).replace("\n", " ")


def named(names: Sequence[str | None]) -> dict[str, str]:
    """One of System.json's lists, by id. Its first place is never used."""
    return {str(number): one_line(name or "") for number, name in enumerate(names) if number}


def skill_message(row: rows.Skill, mz: bool) -> str:
    """With `%1` for the user and `%2` for the skill. In MV `%1` is the skill, and the user comes first."""
    lines = [row.message1, row.message2]
    if not mz:
        lines = [line.replace("%1", "%2") for line in lines]
        lines[0] = lines[0] and "%1" + lines[0]
    return clean("\n".join(line for line in lines if line))


def state_message(text: str, mz: bool) -> str:
    return clean(text if mz or not text else "%1" + text)


def terms(system: rows.System) -> Terms:
    """The project's terms under our keys. Where it has none, ours stay."""
    own = system.terms
    basic = dict(enumerate(own.basic))
    words = {"level": basic.get(0), "exp": basic.get(8), "gold": system.currency_unit}
    for word, place in (("hp", 2), ("mp", 4), ("tp", 6)):
        full, short = basic.get(place), basic.get(place + 1)
        words[word] = full if full and len(full) <= LONGEST_GAUGE_NAME else short or full
    words.update(zip(COMMANDS, own.commands, strict=False))
    words.update(zip(PARAMS, own.params, strict=False))
    messages = {key: own.messages.get(_camel_case(key)) for key in MESSAGES}
    return Terms(
        words={key: one_line(text) for key, text in words.items() if text},
        messages={key: clean(text) for key, text in messages.items() if text is not None},
    )


def _camel_case(key: str) -> str:
    first, *rest = key.split("_")
    return first + "".join(word.title() for word in rest)
