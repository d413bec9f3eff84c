"""Reads an RPG Maker MV or MZ project into the same records as a pack."""

from tui_battle.database.rpgmaker.files import find_project
from tui_battle.database.rpgmaker.reader import project_faults, read_project

__all__ = ["find_project", "project_faults", "read_project"]
