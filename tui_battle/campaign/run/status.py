"""Still pictures of a run: the party as it stands, and the summary."""

from collections import Counter

from msgspec import Struct

from tui_battle.battle import roster
from tui_battle.battle.model.badges import total_points, used_points
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.protocol.setup import Party
from tui_battle.battle.protocol.views import PoolView
from tui_battle.campaign.run.party import worn_by
from tui_battle.campaign.run.state import RunState
from tui_battle.campaign.run.wording import tale_of
from tui_battle.database.model.records import Database

SCORES = {
    "victories": 30, "elites": 50, "acts": 150, "won": 300, "unhurt": 15, "perfect": 1,
    "turns": -2, "knockouts": -10, "retries": -100,
}  # fmt: skip
"""The points for each of a run's facts."""


class MemberStatus(Struct, frozen=True, kw_only=True):
    actor: str
    name: str
    sprite: str
    level: int
    hp: int
    mhp: int
    mp: int
    mmp: int
    has_hp: bool
    stats: tuple[int, ...]
    """In the order of `PARAMS`."""
    wears: tuple[str, ...]
    """The names of its equipment and badges."""


class Status(Struct, frozen=True, kw_only=True):
    members: tuple[MemberStatus, ...]
    pools: tuple[PoolView, ...]
    gold: int
    points_used: int
    points: int


def status_of(database: Database, party: Party) -> Status:
    sizes = roster.pool_sizes(database, party)
    return Status(
        members=tuple(_member_status(database, hero) for hero in roster.heroes(database, party)),
        pools=tuple(
            PoolView(key, pool.name, min(party.pools.get(key, 0), sizes[key]), sizes[key], pool.unit)
            for key, pool in database.system.pools.items()
        ),
        gold=party.gold,
        points_used=used_points(database, party),
        points=total_points(database, party),
    )


def _member_status(database: Database, hero: Hero) -> MemberStatus:
    return MemberStatus(
        actor=hero.kind,
        name=hero.name,
        sprite=hero.sprite,
        level=hero.level,
        hp=hero.hp,
        mhp=hero.stats.mhp,
        mp=hero.mp,
        mmp=hero.stats.mmp,
        has_hp=hero.has_hp,
        stats=hero.stats.params,
        wears=tuple(database.equipment[key].name for key in worn_by(hero.as_member())),
    )


def score_of(facts: Counter[str]) -> int:
    return max(sum(points * facts[fact] for fact, points in SCORES.items()), 0)


def summary_of(database: Database, state: RunState, facts: Counter[str]) -> tuple[tuple[str, str], ...]:
    """Labels and values. A count that stands at nothing is left out."""
    counts = {
        database.terms.word("level"): "level",
        "Battles won": "victories",
        "Elites beaten": "elites",
        "Turns": "turns",
        "Well-timed moves": "timed",
        "Items used": "items_used",
        "Knock-outs": "knockouts",
        "Retries": "retries",
    }
    kit = tale_of(database).kits.get(state.kit)
    return (
        ("Difficulty", f"Rung {state.rung}" if state.rung else state.difficulty.title()),
        *([("Kit", kit.name), ("Score", str(score_of(facts)))] if kit else []),
        ("Daily seed" if facts["daily"] else "Seed", str(state.seed)),
        *((label, str(facts[fact])) for label, fact in counts.items() if facts[fact]),
    )
