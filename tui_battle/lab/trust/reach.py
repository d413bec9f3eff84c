"""What a fight can come to read, set and skip, found by walking its content and not by playing it."""

import dataclasses
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, reduce
from operator import and_
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from tui_battle.battle.formulas.values import to_text
from tui_battle.database.formula.checker import check
from tui_battle.database.formula.tree import Constant, Local, Store, Use, nodes_in
from tui_battle.database.formula.vocabulary.stock import MAP_FACTS
from tui_battle.database.formula.words import Kind
from tui_battle.database.model import effects, steps
from tui_battle.database.model.base import Record
from tui_battle.database.model.records import Database, Page, Script, Troop
from tui_battle.database.model.traits import Trait
from tui_battle.lab.trust.overwrites import ALL, NONE, Overwrites, destinations, label_places

ANY_ID = "*"
GOLD = "gold"


class Fact(NamedTuple):
    """Something that a battle starts with. Gold and the facts of the map are variables with names."""

    table: Literal["switches", "variables", "bag"]
    key: str
    """`ANY_ID` where a formula works out which."""


BAG = Fact("bag", "")
_READERS: dict[str, Literal["switches", "variables"]] = {
    "v": "variables",
    "$gameVariables.value": "variables",
    "$gameSwitches.value": "switches",
}
_WRITERS: dict[str, Literal["switches", "variables"]] = {
    "v=": "variables",
    "$gameVariables.setValue": "variables",
    "$gameSwitches.setValue": "switches",
}
_NO_ARGUMENT_READS = {"gold": Fact("variables", GOLD), "steps": Fact("variables", "steps")} | {
    word: Fact("variables", name) for word, name in MAP_FACTS.items()
}
_BAG_WORDS = {"numItems", "hasItem", "hasMaxItems", "allItems", "items"}
_LEADS_TO = {
    "addState": "states", "addNewState": "states", "learnSkill": "skills", "forceAction": "skills",
    "transform": "enemies", "addActor": "actors", "$gameTemp.reserveCommonEvent": "scripts",
}  # fmt: skip
_WATCHED = {*_READERS, *_WRITERS, *_NO_ARGUMENT_READS, *_BAG_WORDS, *_LEADS_TO}
_MAY_BE_WATCHED = re.compile(rf"\b(?:{'|'.join(word.rpartition('.')[2] for word in _WATCHED)})\b|\\")
"""Most formulas have none of those words, nor an escape that could spell one, and need not be parsed."""
_ID_FIELDS = {
    "skill": "skills", "enemy": "enemies", "state": "states", "script": "scripts", "actor": "actors",
    "class_id": "classes", "piece": "equipment",
}  # fmt: skip
_FORMULA_FIELDS = {"when", "formula", "amount", "value", "requires", "repeats", "max_targets"}
_HOLDERS = (tuple, Struct)
_SHOWS_ONLY = (
    effects.Say, effects.Screen, effects.Fade, effects.Animate, effects.Play,
    steps.Label, steps.Jump, steps.Exit, steps.Choices,
)  # fmt: skip


@dataclasses.dataclass
class Reach:
    reads: set[Fact] = dataclasses.field(default_factory=set)
    """Those that decide only what is said or shown are left out, unless `every_read` is asked for."""
    first_reads: set[Fact] = dataclasses.field(default_factory=set)
    """Those that may be read as the battle found them. The rest are always set afresh first."""
    writes: set[Fact] = dataclasses.field(default_factory=set)
    skipped: dict[str, effects.Unsupported] = dataclasses.field(default_factory=dict)
    """By `what`."""
    leads_to: dict[Record, int] = dataclasses.field(default_factory=dict)
    """Each with the variables that are sure to have been set afresh by then, as `Overwrites` gives them."""


class Walker:
    """Remembers what each entry holds, so that many fights cost little more than one."""

    def __init__(self, database: Database, harmless: Collection[str] = (), every_read: bool = False) -> None:
        self._database, self._harmless, self._every_read = database, harmless, every_read
        self._overwrites = Overwrites(database)
        self._own: dict[Record, Reach] = {}
        self._script_matters: dict[str, bool] = {}

    def reach(self, entries: Iterable[Record]) -> Reach:
        """Of these entries and of all that they lead to."""
        whole = Reach(leads_to=dict.fromkeys(entries, NONE))
        if troops := [entry for entry in whole.leads_to if isinstance(entry, Troop)]:
            opening = reduce(and_, map(self._overwrites.as_battle_opens, troops))
            whole.leads_to |= {entry: opening for entry in whole.leads_to if not isinstance(entry, Troop)}
        waiting = list(whole.leads_to)
        while waiting:
            entry = waiting.pop()
            if entry not in self._own:
                self._walk(entry, self._own.setdefault(entry, Reach()))
            own, fresh = self._own[entry], whole.leads_to[entry]
            whole.reads |= own.reads
            whole.first_reads.update(fact for fact in own.first_reads if not self._is_among(fact, fresh))
            whole.writes |= own.writes
            whole.skipped |= own.skipped
            for following, since in own.leads_to.items():
                before = whole.leads_to.get(following)
                whole.leads_to[following] = (fresh | since) & (ALL if before is None else before)
                if whole.leads_to[following] != before:
                    waiting.append(following)
        return whole

    def _walk(self, record: object, reach: Reach, fresh: int = NONE, reads: bool = True) -> None:
        """`fresh` holds the variables that the entry itself is sure to have set by here."""
        match record:
            case tuple():
                for part in record:
                    self._walk(part, reach, fresh)
            case Troop():
                self._walk(record.pages[:1], reach)
                rest = (record.pages[1:], tuple(record.lineup()))
                self._walk(rest, reach, self._overwrites.as_battle_opens(record))
            case Page() | Script():
                if isinstance(record, Page):
                    self._formula(record.when, reach, fresh, self._any_matters(record.steps))
                has_jumps = any(type(step) is steps.Jump for step in record.steps)
                deciding = self._deciding(record.steps) if has_jumps else ()
                since = self._overwrites.before_each(record.steps)
                for place, step in enumerate(record.steps):
                    if step.when or not isinstance(step, effects.Say):  # the commonest step by far
                        decides = not isinstance(step, steps.Jump) or place in deciding
                        self._walk(step, reach, fresh | since[place], decides)
            case Trait(kind="attack_skill"):
                self._lead("skills", record.of, reach, fresh)
            case Struct():
                if isinstance(record, effects.BaseEffect):
                    self._note(record, reach, fresh)
                for name, value in zip(record.__struct_fields__, astuple(record), strict=True):
                    if type(value) is not str:
                        if value and isinstance(value, _HOLDERS):
                            self._walk(value, reach, fresh)
                    elif name in _FORMULA_FIELDS:
                        self._formula(value, reach, fresh, reads)
                    elif name in _ID_FIELDS:
                        self._lead(_ID_FIELDS[name], value, reach, fresh)
                    elif name == "on" and value.startswith("actor_in:"):
                        self._read(Fact("variables", value.partition(":")[2]), reach, fresh)

    def _note(self, step: effects.BaseEffect, reach: Reach, fresh: int) -> None:
        match step:
            case effects.SetSwitches():
                reach.writes.update(Fact("switches", key) for key in step.ids)
            case effects.SetVariables():
                reach.writes.update(Fact("variables", key) for key in step.ids)
            case steps.InputNumber() | steps.ChooseItem():
                reach.writes.add(Fact("variables", step.variable))
                reach.reads.update([BAG] if isinstance(step, steps.ChooseItem) else [])
            case effects.Unsupported():
                reach.skipped[step.what] = step
            case effects.ChangeMember(leave=False) if step.actor in self._database.actors:
                actor = self._database.actors[step.actor]
                job = self._database.classes.get(actor.class_id)
                for skill in job.learns if job else ():
                    self._lead("skills", skill, reach, fresh)

    def _lead(self, table: str, key: str, reach: Reach, fresh: int) -> None:
        if entry := getattr(self._database, table).get(key):
            reach.leads_to[entry] = reach.leads_to.get(entry, ALL) & fresh

    def _read(self, fact: Fact, reach: Reach, fresh: int) -> None:
        reach.reads.add(fact)
        if not self._is_among(fact, fresh):
            reach.first_reads.add(fact)

    def _is_among(self, fact: Fact, fresh: int) -> bool:
        return fact.table == "variables" and self._overwrites.includes(fresh, fact.key)

    def _formula(self, text: str, reach: Reach, fresh: int, reads: bool) -> None:
        reads |= self._every_read
        words = _words(text) if _MAY_BE_WATCHED.search(text) else frozenset()
        for name, key in words:
            if name in _WRITERS:
                reach.writes.add(Fact(_WRITERS[name], key))
            elif name in _LEADS_TO:
                self._lead(_LEADS_TO[name], key, reach, fresh)
            elif reads and name in _READERS:
                self._read(Fact(_READERS[name], key), reach, fresh)
            elif reads and (read := BAG if name in _BAG_WORDS else _NO_ARGUMENT_READS.get(name)):
                self._read(read, reach, fresh)

    def _any_matters(self, lines: Iterable[steps.Step]) -> bool:
        return any(map(self._matters, lines))

    def _matters(self, step: steps.Step) -> bool:
        """Whether it can change how a battle goes."""
        if isinstance(step, effects.Unsupported):
            return step.source not in self._harmless
        if isinstance(step, steps.Call):
            if step.script not in self._script_matters:
                called = self._database.scripts.get(step.script, Script()).steps
                # One level deep, which also keeps a script that calls itself from being followed for ever.
                nested = any(isinstance(each, steps.Call) for each in called)
                self._script_matters[step.script] = nested or self._any_matters(called)
            return self._script_matters[step.script]
        return not isinstance(step, _SHOWS_ONLY)

    def _deciding(self, lines: Sequence[steps.Step]) -> set[int]:
        """The places of the jumps after which a step that matters may run on one path only."""
        labels = label_places(lines)
        matters = [self._matters(step) for step in lines]
        anything_matters = any(matters)
        deciding: set[int] = set()
        ahead: list[tuple[int, int]] = []
        next_that_matters = len(lines)
        for at, step in reversed([*enumerate(lines)]):
            ends = [labels.get(name, at) for name in destinations(step)]
            end = len(lines) if isinstance(step, steps.Exit) else max(ends, default=at)
            if matters[at] or (anything_matters and min(ends, default=at) < at):  # a loop may repeat any step
                next_that_matters, end = at, max(end, at + 1)
            # The paths meet again only past the end of every jump that begins between them.
            while ahead and ahead[-1][0] < end:
                end = max(end, ahead.pop()[1])
            if end > at:
                ahead.append((at, end))
            if next_that_matters < end:
                deciding.add(at)
        return deciding


@lru_cache(maxsize=8192)
def _words(formula: str) -> frozenset[tuple[str, str]]:
    """Each word that a formula uses, with its first argument if that is fixed."""
    nodes = list(nodes_in(check(formula).root))
    stores = [node for node in nodes if isinstance(node, Store)]
    times_stored = Counter(store.slot for store in stores)
    fixed = {store.slot: store.value for store in stores if times_stored[store.slot] == 1}

    def first_argument(use: Use) -> str:
        first = use.arguments[0] if use.arguments else None
        first = fixed.get(first.slot) if isinstance(first, Local) else first
        return to_text(first.value) if isinstance(first, Constant) else ANY_ID

    uses = (node for node in nodes if isinstance(node, Use))
    enemys_gold = (Kind.BATTLER, "gold")
    return frozenset(
        (use.word.key, first_argument(use)) for use in uses if (use.word.owner, use.word.key) != enemys_gold
    )
