"""One likely way through a game: every door is tried, and every event that can run does.

Authors mostly make maps in the order of play, so the lowest number is taken first. A zone whose encounters
are worse than anything met so far is left for later.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from tui_battle.database.rpgmaker.maps.happenings import (
    Assign,
    Call,
    Fight,
    Flag,
    Gain,
    Happening,
    Join,
    Line,
    Need,
    Transfer,
)
from tui_battle.database.rpgmaker.maps.reader import Atlas, Zone

DANGER_STEP = 2
"""A player takes on encounters this many times as dangerous as the last."""


class Visit(NamedTuple):
    """A stay on a map. A player comes back for another zone, or when a switch has woken an event there."""

    map: int
    zone: Zone | None
    happenings: list[Happening]


def find_route(atlas: Atlas, party: Iterable[str], danger: Callable[[str], float]) -> list[Visit]:
    """`danger` rates a troop. Maps that nothing leads to are left out."""
    return _Walk(atlas, party, danger).to_the_end()


class _Walk:
    def __init__(self, atlas: Atlas, party: Iterable[str], danger: Callable[[str], float]) -> None:
        self._atlas, self._danger = atlas, danger
        self._visits: list[Visit] = []
        self._first_visits: dict[int, Visit] = {}
        self._found: set[int] = set()
        self._ahead: list[tuple[int, float, int]] = []
        """A heap of the zones to go to: map, danger and zone."""
        self._postponed: list[tuple[float, int, int]] = []
        """A heap of those left for later: danger, map and zone."""
        self._danger_allowed = 0.0
        self._values: dict[Flag, float] = {Flag("actor", actor): 1 for actor in party}
        self._highest = dict(self._values)
        """An event that could run once counts, even if its switch is turned off again."""
        self._ready: deque[tuple[int, Line]] = deque()
        self._waiting: dict[Flag, list[tuple[int, int, int, Line]]] = defaultdict(list)
        """Heaps of: the least that the flag must be, order of coming, map and line."""
        self._locked_doors: deque[tuple[int, Line]] = deque()
        self._called: set[tuple[int, int]] = set()
        self._order = count()

    def to_the_end(self) -> list[Visit]:
        self._find(self._atlas.start)
        for number, event in self._atlas.common_events.items():
            for flag in event.starters:
                self._try(0, Line((Need(flag),), Call(number)))
        while self._ahead or self._postponed or self._locked_doors:
            while self._postponed and (self._postponed[0][0] <= self._danger_allowed or not self._ahead):
                danger, number, zone = heappop(self._postponed)
                heappush(self._ahead, (number, danger, zone))
            if self._ahead:
                number, danger, zone = heappop(self._ahead)
                self._danger_allowed = max(self._danger_allowed, danger * DANGER_STEP)
                self._enter(number, zone)
            else:  # something that we can't see, such as a plugin, must open it
                door = self._locked_doors.popleft()[1].happening
                assert isinstance(door, Transfer)
                self._find(door.map)
            while self._ready:
                self._try(*self._ready.popleft())
        self._place_fights_still_waiting()
        return self._visits

    def _find(self, number: int) -> None:
        unknown = [number]
        while unknown:
            number = unknown.pop()
            if number in self._found:
                continue
            self._found.add(number)
            if found := self._atlas.maps.get(number):
                dangers = [max(map(self._danger, zone.weights)) for zone in found.zones] or [0]
                for zone, danger in enumerate(dangers):
                    heappush(self._postponed, (danger, number, zone))
            elif number in self._atlas.damaged:  # its doors are unknown, and most maps lead to the next
                unknown.append(number + 1)

    def _enter(self, number: int, zone: int) -> None:
        found = self._atlas.maps[number]
        self._visits.append(visit := Visit(number, found.zones[zone] if found.zones else None, []))
        if self._first_visits.setdefault(number, visit) is visit:
            self._ready.extend((number, line) for line in found.lines)

    def _try(self, number: int, line: Line) -> None:
        """Map 0 stands for wherever the player is."""
        for flag, least in line.needs:
            if self._highest.get(flag, 0) < least:
                heappush(self._waiting[flag], (least, next(self._order), number, line))
                if isinstance(line.happening, Transfer):
                    self._locked_doors.append((number, line))
                return
        number = number or self._visits[-1].map
        match happening := line.happening:
            case Transfer():
                self._find(happening.map)
                return
            case Call(common_event=called):
                if (number, called) not in self._called and (event := self._atlas.common_events.get(called)):
                    self._called.add((number, called))
                    self._ready.extendleft((number, each) for each in reversed(event.lines))
                return
            case Assign(flag=flag, value=value):
                before = self._values.get(flag, 0) if happening.add else 0
                self._set(flag, inf if value is None else before + value)
            case Fight(can_lose=False):
                self._danger_allowed = max(self._danger_allowed, self._danger(happening.troop))
            case Join(leave=False):
                self._set(Flag("actor", happening.actor), 1)
            case Gain():
                self._set(Flag("good", happening.good), 1)
        if self._visits[-1].map != number:
            self._visits.append(Visit(number, None, []))
        self._visits[-1].happenings.append(happening)

    def _set(self, flag: Flag, value: float) -> None:
        self._values[flag] = value
        self._highest[flag] = max(self._highest.get(flag, 0), value)
        waiting = self._waiting.get(flag)
        while waiting and waiting[0][0] <= value:
            self._ready.append(heappop(waiting)[2:])

    def _place_fights_still_waiting(self) -> None:
        """What wakes them is unknown, so they are taken to be met with the rest of their map."""
        left = sorted(entry[1:] for waiting in self._waiting.values() for entry in waiting)
        for _, number, line in left:
            if number and isinstance(line.happening, Fight):
                self._first_visits[number].happenings.append(line.happening)
