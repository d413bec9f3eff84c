"""Walk raw TOML beside the records' types, noting every fault where msgspec would stop at the first."""

import re
from functools import cache
from typing import Any, NamedTuple, get_args

from msgspec import inspect as types

from tui_battle.database.faults import CONTROL_CHARACTERS
from tui_battle.database.formula import formula_fault
from tui_battle.database.model.base import MAX_NAME
from tui_battle.database.model.prompts import BasePrompt
from tui_battle.database.model.records import Actor, Class
from tui_battle.database.model.steps import Step
from tui_battle.database.packs.layout import ALL_TABLES, SHORTHANDS, is_writable
from tui_battle.database.packs.meanings import MAX_LIST, MAX_TEXT, Meaning, meaning_of, number_bounds
from tui_battle.database.packs.validation.constraints import Constraint, constraints_on
from tui_battle.database.packs.validation.findings import Findings, Mention, Trail, quote
from tui_battle.database.packs.validation.hints import form_hint, formula_hint, home_hint

_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]")
_NO_TIMER = "only mash and sequence have a time limit, so only they can go without one"
_STEPS = {step.__struct_config__.tag for step in get_args(Step)}
_KEY = Meaning(line_length=MAX_NAME)

_FORMS: dict[type, tuple[tuple[type, ...], str]] = {
    types.BoolType: ((bool,), "true or false"),
    types.IntType: ((int, float), "a whole number"),
    types.FloatType: ((int, float), "a number"),
    types.StrType: ((str,), "text in quotes"),
    types.LiteralType: ((str,), "text in quotes"),
    types.VarTupleType: ((list,), "a list in [ ]"),
    types.TupleType: ((list,), "a list in [ ]"),
    types.DictType: ((dict,), "a table in { }"),
    types.StructType: ((dict,), "a table in { }"),
}
"""For each kind of type: what TOML gives for it, and what to call that."""


class _Blueprint(NamedTuple):
    fields: dict[str, tuple[types.Type, Meaning]]
    required: list[str]
    constraints: list[Constraint]


class _Fit(NamedTuple):
    options: tuple[types.Type, ...]
    fitting: list[types.Type]
    """The options that TOML writes in the form that was found."""
    is_formula: bool


def _fit(expected: types.Type, found: type) -> _Fit:
    options = expected.types if isinstance(expected, types.UnionType) else (expected,)
    fitting = [option for option in options if found in _FORMS.get(type(option), ((),))[0]]
    return _Fit(options, fitting, any(isinstance(option, types.FloatType) for option in options))


@cache
def table_types() -> dict[str, types.Type]:
    return dict(zip(ALL_TABLES, types.multi_type_info(ALL_TABLES.values()), strict=True))


def writable_fields(record: types.StructType) -> list[tuple[types.Field, Meaning]]:
    return [
        (field, meaning_of(record.cls, field.name, field.default))
        for field in record.fields
        if is_writable(record.cls, field.encode_name)
    ]


class Inspector:
    """Gives back a value as msgspec can convert it: trimmed, shorthands written out, faulty parts left out.

    TOML has no null, so None stands for a value that had to be left out.
    """

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._blueprints: dict[type, _Blueprint] = {}
        self._fits: dict[tuple[int, type], _Fit] = {}

    def section(self, name: str, raw: dict[str, Any]) -> Any:
        return self._value(raw, table_types()[name], Meaning(), (name,))

    def entries(self, name: str, raw: dict[str, Any]) -> dict[str, Any]:
        table = table_types()[name]
        assert isinstance(table, types.DictType)
        entries = {}
        for key, entry in raw.items():
            if not key or "," in key:
                self._findings.add((name, key), "a key can't be empty or hold a comma")
            self._text(key, _KEY, (name, key))
            entries[key] = self._value(entry, table.value_type, Meaning(), (name, key)) or {}
        return entries

    def _value(self, value: Any, expected: types.Type, meaning: Meaning, trail: Trail) -> Any:
        key = id(expected), type(value)  # types can't be hashed, but `table_types` keeps them alive
        if key not in self._fits:
            self._fits[key] = _fit(expected, type(value))
        options, fitting, is_formula = self._fits[key]
        match fitting[0] if fitting else None:
            case types.StrType():
                return self._text(value, meaning._replace(is_formula=True) if is_formula else meaning, trail)
            case types.StructType():
                return self._record(value, fitting, trail)
            case types.IntType() | types.FloatType() as number:
                return self._number(value, number, meaning, trail)
            case types.LiteralType():
                return self._choice(value, fitting, trail)
            case types.VarTupleType() | types.TupleType() as sequence:
                return self._list(value, sequence, meaning, trail)
            case types.DictType() as table:
                return self._table(value, table, meaning, trail)
            case types.BoolType():
                return value
        return self._misfit(value, options, trail)

    def _misfit(self, value: Any, options: tuple[types.Type, ...], trail: Trail) -> Any:
        for option in options:
            if isinstance(option, types.StructType) and option.cls in SHORTHANDS:
                field = SHORTHANDS[option.cls]
                bare = self._value(value, *self._blueprint(option).fields[field], trail)
                return None if bare is None else {field: bare}
        wanted = dict.fromkeys(_FORMS[type(option)][1] for option in options if type(option) in _FORMS)
        hint = form_hint(value, options[0], trail)
        self._findings.add(trail, f"must be {' or '.join(wanted)}, not {_describe(value)}{hint}")
        return None

    def _text(self, written: str, meaning: Meaning, trail: Trail) -> str | None:
        text, most = written.strip(), meaning.line_length or MAX_TEXT
        if control := _CONTROL.search(written):
            problem = f"holds the control character U+{ord(control[0]):04X}; remove it"
        elif len(text) > most:
            problem = f"is {len(text):,} characters long; the most is {most:,}"
        elif meaning.line_length and ("\n" in text or "\t" in text):
            problem = "must be one line, with no tabs"
        elif meaning.may_be_empty and not text:
            return text
        elif meaning.is_formula and not text:
            problem = "is empty; write a number or a formula"
        elif meaning.is_formula and (fault := formula_fault(text)):
            problem = f"in the formula {quote(text)}: {fault}{formula_hint(fault)}"
        else:
            if meaning.kind:
                self._findings.mentions.append(Mention(trail, meaning.kind, text))
            elif meaning.is_formula:
                self._findings.formulas.append((trail, text))
            return text
        self._findings.add(trail, problem)
        return None

    def _number(
        self, value: float, expected: types.IntType | types.FloatType, meaning: Meaning, trail: Trail
    ) -> float | None:
        low, high = number_bounds(expected, meaning)
        if not low <= value <= high or value == expected.gt:
            start = f"above {low:,} and up" if expected.gt is not None else f"from {low:,}"
            hint = f"; {_NO_TIMER}" if value == -1 and str(trail[-1]).endswith("_ms") else ""
            if trail[-1] in ("chance", "success", "share") and 1 < value <= 100:
                hint = f"; for {value:g}% write {value / 100:g}"
            self._findings.add(trail, f"must be {start} to {high:,}, not {_describe(value)}{hint}")
        elif isinstance(expected, types.FloatType):
            return value
        elif value == int(value):
            return int(value)
        else:
            self._findings.add(trail, f"must be a whole number, not {value}")
        return None

    def _choice(self, written: str, options: list[Any], trail: Trail) -> str | None:
        word = written.strip()
        if any(word in option.values for option in options):
            return word
        valid = [value for option in options for value in option.values if value]
        self._findings.add(trail, f"can't be {quote(word)}{self._findings.advice(word, valid)}")
        return None

    def _list(
        self,
        values: list[Any],
        expected: types.VarTupleType | types.TupleType,
        meaning: Meaning,
        trail: Trail,
    ) -> list[Any] | None:
        if isinstance(expected, types.TupleType):
            item_types = expected.item_types
            least = most = len(item_types)
        else:
            item_types = (expected.item_type,) * len(values)
            least, most = expected.min_length or 0, expected.max_length or MAX_LIST
        if not least <= len(values) <= most:
            wanted = str(most) if least == most else f"from {least} to {most:,}"
            self._findings.add(trail, f"must hold {wanted} values, not {len(values):,}")
            return None
        items = (self._value(item, item_types[at], meaning, (*trail, at)) for at, item in enumerate(values))
        sound = [item for item in items if item is not None]
        return sound if len(sound) >= least else None

    def _table(
        self, table: dict[str, Any], expected: types.DictType, meaning: Meaning, trail: Trail
    ) -> dict[str, Any]:
        sound, key_meaning = {}, _KEY._replace(kind=meaning.key_kind)
        for written, item in table.items():
            here = (*trail, written)
            key = self._value(written, expected.key_type, key_meaning, here)
            value = self._value(item, expected.value_type, meaning, here)
            if key in sound:
                self._findings.add(here, "is written twice, but for spaces")
            elif key is not None and value is not None:
                sound[key] = value
        return sound

    def _record(self, table: dict[str, Any], options: list[Any], trail: Trail) -> dict[str, Any] | None:
        record: types.StructType | None = options[0]
        if options[0].tag_field:
            record = self._tagged(table, options, trail)
        if record is None:
            return None
        fields, required, constraints = self._blueprint(record)
        sound: dict[str, Any] = {}
        guessed, faults_before = set(), len(self._findings.faults)
        for name, item in table.items():
            if name == record.tag_field:
                sound[name] = record.tag
            elif name not in fields:
                guessed.add(self._findings.guess(name, fields))
                self._unknown_field(record.cls, name, fields, trail)
            elif (value := self._value(item, *fields[name], (*trail, name))) is not None:
                sound[name] = value
        for name in required:
            if name not in table and name not in guessed:
                self._findings.add((*trail, name), "is missing")
        if not all(name in sound for name in required):
            return None
        # With a field left out, a constraint would complain of the same mistake again.
        if len(self._findings.faults) == faults_before:
            for constraint in constraints:
                constraint(sound, trail, self._findings)
        return sound

    def _unknown_field(self, record: type, name: str, fields: dict[str, Any], trail: Trail) -> None:
        if name == "time_ms" and issubclass(record, BasePrompt):
            self._findings.add((*trail, name), _NO_TIMER)
        elif not is_writable(record, name):
            self._findings.add((*trail, name), "is not for a pack to set; leave it out")
        elif record is Actor and name in Class.__struct_fields__:
            self._findings.add((*trail, name), "belongs to the actor's class, under [classes.KEY]")
        else:
            home = home_hint(name, {field: kind for field, (kind, _) in fields.items()})
            self._findings.add((*trail, name), f"unknown field{home or self._findings.advice(name, fields)}")

    def _tagged(
        self, table: dict[str, Any], options: list[types.StructType], trail: Trail
    ) -> types.StructType | None:
        field = str(options[0].tag_field)
        written = table.get(field)
        tag = written.strip() if isinstance(written, str) else ""
        for option in options:
            if option.tag == tag:
                return option
        problem = "is missing" if written is None else f"can't be {_describe(written)}"
        if field == "do" and tag in _STEPS:
            self._findings.add((*trail, field), f"{problem} here, only in the `steps` of a page or a script")
            return None
        advice = self._findings.advice(tag, [str(option.tag) for option in options])
        self._findings.add((*trail, field), problem + advice)
        return None

    def _blueprint(self, record: types.StructType) -> _Blueprint:
        if record.cls not in self._blueprints:
            self._blueprints[record.cls] = _Blueprint(
                {field.encode_name: (field.type, meaning) for field, meaning in writable_fields(record)},
                [field.encode_name for field in record.fields if field.required],
                constraints_on(record.cls),
            )
        return self._blueprints[record.cls]


def _describe(value: object) -> str:
    match value:
        case dict():
            return "a table"
        case list():
            return "a list"
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "such a huge number"
        case str() | int() | float():
            return quote(value)
    return "a date or time"
