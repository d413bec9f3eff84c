"""Puts a project's tables together into a database, and lists what in it we can't follow."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeVar

from tui_battle.database.faults import Fault
from tui_battle.database.model.base import Entry
from tui_battle.database.model.records import Database, Script, Skill
from tui_battle.database.model.system import System, TestBattler
from tui_battle.database.rpgmaker import audio, looks, rows, tables, words
from tui_battle.database.rpgmaker.files import ProjectFiles, RowShape
from tui_battle.database.rpgmaker.project import Kind, Place, Project

ATTACK_SKILL = 1
KNOCKOUT_STATE = 1
UNARMED_ELEMENT = 1
RESERVES = re.compile(r"reserveCommonEvent\s*\(\s*([0-9]{1,6})\s*\)")

EntryShape = TypeVar("EntryShape", bound=Entry)


class ProjectReading(NamedTuple):
    """A project's battles as our records, and the files that they were made from."""

    database: Database
    project: Project

    def faults(self) -> list[Fault]:
        """Ids that lead nowhere, and each formula, script and plugin command that we can't follow."""
        from tui_battle.database.formula import formula_fault

        database, project = self
        faults = [*project.files.passed_over, *project.faults]
        usables: dict[Kind, Mapping[str, Skill]] = {"skill": database.skills, "item": database.items}
        for kind, table in usables.items():
            for usable in table.values():
                formula = usable.damage.formula if usable.damage else 0
                if isinstance(formula, str) and (reason := formula_fault(formula)):
                    faults.append(Place(project, kind, usable.number, "formula").fault(reason))
        return list(dict.fromkeys(faults))


def read_project(data_folder: Path) -> ProjectReading:
    """Raises `ContentError` with every file that can't be used."""
    project = Project(ProjectFiles(data_folder))
    return ProjectReading(_translate(project), project)


def _translate(project: Project) -> Database:
    def table(
        kind: Kind, source: Mapping[int, RowShape], build: Callable[[RowShape, Place], EntryShape | None]
    ) -> dict[str, EntryShape]:
        entries = (build(row, Place(project, kind, number)) for number, row in source.items())
        return {entry.id: entry for entry in entries if entry}

    _supply_essentials(project)
    return Database(
        system=_system(project),
        terms=words.terms(project.system),
        actors=table("actor", project.actors, tables.actor),
        classes=table("class", project.classes, tables.actor_class),
        skills=table("skill", project.skills, tables.skill),
        items=table("item", project.items, tables.item),
        equipment=table("weapon", project.weapons, tables.weapon)
        | table("armor", project.armors, tables.armor),
        enemies=table("enemy", project.enemies, tables.enemy),
        troops=table("troop", project.troops, tables.troop),
        states=table("state", project.states, tables.state),
        scripts=_called_events(project),
        art=looks.art(project),
        audio=audio.audio(project),
    )


def _supply_essentials(project: Project) -> None:
    """Without its skill a command just can't be used, but without state 1 nobody can fall."""
    if KNOCKOUT_STATE not in project.states:
        raise Place(project, "state", KNOCKOUT_STATE).refuse("is missing; it is the state of the knocked out")
    for number, command in ((ATTACK_SKILL, "Attack"), (tables.GUARD_SKILL, "Guard")):
        if number not in project.skills:
            Place(project, "skill", number).note(f"is missing, so nobody can {command}")
            project.skills[number] = rows.Skill(name=command, damage=rows.Damage(), occasion=3)


def _called_events(project: Project) -> dict[str, Script]:
    """The common events that battles can reach. Call it last: translating the rest is what finds them."""
    scripts: dict[int, Script] = {}
    for usable in (*project.skills.values(), *project.items.values()):
        for number in RESERVES.findall(str(usable.damage.formula)):
            project.called += [int(number)] if int(number) in project.common_events else []
    while project.called:
        number = project.called.pop()
        if number not in scripts:
            place = Place(project, "common event", number)
            scripts[number] = tables.common_event(project.common_events[number], place)
    return {scripts[number].id: scripts[number] for number in sorted(scripts)}


def _system(project: Project) -> System:
    own = project.system
    party, testers = Place(project, field="partyMembers"), Place(project, field="testBattlers")
    return System(
        title=words.one_line(own.game_title),
        dialect="mz" if project.mz else "mv",
        battle_system="active" if own.battle_system == 1 else "wait" if own.battle_system == 2 else "turns",
        party=tuple(dict.fromkeys(filter(None, (party.find("actor", each) for each in own.party_members)))),
        attack_skill=str(ATTACK_SKILL),
        guard_skill=str(tables.GUARD_SKILL),
        knockout_state=str(KNOCKOUT_STATE),
        unarmed_element=str(UNARMED_ELEMENT),
        elements=words.named(own.elements),
        skill_types=words.named(own.skill_types),
        slots=words.named(own.equip_types),
        switches=words.named(own.switches),
        variables=words.named(own.variables),
        slip_kills=own.opt_slip_death,
        reserves_gain_exp=own.opt_extra_exp,
        show_tp=own.opt_display_tp,
        show_intents=False,
        rpg_maker=True,
        test_battlers=tuple(
            TestBattler(
                actor=actor,
                level=tables.level(tester.level),
                equips=tables.equips(project.actors[tester.actor_id], tester.equips, testers),
            )
            for tester in own.test_battlers
            if (actor := testers.find("actor", tester.actor_id))
        ),
        plugins=len(project.plugins or ()),
    )
