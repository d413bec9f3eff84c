"""Bars that show how much of something is left."""

import math

from tui_battle.ui.text import Line


def gauge(value: float, size: float, width: int, colour: str, trail: float = 0) -> Line:
    """A bar in half cells. It is empty only at 0 and full only at `size`; `trail` is what it just was."""

    def halves(amount: float) -> int:
        if size <= 0 or amount <= 0:
            return 0
        return 2 * width if amount >= size else min(math.ceil(2 * width * amount / size), 2 * width - 1)

    if width <= 0:
        return []
    whole, half = divmod(halves(value), 2)
    lost = max(halves(trail) // 2 - whole - half, 0)
    return [
        ("━" * whole + "╸" * half, colour),
        ("━" * lost, "bad"),
        ("─" * (width - whole - half - lost), "track"),
    ]


def forecast_gauge(value: int, low: int, high: int, size: int, width: int, colour: str) -> Line:
    """A bar that also shows what may be lost, what will be, and what may be gained."""

    def length(amount: int) -> int:
        return min(math.ceil(width * amount / max(size, 1)), width - (amount < size))

    bands = (
        (min(low, value), "━", colour),
        (min(high, value), "╍", "warn"),
        (value, "╍", "bad"),
        (high, "╍", "good"),
    )
    line, drawn = [], 0
    for amount, glyph, band_colour in bands:
        line.append((glyph * (length(amount) - drawn), band_colour))
        drawn = max(drawn, length(amount))
    return [*line, ("─" * (width - drawn), "track")]


def health_colour(value: int, size: int) -> str:
    return "bad" if value * 4 <= size else "warn" if value * 2 <= size else "good"
