"""Why a fight's figures might not be the real game's."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple, Self

from tui_battle.battle.actions.compiling import compile_skill
from tui_battle.battle.actions.perform import start_move
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.setup import Setup
from tui_battle.database.formula import formula_fault
from tui_battle.database.loading import load, load_project, locate
from tui_battle.database.model.base import Entry
from tui_battle.database.model.effects import Unsupported
from tui_battle.database.model.records import HOSTILE_SCOPES, Database, Skill
from tui_battle.database.rpgmaker.javascript.engine_files import MV_FILES, MZ_FILES
from tui_battle.database.rpgmaker.maps.happenings import FLAG_TABLES, Assign
from tui_battle.database.rpgmaker.maps.reader import Atlas, read_atlas
from tui_battle.database.rpgmaker.reader import ProjectReading
from tui_battle.database.rpgmaker.survey import Survey, survey
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.trust.author_file import AuthorFile, Section, place_of_file, read_author_file
from tui_battle.lab.trust.reach import ANY_ID, Fact, Reach, Walker

_SENTENCES = {
    "plugins": "plugin {}",
    "commands": "{} is skipped",
    "switches": "{} is read, but not set or given",
    "variables": "{} is read, but not set or given",
    "": "{}",
}


class Cause(NamedTuple):
    """`table` and `key` are where the author's file can answer it."""

    table: Section | Literal[""]
    key: str
    subject: str

    @property
    def is_engine_edit(self) -> bool:
        """It is answered among the plugins."""
        return self.table == "plugins" and self.key in MV_FILES + MZ_FILES

    @property
    def text(self) -> str:
        return self.subject if self.is_engine_edit else _SENTENCES[self.table].format(self.subject)


@dataclass(frozen=True)
class Trust:
    """Some content, with all that decides whether its figures may be given. A pack needs only `database`."""

    database: Database
    survey: Survey = field(default_factory=Survey)
    author_file: AuthorFile = field(default_factory=AuthorFile)
    file: Path | None = None
    atlas: Callable[[], Atlas] = Atlas
    """The maps, which are read only if they are needed."""

    @classmethod
    def of(cls, pack: str) -> Self:
        """Loads the content. Raises `ContentError`."""
        folder, _, is_project = locate(pack)
        return cls.in_project(load_project(folder)) if is_project else cls(load(pack))

    @classmethod
    def in_project(cls, reading: ProjectReading, with_file: bool = True) -> Self:
        """Raises `ContentError` if the author's file has a mistake."""
        database, project = reading
        file = place_of_file(project.files.root)
        atlas = cache(partial(read_atlas, project.files.data_folder))
        author_file = read_author_file(file) if with_file else AuthorFile()
        return cls(database, survey(project), author_file, file, atlas)

    def with_author_file(self, author_file: AuthorFile) -> Self:
        return replace(self, author_file=author_file)

    @cached_property
    def harmless(self) -> set[str]:
        """The commands and scripts that the author has vouched for."""
        return {command for command, harmless in self.author_file.commands.items() if harmless}

    @cached_property
    def _walker(self) -> Walker:
        return Walker(self.database, self.harmless)

    @cached_property
    def of_every_fight(self) -> list[Cause]:
        return [
            Cause("plugins", name, f"{name} {concern}")
            for name, concern in (*self.survey.engine_edits, *self.survey.plugins)
            if concern and not self.author_file.plugins.get(name)
        ]

    def foreseen(self, matchup: Matchup) -> list[Cause]:
        """The causes that are known before any battle is played."""
        if not self.database.system.rpg_maker:
            return []
        causes = [*self.of_every_fight, *self.unset(self.reach(matchup), matchup.given)]
        if matchup.policy != "attack":
            causes += [Cause("", "", what) for what in _broken_formulas(self.database, matchup.setups[0])]
        return causes

    def met(self, matchup: Matchup, unsupported: Iterable[str]) -> list[Cause]:
        """The causes among what its battles could not follow."""
        whats = sorted(unsupported)
        skipped = self.reach(matchup).skipped if whats else {}
        causes = (
            _cause_of_skipping(skipped[what]) if what in skipped else Cause("", "", what) for what in whats
        )
        return [cause for cause in causes if not (cause.table and cause.key in self.harmless)]

    def questions(self, matchups: Iterable[Matchup]) -> dict[Cause, list[Matchup]]:
        """All that these fights may run into and the author has yet to answer, so that one round does."""
        asked: dict[Cause, list[Matchup]] = {}
        for matchup in matchups if self.database.system.rpg_maker else ():
            reach = self.reach(matchup)
            causes = chain(
                self.of_every_fight,
                self.unset(reach, matchup.given),
                map(_cause_of_skipping, reach.skipped.values()),
            )
            for cause in dict.fromkeys(causes):
                if cause.table and cause.key not in getattr(self.author_file, cause.table):
                    asked.setdefault(cause, []).append(matchup)
        return dict(sorted(asked.items(), key=lambda pair: in_order(pair[0])))

    def reach(self, matchup: Matchup) -> Reach:
        database, setup = self.database, matchup.setups[0]
        brought: list[Entry] = [database.items[key] for key in setup.party.bag if key in database.items]
        for hero in matchup.heroes:
            brought += [hero.attack_skill, *(skill for skill in hero.skills() if skill.in_battle)]
        return self.reach_of([*matchup.troops, *brought])

    def reach_of(self, entries: Iterable[Entry], basics: bool = True) -> Reach:
        """The basics are Attack and Guard, which any fight has."""
        system, skills = self.database.system, self.database.skills
        keys = (system.attack_skill, system.guard_skill) if basics else ()
        return self._walker.reach([*entries, *(skills[key] for key in keys if key in skills)])

    def unset(self, reach: Reach, given: Iterable[Fact]) -> list[Cause]:
        """What a fight reads, but can't be taken to start off or at 0."""
        read = (fact for fact in reach.first_reads.difference(given) if fact.key)
        return sorted(
            (self._cause_of_reading(fact) for fact in read if not self._starts_unset(fact, reach)),
            key=in_order,
        )

    def _starts_unset(self, fact: Fact, reach: Reach) -> bool:
        """Battles set it and the maps don't."""
        return (fact in reach.writes or fact in self._set_by_moves) and fact not in self._set_on_maps

    @cached_property
    def _set_on_maps(self) -> set[Fact]:
        """To anything but off or 0; by the common events that no battle runs too."""
        atlas = self.atlas()
        events = (each for key, each in atlas.common_events.items() if str(key) not in self.database.scripts)
        lines = chain(*(each.lines for each in atlas.maps.values()), *(each.lines for each in events))
        return {
            Fact(FLAG_TABLES[step.flag.kind], step.flag.key)
            for _, step in lines
            if isinstance(step, Assign) and step.flag.kind in FLAG_TABLES and step.value != 0
        }

    @cached_property
    def _set_by_moves(self) -> set[Fact]:
        moves = chain(self.database.skills.values(), self.database.items.values())
        writes = self._walker.reach(move for move in moves if move.in_battle).writes
        return {fact for fact in writes if fact.key != ANY_ID}

    def _cause_of_reading(self, fact: Fact) -> Cause:
        table: Section = "switches" if fact.table == "switches" else "variables"
        return Cause(table, fact.key, fact_name(self.database, fact))


def fact_name(database: Database, fact: Fact) -> str:
    """Such as `switch 3 (Hard mode)`."""
    noun = "switch" if fact.table == "switches" else "variable"
    if fact.key == ANY_ID:
        return f"{noun} {ANY_ID} (any that a formula picks)"
    if database.system.rpg_maker and not fact.key.lstrip("-").isdigit():
        return f"the game's {fact.key}"
    name = getattr(database.system, fact.table).get(fact.key, "").strip()
    return f"{noun} {fact.key}" + (f" ({name})" if name else "")


def in_order(cause: Cause) -> tuple[object, ...]:
    """Numbered ones by their numbers. Plugins stay as the project lists them."""
    rank = ("plugins", "commands", "switches", "variables", "").index(cause.table)
    number = int(cause.key) if cause.key.isdecimal() else 0
    return rank, number, "" if cause.table == "plugins" else cause.text


def _cause_of_skipping(step: Unsupported) -> Cause:
    return Cause("commands", step.source, step.what)


def _broken_formulas(database: Database, setup: Setup) -> list[str]:
    """The party's formulas that can't be followed. A bot would take them for useless, and never meet them."""
    state = Battle(database, setup, reporting=False).state
    items = [database.items[key] for key in setup.party.bag if key in database.items]
    for hero in state.heroes:
        moves: list[Skill] = [*hero.skills(), *items]
        for move in moves:
            if not (move.in_battle and move.damage and isinstance(move.damage.formula, str)):
                continue
            state.move = start_move(hero, compiled := compile_skill(move))
            if fault := formula_fault(move.damage.formula):
                state.cannot_follow(fault)
            else:
                for target in state.foes if move.target in HOSTILE_SCOPES else [hero]:
                    state.flow.damage(compiled, hero, target, False)
    return state.unsupported
