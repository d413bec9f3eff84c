"""The ids that a command is given, checked against the content."""

from collections.abc import Collection
from difflib import get_close_matches

import typer

from tui_battle.battle.roster import fightable_troops
from tui_battle.database.faults import ContentError
from tui_battle.database.model.base import unpadded
from tui_battle.database.model.records import Database


def known(key: str, table: Collection[str], noun: str, option: str) -> str:
    """Give back an id that the table holds, or stop with a usage error that names the nearest one."""
    key = key.strip()
    if (meant := key if key in table else unpadded(key)) in table:
        return meant
    raise unknown(key, table, noun, option)


def unknown(key: str, table: Collection[str], noun: str, option: str) -> typer.BadParameter:
    nearest = get_close_matches(key.lower(), table, n=1)
    advice = f"Did you mean {nearest[0]!r}?" if nearest else "`tui-battle list PACK` shows what there is."
    return typer.BadParameter(f"there is no {noun} {key!r}. {advice}", param_hint=option)


def actors_named(database: Database, keys: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(known(key, database.actors, "actor", "--party") for key in in_list(keys)))


def troops_named(database: Database, keys: list[str] | None) -> list[str]:
    """None stands for all that can be fought."""
    if not database.actors:
        raise ContentError.about("", "There are no actors, so nobody can fight.")
    fightable = fightable_troops(database)
    if keys is None:
        if not fightable:
            raise ContentError.about("", "There is no troop with an enemy in it.")
        return fightable
    troops = [known(key, database.troops, "troop", "--troop") for key in keys]
    if not troops:
        raise typer.BadParameter("name at least one troop.", param_hint="--troop")
    if empty := sorted(set(troops) - set(fightable)):
        raise typer.BadParameter(f"troop {empty[0]!r} has no enemy in it.", param_hint="--troop")
    return troops


def in_list(keys: str | None) -> list[str]:
    return [key.strip() for key in (keys or "").split(",") if key.strip()]
