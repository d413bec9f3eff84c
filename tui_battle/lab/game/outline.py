"""A game's places and chapters, from its maps and its author's file, or from its tale."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from tui_battle.database.contents import troops_of
from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Act, Tale
from tui_battle.database.rpgmaker.maps.route import find_route
from tui_battle.lab.game.drafting import draft_chapters
from tui_battle.lab.game.places import Meeting, Place, act_place, project_places
from tui_battle.lab.line_up import UnwearableError, chapter_member
from tui_battle.lab.trust.causes import Trust
from tui_battle.lab.trust.chapters import Chapter


@dataclass(frozen=True)
class Outline:
    places: list[Place] = field(default_factory=list)
    """In the order in which a player comes to them."""
    chapters: dict[str, Chapter] = field(default_factory=dict)
    drafted: bool = False
    """The chapters were guessed just now, and are in no file."""
    damaged: tuple[Fault, ...] = ()

    @cached_property
    def meetings(self) -> dict[str, list[tuple[Place, Meeting]]]:
        """By troop, the first first."""
        meetings: dict[str, list[tuple[Place, Meeting]]] = {}
        for place in self.places:
            for meeting in place.meetings:
                meetings.setdefault(meeting.troop, []).append((place, meeting))
        return meetings

    @cached_property
    def chapter_of(self) -> dict[str, str]:
        """The key of each troop's first chapter, in the order of the game."""
        first: dict[str, str] = {}
        for key, chapter in self.chapters.items():
            for troop in chapter.troop_ids:
                first.setdefault(troop, key)
        return first

    def first_meeting(self, troop: str) -> Meeting | None:
        return self.meetings[troop][0][1] if troop in self.meetings else None

    def where(self, troop: str) -> str:
        """Such as `Forest and 3 more`; empty for a troop that is met nowhere."""
        names = list(dict.fromkeys(place.name for place, _ in self.meetings.get(troop, ())))
        return f"{names[0]} and {len(names) - 1} more" if len(names) > 1 else "".join(names)


def outline_of(trust: Trust) -> Outline:
    """Raises `ContentError` if a chapter of the author's file names what the project lacks."""
    database = trust.database
    if not database.system.rpg_maker:
        return _of_tale(database, database.tale) if database.tale else Outline()
    atlas = trust.atlas()
    route = find_route(atlas, database.system.party, lambda troop: _danger(database, troop))
    written = trust.author_file.chapters
    faults = [
        Fault(str(trust.file), f"chapters.{key}", *fault)
        for key, chapter in written.items()
        for fault in chapter_faults(database, chapter)
    ]
    if faults:
        raise ContentError(faults)
    chapters = written or draft_chapters(trust, route)
    return Outline(project_places(database, atlas, route), chapters, not written, atlas.faults)


def _danger(database: Database, troop: str) -> float:
    keys = database.troops[troop].in_sight() if troop in database.troops else ()
    stats = (database.enemies[key].stats for key in keys)
    return sum(each.get("mhp", 0) * max(each.get("atk", 0), each.get("mat", 0), 1) for each in stats)


def chapter_faults(database: Database, chapter: Chapter) -> Iterator[tuple[str, str]]:
    """Each with the field at fault."""
    named: list[tuple[str, str, Container[str], Iterable[str]]] = [
        ("troops", "troop with an enemy in it", database.troops, chapter.troop_ids),
        ("encounters", "troop with an enemy in it", database.troops, chapter.encounters),
        ("bag", "item", database.items, chapter.bag or ()),
        ("party", "actor", database.actors, [str(each.actor) for each in chapter.party]),
        ("party", "skill", database.skills, [str(key) for each in chapter.party for key in each.skills]),
        (
            "party",
            "equipment",
            database.equipment,
            [key for each in chapter.party for key in each.equip or ()],
        ),
    ]
    lacking = [
        (where, f"{key!r} is no {noun}" + "; write weapon:N or armor:N" * (noun == "equipment"))
        for where, noun, table, keys in named
        for key in keys
        if key not in table
    ]
    yield from lacking
    actors = Counter(str(each.actor) for each in chapter.party)
    yield from (("party", f"actor {actor} is in it twice") for actor, times in actors.items() if times > 1)
    for written in () if lacking else chapter.party:
        try:
            chapter_member(database, written)
        except UnwearableError as error:
            yield "party", str(error)


def _of_tale(database: Database, tale: Tale) -> Outline:
    chapters = {
        key: Chapter(
            name=act.name,
            troops=tuple(troops_of(database, tale, act)),
            encounters=dict(
                Counter(each for each in (*act.early, *act.late) if not database.troops[each].party)
            ),
            between_rests=_fights_between_camps(act),
        )
        for key, act in tale.acts.items()
    }
    return Outline([act_place(database, tale, act) for act in tale.acts.values()], chapters)


def _fights_between_camps(act: Act) -> int:
    """The most steps in a row that force a fight, for a party that takes only the camps it can't avoid."""
    most = fights = 0
    for step in act.route:
        fights = 0 if set(step) == {"camp"} else fights + (set(step) <= {"fight", "elite"})
        most = max(most, fights)
    return most
