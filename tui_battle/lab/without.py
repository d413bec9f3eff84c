"""`--without`: content in which the party lacks some skills, items or equipment."""

from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from tui_battle.battle.protocol.setup import Party
from tui_battle.battle.roster import heroes
from tui_battle.database.caching import per_database
from tui_battle.database.contents import offered_by_tale
from tui_battle.database.model.records import Database, Equipment, Skill
from tui_battle.database.model.tale import prize_of
from tui_battle.database.model.traits import Trait

Table: TypeAlias = Literal["skills", "items", "equipment"]
PREFIXES: dict[Table, str] = {"skills": "skill", "items": "item", "equipment": "equipment"}


class Asset(NamedTuple):
    """Something that a party can have, and so can be made to do without."""

    table: Table
    key: str

    def entry(self, database: Database) -> Skill | Equipment:
        entry: Skill | Equipment = getattr(database, self.table)[self.key]
        return entry

    @property
    def typed(self) -> str:
        """As `--without` takes it with no room for doubt. A project's equipment is `weapon:3` already."""
        is_spelt_out = self.table == "equipment" and self.key.startswith(("weapon:", "armor:"))
        return self.key if is_spelt_out else f"{PREFIXES[self.table]}:{self.key}"


def assets_of(database: Database, party: Party) -> list[Asset]:
    assets = [goods(database, key) for key in party.bag]
    for hero in heroes(database, party):
        skills = (hero.attack_skill.id, database.system.guard_skill, *(skill.id for skill in hero.skills()))
        assets += [Asset("skills", key) for key in skills if key in database.skills]
        assets += [Asset("equipment", piece.id) for piece in (*hero.equips, *hero.badges) if piece]
    return list(dict.fromkeys(assets))


def goods(database: Database, key: str) -> Asset:
    return Asset("items" if key in database.items else "equipment", key)


def stripped(database: Database, party: Party, bans: tuple[Asset, ...]) -> Party:
    """With the banned goods taken off and out of the bag. Skills stay known: `without` seals them."""
    gone = _goods_among(bans)
    if not gone:
        return party
    worn = {hero.kind: hero.equips for hero in heroes(database, party)}
    members = tuple(
        replace(
            member,
            equips=tuple(piece.id if piece and piece.id not in gone else "" for piece in worn[member.actor]),
            badges=tuple(key for key in member.badges if key not in gone),
        )
        for member in party.members
    )
    return replace(party, members=members, bag={key: n for key, n in party.bag.items() if key not in gone})


@per_database(maxsize=8)
def without(database: Database, bans: tuple[Asset, ...]) -> Database:
    """No actor can use the skills, though enemies still may. Nobody starts with, finds or buys the goods."""
    if not bans:
        return database
    gone = _goods_among(bans)
    seals = tuple(Trait(kind="seal_skill", of=key) for table, key in bans if table == "skills")
    return replace(
        database,
        actors={
            key: replace(
                actor,
                traits=actor.traits + seals,
                equips=tuple("" if piece in gone else piece for piece in actor.equips),
            )
            for key, actor in database.actors.items()
        },
        items={
            key: replace(item, in_battle=False) if key in gone else item
            for key, item in database.items.items()
        },
        equipment={
            key: replace(piece, upgrade="") if piece.upgrade in gone else piece
            for key, piece in database.equipment.items()
        },
        enemies={
            key: replace(enemy, drops=tuple(drop for drop in enemy.drops if drop.item not in gone))
            for key, enemy in database.enemies.items()
        },
        system=replace(database.system, kits=_giving_none_of(gone, database.system.kits)),
        tale=_giving_none_of(gone, database.tale),
    )


def prizes_giving(database: Database, bans: tuple[Asset, ...]) -> list[str]:
    """The tale's prizes that a run should not offer, since they bring something banned."""
    gone, skills = _goods_among(bans), {key for table, key in bans if table == "skills"}
    offered = dict.fromkeys(key for table, key in offered_by_tale(database) if table == "rewards")
    prizes = ((key, prize_of(database, key)) for key in offered)
    return [
        key
        for key, prize in prizes
        if prize and (gone & prize.items.keys() or skills & {*prize.skills.values()})
    ]


def _goods_among(bans: tuple[Asset, ...]) -> set[str]:
    return {key for table, key in bans if table != "skills"}


def _giving_none_of(gone: set[str], value: Any, field: str = "") -> Any:
    """A part of a tale, less these goods wherever it hands them over. A price in them stays."""
    match value:
        case dict() if field in ("bag", "items"):
            return {key: count for key, count in value.items() if key not in gone or count < 0}
        case dict():
            return {key: _giving_none_of(gone, each, field) for key, each in value.items()}
        case tuple() if field in ("wears", "supplies"):
            return tuple(key for key in value if key not in gone)
        case tuple():
            return tuple(_giving_none_of(gone, each) for each in value)
        case Struct():
            return replace(
                value, **{name: _giving_none_of(gone, each, name) for name, each in asdict(value).items()}
            )
    return value
