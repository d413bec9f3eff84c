"""Saves and replays pass from hand to hand, so a well-formed one may still hold what no game could write."""

import sys
from collections.abc import Collection, Iterator
from itertools import pairwise

import msgspec

from tui_battle.battle.protocol.revisions import MISSING_MENDS
from tui_battle.battle.protocol.setup import Party, Setup
from tui_battle.campaign.run.state import ActEnd, Fight, GameOver, Reading, RunState
from tui_battle.database.model.base import PARAMS, TOP_LEVEL
from tui_battle.database.model.records import Database

LARGEST_NUMBER = 2**63
_LARGEST_UNDER = {"seed": float("inf"), "variables": sys.float_info.max, "value": sys.float_info.max}
"""A player may pick any seed, and a script may count as high as it likes."""


def impossibility(body: msgspec.Struct) -> str:
    """The first thing in it that can't be so, whatever the content; empty if there is none."""
    return next(_impossibilities(body, "", LARGEST_NUMBER), "")


def _impossibilities(value: object, name: str, largest: float) -> Iterator[str]:
    match value:
        case int() | float() if abs(value) > largest:
            yield f"a number in `{name}` is too large"
        case dict() | list() | tuple():
            for each in value.values() if isinstance(value, dict) else value:
                yield from _impossibilities(each, name, largest)
        case msgspec.Struct():
            yield from _misshapen(value)
            for field, each in msgspec.structs.asdict(value).items():
                yield from _impossibilities(each, field, _LARGEST_UNDER.get(field, LARGEST_NUMBER))


def _misshapen(value: msgspec.Struct) -> Iterator[str]:
    match value:
        case Party(members=members):
            if not members:
                yield "the party is empty"
            if len({member.actor for member in members}) < len(members):
                yield "an actor is in the party twice"
            if not all(1 <= member.level <= TOP_LEVEL for member in members):
                yield f"a level is not from 1 to {TOP_LEVEL}"
            if any(len(member.growth) != len(PARAMS) for member in members):
                yield f"a `growth` does not have {len(PARAMS)} numbers"
            if any("" in member.badges for member in members):  # only a slot may be empty
                yield "a badge has no key"
            if min(value.gold, value.progress, *value.bag.values(), *value.upgrades.values()) < 0:
                yield "the party has less than none of something"
        case Setup() | RunState() if value.revision not in MISSING_MENDS:
            yield "its rules have no such `revision`"
        case Setup(roll=float() as roll) if not 0 <= roll < 1:
            yield "its `roll` is not from 0 to below 1"
        case RunState() if value.act < 0 or not _has_a_way_on(value):
            yield "the party's place is not on the map"


def _has_a_way_on(state: RunState) -> bool:
    steps, path, agenda = state.map, state.path, state.agenda
    roads_join = all(
        node.exits and all(0 <= lane < len(following) for lane in node.exits)
        for step, following in pairwise(steps)
        for node in step
    )
    on_a_road = len(path) <= len(steps) and all(0 <= lane < len(steps[n]) for n, lane in enumerate(path))
    has_an_end = len(path) < len(steps) or any(
        isinstance(stop, ActEnd) or (isinstance(stop, Reading) and stop.kind == "ending") for stop in agenda
    )
    fights_wait = all(
        isinstance(following, Fight) for stop, following in pairwise([*agenda, None]) if stop == GameOver()
    )
    return all(steps) and roads_join and on_a_road and has_an_end and fights_wait


def _absent(what: str, keys: Collection[str], table: Collection[str]) -> list[str]:
    return [f"the {what} '{key:.60}'" for key in keys if key not in table]


def _missing_from_party(database: Database, party: Party) -> Iterator[str]:
    yield from _absent("item", party.bag, {*database.items, *database.equipment})
    for member in party.members:
        yield from _absent("actor", [member.actor], database.actors)
        yield from _absent("class", [member.class_id or ""], {"", *database.classes})
        worn = [*filter(None, member.equips or ()), *member.badges]
        yield from _absent("equipment", worn, database.equipment)
        yield from _absent("skill", member.skills, database.skills)


def missing_from_setup(database: Database, setup: Setup) -> list[str]:
    return [*_absent("troop", [setup.troop], database.troops), *_missing_from_party(database, setup.party)]
