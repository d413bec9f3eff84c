"""Where each troop is met, and what else each place has."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tui_battle.database.contents import How, fights_of
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Act, Tale
from tui_battle.database.rpgmaker.maps.happenings import Fight, Happening, Join, Rest, Sale
from tui_battle.database.rpgmaker.maps.reader import Atlas, Zone
from tui_battle.database.rpgmaker.maps.route import Visit


class Meeting(NamedTuple):
    troop: str
    how: How
    can_escape: bool = True
    can_lose: bool = False
    share: float | None = None
    """Of the place's random encounters."""
    events: int = 1
    """How many of the place's events start this battle."""


@dataclass
class Place:
    """A map, a common event that no map is known to run, or an act of a tale."""

    name: str
    map: int | None = None
    reached: bool = True
    meetings: list[Meeting] = field(default_factory=list)
    shop: list[str] = field(default_factory=list)
    rest: bool = False
    joins: list[str] = field(default_factory=list)
    leaves: list[str] = field(default_factory=list)


def project_places(database: Database, atlas: Atlas, route: list[Visit]) -> list[Place]:
    """In the order of the route, and then those that it never comes to."""
    happened: dict[int, list[Happening]] = {}
    for visit in route:
        happened.setdefault(visit.map, []).extend(visit.happenings)
    places = []
    for number in dict.fromkeys([*happened, *atlas.maps]):
        found = atlas.maps[number]
        happenings = [*happened.get(number, ()), *(line.happening for line in found.lines)]
        places.append(
            _filled(Place(found.name, number, number in happened), database, found.zones, happenings)
        )
    fought = {each for happenings in happened.values() for each in happenings if isinstance(each, Fight)}
    for number, event in atlas.common_events.items():
        fights = [each for _, each in event.lines if isinstance(each, Fight) and each not in fought]
        place = _filled(
            Place(f"Common event {number} {event.name}".strip(), None, False), database, (), fights
        )
        places += [place] if place.meetings else []
    return places


def _filled(
    place: Place, database: Database, zones: tuple[Zone, ...], happenings: Iterable[Happening]
) -> Place:
    weights: Counter[str] = sum((Counter(zone.weights) for zone in zones), Counter())
    meetings = [Meeting(troop, "random", share=weight / weights.total()) for troop, weight in weights.items()]
    fights: Counter[tuple[str, bool, bool]] = Counter()
    for happening in dict.fromkeys(happenings):
        match happening:
            case Fight(troop=troop, can_escape=can_escape, can_lose=can_lose):
                fights.update((each, can_escape, can_lose) for each in ([troop] if troop else weights))
            case Sale(good=good) if good in database.items or good in database.equipment:
                place.shop.append(good)
            case Rest():
                place.rest = True
            case Join(actor=actor, leave=leave) if actor in database.actors:
                (place.leaves if leave else place.joins).append(actor)
    meetings += [
        Meeting(troop, "event", escape, lose, events=count) for (troop, escape, lose), count in fights.items()
    ]
    place.meetings = [meeting for meeting in meetings if meeting.troop in database.troops]
    return place


def act_place(database: Database, tale: Tale, act: Act) -> Place:
    kinds = {kind for step in act.route for kind in step}
    meetings = (
        Meeting(
            troop.id, how, troop.can_escape and how in ("random", "lesson"), troop.can_lose or how == "lesson"
        )
        for key, how in dict.fromkeys(fights_of(tale, act))
        if (troop := database.troops.get(key))
    )
    return Place(
        act.name,
        meetings=list(meetings),
        shop=list(act.supplies),
        rest="camp" in kinds,
        joins=[scene.joins for scene in act.scenes if scene.joins],
    )
