"""Seeds that are short enough to share."""

import zlib
from datetime import date
from random import SystemRandom

FRESH_SEEDS = 1_000_000
MOST_DIGITS = 40


def fresh_seed() -> int:
    return SystemRandom().randrange(FRESH_SEEDS)


def daily_seed(day: date) -> int:
    """The date as a number, such as 20270101."""
    return int(day.strftime("%Y%m%d"))


def parse_seed(text: str) -> int:
    """A number stands for itself. Any other words make one, whatever their case and spacing."""
    words = " ".join(text.casefold().split())
    digits = words.removeprefix("-")
    if digits.isdecimal() and len(digits) <= MOST_DIGITS:
        return int(words)
    return zlib.crc32(words.encode(errors="replace")) % FRESH_SEEDS
