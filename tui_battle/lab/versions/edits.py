"""The fields in which two versions of some content differ."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec

from tui_battle.database.model.records import Database

NOUNS = {
    "actors": "actor", "classes": "class", "skills": "skill", "items": "item", "equipment": "equipment",
    "enemies": "enemy", "troops": "troop", "states": "state", "scripts": "script",
}  # fmt: skip
LONGEST_VALUE = 60


class Edit(NamedTuple):
    """None stands for what was not there, or is no longer."""

    entry: str
    field: str
    old: Any
    new: Any

    def __str__(self) -> str:
        where = f"{self.entry}: {self.field}" if self.field else self.entry
        if self.old is None or self.new is None:
            return f"{where} {'added' if self.old is None else 'removed'}"
        return f"{where} {_short(self.old)} -> {_short(self.new)}"


def edits_between(old: Database, new: Database) -> list[Edit]:
    """Art, sound and terms are left out, and so is the title, which by default is the folder's name."""
    old_system = msgspec.structs.replace(old.system, title=new.system.title)
    edits = [*_edits("system", "", old_system, new.system), *_edits("tale", "", old.tale, new.tale)]
    for table, noun in NOUNS.items():
        before, after = getattr(old, table), getattr(new, table)
        for key in after | before:
            name = (after.get(key) or before[key]).name
            label = key.replace(":", " ") if ":" in key else f"{noun} {key}"
            edits += _edits(f"{label} ({name})" if name else label, "", before.get(key), after.get(key))
    return edits


def _edits(entry: str, field: str, old: Any, new: Any) -> Iterator[Edit]:
    if _encoded(old) == _encoded(new):
        return
    if isinstance(old, msgspec.Struct) and type(old) is type(new):
        names = dict(zip(old.__struct_encode_fields__, old.__struct_fields__, strict=True))
        names.pop("number", None)  # a pack's changes whenever an entry is added above
        old, new = ({key: getattr(each, name) for key, name in names.items()} for each in (old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new | old:
            yield from _edits(entry, f"{field}.{key}".lstrip("."), old.get(key), new.get(key))
    elif isinstance(old, tuple) and isinstance(new, tuple) and not _are_numbers(old + new):
        matcher = SequenceMatcher(None, [*map(_encoded, old)], [*map(_encoded, new)])
        for _, start, end, first, last in matcher.get_opcodes():
            for place, pair in enumerate(zip_longest(old[start:end], new[first:last]), first):
                yield from _edits(entry, f"{field}[{place}]", *pair)
    else:
        yield Edit(entry, field, msgspec.to_builtins(old), msgspec.to_builtins(new))


def _are_numbers(values: tuple[Any, ...]) -> bool:
    """A class's curve is one edit, not one for each level."""
    return all(isinstance(each, int | float) for each in values)


def _encoded(value: Any) -> bytes:
    return msgspec.json.encode(value)


def _short(value: Any) -> str:
    text = _encoded(value).decode()
    return text if len(text) <= LONGEST_VALUE else text[: LONGEST_VALUE - 3] + "..."
