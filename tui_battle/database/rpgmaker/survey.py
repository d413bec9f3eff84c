"""What bears on trusting a project's figures, but has no place in its database."""

from pathlib import Path
from typing import NamedTuple

from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.rpgmaker import rows
from tui_battle.database.rpgmaker.files import ProjectFiles
from tui_battle.database.rpgmaker.javascript.plugins import LIST_FILE, Plugin, enabled_names, examine
from tui_battle.database.rpgmaker.project import ANIMATIONS_FILE, FILES, SYSTEM_FILE


class Survey(NamedTuple):
    """As it stands by default, this is the survey of a pack."""

    plugins: tuple[Plugin, ...] = ()
    starting_party: tuple[int, ...] = ()
    """The actors' numbers, whether or not they exist. So are the next two."""
    test_party: tuple[int, ...] = ()
    troops: dict[str, tuple[int, ...]] = {}
    pages: dict[str, tuple[int, ...]] = {}
    """By troop: the editor's numbers for the pages that we keep, which are those with a condition."""
    damaged: tuple[Fault, ...] = ()
    """Optional files that were passed over."""


class _Page(rows.Raw, kw_only=True):
    conditions: rows.Conditions


class _Lineup(rows.Row, kw_only=True):
    members: list[rows.Member]
    pages: list[_Page] = []

    def page_numbers(self) -> tuple[int, ...]:
        return tuple(
            number
            for number, asks in enumerate((page.conditions for page in self.pages), 1)
            if asks.turn_ending
            or asks.turn_valid
            or asks.enemy_valid
            or asks.actor_valid
            or asks.switch_valid
        )


def survey_project(data_folder: Path) -> Survey:
    files = ProjectFiles(data_folder)
    system = files.decode(SYSTEM_FILE, rows.System)
    troops = files.table(FILES["troop"], _Lineup)
    files.optional_table(ANIMATIONS_FILE, rows.Animation)
    try:
        plugins = tuple(examine(files.folder, name) for name in enabled_names(files.folder))
    except ContentError as error:
        plugins = (Plugin(LIST_FILE, "can't be read, so any plugin may be enabled"),)
        files.passed_over += error.faults
    return Survey(
        plugins=plugins,
        starting_party=tuple(system.party_members),
        test_party=tuple(tester.actor_id for tester in system.test_battlers),
        troops={str(key): tuple(each.enemy_id for each in row.members) for key, row in troops.items()},
        pages={str(key): row.page_numbers() for key, row in troops.items()},
        damaged=tuple(files.passed_over),
    )
