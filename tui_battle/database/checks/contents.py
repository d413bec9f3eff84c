"""Ways to ask what is inside content."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct, structs

from tui_battle.database.formula.checker import check
from tui_battle.database.formula.tree import Constant, Use, nodes_in
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Act, Gift, Result, Scene, prize_of
from tui_battle.database.packs.reader import Reading
from tui_battle.database.packs.validation.findings import Mention

_T = TypeVar("_T")

_FORMULA_IDS = {
    **dict.fromkeys(("isStateAffected", "addState", "removeState", "stateRate", "stacks"), "states"),
    **dict.fromkeys(("hasSkill", "isLearnedSkill"), "skills"),
    "elementRate": "elements",
    "pool": "party_pools",
}
"""Words of the formula language whose first argument is an id, and of which kind."""


def within(value: object, kind: type[_T]) -> Iterator[_T]:
    """Every record of a kind, however deep inside a value."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, kind):
            yield value
        if isinstance(value, Struct):
            waiting += structs.astuple(value)
        elif isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, tuple):
            waiting += value


def mentioned(reading: Reading) -> set[tuple[str, str]]:
    """The table and key of everything that another entry, the system or the tale names."""
    database = reading.database
    named = {(kind, key) for trail, kind, key, _ in reading.findings.mentions if trail[:2] != (kind, key)}
    named |= {("skills", database.system.attack_skill), ("skills", database.system.guard_skill)}
    named |= set(offered_by_tale(database))
    goods = [key for kind, key in named if kind == "goods"]
    return named | {("items" if key in database.items else "equipment", key) for key in goods}


def mentions_in_formulas(reading: Reading) -> list[Mention]:
    """The ids that are quoted in the pack's own formulas."""
    findings = reading.findings
    return [
        Mention(trail, kind, key)
        for trail, formula in findings.formulas
        if ('"' in formula or "'" in formula) and findings.file_of(trail) in reading.own_files
        for kind, key in _ids_in(formula)
    ]


def _ids_in(formula: str) -> Iterator[tuple[str, str]]:
    for node in nodes_in(check(formula).root):
        match node:
            case Use(word=word, arguments=(Constant(value=str(key)), *_)) if word.name in _FORMULA_IDS:
                yield _FORMULA_IDS[word.name], key


def offered_by_tale(database: Database) -> Iterator[tuple[str, str]]:
    tale = database.tale
    if tale is None:
        return
    gifts = list(within(tale, Gift))
    happenings = [gift for gift in gifts if isinstance(gift, Result | Scene)]
    prizes = [prize for happening in happenings for prize in happening.prizes]
    yield from (("goods", key) for key in tale.bag)
    yield from (("troops", happening.fight) for happening in happenings)
    yield from (("goods", key) for key in (*tale.ladder, *tale.daily))
    yield from (("skills", key) for key, skill in database.skills.items() if skill.replaces)
    for kit in tale.kits.values():
        yield from (("goods", key) for keys in (kit.bag, *kit.wears.values()) for key in keys)
        yield from (("skills", key) for keys in kit.skills.values() for key in keys)
    prizes += tale.level_rewards
    for act in tale.acts.values():
        prizes += _prizes(act)
        yield from (("troops", key) for key in (*act.early, *act.late, *act.elites, *act.bosses))
        yield from (("events", key) for key in act.events)
    yield from (("rewards", key) for key in prizes)
    gifts += filter(None, (prize_of(database, key) for key in prizes))
    for gift in gifts:
        yield from (("goods", key) for key, count in gift.items.items() if count > 0)
        yield from (("skills", key) for key in gift.skills.values())


def _prizes(act: Act) -> tuple[str, ...]:
    return (*act.rewards, *act.rare_rewards, *act.boss_rewards, *act.supplies, *act.stock, *act.training)
