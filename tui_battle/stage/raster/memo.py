"""Caches: one for the loops that run for every pixel, and one for what is of no use once a battle ends."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])

_clearers: list[Callable[[], None]] = []


class Memo(dict[K, V]):
    """Makes a value when it is first asked for, and starts afresh when it holds `limit` of them."""

    def __init__(self, make: Callable[[K], V], limit: int) -> None:
        self._make = make
        self._limit = limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._make(key)
        return value


def scene_cache(size: int) -> Callable[[F], F]:
    """An `lru_cache` that `forget_scenes` empties."""

    def decorate(function: F) -> F:
        cached = lru_cache(size)(function)
        _clearers.append(cached.cache_clear)
        return cast(F, cached)

    return decorate


def forget_scenes() -> None:
    for clear in _clearers:
        clear()
