"""The ids that a pack's entries, tale and formulas name."""

from collections.abc import Iterator

from tui_battle.database.contents import offered_by_tale
from tui_battle.database.formula.checker import check
from tui_battle.database.formula.tree import Constant, Use, nodes_in
from tui_battle.database.packs.reader import Reading
from tui_battle.database.packs.validation.findings import Mention

_FORMULA_IDS = {
    **dict.fromkeys(("isStateAffected", "addState", "removeState", "stateRate", "stacks"), "states"),
    **dict.fromkeys(("hasSkill", "isLearnedSkill"), "skills"),
    "elementRate": "elements",
    "pool": "party_pools",
}
"""Words of the formula language whose first argument is an id, and of which kind."""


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
