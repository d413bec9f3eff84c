"""What `play` takes from a game's places and chapters."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tui_battle.battle.protocol.setup import Party
from tui_battle.cli.line_up.chapters import read_outline, with_chapters
from tui_battle.cli.mistakes import say
from tui_battle.database.faults import ContentError
from tui_battle.database.loading import load, load_project, locate
from tui_battle.database.model.records import Database
from tui_battle.lab.line_up import LineUp
from tui_battle.lab.trust.causes import Trust

if TYPE_CHECKING:
    from tui_battle.ui.workshop.draft import Guide


class Game:
    """Raises `ContentError`, or a usage error if it has no such chapter."""

    def __init__(self, pack: str, chapter: str | None = None) -> None:
        folder, _, is_project = locate(pack)
        reading = load_project(folder) if is_project else None
        try:
            trust = Trust.in_project(reading) if reading else Trust(load(pack))
            self.outline = read_outline(trust)
        except ContentError as error:
            if chapter is not None or not reading:
                raise
            say(f"Passed over: {error}")  # battles can be fought without the author's file
            trust = Trust.in_project(reading, with_file=False)
            self.outline = read_outline(trust)
        self._said = with_chapters(trust, self.outline, chapter).said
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
        return LineUp(level, tuple(actors), chapter=chapter).setup(self.database, troop, self._said).party

    def guide(self) -> "Guide":
        from tui_battle.ui.workshop.draft import Guide

        outline = self.outline
        places = {
            troop: list(dict.fromkeys(place.name for place, _ in outline.meetings.get(troop, ())))
            for troop in (*outline.chapter_of, *outline.meetings)
        }
        names = {key: each.name + " (a guess)" * each.guess for key, each in outline.chapters.items()}
        return Guide(places, names, outline.chapter_of, self.party_in)
