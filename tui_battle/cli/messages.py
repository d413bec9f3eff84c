"""Messages on standard error."""

import sys
from collections.abc import Iterable
from typing import NoReturn


def say(message: str) -> None:
    """Write a message to standard error, with any control character in it spelt out."""
    from tui_battle.database.faults import printable

    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)


def say_passed_over(faults: Iterable[object]) -> None:
    for fault in faults:
        say(f"Passed over: {fault}")


def fail(message: str) -> NoReturn:
    say(message)
    sys.exit(1)
