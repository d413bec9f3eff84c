"""What a field's marks say of its values, in the form that the reader, the schema and the reference use."""

from inspect import get_annotations
from typing import NamedTuple

from msgspec.inspect import FloatType, IntType

from tui_battle.database.model.base import LARGEST, Between, IdOf, KeysOf, OneLine

MAX_TEXT = 20_000
MAX_LIST = 2_000

KINDS = {
    "actors": "actor", "classes": "class", "skills": "skill", "equipment": "piece of equipment",
    "goods": "item or piece of equipment", "enemies": "enemy", "states": "state", "scripts": "script",
    "states_or_tags": "state or tag of states", "params": "parameter", "pools": "pool",
    "party_pools": "pool in [system.pools]", "elements": "element in [system.elements]",
    "skill_types": "type in [system.skill_types]", "slots": "slot in [system.slots]",
    "words": "word", "messages": "message", "sprites": "sprite", "backdrops": "backdrop",
    "animations": "animation", "motions": "motion", "sounds": "sound", "music": "piece of music",
}  # fmt: skip
"""Each kind of id, and what a message calls one."""


def _by_field(groups: dict[str, str]) -> dict[str, str]:
    return {field: kind for kind, fields in groups.items() for field in fields.split()}


TRAIT_SUBJECTS = _by_field({
    "params": "param_rate debuff_rate",
    "elements": "element_rate attack_element",
    "states": "state_rate state_turns attack_state",
    "states_or_tags": "state_resist",
    "skills": "seal_skill attack_skill add_skill",
    "skill_types": "skill_type seal_skill_type",
    "slots": "lock_slot seal_slot",
    "party_pools": "pool_max",
    "": "defence_against seal_tag weapon_type armor_type tag",
})  # fmt: skip
"""The kinds of trait that need an `of`, and the kind of id that it is, if any."""


class Meaning(NamedTuple):
    """What holds for the values in a field, however deep in its lists and tables they are."""

    kind: str = ""
    """They are ids of this kind, as the keys are of the next."""
    key_kind: str = ""
    bounds: tuple[float, float] = (-LARGEST, LARGEST)
    line_length: int = 0
    """They are one line, of at most this many characters."""
    is_formula: bool = False
    may_be_empty: bool = False


def meaning_of(record: type, field: str, default: object) -> Meaning:
    """Gathered from the marks on the field's annotation."""
    annotation = next(own[field] for base in record.__mro__ if field in (own := get_annotations(base)))
    meaning = Meaning(is_formula=field in ("when", "requires"), may_be_empty=default == "")
    for mark in getattr(annotation, "__metadata__", ()):
        match mark:
            case IdOf(kind, or_empty):
                meaning = meaning._replace(kind=kind, may_be_empty=meaning.may_be_empty or or_empty)
            case KeysOf(kind):
                meaning = meaning._replace(key_kind=kind)
            case Between(least, most):
                meaning = meaning._replace(bounds=(least, most))
            case OneLine(longest):
                meaning = meaning._replace(line_length=longest)
    return meaning


def number_bounds(kind: IntType | FloatType, meaning: Meaning) -> tuple[float, float]:
    """A record's own `Meta` comes before its `Between`."""
    low, high = meaning.bounds
    low = next(bound for bound in (kind.gt, kind.ge, low) if bound is not None)
    return low, high if kind.le is None else kind.le
