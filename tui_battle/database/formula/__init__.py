"""The formula language: the part of JavaScript that RPG Maker's damage formulas use, and our own names."""

from functools import lru_cache

from tui_battle.database.formula.checker import check


@lru_cache(maxsize=4096)
def formula_fault(text: str) -> str | None:
    """The first reason why we can't follow a formula, if there is one."""
    return next(iter(check(text).faults), None)
