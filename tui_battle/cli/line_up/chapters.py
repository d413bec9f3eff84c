"""`--chapter`: finding the game's chapters, and the one that is named."""

import typer
from msgspec.structs import replace

from tui_battle.cli.mistakes import say
from tui_battle.database.phrases import listed
from tui_battle.lab.game.outline import Outline, outline_of
from tui_battle.lab.trust.causes import Trust


def read_outline(trust: Trust) -> Outline:
    outline = outline_of(trust)
    for fault in outline.damaged:
        say(f"Passed over: {fault}")
    return outline


def with_chapters(trust: Trust, outline: Outline, wanted: str | None = None) -> Trust:
    """Drafted chapters and a tale's acts serve as if the author had written them."""
    chapters = outline.chapters
    if wanted is not None and wanted not in chapters:
        advice = (
            f"The chapters are {listed(chapters)}." if chapters else "It has no maps or tale to give any."
        )
        raise typer.BadParameter(f"there is no chapter {wanted!r}. {advice}", param_hint="--chapter")
    return trust.told(replace(trust.said, chapters=chapters))
