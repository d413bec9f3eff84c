"""Entries that load, but lack something that they need in order to work."""

from collections.abc import Iterator
from itertools import chain
from typing import TypeAlias

from tui_battle.database.contents import within
from tui_battle.database.faults import Fault
from tui_battle.database.model.effects import End
from tui_battle.database.model.records import Database, Holder
from tui_battle.database.model.tags import BattlerTag
from tui_battle.database.model.traits import Trait
from tui_battle.database.packs.reader import Reading
from tui_battle.database.packs.validation.findings import Trail

_Gaps: TypeAlias = Iterator[tuple[Trail, str]]


def gaps(reading: Reading) -> Iterator[Fault]:
    database, findings, _ = reading
    for table in ("actors", "troops"):
        if not getattr(database, table):
            yield findings.fault((), f"has no {table}, so there is no battle to fight")
    finders = (_without_hp, _unaffordable, _idle_troops, _unwearable, _wrongly_worn)
    for trail, message in chain.from_iterable(find(database) for find in finders):
        if reading.is_own(str(trail[0]), str(trail[1])):
            yield findings.fault(trail, message)


def _without_hp(database: Database) -> _Gaps:
    for key, enemy in database.enemies.items():
        if not enemy.stats.get("mhp"):
            yield ("enemies", key, "stats"), "needs an `mhp` of at least 1"
    for key in dict.fromkeys(
        actor.class_id for actor in database.actors.values() if BattlerTag.PARTNER not in actor.tags
    ):
        job = database.classes[key]
        if not (job.stats.get("mhp") or job.curves.get("mhp")):
            yield ("classes", key, "stats"), "needs an `mhp` of at least 1"


def _unaffordable(database: Database) -> _Gaps:
    if "mp" in database.system.pools:
        return
    for key, enemy in database.enemies.items():
        most = enemy.stats.get("mmp", 0)
        for place, action in enumerate(enemy.actions):
            skill = database.skills.get(action.skill)
            if skill and skill.cost.get("mp", 0) > most:
                message = f"{skill.id!r} costs {skill.cost['mp']} MP, but the enemy's `mmp` is {most}"
                yield ("enemies", key, "actions", place), message


def _idle_troops(database: Database) -> _Gaps:
    for key, troop in database.troops.items():
        if not troop.pages and all(member.hidden for member in troop.lineup()):
            yield ("troops", key, "members"), "all are hidden, so the battle is won as it starts"
        for place, page in enumerate(troop.pages):
            if page.span == "moment" and not page.when and not any(within(page, End)):
                yield ("troops", key, "pages", place), "runs for ever; give it a `when`, or another `span`"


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
        if piece.kind in ("weapon", "armor") and not piece.slot:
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
            if piece and database.equipment[piece].kind == "badge":
                message = f"{piece!r} is a badge, which has no slot; put it in a kit's `wears`"
                yield ("actors", key, "equips", place), message
            elif piece and slots[place : place + 1] != [database.equipment[piece].slot]:
                order = ", ".join(slots) or "there are none"
                message = (
                    f'{piece!r} doesn\'t go here; list one piece, or "", for each slot in order ({order})'
                )
                yield ("actors", key, "equips", place), message


def _wields_two(*holders: Holder) -> bool:
    tags = [tag for holder in holders for tag in holder.tags]
    return BattlerTag.DUAL_WIELD in tags + [
        trait.of for trait in within(holders, Trait) if trait.kind == "tag"
    ]
