"""A game's places and chapters, for `--chapter` and for `play`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer
from msgspec.structs import replace

from tui_battle.battle.protocol.setup import Party
from tui_battle.cli.messages import say_passed_over
from tui_battle.database.faults import ContentError
from tui_battle.database.loading import load, load_project, locate
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import listed
from tui_battle.lab.game.outline import Outline, outline_of
from tui_battle.lab.line_up import LineUp
from tui_battle.lab.trust.causes import Trust

if TYPE_CHECKING:
    from tui_battle.ui.workshop.draft import Guide


def read_outline(trust: Trust) -> Outline:
    outline = outline_of(trust)
    say_passed_over(outline.damaged)
    return outline


def with_chapters(trust: Trust, outline: Outline, wanted: str | None = None) -> Trust:
    """Drafted chapters and a tale's acts serve as if the author had written them."""
    chapters = outline.chapters
    if wanted is not None and wanted not in chapters:
        advice = (
            f"The chapters are {listed(chapters)}." if chapters else "It has no maps or tale to give any."
        )
        raise typer.BadParameter(f"there is no chapter {wanted!r}. {advice}", param_hint="--chapter")
    return trust.with_author_file(replace(trust.author_file, chapters=chapters))


class Game:
    """What `play` takes from them. Raises `ContentError`, or a usage error if it has no such chapter."""

    def __init__(self, pack: str, chapter: str | None = None) -> None:
        folder, _, is_project = locate(pack)
        reading = load_project(folder) if is_project else None
        try:
            trust = Trust.in_project(reading) if reading else Trust(load(pack))
            self.outline = read_outline(trust)
        except ContentError as error:
            if chapter is not None or not reading:
                raise
            say_passed_over(error.faults)  # battles can be fought without the author's file
            trust = Trust.in_project(reading, with_file=False)
            self.outline = read_outline(trust)
        self._author_file = with_chapters(trust, self.outline, chapter).author_file
        self.database = self._with_flags(trust.database) if reading else trust.database

    def _with_flags(self, database: Database) -> Database:
        """A project's troop can be fled or lost as the event that first starts it says."""
        flagged = {
            key: replace(troop, can_escape=meeting.can_escape, can_lose=meeting.can_lose)
            for key, troop in database.troops.items()
            if (meeting := self.outline.first_meeting(key))
        }
        return replace(database, troops=database.troops | flagged) if flagged else database

    def party_in(self, chapter: str, troop: str, level: int | None, actors: Sequence[str]) -> Party:
        return (
            LineUp(level, tuple(actors), chapter=chapter).setup(self.database, troop, self._author_file).party
        )

    def guide(self) -> "Guide":
        from tui_battle.ui.workshop.draft import Guide

        outline = self.outline
        places = {
            troop: list(dict.fromkeys(place.name for place, _ in outline.meetings.get(troop, ())))
            for troop in (*outline.chapter_of, *outline.meetings)
        }
        names = {key: each.name + " (a guess)" * each.guess for key, each in outline.chapters.items()}
        return Guide(places, names, outline.chapter_of, self.party_in)
