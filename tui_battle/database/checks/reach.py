"""Troops that can't be beaten, because an enemy stays where none of the party's moves reach."""

from collections.abc import Iterable, Iterator
from functools import cache

from tui_battle.database.checks.mentions import mentioned
from tui_battle.database.contents import offered_by_tale, within
from tui_battle.database.faults import Fault
from tui_battle.database.model.effects import BaseEffect, End, Flee, Learn, Move, Study, Transform
from tui_battle.database.model.records import HOSTILE_SCOPES, Database, Enemy, Skill
from tui_battle.database.model.traits import Trait, Trigger
from tui_battle.database.packs.reader import Reading

_GRANTS = ("add_skill", "attack_skill")
_NEEDS_A_HIT = ("before_hit", "hit_taken", "blocked", "attacked", "fallen")
_WAYS_OUT = (Move, Flee, Transform, End)


def out_of_reach(reading: Reading) -> Iterator[Fault]:
    database = reading.database
    anyones = _reach(_skills_for_anyone(reading))

    @cache
    def party_reach(party: tuple[str, ...], level: int) -> set[str]:
        return anyones.union(*(_reach(_own_skills(database, key, level)) for key in party or database.actors))

    @cache
    def stays_put(key: str) -> bool:
        return not _has_way_out(_own_actions(database, database.enemies[key]))

    for troop in database.troops.values() if database.actors else ():
        for place, member in enumerate(troop.lineup()):
            position = database.enemies[member.enemy].position
            if position in party_reach(troop.party, troop.level):
                continue
            if stays_put(member.enemy) and not _has_way_out(troop.pages):
                when = f" at level {troop.level}" if troop.level else ""
                yield reading.findings.fault(
                    ("troops", troop.id, "members", place),
                    f"nobody can hit {member.enemy!r}: its position is {position!r}, "
                    f"and no attack that the party has{when} lists that in its `reach`",
                )


def _reach(skills: Iterable[Skill]) -> set[str]:
    attacks = (skill for skill in skills if skill.target in HOSTILE_SCOPES and _is_harmful(skill))
    return {position for skill in attacks for position in skill.reach}


def _is_harmful(skill: Skill) -> bool:
    """Any effect counts, since it may poison the target or bring it within reach."""
    return bool(skill.damage) or any(not isinstance(effect, Study) for effect in skill.effects)


def _own_skills(database: Database, key: str, level: int) -> Iterator[Skill]:
    actor = database.actors[key]
    its_class = database.classes[actor.class_id]
    keys = [actor.attack or database.system.attack_skill]
    keys += [skill for skill, learnt_at in its_class.learns.items() if not level or learnt_at <= level]
    keys += [trait.of for trait in actor.traits + its_class.traits if trait.kind in _GRANTS]
    keys += [skill for kit in database.system.kits for skill in kit.skills.get(key, ())]
    return (database.skills[skill] for skill in keys if skill in database.skills)


def _skills_for_anyone(reading: Reading) -> Iterator[Skill]:
    """Items, and skills that can be won or worn. Who gets them, and when, is up to the player."""
    database = reading.database
    tables = (database.equipment, database.states, database.system)
    keys = [trait.of for trait in within(tables, Trait) if trait.kind in _GRANTS]
    keys += [effect.skill for effect in within((database.items, database.troops, database.scripts), Learn)]
    keys += [key for table, key in offered_by_tale(database) if table == "skills"]
    yield from (database.skills[key] for key in keys)
    yield from (database.items[key] for table, key in mentioned(reading) if table == "items")


def _own_actions(database: Database, enemy: Enemy) -> tuple[object, ...]:
    """What an enemy does without being hit."""
    skills = tuple(database.skills.get(action.skill) for action in enemy.actions)
    states = tuple(database.states[key] for key in enemy.states)
    tags = {"", *enemy.tags, *(tag for state in states for tag in state.tags)}
    triggers = within((enemy, states, database.system.triggers), Trigger)
    return *skills, *(
        trigger for trigger in triggers if trigger.on not in _NEEDS_A_HIT and trigger.tag in tags
    )


def _has_way_out(actions: object) -> bool:
    return any(isinstance(effect, _WAYS_OUT) for effect in within(actions, BaseEffect))
