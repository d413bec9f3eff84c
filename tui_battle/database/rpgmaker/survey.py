"""What bears on trusting a project's figures, but has no place in its database."""

from typing import NamedTuple

from tui_battle.database.faults import Fault
from tui_battle.database.rpgmaker.javascript.engine_files import EngineEdit, edited_files
from tui_battle.database.rpgmaker.javascript.plugins import LIST_FILE, Plugin, examine
from tui_battle.database.rpgmaker.project import Project


class Survey(NamedTuple):
    """As it stands by default, this is the survey of a pack."""

    plugins: tuple[Plugin, ...] = ()
    engine_edits: tuple[EngineEdit, ...] = ()
    starting_party: tuple[int, ...] = ()
    """The actors' numbers, whether or not they exist. So are the next two."""
    test_party: tuple[int, ...] = ()
    troops: dict[str, list[int]] = {}
    pages: dict[str, list[int]] = {}
    """By troop: the editor's numbers for the pages that we keep, which are those with a condition."""
    damaged: tuple[Fault, ...] = ()
    """Optional files that were passed over."""


def survey(project: Project) -> Survey:
    troops = {str(number): row for number, row in project.troops.items()}
    return Survey(
        plugins=(Plugin(LIST_FILE, "can't be read, so any plugin may be enabled"),)
        if project.plugins is None
        else tuple(examine(project.files.folder, name) for name in project.plugins),
        engine_edits=tuple(edited_files(project.files.folder, project.mz)),
        starting_party=tuple(project.system.party_members),
        test_party=tuple(tester.actor_id for tester in project.system.test_battlers),
        troops={key: [each.enemy_id for each in row.members] for key, row in troops.items()},
        pages={
            key: [number for number, page in enumerate(row.pages, 1) if page.can_run]
            for key, row in troops.items()
        },
        damaged=tuple(project.files.passed_over),
    )
