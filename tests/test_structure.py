"""The shape of the source, where import-linter can't hold it."""

import ast
import gc
import weakref
from pathlib import Path

from msgspec.structs import replace

import tui_battle
from tests.battle.kit import pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.roster import make_setup
from tui_battle.database.fingerprint import fingerprint

ROOT = Path(tui_battle.__file__).parent
MOST_FILES_IN_A_FOLDER = 16
MOST_FILES_IN_A_CIRCLE = 8
SOURCES = {
    ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
    if path.relative_to(ROOT).parts[0] != "ui"  # every screen names the app's type, and the app opens screens
}


def imports_of(path):
    """Those under `TYPE_CHECKING` and inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            named = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in SOURCES else node.module for name in named)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def reachable(graph, start):
    found, waiting = set(), [start]
    while waiting:
        new = graph[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def test_no_circle_of_imports_is_large():
    graph = {name: set(imports_of(path)) & SOURCES.keys() for name, path in SOURCES.items()}
    reaches = {name: reachable(graph, name) for name in graph}
    circles = [sorted(other for other in reaches[name] if name in reaches[other]) for name in graph]
    largest = max(circles, key=len)

    assert 1 < len(largest) <= MOST_FILES_IN_A_CIRCLE, largest


def test_no_folder_is_crowded():
    folders = {path.parent for path in ROOT.rglob("*.py")}

    assert [str(each) for each in folders if len(list(each.glob("*.py"))) > MOST_FILES_IN_A_FOLDER] == []


def test_no_cache_keeps_a_database_alive():
    class Marker:
        pass

    database = replace(pack())
    database.__dict__["marker"] = marker = Marker()
    watch = weakref.ref(marker)
    play_out(Battle(database, make_setup(database, "fight", max_turns=2)), make_player("smart"))
    fingerprint(database)
    del database, marker
    gc.collect()

    assert watch() is None
