"""How a command tells its user that something is wrong."""

import sys
from collections.abc import Collection
from difflib import get_close_matches
from typing import NoReturn

import typer


def say(message: str) -> None:
    """Write a message to standard error, with any control character in it spelt out."""
    from tui_battle.database.faults import printable

    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)


def fail(message: str) -> NoReturn:
    say(message)
    raise typer.Exit(1)


def known(key: str, table: Collection[str], noun: str, option: str) -> str:
    """Give back an id that the table holds, or stop with a usage error that names the nearest one."""
    key = key.strip()
    if key in table:
        return key
    nearest = get_close_matches(key.lower(), table, n=1)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else "`tui-battle list PACK` shows what there is."
    raise typer.BadParameter(f"there is no {noun} {key!r}. {advice}", param_hint=option)


def all_known(keys: str, table: Collection[str], noun: str, option: str) -> tuple[str, ...]:
    """The same for a list with commas."""
    return tuple(known(key, table, noun, option) for key in keys.split(",") if key.strip())
