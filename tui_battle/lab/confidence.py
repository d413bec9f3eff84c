"""How far a measured figure can be trusted."""

from math import sqrt
from typing import NamedTuple

Z_95 = 1.96
Z_99 = 2.576
"""For calling a change real. A report makes many comparisons, and at 95% some would pass by luck."""


class Sample(NamedTuple):
    size: int
    mean: float
    variance: float


def interval(wins: int, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which stays honest at 0% and 100%."""
    rate, weight = wins / tries, Z_95**2 / tries
    centre = (rate + weight / 2) / (1 + weight)
    reach = Z_95 * sqrt(rate * (1 - rate) / tries + weight / (4 * tries)) / (1 + weight)
    return max(centre - reach, 0), min(centre + reach, 1)


def rates_differ(wins: int, tries: int, other_wins: int, other_tries: int) -> bool:
    pooled = (wins + other_wins) / (tries + other_tries)
    error = sqrt(pooled * (1 - pooled) * (1 / tries + 1 / other_tries))
    return abs(wins / tries - other_wins / other_tries) > Z_99 * error


def means_differ(one: Sample, other: Sample) -> bool:
    if min(one.size, other.size) < 10:  # too few for their variance to be known
        return False
    error = sqrt(one.variance / one.size + other.variance / other.size)
    return abs(one.mean - other.mean) > Z_99 * error
