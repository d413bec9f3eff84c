"""An actor in a battle, or between battles: class, level, skills and equipment."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import floor
from operator import attrgetter

from msgspec import Struct

from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.model.stats import Build, allows, slot_types
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.setup import Member
from tui_battle.database.caching import per_database
from tui_battle.database.model.base import PARAMS, TOP_LEVEL
from tui_battle.database.model.records import Actor, Class, Database, Equipment, Skill

_NO_CLASS = Class()


class Hero(Battler):
    __slots__ = ("actor", "badges", "bonus_hp", "equips", "exp", "forks", "job", "learned", "past_exp")

    def __init__(self, battle: BattleState, member: Member) -> None:
        database, upgrades = battle.database, battle.upgrades
        known = database.system.upgrades
        self.bonus_hp = (
            sum(known[key].hp * n for key, n in upgrades.items() if key in known) if upgrades else 0
        )
        start = _start(database, member, self.bonus_hp, battle.relics_held(member.actor))
        super().__init__(battle, battle.party, start.build)
        self.is_actor = True
        self.past_exp: Mapping[str, int] = {}
        self._apply_start(start, member)
        battle.battlers[self.key] = self
        if member.states or not self.settled:
            self._carry_states(member)
        if member.hp is not None or member.mp is not None or member.tp:
            self.hp = self.hp if member.hp is None or not self.has_hp else member.hp
            self.mp = self.mp if member.mp is None else member.mp
            self.tp = member.tp
            self.settle()

    def _apply_start(self, start: _Start, member: Member) -> None:
        self.actor = actor = start.actor
        self.key = start.key
        self.kind = actor.id
        self.name = member.name or actor.name
        self.sprite = actor.sprite
        self.job = start.job
        self.level = start.level
        self.exp = start.exp
        self.learned = start.learned
        self.forks = start.forks
        self.equips = start.equips
        self.badges = start.badges
        self.growth = member.growth

    def _carry_states(self, member: Member) -> None:
        for state_id, turns in member.states:
            if state_id in self.battle.database.states and state_id != self.battle.knockout:
                self.stacks[state_id], self.state_turns[state_id] = 1, turns
        self._states_changed()
        self.hp, self.mp = self.stats.mhp, self.stats.mmp

    def as_member(self) -> Member:
        taught = {skill.id for skill in _taught(self.battle.database, self.job, self.level)}
        return Member(
            actor=self.kind,
            level=self.level,
            exp=self.exp,
            name=None if self.name == self.actor.name else self.name,
            class_id=None if self.job.id == self.actor.class_id else self.job.id,
            hp=None if self.hp >= self.stats.mhp else self.hp,
            mp=None if self.mp >= self.stats.mmp else self.mp,
            tp=self.tp,
            equips=tuple(piece.id if piece else "" for piece in self.equips),
            badges=tuple(badge.id for badge in self.badges),
            skills=tuple(skill.id for skill in self.learned if skill.id not in taught),
            growth=self.growth,
            states=tuple((s.id, self.state_turns[s.id]) for s in self.states if s.id != self.battle.knockout),
        )

    def rebuild(self) -> None:
        self.build = _build(
            self.battle.database, self.actor, self.job, self.level, self.equips,
            (*self.badges, *self.battle.relics_held(self.kind)), self.growth, self.bonus_hp, self.forks,
        )  # fmt: skip
        self.refold()

    def reset(self) -> None:
        """Be as new, at the level that the battle was set up with. TP and buffs stay."""
        levels = {member.actor: member.level for member in self.battle.setup.party.members}
        member = Member(actor=self.kind, level=levels.get(self.kind, self.actor.level))
        self._apply_start(
            _start(self.battle.database, member, self.bonus_hp, self.battle.relics_held(self.kind)), member
        )
        self.rebuild()
        self.recover_all()

    def leave(self) -> None:
        super().leave()
        self.battle.line_up_party()

    # Skills

    def skills(self) -> tuple[Skill, ...]:
        """Those learned, in the database's order, then those that traits add. A fork stands for its base."""
        added = self.stats.added_skills
        return _known(self.learned, added, self.forks) if added or self.forks else self.learned

    def learn(self, skills: Iterable[Skill]) -> None:
        self.learned = _in_order((*self.learned, *skills))

    def forget(self, skill: Skill) -> None:
        self.learned = tuple(known for known in self.learned if known is not skill)

    # Equipment

    def slots(self) -> list[str]:
        return slot_types(self.battle.database, self.stats)

    def can_wear(self, piece: Equipment) -> bool:
        return allows(self.stats, piece)

    def wear(self, slot: int, piece: Equipment | None) -> None:
        self.equips = (*self.equips[:slot], piece, *self.equips[slot + 1 :])
        self.rebuild()

    def take_off(self, slot: int) -> None:
        if piece := self.equips[slot]:
            self.battle.stock(piece.id, 1)
        self.wear(slot, None)

    # Levels

    @property
    def top_level(self) -> int:
        return min(self.actor.max_level, TOP_LEVEL)

    def exp_for(self, level: int) -> int:
        return _exp_for(self.job, level)

    def set_exp(self, exp: int) -> None:
        """Step the level up or down to fit, learning what each step up teaches."""
        self.exp = max(exp, 0)
        old_level, job = self.level, self.job
        while self.level < self.top_level and self.exp >= _exp_for(job, self.level + 1):
            self.level += 1
        while self.level > 1 and self.exp < _exp_for(job, self.level):
            self.level -= 1
        if self.level != old_level:
            self._level_changed(old_level)

    def set_level(self, level: int) -> None:
        self.set_exp(self.exp_for(min(max(level, 1), self.top_level)))

    def _level_changed(self, old_level: int) -> None:
        database = self.battle.database
        taught = _taught(database, self.job, self.level)
        new = tuple(s for s in taught if self.job.learns[s.id] > old_level and s not in self.learned)
        if new:
            self.learn(new)
        self.rebuild()
        self.settle()
        if self.battle.reporting and self.level > old_level > 0:
            self.battle.emit(events.LevelledUp(self.key, self.level, new))

    def change_class(self, job: Class, keep_exp: bool) -> None:
        self.past_exp = {**self.past_exp, self.job.id: self.exp}
        exp = self.exp if keep_exp else self.past_exp.get(job.id, 0)
        self.job = job
        if self.battle.dialect.class_change_teaches:
            self.level = 0
        self.set_exp(exp)
        self.rebuild()
        self.settle()


@lru_cache(maxsize=64)
def _known(
    learned: tuple[Skill, ...], added: tuple[Skill, ...], forks: tuple[Skill, ...]
) -> tuple[Skill, ...]:
    by_base = {fork.replaces: fork for fork in forks}
    return tuple(
        by_base.get(skill.id, skill) for skill in dict.fromkeys(learned + added) if skill not in forks
    )


@lru_cache(maxsize=4096)
def _exp_for(job: Class, level: int) -> int:
    """The experience at which a level is reached, by RPG Maker's curve."""
    basis, extra, first, second = job.exp_curve
    if level <= 1:
        return 0
    curve = basis * (level - 1) ** (0.9 + first / 250) * level * (level + 1)
    return floor(float(curve / (6 + level**2 / 50 / (second or 1)) + (level - 1) * extra) + 0.5)


class _Start(Struct, frozen=True):
    """What a member comes to, worked out once for all the battles that it enters unchanged."""

    key: str
    actor: Actor
    job: Class
    level: int
    exp: int
    learned: tuple[Skill, ...]
    forks: tuple[Skill, ...]
    equips: tuple[Equipment | None, ...]
    badges: tuple[Equipment, ...]
    build: Build


@per_database(maxsize=32)
def _start(database: Database, member: Member, bonus_hp: int, relics: tuple[Equipment, ...]) -> _Start:
    actor = database.actors[member.actor]
    job = database.classes.get(member.class_id or actor.class_id, _NO_CLASS)
    level = max(min(member.level, actor.max_level, TOP_LEVEL), 1)
    worn = actor.equips if member.equips is None else member.equips
    slots = range(len(database.system.slots))
    equips = [database.equipment.get(worn[slot]) if slot < len(worn) else None for slot in slots]
    badges = tuple(database.equipment[key] for key in member.badges if key in database.equipment)
    extra = [database.skills[key] for key in member.skills if key in database.skills]
    forks = tuple(skill for skill in extra if skill.replaces)
    while True:
        build = _build(
            database, actor, job, level, tuple(equips), badges + relics, member.growth, bonus_hp, forks
        )
        if build.plain.unfit_slot is None:
            break
        equips[build.plain.unfit_slot] = None
    learned = _in_order((*_taught(database, job, level), *extra))
    exp = _exp_for(job, level) if member.exp is None else member.exp
    return _Start(f"a{actor.id}", actor, job, level, exp, learned, forks, tuple(equips), badges, build)


@per_database(maxsize=128)
def _build(
    database: Database,
    actor: Actor,
    job: Class,
    level: int,
    equips: tuple[Equipment | None, ...],
    slotless: tuple[Equipment, ...],
    growth: tuple[int, ...],
    bonus_hp: int,
    forks: tuple[Skill, ...],
) -> Build:
    worn = [piece for piece in (*equips, *slotless) if piece]
    base = []
    for index, param in enumerate(PARAMS):
        if curve := job.curves.get(param):
            figure = curve[min(level, len(curve) - 1)]
        else:
            figure = floor(job.stats.get(param, 0) + job.growth.get(param, 0) * (level - 1) + 1e-9)
        base.append(figure + growth[index] + sum(piece.stats.get(param, 0) for piece in worn))
    base[0] += bonus_hp
    attack = actor.attack or database.system.attack_skill
    attack = next((fork.id for fork in forks if fork.replaces == attack), attack)
    return Build(database, (actor, job, *worn), tuple(base), equips, attack)


@per_database(maxsize=256)
def _taught(database: Database, job: Class, level: int) -> tuple[Skill, ...]:
    return tuple(
        database.skills[key] for key, at in job.learns.items() if at <= level and key in database.skills
    )


def _in_order(skills: Iterable[Skill]) -> tuple[Skill, ...]:
    return tuple(sorted(dict.fromkeys(skills), key=attrgetter("number")))
