"""Entries that load, but lack something that they need in order to work."""

from collections.abc import Iterator
from typing import TypeAlias

from tui_battle.database.checks.contents import within
from tui_battle.database.faults import Fault
from tui_battle.database.packs.findings import Trail
from tui_battle.database.packs.reader import Reading
from tui_battle.database.records import Database, Holder
from tui_battle.database.traits import Trait

_Gaps: TypeAlias = Iterator[tuple[Trail, str]]


def gaps(reading: Reading) -> Iterator[Fault]:
    database, findings, _ = reading
    for table in ("actors", "troops"):
        if not getattr(database, table):
            yield findings.fault((), f"has no {table}, so there is no battle to fight")
    for find in (_lifeless, _unwearable, _wrongly_worn):
        for trail, message in find(database):
            if reading.is_own(str(trail[0]), str(trail[1])):
                yield findings.fault(trail, message)


def _lifeless(database: Database) -> _Gaps:
    for key, enemy in database.enemies.items():
        if not enemy.stats.get("mhp"):
            yield ("enemies", key, "stats"), "needs an `mhp` of at least 1"


def _unwearable(database: Database) -> _Gaps:
    system = database.system
    holders = (database.actors, database.classes, database.equipment, database.states, system)
    allowed = {(trait.kind, trait.of) for trait in within(holders, Trait)}
    budget = system.points + sum(
        max(0, upgrade.points) * upgrade.limit for upgrade in system.upgrades.values()
    )
    for key, piece in database.equipment.items():
        needed = "weapon_type" if piece.kind == "weapon" else "armor_type"
        if piece.type and (needed, piece.type) not in allowed:
            trait = f'{{ kind = "{needed}", of = "{piece.type}" }}'
            yield ("equipment", key, "type"), f"nobody can wear this; no actor or class has the trait {trait}"
        if piece.kind != "badge" and not piece.slot:
            slots = ", ".join(system.slots) or "none"
            yield ("equipment", key, "slot"), f"nobody can wear this without a slot; the slots are {slots}"
        if piece.kind == "badge" and piece.points > budget:
            yield (
                ("equipment", key, "points"),
                f"nobody can wear this; the party never has over {budget} points",
            )


def _wrongly_worn(database: Database) -> _Gaps:
    for key, actor in database.actors.items():
        slots = list(database.system.slots)
        if len(slots) > 1 and _wields_two(actor, database.classes[actor.class_id]):
            slots[1] = slots[0]
        for place, piece in enumerate(actor.equips):
            if piece and slots[place : place + 1] != [database.equipment[piece].slot]:
                order = ", ".join(slots) or "there are none"
                message = (
                    f'{piece!r} doesn\'t go here; list one piece, or "", for each slot in order ({order})'
                )
                yield ("actors", key, "equips", place), message


def _wields_two(*holders: Holder) -> bool:
    tags = [tag for holder in holders for tag in holder.tags]
    return "dual_wield" in tags + [trait.of for trait in within(holders, Trait) if trait.kind == "tag"]
