"""Reads the map files. One that is damaged is named and passed over."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import field

from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.rpgmaker import rows
from tui_battle.database.rpgmaker.files import ProjectFiles
from tui_battle.database.rpgmaker.maps.happenings import Flag, Line, Need, lines_of
from tui_battle.database.rpgmaker.project import FILES, SYSTEM_FILE
from tui_battle.database.rpgmaker.words import one_line

MAP_FILE = re.compile(r"map([0-9]{3,6})\.json", re.IGNORECASE)
INFOS_FILE = "MapInfos.json"
RUNS_COMMON_EVENT = 44
BAD_PARAMETER = (TypeError, ValueError, OverflowError)


class Zone(NamedTuple):
    """The regions of a map that share a table of random encounters."""

    weights: dict[str, int]
    """By troop."""
    fights: float
    """How many a player is likely to meet there."""


class Map(NamedTuple):
    name: str
    zones: tuple[Zone, ...] = ()
    lines: tuple[Line, ...] = ()


class CommonEvent(NamedTuple):
    name: str
    lines: tuple[Line, ...]
    starters: tuple[Flag, ...]
    """The switch that makes it run by itself, and the items that run it."""


class Atlas(NamedTuple):
    """All the maps. As it stands by default, this is a pack's."""

    start: int = 0
    maps: dict[int, Map] = {}
    common_events: dict[int, CommonEvent] = {}
    damaged: frozenset[int] = frozenset()
    """The numbers of the maps that can't be read."""
    faults: tuple[Fault, ...] = ()


class _Start(rows.Raw):
    start_map_id: rows.Whole = 0


class _Info(rows.Row, kw_only=True):
    parent_id: rows.Whole = 0


class _Encounter(rows.Raw, kw_only=True):
    troop_id: rows.Whole
    weight: rows.Amount = 1
    region_set: list[rows.Whole] = []


class _Conditions(rows.Raw, kw_only=True):
    switch1_valid: bool = False
    switch1_id: rows.Whole = 0
    switch2_valid: bool = False
    switch2_id: rows.Whole = 0
    variable_valid: bool = False
    variable_id: rows.Whole = 0
    variable_value: rows.Amount = 0
    self_switch_valid: bool = False
    self_switch_ch: str = ""
    item_valid: bool = False
    item_id: rows.Whole = 0
    actor_valid: bool = False
    actor_id: rows.Whole = 0


class _Page(rows.Raw, kw_only=True):
    conditions: _Conditions = field(default_factory=_Conditions)
    commands: list[rows.Command] = field(name="list", default_factory=list)


class _Event(rows.Raw, kw_only=True):
    pages: list[_Page] = []


class _Map(rows.Raw, kw_only=True):
    events: list[_Event | None]
    width: rows.Whole = 17
    height: rows.Whole = 13
    encounter_step: rows.Amount = 30
    encounter_list: list[_Encounter] = []


class _CommonEvent(rows.CommonEvent, kw_only=True):
    trigger: rows.Whole = 0
    switch_id: rows.Whole = 0


WALKS_ACROSS = 1.5
"""A player is taken to walk a map's width and height this many times."""
MOST_FIGHTS = 12


def read_atlas(data_folder: Path) -> Atlas:
    files = ProjectFiles(data_folder)
    infos = files.optional_table(INFOS_FILE, _Info)
    present = {int(found[1]): found[0] for found in map(MAP_FILE.fullmatch, files.names()) if found}
    names = _names(infos)
    numbers, maps = frozenset({*present, *infos}), {}
    for number in sorted(numbers):
        name, file = names.get(number) or f"Map {number}", present.get(number, f"Map{number:03}.json")
        try:
            if number not in present:
                raise ContentError.about(files.data_folder / file, "is missing")
            raw = files.decode(file, _Map)
            maps[number] = Map(name, tuple(_zones(raw)), tuple(_lines(number, raw)))
        except ContentError as error:
            files.passed_over += error.faults
        except BAD_PARAMETER:
            files.passed_over.append(_garbled(files, file, ""))
    start, common_events = files.decode(SYSTEM_FILE, _Start).start_map_id, _common_events(files)
    return Atlas(start, maps, common_events, numbers.difference(maps), tuple(files.passed_over))


def _garbled(files: ProjectFiles, file: str, entry: str) -> Fault:
    return Fault(
        str(files.data_folder / file), entry, "", "a command has something else in place of a number"
    )


def _common_events(files: ProjectFiles) -> dict[int, CommonEvent]:
    events = {}
    starters: dict[int, list[Flag]] = defaultdict(list)
    for number, item in files.optional_table(FILES["item"], rows.Item).items():
        for effect in item.effects:
            if effect.code == RUNS_COMMON_EVENT:
                starters[effect.data_id].append(Flag("good", str(number)))
    for number, row in files.optional_table(FILES["common event"], _CommonEvent).items():
        starters[number] += [Flag("switch", str(row.switch_id))] if row.trigger else []
        try:
            lines = tuple(lines_of(row.commands, f"common {number}"))
            events[number] = CommonEvent(one_line(row.name), lines, tuple(starters[number]))
        except BAD_PARAMETER:
            files.passed_over.append(_garbled(files, FILES["common event"], f"common event {number}"))
    return events


def _names(infos: dict[int, _Info]) -> dict[int, str]:
    """A name such as `2` or `Inn` says little without its parent's."""
    own = {number: one_line(info.name).strip() for number, info in infos.items()}
    uses = Counter(own.values())
    return {
        number: f"{parent} / {name}"
        if (parent := own.get(infos[number].parent_id)) and (uses[name] > 1 or len(name) <= 3)
        else name
        for number, name in own.items()
    }


def _zones(raw: _Map) -> Iterator[Zone]:
    tables: dict[frozenset[int], Counter[str]] = {}
    for row in raw.encounter_list:
        if row.weight > 0:
            weights = tables.setdefault(frozenset(row.region_set), Counter())
            weights[str(row.troop_id)] += max(int(row.weight), 1)
    fights = min(WALKS_ACROSS * max(raw.width + raw.height, 0) / max(raw.encounter_step, 1), MOST_FIGHTS)
    return (Zone(dict(weights), fights / len(tables) ** 0.5) for weights in tables.values())


def _lines(number: int, raw: _Map) -> Iterator[Line]:
    for place, event in enumerate(raw.events):
        for page in event.pages if event else ():
            name = f"{number}/{place}"
            yield from lines_of(page.commands, name, _needs(page.conditions, name))


def _needs(page: _Conditions, event: str) -> tuple[Need, ...]:
    asked = (
        (page.switch1_valid, "switch", page.switch1_id, 1),
        (page.switch2_valid, "switch", page.switch2_id, 1),
        (page.variable_valid, "variable", page.variable_id, int(page.variable_value)),
        (page.self_switch_valid, "self", event + page.self_switch_ch, 1),
        (page.item_valid, "good", page.item_id, 1),
        (page.actor_valid, "actor", page.actor_id, 1),
    )
    return tuple(Need(Flag(kind, str(key)), least) for valid, kind, key, least in asked if valid)
