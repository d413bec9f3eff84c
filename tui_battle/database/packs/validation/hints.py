"""What to write instead, for the slips that newcomers make. Each hint is the end of a message, or empty."""

import re
import unicodedata
from typing import Any

from msgspec import inspect as types

from tui_battle.database.packs.validation.findings import Trail, quote
from tui_battle.database.spelling import ours_for

_SYNTAX_SLIPS = (
    (r"Invalid value", r"(?:True|False)\b.*", "true and false are in small letters"),
    (r"Invalid value", r"[^\s,\]}].*", "text and formulas need quotes around them"),
    (r"Invalid initial|Unclosed inline", r"(?:#.*)?", "a table in { } must be on one line"),
    (r"Invalid initial", r"}.*", "a table in { } can't end with a comma"),
    (r"Expected '='", r":.*", "write = in place of :"),
    (r"Unclosed|Expected newline", r"\w.*\".*", "put 'single quotes' around text that holds double ones"),
    (r"Unclosed", r"[\w{\"].*", "a comma or a closing bracket is missing before this"),
    (r"Expected '\]\]?' at the end of", r"\w.*\]", "a key can't hold a space; write _ in its place"),
    (r"Cannot overwrite", r".*", "this field is already set"),
)
"""The start of tomllib's complaint, the rest of the line from where it stopped, and the cause."""

_FORMULA_SLIPS = (
    (r"unexpected '(?:and|or|not)'", "and, or and not are written &&, || and !"),
    (r"can't be assigned to", "to compare, write =="),
    (r"function '(?:min|max|floor|ceil|round|abs|random)'$", "put Math. before it"),
    (r"name '(?:user|self|target|enemy)'$", "the user is a, and the target b"),
)


def formula_hint(fault: str) -> str:
    return next((f"; {hint}" for slip, hint in _FORMULA_SLIPS if re.search(slip, fault)), "")


def syntax_hint(text: str, complaint: str) -> str:
    """Quote the line, and name the slip, or a character that looks innocent in an editor."""
    position = re.search(r"\(at line (\d+), column (\d+)\)$", complaint)
    if position is None:
        return ""
    line, column = f"{text}\n".split("\n")[int(position[1]) - 1], int(position[2]) - 1
    quoted = f": {line[max(0, column - 40) : column + 40].strip()}"
    culprit = line[column : column + 1]
    if culprit.isalpha() and not culprit.isascii():
        return f"{quoted} (text or a key with {culprit!r} in it needs straight quotes around it)"
    if not culprit.isascii():
        return f"{quoted} (retype the {unicodedata.name(culprit, 'odd character').lower()} as plain ASCII)"
    for start, rest, cause in _SYNTAX_SLIPS:
        if re.match(start, complaint) and re.fullmatch(rest, line[column : column + 200].strip()):
            return f"{quoted} ({cause})"
    return quoted


def form_hint(value: Any, expected: types.Type, trail: Trail) -> str:
    """For a value of the wrong type."""
    match expected, value:
        case types.BoolType(), "true" | "false":
            return "; leave out the quotes"
        case types.IntType() | types.FloatType(), str() if re.fullmatch(r"-?[\d.]+", value):
            return "; leave out the quotes"
        case types.VarTupleType(), dict():
            return "; put [ ] around it, or give its header double brackets"
        case types.VarTupleType(), str():
            return f"; write [{quote(value)}]"
        case types.StructType(), list() if len(trail) == 2:
            return "; give its header single brackets"
        case types.StructType(tag_field=str(field)), str():
            return f"; write {{ {field} = {quote(value)} }}"
        case types.StructType(), _ if len(trail) == 2:
            return f"; each entry needs a header such as [{trail[0]}.KEY]"
        case types.DictType(), int() if trail[-1] == "cost":
            return f"; name the pool, as in {{ mp = {quote(value)} }}"
        case types.StrType(), list() if trail[-1] == "pixels":
            return '; write the rows on lines of their own, between """ and """'
    return ""


def home_hint(name: str, fields: dict[str, types.Type]) -> str:
    """For an unknown field that belongs one level down, as `atk` does in `stats`."""
    for field, kind in fields.items():
        for option in kind.types if isinstance(kind, types.UnionType) else (kind,):
            match option:
                case types.DictType(key_type=types.LiteralType(values=keys)):
                    inner = [key for key in (name, *ours_for(name)) if key in keys]
                case types.StructType(tag=None):
                    inner = [each.encode_name for each in option.fields if each.encode_name == name]
                case _:
                    continue
            if inner:
                return f"; write it as {field} = {{ {inner[0]} = ... }}"
    return ""
