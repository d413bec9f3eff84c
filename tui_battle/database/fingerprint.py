"""A short hash of all in a database that decides a battle."""

from functools import cache
from typing import Any

import msgspec
from msgspec import NODEFAULT, Struct

from tui_battle.database.caching import per_database
from tui_battle.database.model.base import COSMETIC
from tui_battle.database.model.effects import Animate, Fade, Play
from tui_battle.database.model.records import Database


@per_database(maxsize=1)
def fingerprint(database: Database) -> str:
    """Leaves out the tale, sounds, `Cosmetic` fields, and fields at their defaults, such as new ones."""
    from hashlib import sha256

    rules = _rules_in(msgspec.structs.replace(database, tale=None))
    return sha256(msgspec.json.encode(rules)).hexdigest()[:16]


def _rules_in(value: object) -> object:
    if isinstance(value, Struct):
        rules: dict[str, object] = {"": value.__struct_config__.tag}
        for name, default in _deciding_fields(type(value)):
            if (field := _rules_in(getattr(value, name))) != default:
                rules[name] = field
        return rules
    if isinstance(value, tuple):
        return [_rules_in(each) for each in value if not isinstance(each, Animate | Fade | Play)]
    if isinstance(value, dict):
        return [[key, _rules_in(each)] for key, each in value.items()]
    return int(value) if isinstance(value, float) and value.is_integer() else value


@cache
def _deciding_fields(record: type[Struct]) -> list[tuple[str, Any]]:
    """Each with its default, in an order that does not depend on the source's."""
    return sorted(
        (
            field.name,
            _rules_in(field.default if field.default_factory is NODEFAULT else field.default_factory()),
        )
        for field in msgspec.structs.fields(record)
        if COSMETIC not in getattr(field.type, "__metadata__", ())
    )
