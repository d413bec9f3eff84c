"""A JSON Schema for a pack's files, so that editors can complete and check them."""

from inspect import cleandoc
from typing import Any

from msgspec import inspect as types

from tui_battle.database.model.system import Pool, Upgrade
from tui_battle.database.model.tale import Tale
from tui_battle.database.packs.docstrings import field_docstring
from tui_battle.database.packs.layout import SHORTHANDS
from tui_battle.database.packs.meanings import Meaning, number_bounds
from tui_battle.database.packs.validation.inspection import table_types, writable_fields

_MERGED = (Tale, Pool, Upgrade)
"""One file may hold only a part of these, so it can't be asked for their required fields."""


def pack_schema() -> dict[str, Any]:
    writer = _Writer()
    tables = {name: writer.schema(kind, Meaning()) for name, kind in table_types().items()}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A file of a TUI Battle pack",
        "type": "object",
        "properties": tables,
        "additionalProperties": False,
        "definitions": writer.definitions,
    }


class _Writer:
    """msgspec's own generator knows nothing of shorthands and ranges, and allows null, which TOML lacks."""

    def __init__(self) -> None:
        self.definitions: dict[str, Any] = {}
        self._names: dict[type, str] = {}

    def schema(self, kind: types.Type, meaning: Meaning) -> dict[str, Any]:
        match kind:
            case types.UnionType():
                options = [self.schema(one, meaning) for one in kind.types if one != types.NoneType()]
                return options[0] if len(options) == 1 else {"anyOf": options}
            case types.StructType():
                return {"$ref": f"#/definitions/{self._define(kind)}"}
            case types.IntType() | types.FloatType():
                low, high = number_bounds(kind, meaning)
                name = "integer" if isinstance(kind, types.IntType) else "number"
                return {
                    "type": name,
                    "minimum" if kind.gt is None else "exclusiveMinimum": low,
                    "maximum": high,
                }
            case types.StrType():
                return {"type": "string"} | (
                    {"maxLength": meaning.line_length} if meaning.line_length else {}
                )
            case types.LiteralType():
                return {"enum": list(kind.values)}
            case types.VarTupleType():
                return {"type": "array", "items": self.schema(kind.item_type, meaning)}
            case types.TupleType():
                items = [self.schema(item, meaning) for item in kind.item_types]
                return {"type": "array", "items": items, "minItems": len(items), "maxItems": len(items)}
            case types.DictType():
                return self._table(kind, meaning)
        assert isinstance(kind, types.BoolType), kind
        return {"type": "boolean"}

    def _table(self, kind: types.DictType, meaning: Meaning) -> dict[str, Any]:
        value = self.schema(kind.value_type, meaning)
        if isinstance(kind.key_type, types.LiteralType):
            keys = dict.fromkeys(kind.key_type.values, value)
            return {"type": "object", "properties": keys, "additionalProperties": False}
        return {"type": "object", "additionalProperties": value}

    def _define(self, record: types.StructType) -> str:
        if record.cls not in self._names:
            # Two modules may each have a record of one name.
            name = self._names[record.cls] = (
                f"{record.cls.__module__.rpartition('.')[2]}.{record.cls.__name__}"
            )
            self.definitions[name] = self._record(record)
        return self._names[record.cls]

    def _record(self, record: types.StructType) -> dict[str, Any]:
        properties: dict[str, Any] = {record.tag_field: {"const": record.tag}} if record.tag_field else {}
        required = list(properties)
        for field, meaning in writable_fields(record):
            properties[field.encode_name] = self.schema(field.type, meaning)
            if description := field_docstring(record.cls, field.name):
                properties[field.encode_name]["description"] = description
            if field.default and isinstance(field.default, str | int | float):
                properties[field.encode_name]["default"] = field.default
            if field.required and record.cls not in _MERGED:
                required.append(field.encode_name)
        whole = {"type": "object", "properties": properties, "additionalProperties": False}
        if required:
            whole["required"] = required
        if record.cls in SHORTHANDS:
            whole = {"anyOf": [properties[SHORTHANDS[record.cls]], whole]}
        return {"description": cleandoc(record.cls.__doc__ or ""), **whole}
