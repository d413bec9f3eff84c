"""Traits folded into plain figures. A fold is made once, and shared by every battler that matches it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from math import floor
from typing import Any

from msgspec import Struct

from tui_battle.battle.model.copying import shallow_copy
from tui_battle.battle.model.dialect import DIALECTS
from tui_battle.battle.protocol.refusals import Refusal
from tui_battle.database.caching import per_database
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Database, Equipment, Holder, Skill, State
from tui_battle.database.model.tags import BattlerTag
from tui_battle.database.model.traits import (
    KEYED_RATES,
    KEYED_SUMS,
    LIVE,
    MEMBERSHIPS,
    MULTIPLIED_FIGURES,
    SUMMED_FIGURES,
    Trait,
    Trigger,
)

NO_BUFFS: tuple[int, ...] = (0,) * 8
RESTRICTIONS = {"none": 0, "attack_foe": 1, "attack_anyone": 2, "attack_friend": 3, "cannot_move": 4}
CANNOT_MOVE = 4
MAX_TP = 100
LARGEST = 1e15
"""Where a runaway figure is cut off, so that it stays a whole number."""
NO_SKILL = Skill(target="none", in_battle=False)
"""Stands in where a project has deleted its attack or guard skill."""

_FOLDS_KEPT = 256


class Price(Struct, frozen=True, gc=False):
    """What a skill asks of one set of stats, so far as that can't change."""

    barred: Refusal | None
    mp: int
    tp: int
    shared: dict[str, int]
    """HP and the party's pools, before any discount."""
    plain: bool
    """MP and TP are all that is left to check."""


@dataclass(slots=True, eq=False)
class Stats:
    """What a battler's traits come to. The names are those of the traits.

    Rates are floats, and hot code compares them with floats: an int would take Python's slow path.
    """

    params: tuple[int, ...] = ()
    mhp: int = 1
    mmp: int = 0
    atk: int = 0
    def_: int = 0
    mat: int = 0
    mdf: int = 0
    agi: int = 0
    luk: int = 0

    hit: float = 0.0
    eva: float = 0.0
    cri: float = 0.0
    cev: float = 0.0
    mev: float = 0.0
    mrf: float = 0.0
    cnt: float = 0.0
    hrg: float = 0.0
    mrg: float = 0.0
    trg: float = 0.0
    attack_speed: float = 0.0
    attack_hits: float = 0.0
    moves: float = 0.0
    window_ms: float = 0.0

    tgr: float = 1.0
    grd: float = 1.0
    rec: float = 1.0
    pha: float = 1.0
    mcr: float = 1.0
    tcr: float = 1.0
    pdr: float = 1.0
    mdr: float = 1.0
    fdr: float = 1.0
    exr: float = 1.0

    param_rate: dict[str, float] = field(default_factory=dict)
    element_rate: dict[str, float] = field(default_factory=dict)
    debuff_rate: dict[str, float] = field(default_factory=dict)
    state_rate: dict[str, float] = field(default_factory=dict)
    state_turns: dict[str, float] = field(default_factory=dict)
    defence_against: dict[str, float] = field(default_factory=dict)
    pool_max: dict[str, float] = field(default_factory=dict)

    state_resist: frozenset[str] = frozenset()
    attack_element: frozenset[str] = frozenset()
    skill_type: frozenset[str] = frozenset()
    seal_skill_type: frozenset[str] = frozenset()
    seal_skill: frozenset[str] = frozenset()
    seal_tag: frozenset[str] = frozenset()
    weapon_type: frozenset[str] = frozenset()
    armor_type: frozenset[str] = frozenset()
    lock_slot: frozenset[str] = frozenset()
    seal_slot: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()

    attack_states: tuple[tuple[str, float], ...] = ()
    """With repeats, each with the summed rate of its state."""
    added_skills: tuple[Skill, ...] = ()
    extra_actions: tuple[float, ...] = ()
    attack: Skill = NO_SKILL
    live: dict[str, list[Trait]] = field(default_factory=dict)
    triggers: dict[str, list[Trigger]] = field(default_factory=dict)
    conditions: tuple[str, ...] = ()
    """The `when` of each trait that is folded only while it holds."""

    restriction: int = 0
    guarding: bool = False
    auto_battle: bool = False
    substitutes: bool = False
    regenerates: bool = False
    speed_spread: int = 0
    resisted: tuple[State, ...] = ()
    """States held although resisted, which go at the next settling, as does the piece in the unfit slot."""
    unfit_slot: int | None = None
    steady: bool = True
    """Settling has nothing to do but clamp."""
    prices: dict[Skill, Price] = field(default_factory=dict)
    repertoire: tuple[Any, ...] = ()
    """An enemy's options, which `enemy_ai` works out when first asked, as `costs` does prices."""

    def luck_against(self, target: Stats) -> float:
        """Multiplies the chance of a state or a debuff."""
        rate = 1.0 + (self.luk - target.luk) * 0.001
        return rate if rate > 0.0 else 0.0

    def rate_for(self, element: str, attacker: Stats) -> float:
        """`attack` stands for the elements of the attacker's own attack, of which the best counts."""
        if element != "attack":
            return self.element_rate.get(element, 1.0)
        best = None
        for each in attacker.attack_element:
            rate = self.element_rate.get(each, 1.0)
            if best is None or rate > best:
                best = rate
        return 1.0 if best is None else best


class Build:
    """The part of a battler that seldom changes: who it is, what it wears, and its base parameters."""

    __slots__ = (
        "_attack", "_database", "_folds", "_holders", "_pieces", "_traits", "base", "is_actor", "plain",
    )  # fmt: skip

    def __init__(
        self,
        database: Database,
        holders: tuple[Holder, ...],
        base: tuple[float, ...],
        pieces: tuple[Equipment | None, ...] | None = None,
        attack: str = "",
    ) -> None:
        self._database = database
        self._holders = holders
        self.base = base
        self._pieces = pieces or ()
        self._attack = attack or database.system.attack_skill
        self._folds: dict[object, Stats] = {}
        self._traits = _shared_folds(database, holders, pieces, self._attack)
        self.is_actor = pieces is not None
        self.plain = self.stats((), NO_BUFFS)

    def stats(self, states: tuple[State, ...], buffs: tuple[int, ...], met: tuple[str, ...] = ()) -> Stats:
        """The figures under these states (one for each stack) and buffs, with these conditions met."""
        key = (states, buffs, met)
        stats = self._folds.get(key)
        if stats is None:
            if len(self._folds) >= _FOLDS_KEPT:
                self._folds.clear()
            stats = self._folds[key] = self._fold(states, buffs, met)
        return stats

    def _fold(self, states: tuple[State, ...], buffs: tuple[int, ...], met: tuple[str, ...]) -> Stats:
        traits = self._traits.get((states, met))
        if traits is None:
            if len(self._traits) >= _FOLDS_KEPT:
                self._traits.clear()
            traits = self._traits[states, met] = self._fold_traits(states, met)
        stats = shallow_copy(traits)
        self._fold_params(stats, buffs)
        return stats

    def _fold_traits(self, states: tuple[State, ...], met: tuple[str, ...]) -> Stats:
        system = self._database.system
        holders = (*states, *self._holders)
        traits = [trait for holder in holders for trait in holder.traits]
        stats = Stats(tags=frozenset([tag for holder in holders for tag in holder.tags]))
        self._read_lists(stats, _combine(stats, (*traits, *system.traits), met))
        triggers = [
            trigger for holder in (*dict.fromkeys(states), *self._holders) for trigger in holder.triggers
        ]
        for trigger in (*triggers, *system.triggers):
            if not trigger.tag or trigger.tag in stats.tags:
                stats.triggers.setdefault(trigger.on, []).append(trigger)
        if self.is_actor and system.unarmed_element and not any(self.weapons()):
            stats.attack_element |= {system.unarmed_element}
        if BattlerTag.UNSTOPPABLE not in stats.tags or system.knockout_state in [s.id for s in states]:
            stats.restriction = max([RESTRICTIONS[state.restriction] for state in states], default=0)
        stats.guarding = BattlerTag.GUARD in stats.tags and stats.restriction < CANNOT_MOVE
        stats.auto_battle = BattlerTag.AUTO_BATTLE in stats.tags
        stats.substitutes = BattlerTag.SUBSTITUTE in stats.tags
        stats.regenerates = bool(stats.hrg or stats.mrg or stats.trg)
        stats.resisted = tuple([state for state in states if state.id in stats.state_resist])
        stats.unfit_slot = self._first_unfit(stats)
        stats.steady = not stats.resisted and stats.unfit_slot is None and not stats.conditions
        return stats

    def weapons(self) -> list[Equipment]:
        return [piece for piece in self._pieces if piece and piece.kind == "weapon"]

    def _read_lists(self, stats: Stats, listed: dict[str, list[Trait]]) -> None:
        skills = self._database.skills
        stats.attack = skills.get(self._attack, NO_SKILL)
        for kind, traits in listed.items():
            if kind in LIVE:
                stats.live[kind] = traits
            elif kind == "attack_state":
                stats.attack_states = tuple(
                    (trait.of, sum(float(other.value) for other in traits if other.of == trait.of))
                    for trait in traits
                )
            elif kind == "extra_action":
                stats.extra_actions = tuple(float(trait.value) for trait in traits)
            elif kind == "add_skill":
                stats.added_skills = tuple(skills[trait.of] for trait in traits if trait.of in skills)
            elif kind == "attack_skill":
                attacks = [skills[trait.of] for trait in traits if trait.of in skills]
                stats.attack = max(attacks, key=lambda skill: skill.number, default=stats.attack)

    def _fold_params(self, stats: Stats, buffs: tuple[int, ...]) -> None:
        dialect = DIALECTS[self._database.system.dialect]
        most = dialect.most_for_actors if self.is_actor else dialect.most_for_enemies
        params = []
        for name, base, stage, low, high in zip(PARAMS, self.base, buffs, dialect.least, most, strict=True):
            rate, factor = stats.param_rate.get(name, 1.0), stage * 0.25 + 1.0
            value = max(base, 0) * rate * factor if dialect.floors_base else base * (rate * factor)
            if not low <= value <= high or value > LARGEST:
                value = min(max(low, value), high, LARGEST)
            params.append(floor(value + 0.5))
        stats.params = tuple(params)
        stats.mhp, stats.mmp, stats.atk, stats.def_, stats.mat, stats.mdf, stats.agi, stats.luk = params
        stats.speed_spread = floor(5 + stats.agi / 4)

    def _first_unfit(self, stats: Stats) -> int | None:
        slots = slot_types(self._database, stats)
        for index, piece in enumerate(self._pieces):
            if piece and (piece.slot != slots[index] or not allows(stats, piece)):
                return index
        return None


@per_database(maxsize=256)
def _shared_folds(database: Database, *identity: Hashable) -> dict[object, Stats]:
    """Folds without parameters. Builds that differ only in level or growth have them in common."""
    return {}


def slot_types(database: Database, stats: Stats) -> list[str]:
    """What each of an actor's slots takes."""
    slots = list(database.system.slots)
    if BattlerTag.DUAL_WIELD in stats.tags and len(slots) > 1:
        slots[1] = slots[0]
    return slots


def allows(stats: Stats, piece: Equipment) -> bool:
    """Do these traits let their holder wear the piece?"""
    types = stats.weapon_type if piece.kind == "weapon" else stats.armor_type
    return piece.slot not in stats.seal_slot and (not piece.type or piece.type in types)


def _combine(stats: Stats, traits: Iterable[Trait], met: tuple[str, ...]) -> dict[str, list[Trait]]:
    """Fold in what sums, multiplies or joins a set, in order, and return the rest by kind."""
    listed: dict[str, list[Trait]] = {}
    for trait in traits:
        kind = trait.kind
        if trait.when and kind not in LIVE:
            if trait.when not in stats.conditions:
                stats.conditions += (trait.when,)
            if trait.when not in met:
                continue
        if kind in SUMMED_FIGURES:
            setattr(stats, kind, getattr(stats, kind) + float(trait.value))
        elif kind in MULTIPLIED_FIGURES:
            setattr(stats, kind, getattr(stats, kind) * float(trait.value))
        elif kind in KEYED_RATES:
            table = getattr(stats, kind)
            table[trait.of] = table.get(trait.of, 1) * float(trait.value)
        elif kind in KEYED_SUMS:
            table = getattr(stats, kind)
            table[trait.of] = table.get(trait.of, 0) + float(trait.value)
        elif kind in MEMBERSHIPS:
            name = "tags" if kind == "tag" else kind
            setattr(stats, name, getattr(stats, name) | {trait.of})
        else:
            listed.setdefault(kind, []).append(trait)
    return listed
