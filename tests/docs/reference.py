"""Writes the records into the manual: `python -m tests.docs.reference`.

In the page, `<!-- fields records.Skill -->` and its like are followed by a table, up to `<!-- end -->`.
"""

import json
import re
import tomllib
from importlib import import_module
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect as types

from tui_battle.database.model import effects, terms
from tui_battle.database.model.base import LARGEST
from tui_battle.database.model.prompts import Prompt
from tui_battle.database.model.steps import Label, Step
from tui_battle.database.model.tale import FACTS, ROUTE, Tale
from tui_battle.database.packs.built_in import content_root
from tui_battle.database.packs.docstrings import docstrings_in, field_docstring
from tui_battle.database.packs.meanings import KINDS, TRAIT_SUBJECTS, number_bounds
from tui_battle.database.packs.validation.inspection import writable_fields

DOCS = Path(__file__).parents[2] / "docs"
PAGE = DOCS / "reference.md"

LINKS = {
    "RunRules": "run-rules", "StartingKit": "starting-kits",
    "Trait": "traits", "Trigger": "triggers", "Damage": "damage", "EnemyAction": "enemy-actions",
    "Drop": "drops", "TroopMember": "troop-members", "Page": "pages", "Kit": "kits", "Pool": "pools",
    "Upgrade": "upgrades", "Layer": "layers", "Stroke": "strokes", "Act": "acts", "Scene": "scenes",
    "TaleEvent": "events", "Choice": "choices", "Result": "results", "Reward": "rewards",
    "Achievement": "achievements", "Difficulty": "difficulties",
    "PoseChanges": "pose-changes", "Shift": "shifts", "Patch": "patches", "Transition": "transitions",
    "MotionStep": "motion-steps", "Tone": "tones",
    "TimingRules": "timing-rules", "Parry": "parries", "Flourish": "flourishes",
}  # fmt: skip
SETS = {
    "one_foe": "[target](#targets)", "hit_taken": "[moment](#moments)", "state_rate": "[kind](#traits)",
    "mhp": "[parameter](#values)", "offstage": "[place](#places)", "hiss": "[wave](#tones)",
}  # fmt: skip
"""Sets of words that have a section of their own, by a word that only they hold."""


def table(headings, rows):
    return ["| " + " | ".join(row) + " |" for row in (headings, ["---"] * len(headings), *rows)]


def code(words):
    return ", ".join(f"`{word}`" for word in words)


def noun(kind):
    return KINDS[kind].partition(" in [")[0].replace("piece of ", "")


def value_of(kind, meaning):
    match kind:
        case types.UnionType():
            return one_of([each for each in kind.types if each != types.NoneType()], meaning)
        case types.StructType():
            anchor = LINKS[kind.cls.__name__]
            singular = (
                re.sub("ies$", "y", anchor).replace("ches", "ch").replace("shes", "sh").removesuffix("s")
            )
            return f"[{singular.replace('-', ' ')}](#{anchor})"
        case types.IntType() | types.FloatType():
            return ("integer" if isinstance(kind, types.IntType) else "number") + span(kind, meaning)
        case types.StrType():
            return (
                "formula" if meaning.is_formula else f"{noun(meaning.kind)} key" if meaning.kind else "text"
            )
        case types.LiteralType():
            return next((SETS[word] for word in kind.values if word in SETS), code(filter(None, kind.values)))
        case types.VarTupleType():
            return f"list of {value_of(kind.item_type, meaning)}"
        case types.TupleType():
            return f"{len(kind.item_types)} of {value_of(kind.item_types[0], meaning)}"
        case types.DictType():
            key = value_of(kind.key_type, meaning._replace(kind=meaning.key_kind))
            return f"{'key' if key == 'text' else key} = {value_of(kind.value_type, meaning)}"
    return "true or false"


def one_of(options, meaning):
    if all(isinstance(option, types.StructType) and option.tag for option in options):
        if options[0].tag_field == "kind":
            return "[prompt](#prompts)"
        is_step = any(option.cls is Label for option in options)
        return "[step](#script-steps)" if is_step else "[effect](#effects)"
    if {type(option) for option in options} == {types.StrType, types.FloatType}:
        return "formula"
    if all(isinstance(option, types.LiteralType) for option in options):
        return value_of(types.LiteralType(tuple(word for each in options for word in each.values)), meaning)
    return " or ".join(value_of(option, meaning) for option in options)


def span(kind, meaning):
    low, high = number_bounds(kind, meaning)
    if low == -LARGEST:
        return ""
    return f" from {low:,}" if high == LARGEST else f" {low:,} to {high:,}"


def default_of(field):
    if field.required:
        return "required"
    if field.default in (msgspec.NODEFAULT, None, "", ()):
        return ""
    if isinstance(field.default, msgspec.Struct) or len(written := json.dumps(field.default)) > 40:
        return "see below"
    return f"`{written}`"


def fields_of(record, *without):
    """A field that a record has just as one of `without` does is left to that one's table."""
    known = [row for other in without for row in fields_of(other)]
    rows = (
        (
            f"`{field.encode_name}`",
            value_of(field.type, meaning),
            default_of(field),
            field_docstring(record, field.name),
        )
        for field, meaning in writable_fields(types.type_info(record))
    )
    return [row for row in rows if row not in known]


def find(path):
    module, _, name = path.partition(".")
    return getattr(import_module(f"tui_battle.database.model.{module}"), name)


def fields(path, *without):
    return table(("Field", "Value", "Default", "Meaning"), fields_of(find(path), *map(find, without)))


def tagged(heading, records, *without):
    rows = []
    for record in records:
        rows.append(
            (f"**`{record.__struct_config__.tag}`**", "", "", "", f"**{' '.join(record.__doc__.split())}**")
        )
        rows += [("", *row) for row in fields_of(record, *without)]
    return table((f"`{heading}`", "Field", "Value", "Default", "Meaning"), rows)


def effects_on_battlers():
    chosen = [each for each in get_args(effects.Effect) if issubclass(each, effects.BattlerEffect)]
    return tagged("do", chosen, effects.BattlerEffect)


def other_effects():
    chosen = [each for each in get_args(effects.Effect) if not issubclass(each, effects.BattlerEffect)]
    return tagged("do", [each for each in chosen if each is not effects.Unsupported], effects.BaseEffect)


def steps():
    chosen = [each for each in get_args(Step) if each not in get_args(effects.Effect)]
    return tagged("do", chosen, effects.BaseEffect)


def prompts():
    return tagged("kind", get_args(Prompt))


def meanings(path):
    """A set of words whose docstring is a sentence, then a line `word, word: meaning` for each."""
    module, _, name = path.partition(".")
    opening, _, lines = docstrings_in(f"tui_battle.database.model.{module}")[name].partition("\n\n")
    pairs = [line.split(": ", 1) for line in lines.splitlines()]
    rows = [(words.split(", "), meaning) for words, meaning in pairs]
    assert sorted(word for words, _ in rows for word in words) == sorted(get_args(find(path))), path
    if any(word in TRAIT_SUBJECTS for words, _ in rows for word in words):
        cells = [(code(words), subject_of(words[0]), meaning) for words, meaning in rows]
        return [opening, "", *table(("Word", "`of`", "Meaning"), cells)]
    return [opening, "", *table(("Word", "Meaning"), [(code(words), meaning) for words, meaning in rows])]


def subject_of(kind):
    if kind not in TRAIT_SUBJECTS:
        return ""
    return noun(TRAIT_SUBJECTS[kind]) if TRAIT_SUBJECTS[kind] else "text"


def facts():
    return table(("Fact", "Meaning"), [(f"`{fact}`", meaning) for fact, meaning in FACTS.items()])


def difficulties():
    tale = Tale(title="", acts={})
    names = ("enemy_hp", "enemy_damage", "healing", "rest")
    rows = [
        (f"`{level}`", *(str(getattr(getattr(tale, level), name)) for name in names))
        for level in ("story", "normal", "hard")
    ]
    return table(("Unless written", *(f"`{name}`" for name in names)), rows)


def route():
    return table(("Step", "Places"), [(str(step), code(places)) for step, places in enumerate(ROUTE, 1)])


def sayings(name):
    return table(
        ("Key", "Usually"), [(f"`{key}`", f"`{text}`") for key, text in getattr(terms, name).items()]
    )


def common_files(pattern):
    paths = sorted(content_root().glob(f"common/{pattern}.toml"))
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]


def common_entries(rules):
    (tables,) = common_files(f"rules/{rules}")
    rows = [
        (f"`{name}.{key}`", entry["description"], code(entry.get("tags", ())))
        for name in ("skills", "equipment", "states")
        for key, entry in tables.get(name, {}).items()
    ]
    return table(("Entry", "What it does", "Tags"), rows)


def common_art():
    files = common_files("art/*")
    return [
        f"- {name.title()}: {code(key for tables in files for key in tables.get(name, ()))}."
        for name in ("sprites", "backdrops", "animations", "motions")
    ]


WRITERS = {
    writer.__name__: writer
    for writer in (
        fields, effects_on_battlers, other_effects, steps, prompts, meanings, facts, sayings, common_entries,
        common_art, difficulties, route,
    )
}  # fmt: skip


def up_to_date_page():
    def rewrite(block):
        name, *arguments = block[1].split()
        return "\n".join([f"<!-- {block[1]} -->", "", *WRITERS[name](*arguments), "", "<!-- end -->"])

    blocks = re.compile(r"^<!-- ([a-z][^\n]*) -->\n.*?^<!-- end -->", re.MULTILINE | re.DOTALL)
    return blocks.sub(rewrite, PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    PAGE.write_text(up_to_date_page(), encoding="utf-8")
