"""Reads `--bag`, `--equip`, `--switch`, `--variable` and `--without` into a database's ids."""

import re
from collections.abc import Collection, Iterator

import typer

from tui_battle.cli.ids import in_list, known, unknown
from tui_battle.database.model.base import unpadded
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import listed
from tui_battle.lab.line_up import NOTHING
from tui_battle.lab.trust.reach import ANY_ID
from tui_battle.lab.without import PREFIXES, Asset

SWITCH_WORDS = {"on": True, "true": True, "1": True, "": True, "off": False, "false": False, "0": False}
WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,15}")
PIECE_NUMBER = re.compile(r"(?:(w|a)(?:eapon|rmou?r)?[: ]?)?0*([0-9]{1,9})")


def bag_in(text: str, database: Database) -> dict[str, int]:
    bag: dict[str, int] = {}
    for part in [] if text.strip().lower() == NOTHING else in_list(text):
        found = re.fullmatch(r"([^=:]+)(?:[=:]\s*(\d{1,2})\s*)?", part)
        if not found:
            raise typer.BadParameter(f"{part!r} should be like potion=3, up to 99.", param_hint="--bag")
        item = known(found[1], database.items, "item", "--bag")
        bag[item] = bag.get(item, 0) + int(found[2] or 1)
    return {item: number for item, number in bag.items() if number}


def switches_in(text: str | None, database: Database) -> dict[str, bool]:
    switches = {}
    for key, value in _pairs(text):
        if value.lower() not in SWITCH_WORDS:
            raise typer.BadParameter(f"give {key}=on or {key}=off, not {value!r}.", param_hint="--switch")
        if database.system.rpg_maker and key not in (*database.system.switches, ANY_ID):
            _refuse_unlisted("switch", key, SWITCH_WORDS[value.lower()])
        switches[key] = SWITCH_WORDS[value.lower()]
    return switches


def variables_in(text: str | None, database: Database) -> dict[str, int]:
    variables = {}
    for key, value in _pairs(text):
        if not WHOLE_NUMBER.fullmatch(value):
            raise typer.BadParameter(f"give a whole number, as in {key}=3.", param_hint="--variable")
        if database.system.rpg_maker and key.isdecimal() and key not in database.system.variables:
            _refuse_unlisted("variable", key, int(value))
        variables[key] = int(value)
    return variables


def _refuse_unlisted(noun: str, key: str, value: int) -> None:
    """The engine never sets one past the end of System.json's list, but a formula may still read it."""
    if value or not key.isdecimal():
        raise typer.BadParameter(f"the project has no {noun} {key!r}.", param_hint=f"--{noun}")


def equips_in(text: str | None, database: Database) -> dict[str, tuple[str, ...]]:
    equips: dict[str, tuple[str, ...]] = {}
    for key, pieces in _pairs(text):
        actor = known(key, database.actors, "actor", "--equip")
        names = [name.strip() for name in pieces.split("+")]
        if not all(names):
            raise typer.BadParameter(f"give {key}=ID or {key}=ID+ID.", param_hint="--equip")
        equips[actor] = (*equips.get(actor, ()), *_pieces(names, database))
    return equips


def _pieces(names: list[str], database: Database) -> Iterator[str]:
    """A project numbers weapons and armour apart. As in the editor's slots, the weapon comes first."""
    first = True
    for name in names:
        if name.lower() == NOTHING:
            yield NOTHING
            continue
        key = name
        if database.system.rpg_maker and (found := PIECE_NUMBER.fullmatch(name.lower())):
            weapon, armor = f"weapon:{found[2]}", f"armor:{found[2]}"
            is_weapon = found[1] == "w" if found[1] else first and weapon in database.equipment
            key = weapon if is_weapon else armor
        first = False
        yield known(key, database.equipment, "equipment", "--equip")


def ban_named(name: str, database: Database, had: Collection[Asset] | None = None) -> Asset:
    """A bare id will do where it names one thing, or one of those that the party has."""
    prefix, _, key = (part.strip() for part in name.rpartition(":"))
    prefix, key = prefix.lower().replace("armour", "armor"), unpadded(key)
    meanings = [Asset(table, key) for table, word in PREFIXES.items() if prefix in ("", word)]
    meanings += [Asset("equipment", f"{kind}:{key}") for kind in ("weapon", "armor") if prefix in ("", kind)]
    real = [asset for asset in meanings if asset.key in getattr(database, asset.table)]
    if not real:
        every = [*database.skills, *database.items, *database.equipment]
        raise unknown(name.strip(), every, "skill, item or equipment", "--without")
    meant = [asset for asset in real if had is None or asset in had]
    if len(meant) == 1:
        return meant[0]
    named = [f"{asset.typed} ({asset.entry(database).name})" for asset in meant or real]
    reason = f"say which: {listed(named, 'or')}." if meant else f"the party has no {listed(named, 'or')}."
    raise typer.BadParameter(reason, param_hint="--without")


def _pairs(text: str | None) -> Iterator[tuple[str, str]]:
    for part in in_list(text):
        key, _, value = (each.strip() for each in part.partition("="))
        yield unpadded(key), value
