"""The app keeps to Textual's public interface, and out of its way."""

import ast
from pathlib import Path

from textual.app import App
from textual.screen import Screen
from textual.scroll_view import ScrollView

import tui_battle.ui

SOURCES = {
    path: ast.parse(path.read_text(encoding="utf-8"))
    for path in Path(tui_battle.ui.__file__).parent.rglob("*.py")
    if path.name != "workarounds.py"
}


def test_only_the_workarounds_import_a_private_part_of_textual():
    imported = {
        f"{node.module}.{name.name}"
        for tree in SOURCES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("textual")
        for name in node.names
    }
    assert len(imported) > 10 and [name for name in imported if "._" in name] == []


def test_no_widget_screen_or_app_uses_one_of_textuals_private_names():
    private = {name for node in (Screen(), ScrollView()) for name in dir(node) if name.startswith("_")}
    of_the_app = {name for name in dir(App()) if name.startswith("_")}
    clashes = {
        (owner.name, node.attr)
        for tree in SOURCES.values()
        for owner in ast.walk(tree)
        if isinstance(owner, ast.ClassDef) and owner.bases
        for node in ast.walk(owner)
        if isinstance(node, ast.Attribute) and not node.attr.startswith("__")
        if node.attr in (of_the_app if owner.name == "GameApp" else private)
    }
    assert clashes == set()
