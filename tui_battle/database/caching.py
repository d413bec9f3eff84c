"""Remembering what is worked out from a database, for only as long as the database lives."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

from tui_battle.database.model.records import Database

_Function = TypeVar("_Function", bound=Callable[..., Any])


def per_database(maxsize: int) -> Callable[[_Function], _Function]:
    """`lru_cache` for a function whose first argument is a database, which then holds the cache itself.

    A plain `lru_cache` would keep alive every version that `--watch` has loaded.
    """

    def decorate(function: _Function) -> _Function:
        name = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def cached(database: Database, *arguments: Hashable) -> Any:
            caches = database.__dict__
            if name not in caches:
                caches[name] = lru_cache(maxsize)(partial(function, database))
            return caches[name](*arguments)

        return cast("_Function", cached)

    return decorate
