"""JavaScript's arithmetic on doubles, where Python's would raise or give another answer."""

import math
from collections.abc import Callable


def divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right and math.isfinite(left) else math.nan


def power(base: float, exponent: float) -> float:
    if abs(base) == 1 and not math.isfinite(exponent):
        return math.nan
    try:
        return math.pow(base, exponent)
    except (OverflowError, ValueError):
        if base < 0 and not exponent.is_integer():
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2 == 1 else math.inf


def _int32(number: float) -> int:
    return (int(number) + 2**31) % 2**32 - 2**31 if math.isfinite(number) else 0


def invert(number: float) -> float:
    return float(~_int32(number))


def bitwise(operation: Callable[[int, int], int]) -> Callable[[float, float], float]:
    return lambda left, right: float(_int32(operation(_int32(left), _int32(right))))


def unsigned_shift(left: float, right: float) -> float:
    return float(_int32(left) % 2**32 >> _int32(right) % 32)


def floor(number: float) -> float:
    return number // 1 if math.isfinite(number) else number


def ceil(number: float) -> float:
    return -floor(-number)


def trunc(number: float) -> float:
    return math.modf(number)[1]


def rounded(number: float) -> float:
    """Halves go upward. Adding a half first would be wrong just below one."""
    below = floor(number)
    return math.copysign(below + (number - below >= 0.5), number)


def sign(number: float) -> float:
    return 1.0 if number > 0 else -1.0 if number < 0 else number


def greatest(*numbers: float) -> float:
    best = -math.inf
    for number in numbers:
        if number > best or number != number:
            best = number
        elif number == best == 0:
            best += number  # 0 is above -0
    return best


def least(*numbers: float) -> float:
    best = math.inf
    for number in numbers:
        if number < best or number != number:
            best = number
        elif number == best == 0:
            best = -(-best - number)  # -0 is below 0
    return best


def total(function: Callable[[float], float], at_zero: float = math.nan) -> Callable[[float], float]:
    """One of `math`'s functions, giving NaN or an infinity where it would raise."""

    def never_raising(number: float) -> float:
        try:
            return function(number)
        except OverflowError:
            return math.inf
        except ValueError:
            return at_zero if number == 0 else math.nan

    return never_raising
