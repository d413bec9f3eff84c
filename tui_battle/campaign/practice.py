"""The practice room's exercises: each timed move that the player has met, as a battle that repeats it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tui_battle.battle import roster
from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.actions.perform import is_defendable
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.revisions import REVISION
from tui_battle.battle.protocol.setup import Member, Setup
from tui_battle.battle.rules import flow_for
from tui_battle.campaign.storage.records import Records
from tui_battle.database.model.effects import Force, Launch, React
from tui_battle.database.model.records import HOSTILE_SCOPES, Database, Enemy, Page, Skill, Troop
from tui_battle.database.model.steps import Drill, Jump, Label

TROOP = "practice"
SPARRING_HP = 999


class Exercise(NamedTuple):
    skill: str
    hero: str = ""
    enemy: str = ""
    """The move is the hero's or the enemy's."""


def exercises(database: Database, records: Records | None = None) -> list[Exercise]:
    """The heroes' moves, then the enemies'. With `records`, only those met, or there from the start."""
    moves = _heroes_moves(database)
    enemies = list(database.enemies)
    if records is not None and database.tale:
        starters = database.tale.party or database.system.party
        known = {(hero, skill) for hero, skill in _own_moves(database, 1) if hero in starters}
        moves = [*(move for move in moves if move in known), *sorted(records.timing.moves - known)]
        taught = {member.enemy for troop in _lessons(database) for member in troop.lineup()}
        enemies = [key for key in enemies if key in records.met or key in taught]
    timed = {key for key, skill in database.skills.items() if skill.command}
    return [
        *(Exercise(skill, hero=hero) for hero, skill in moves if hero in database.actors and skill in timed),
        *(Exercise(skill, enemy=key) for key in enemies for skill in _blows_of(database, key)),
    ]


def practice_battle(database: Database, exercise: Exercise, seed: int = 0) -> Battle:
    """Only the blow is kept of the move, so that every try is like the first."""
    skill = replace(database.skills[exercise.skill], effects=(), after=(), max_targets=None)
    foe = database.enemies[exercise.enemy] if exercise.enemy else _sparring_partner(database, skill)
    stats = foe.stats | {"mhp": SPARRING_HP}
    foe = replace(foe, stats=stats, traits=(), tags=(), triggers=(), states=(), entrance="", epithet="")
    home = home_of(database, exercise)
    steps = (
        Label(name="again"),
        Drill(hero=exercise.hero, skill=skill.id, needs="nothing"),
        Jump(label="again"),
    )
    troop = Troop(
        id=TROOP,
        members=(foe.id,) * (3 if exercise.hero and skill.target == "all_foes" else 1),
        pages=(Page(steps=steps),),
        backdrop=home.backdrop,
    )
    room = replace(
        database,
        system=replace(database.system, triggers=()),
        skills=database.skills | {skill.id: skill},
        enemies=database.enemies | {foe.id: foe},
        troops={TROOP: troop},
    )
    cast = [exercise.hero, *skill.team, *database.system.party] if exercise.hero else database.system.party
    party = roster.make_party(room, home.level or 1, cast)
    members = tuple(
        Member(actor=member.actor, level=member.level, skills=(skill.id,) if exercise.hero else ())
        for member in party.members
    )
    setup = Setup(troop=TROOP, party=replace(party, members=members), seed=seed, revision=REVISION)
    return Battle(room, setup, watched=True)


def home_of(database: Database, exercise: Exercise) -> Troop:
    """The first troop that its enemy is in, which says where it is met and at what level."""
    return next((troop for troop in database.troops.values() if exercise.enemy in troop.in_sight()), Troop())


def _own_moves(database: Database, level: int) -> Iterator[tuple[str, str]]:
    for actor in database.actors:
        hero = roster.lone_hero(database, Member(actor=actor, level=level))
        yield from ((actor, skill.id) for skill in (hero.stats.attack, *hero.skills()))


def _heroes_moves(database: Database) -> list[tuple[str, str]]:
    """What they learn by themselves, and what the pack's kits teach them."""
    if not any(skill.command for skill in database.skills.values()):
        return []
    top = max((kit.level for kit in database.system.kits), default=1)
    kitted = (
        (hero.kind, skill.id)
        for level in {top, *(kit.level for kit in database.system.kits)}
        for hero in roster.heroes(database, roster.make_party(database, level))
        for skill in hero.skills()
    )
    order = list(database.actors)
    return sorted(dict.fromkeys([*_own_moves(database, top), *kitted]), key=lambda move: order.index(move[0]))


def _blows_of(database: Database, key: str) -> list[str]:
    enemy, has_blocks = database.enemies[key], flow_for(database.system.rules).block is not None
    moves = [database.skills[action.skill] for action in enemy.actions if action.skill in database.skills]
    effects = [effect for trigger in enemy.triggers for effect in trigger.effects]
    effects += [effect for skill in moves for effect in skill.effects]
    moves += [
        database.skills[effect.skill] for effect in effects if isinstance(effect, React | Force | Launch)
    ]
    return [
        skill.id
        for skill in {skill.id: skill for skill in moves}.values()
        if skill.target in HOSTILE_SCOPES
        and (has_blocks or skill.command)
        and is_defendable(compile_skill(skill))
    ]


def _lessons(database: Database) -> list[Troop]:
    acts = database.tale.acts.values() if database.tale else ()
    return [database.troops[scene.fight] for act in acts for scene in act.scenes if scene.lesson]


def _sparring_partner(database: Database, skill: Skill) -> Enemy:
    """The first enemy of the first lesson, standing where the move can reach it."""
    keys = [*(member.enemy for troop in _lessons(database) for member in troop.lineup()), *database.enemies]
    return replace(database.enemies[keys[0]], position=next(iter(skill.reach), "ground"))
