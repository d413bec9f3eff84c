"""How a command tells its user that something is wrong."""

import sys
from typing import NoReturn


def say(message: str) -> None:
    """Write a message to standard error, with any control character in it spelt out."""
    from tui_battle.database.faults import printable

    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)


def fail(message: str) -> NoReturn:
    say(message)
    sys.exit(1)
