"""Whether a project's copy of the engine still has the stock rules, told by digests of its methods.

`stock_digests.json` holds none of RPG Maker's code. `python -m tests.database.rpgmaker.stock_digests` adds a
release to it, and docs/rpg-maker.md says which it was made from.
"""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from tui_battle.database.faults import ContentError
from tui_battle.database.folders import Folder
from tui_battle.database.rpgmaker.javascript.layout import bare_code, plain_form
from tui_battle.database.rpgmaker.javascript.plugins import first_few, script_text
from tui_battle.database.rpgmaker.javascript.rule_methods import RULES, matters_if_edited

MV_FILES = ("js/rpg_objects.js", "js/rpg_managers.js")
MZ_FILES = ("js/rmmz_objects.js", "js/rmmz_managers.js")
DIGESTS_FILE = Path(__file__).with_name("stock_digests.json")
ABSENT = "-"
"""The digest of a method that a file doesn't have."""
MINIFIED_LINE_LENGTH = 500

_DEFINITION = re.compile(
    rf"""({"|".join(RULES)})(?:\.prototype)?"""
    r"""(?:\.([\w$]++)\s*+=(?!=)|\[["'](\w++)["']\]\s*+=(?!=)|,\s*+(?:["'](\w++)["'],\s*+)?(?=\{))"""
)
"""An assignment, or what is handed to `Object.defineProperty` and its like."""
_RELEASE = re.compile(r"\.js v([0-9]{1,3})\.([0-9]{1,3})\.([0-9]{1,3})")


class EngineEdit(NamedTuple):
    file: str
    concern: str
    """To follow the file's name."""


class StockFile(msgspec.Struct):
    latest: tuple[int, ...]
    digests: dict[str, set[str]]
    """By method: one for each text that it has had in a release."""


def edited_files(folder: Folder, mz: bool) -> Iterator[EngineEdit]:
    for file in MZ_FILES if mz else MV_FILES:
        try:
            content = folder.read(*file.split("/"))
        except ContentError:
            yield EngineEdit(file, "can't be read, so its rules may be edited")
            continue
        if content is not None and (concern := _concern(script_text(content), stock_files()[file])):
            yield EngineEdit(file, concern)


def stock_files() -> dict[str, StockFile]:
    return msgspec.json.decode(DIGESTS_FILE.read_bytes(), type=dict[str, StockFile])


def digests(source: str) -> dict[str, set[str]]:
    """Of each method that matters, in the order of the text. One that is defined twice may have two."""
    code = bare_code(source)
    heads = [
        (f"{head[1]}.{method}" if method else f"{head[1]}'s properties", head)
        for head in _DEFINITION.finditer(code)
        if not (method := head[2] or head[3] or head[4]) or matters_if_edited(head[1], method)
    ]
    ends = [*(head.start() for _, head in heads[1:]), len(code)]
    found: dict[str, set[str]] = {}
    for (name, head), end in zip(heads, ends, strict=False):
        found.setdefault(name, set()).add(f"{zlib.crc32(plain_form(code, head.end(), end).encode()):08x}")
    return found


def release_of(source: str) -> tuple[int, ...]:
    """As the file's heading gives it; empty if it doesn't."""
    found = _RELEASE.search(source, 0, 400)
    return tuple(map(int, found.groups())) if found else ()


def _concern(source: str, stock: StockFile) -> str:
    found = digests(source)
    differing = [
        method
        for method in found | stock.digests
        if not found.get(method, {ABSENT}) <= stock.digests.get(method, {ABSENT})
    ]
    if not differing:
        return ""
    differs = "differs from every release that we know"
    if not found:
        return f"{differs}: none of its rules can be found"
    if len(source) > MINIFIED_LINE_LENGTH * len(source.splitlines()):
        return f"is minified, and {differs}"
    if (release := release_of(source)) > stock.latest:
        own, latest = (".".join(map(str, each)) for each in (release, stock.latest))
        return f"is of release {own}, and {differs} (up to {latest}) in {first_few(differing)}"
    return f"{differs} in {first_few(differing)}"
