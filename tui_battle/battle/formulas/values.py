"""JavaScript's conversions and comparisons, for values whose kind is known only as the formula runs.

Numbers, booleans, text and lists are Python's own; `undefined` is None.
"""

import math
import operator
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from tui_battle.database.formula.tokens import number_value

MAX_TEXT = 10_000
"""Text that doubles with every statement would soon fill the memory."""

NULL = object()

_NUMERAL = re.compile(r"[-+]?(?:Infinity|(?:[0-9]+\.?+[0-9]*+|\.[0-9]+)(?:[eE][-+]?[0-9]++)?)")
_PREFIXED = re.compile(r"0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+")


class ThrownError(Exception):
    """JavaScript would throw here, so the formula has no value."""


def to_number(value: object) -> float:
    if isinstance(value, float | int):
        return float(value)
    if isinstance(value, str | list):
        text = to_text(value).strip() or "0"
        if _PREFIXED.fullmatch(text):
            return number_value(text)
        return float(text) if _NUMERAL.fullmatch(text) else math.nan
    return 0.0 if value is NULL else math.nan


def to_truth(value: object) -> bool:
    if isinstance(value, float | int | str):
        return bool(value) and value == value
    return not is_nullish(value)


def to_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float | int):
        return _numeral(float(value))
    if isinstance(value, list):
        return _bounded(",".join("" if is_nullish(item) else to_text(item) for item in value))
    return "undefined" if value is None else "null" if value is NULL else "[object Object]"


def _numeral(number: float) -> str:
    if number.is_integer() and abs(number) < 2**53:
        return str(int(number))
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    shortest = Decimal(repr(number)).normalize()
    return format(shortest, "f" if 1e-6 <= abs(number) < 1e21 else "e")


def _bounded(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise ThrownError
    return text


def from_id(key: str) -> float | str:
    """An RPG Maker project's ids read as numbers, a pack's as text."""
    numeral = key.removeprefix("weapon:").removeprefix("armor:")
    return float(numeral) if numeral.isascii() and numeral.isdigit() else key


def is_nullish(value: object) -> bool:
    return value is None or value is NULL


def _primitive(value: object) -> object:
    return value if isinstance(value, float | int) or is_nullish(value) else to_text(value)


def add(left: object, right: object) -> float | str:
    left, right = _primitive(left), _primitive(right)
    if isinstance(left, str) or isinstance(right, str):
        return _bounded(to_text(left) + to_text(right))
    return to_number(left) + to_number(right)


def strictly_equal(left: object, right: object) -> bool:
    if isinstance(left, float | int | str):
        return left == right and isinstance(left, bool) == isinstance(right, bool)
    return left is right


def loosely_equal(left: object, right: object) -> bool:
    if is_nullish(left) or is_nullish(right):
        return is_nullish(left) and is_nullish(right)
    if isinstance(left, float | int | str) or isinstance(right, float | int | str):
        return compare(operator.eq, left, right)
    return left is right


def compare(test: Callable[[Any, Any], bool], left: object, right: object) -> bool:
    left, right = _primitive(left), _primitive(right)
    if isinstance(left, str) and isinstance(right, str):
        return test(left, right)
    return test(to_number(left), to_number(right))


def item_at(items: list[object] | str, index: object) -> object:
    if not isinstance(index, float):
        # Only a number's own spelling counts: "1" does, but not "01" or `true`.
        return item_at(items, to_number(index)) if to_text(index) == to_text(to_number(index)) else None
    return items[int(index)] if 0 <= index < len(items) and index.is_integer() else None


def index_of(items: list[object] | str, value: object) -> int:
    if isinstance(items, str):
        return items.find(to_text(value))
    if value not in items:
        return -1
    is_object = not isinstance(value, (float, int, str))
    for place, item in enumerate(items):
        if item is value if is_object else strictly_equal(item, value):
            return place
    return -1
