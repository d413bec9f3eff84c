"""Tags that do nothing, and that are a slip away from a tag that would."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain

from tui_battle.database.contents import within
from tui_battle.database.faults import Fault
from tui_battle.database.model.base import Record
from tui_battle.database.model.effects import Cleanse, PassStates
from tui_battle.database.model.records import Holder
from tui_battle.database.model.tags import BattlerTag, MoveTag, TroopTag
from tui_battle.database.model.traits import Trait, Trigger
from tui_battle.database.packs.reader import Reading
from tui_battle.database.packs.validation.findings import Trail, quote

_ASKED = re.compile(r"""\b(hasTag|tagged)\(\s*(["'])(.*?)\2""")
_TABLES = {
    "move": ("skills", "items"),
    "battler": ("actors", "classes", "enemies", "equipment", "states"),
    "troop": ("troops",),
}
_ALIKE = 0.82
"""For long words with more than one slip."""
_SHORTEST = 4
"""Among shorter words, one letter's difference is seldom a slip."""


def misspelt_tags(reading: Reading) -> Iterator[Fault]:
    read = _tags_read(reading)
    for kind in _TABLES:
        for trail, tag in _tags_given(reading, kind):
            is_own = reading.findings.file_of(trail) in reading.own_files
            if is_own and tag not in read[kind] and (meant := _near(tag, read[kind])):
                yield reading.findings.fault(
                    trail, f"nothing reads the tag {quote(tag)}; did you mean {meant!r}?"
                )


def _tags_given(reading: Reading, kind: str) -> Iterator[tuple[Trail, str]]:
    for table in _TABLES[kind]:
        for key, entry in getattr(reading.database, table).items():
            yield from (((table, key, "tags", at), tag) for at, tag in enumerate(entry.tags))
            for at, trait in enumerate(entry.traits if isinstance(entry, Holder) else ()):
                if trait.kind == "tag":
                    yield (table, key, "traits", at, "of"), trait.of


def _tags_read(reading: Reading) -> dict[str, set[str]]:
    """By the engine, and by the content's own formulas, triggers, traits and effects."""
    database = reading.database
    move, battler = {tag.value for tag in MoveTag}, {tag.value for tag in BattlerTag}
    for _, formula in reading.findings.formulas:
        for word, _, tag in _ASKED.findall(formula):
            (battler if word == "hasTag" else move).add(tag)
    rules = (
        database.system,
        database.scripts,
        *(getattr(database, table) for table in chain(*_TABLES.values())),
    )
    for record in within(rules, Record):
        match record:
            case Trigger(tag=tag) | Trait(kind="state_resist", of=tag) if tag:
                battler.add(tag)
            case Trait(kind="defence_against" | "seal_tag", of=tag):
                move.add(tag)
            case Cleanse(tags=tags) | PassStates(tags=tags):
                battler.update(tags)
    return {"move": move, "battler": battler, "troop": {tag.value for tag in TroopTag}}


def _near(word: str, known: set[str]) -> str:
    plain = re.sub(r"[\s-]", "_", word.casefold())
    slips = [tag for tag in sorted(known) if plain == tag or _is_one_slip(plain, tag)]
    return next(iter(slips or get_close_matches(plain, known, n=1, cutoff=_ALIKE)), "")


def _is_one_slip(word: str, tag: str) -> bool:
    """A letter dropped, added or changed, or two letters swapped."""
    if min(len(word), len(tag)) < _SHORTEST:
        return False
    at = next((at for at, (ours, theirs) in enumerate(zip(word, tag, strict=False)) if ours != theirs), None)
    if at is None:
        return abs(len(word) - len(tag)) == 1
    word, tag = word[at:], tag[at:]
    swapped = word[1::-1] + word[2:]
    return (
        tag in (word[1:], swapped) or tag[1:] == word or (word[1:] == tag[1:] and at + len(word) > _SHORTEST)
    )
