"""Counts, lists and names in English, for every layer that words something."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tui_battle.database.model.records import Database


def counted(amount: int | str, one: str, many: str = "") -> str:
    figure = amount if isinstance(amount, str) else f"{amount:,}"
    return f"{figure} {one if figure.lstrip('+-') == '1' else many or one + 's'}"


def listed(parts: Iterable[str], joint: str = "and") -> str:
    *most, last = list(parts) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def roll_call(names: Iterable[str]) -> str:
    return ", ".join(times(name, count) for name, count in Counter(names).items())


def pool_name(database: Database, key: str) -> str:
    """Of one of the party's pools, or of HP, MP or TP."""
    pool = database.system.pools.get(key)
    return pool.name if pool else database.terms.word(key)


def cost_in_words(database: Database, cost: Mapping[str, int]) -> str:
    """A pool that is shown in bars is counted in bars."""
    pools = database.system.pools
    return ", ".join(
        f"{amount / pools[key].unit:g} {pools[key].name}"
        if key in pools
        else f"{amount} {database.terms.word(key)}"
        for key, amount in cost.items()
        if amount
    )


def plugin_warning(database: Database) -> str:
    """Empty for content with none."""
    count = database.system.plugins
    return f"{counted(count, 'plugin')} enabled but not run: play may differ." if count else ""
