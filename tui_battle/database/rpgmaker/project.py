"""A project's decoded tables, and the ids that lead from one to another."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.model.sound import Music, Sound
from tui_battle.database.rpgmaker import rows
from tui_battle.database.rpgmaker.files import ProjectFiles, RowShape
from tui_battle.database.rpgmaker.javascript.plugins import enabled_names
from tui_battle.database.rpgmaker.words import one_line

Kind: TypeAlias = Literal[
    "actor", "class", "skill", "item", "weapon", "armor", "enemy", "troop", "state", "common event"
]  # fmt: skip

FILES: dict[Kind, str] = {
    "actor": "Actors.json", "class": "Classes.json", "skill": "Skills.json", "item": "Items.json",
    "weapon": "Weapons.json", "armor": "Armors.json", "enemy": "Enemies.json", "troop": "Troops.json",
    "state": "States.json", "common event": "CommonEvents.json",
}  # fmt: skip
SYSTEM_FILE = "System.json"
ANIMATIONS_FILE = "Animations.json"
GOODS: tuple[Kind, ...] = ("item", "weapon", "armor")
"""What the bag holds, in the order that drops, conditions and commands number them."""


def key(kind: Kind, number: int) -> str:
    """Our id for a row. Weapons and armour share a table, and share the bag with items."""
    return f"{kind}:{number}" if kind in ("weapon", "armor") else str(number)


class Project:
    """Everything decoded, and what has been found wrong or out of reach while translating it."""

    def __init__(self, files: ProjectFiles) -> None:
        self.files = files
        unusable: list[Fault] = []

        def table(kind: Kind, shape: type[RowShape]) -> dict[int, RowShape]:
            try:
                return files.table(FILES[kind], shape)
            except ContentError as error:
                unusable.extend(error.faults)
                return {}

        try:
            self.system = files.decode(SYSTEM_FILE, rows.System)
        except ContentError as error:
            unusable.extend(error.faults)
        self.actors = table("actor", rows.Actor)
        self.classes = table("class", rows.Class)
        self.skills = table("skill", rows.Skill)
        self.items = table("item", rows.Item)
        self.weapons = table("weapon", rows.Weapon)
        self.armors = table("armor", rows.Armor)
        self.enemies = table("enemy", rows.Enemy)
        self.troops = table("troop", rows.Troop)
        self.states = table("state", rows.State)
        self.common_events = table("common event", rows.CommonEvent)
        self.animations = files.optional_table(ANIMATIONS_FILE, rows.Animation)
        self.plugins: list[str] | None = None
        """The names of those enabled; None if the list is damaged."""
        try:
            self.plugins = enabled_names(files.folder)
        except ContentError as error:
            files.passed_over += error.faults
        if unusable:
            raise ContentError(dict.fromkeys([*unusable, *files.passed_over]))
        self.mz = self.system.battle_system is not None
        self.tables: dict[Kind, Mapping[int, rows.Row]] = {
            "actor": self.actors, "class": self.classes, "skill": self.skills, "item": self.items,
            "weapon": self.weapons, "armor": self.armors, "enemy": self.enemies, "troop": self.troops,
            "state": self.states, "common event": self.common_events,
        }  # fmt: skip
        self.faults: list[Fault] = []
        self.called: list[int] = []
        """Common events that something in a battle runs, and that are still to be translated."""
        self.ids_in_ranges = 0
        self.sounds: dict[str, Sound] = {}
        """Those that animations and events play, like the next."""
        self.music: dict[str, Music] = {}


class Place(NamedTuple):
    """Where in a project we are: a field of a row, or without a kind, of System.json."""

    project: Project
    kind: Kind | None = None
    number: int = 0
    field: str = ""

    def at(self, field: str) -> "Place":
        return Place(self.project, self.kind, self.number, field)

    @property
    def entry(self) -> str:
        """Such as `troop 3 (Two Bats)`."""
        if self.kind is None:
            return ""
        row = self.project.tables[self.kind].get(self.number)
        name = one_line(row.name[:40]) if row else ""
        return f"{self.kind} {self.number}" + (f" ({name})" if name else "")

    def fault(self, message: str) -> Fault:
        file = self.project.files.data_folder / (FILES[self.kind] if self.kind else SYSTEM_FILE)
        return Fault(str(file), self.entry, self.field, message)

    def note(self, message: str) -> None:
        """Record something that `check` should list, but that doesn't stop play."""
        self.project.faults.append(self.fault(message))

    def refuse(self, message: str) -> ContentError:
        return ContentError([self.fault(message)])

    def find(self, kind: Kind, number: int) -> str:
        """Our id for the row, or "" if there is none. Only 0, which means none, passes without a note."""
        if number not in self.project.tables[kind]:
            if number:
                self.note(f"there is no {kind} {number}")
            return ""
        if kind == "common event":
            self.project.called.append(number)
        return key(kind, number)
