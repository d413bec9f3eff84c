"""Merge a pack's files, and lay them over the common ones."""

from collections.abc import Iterable
from typing import Any

from tui_battle.database.packs.files import Document
from tui_battle.database.packs.layout import ALL_TABLES, ART_TABLES, AUDIO_TABLES
from tui_battle.database.packs.validation.findings import SECTIONS, TALE_TABLES, Findings, Trail

MAX_ENTRIES = 20_000
MAX_ART_ENTRIES = 1_000

_ADDED_UP = {("system", "traits"), ("system", "triggers"), ("system", "kits")}


class Layers:
    """Raw tables, built up a layer at a time. A later layer wins, but files of one layer may not clash."""

    def __init__(self, findings: Findings) -> None:
        self.tables: dict[str, dict[str, Any]] = {}
        self._findings = findings
        self._layer: set[str] = set()

    def lay(self, documents: Iterable[Document]) -> None:
        self._layer = set()
        entries: dict[str, dict[str, Any]] = {}
        for file, tables in documents:
            self._layer.add(file)
            for name, table in tables.items():
                if name not in ALL_TABLES and not _is_table(table):
                    self._findings.add((name,), "comes before any [header], so it belongs to nothing", file)
                elif name in TALE_TABLES:
                    self._findings.add((name,), f"is part of the tale; write [tale.{name}.KEY]", file)
                elif name not in ALL_TABLES:
                    self._findings.add(
                        (name,), f"unknown table{self._findings.advice(name, ALL_TABLES)}", file
                    )
                elif not isinstance(table, dict):
                    header = name if name in SECTIONS else f"{name}.KEY"
                    self._findings.add((name,), f"must be a table, written [{header}]", file)
                elif name in SECTIONS:
                    self._note((name,), file)
                    self._overlay(self.tables.setdefault(name, {}), table, (name,), file)
                else:
                    self._enter(entries.setdefault(name, {}), table, name, file)
        for name, own in entries.items():
            below = self.tables.get(name, {})
            self._findings.replaced |= {(name, key) for key in own if key in below}
            self.tables[name] = own | below | own

    def _enter(self, entries: dict[str, Any], table: dict[str, Any], name: str, file: str) -> None:
        most = MAX_ART_ENTRIES if name in (*ART_TABLES, *AUDIO_TABLES) else MAX_ENTRIES
        for written, entry in table.items():
            key = written.strip()
            if len(entries) == most:
                self._findings.add((name,), f"has too many entries; the most is {most:,}", file)
                return
            if key in entries:
                self._clash((name, key), file)
            else:
                entries[key] = entry
                self._note((name, key), file)

    def _overlay(self, merged: dict[str, Any], table: dict[str, Any], parent: Trail, file: str) -> None:
        for key, value in table.items():
            trail, earlier = (*parent, key), merged.get(key)
            if isinstance(earlier, dict) and isinstance(value, dict):
                self._overlay(earlier, value, trail, file)
            elif trail in _ADDED_UP and isinstance(earlier, list) and isinstance(value, list):
                for index in range(len(value)):
                    self._findings.origins[*trail, len(earlier) + index] = file, (*trail, index)
                earlier += value
            elif key in merged and self._findings.file_of(trail) in self._layer:
                self._clash(trail, file)
            else:
                merged[key] = value
                self._note(trail, file)

    def _note(self, trail: Trail, file: str) -> None:
        self._findings.origins[trail] = file, trail

    def _clash(self, trail: Trail, file: str) -> None:
        self._findings.add(trail, f"is already defined in {self._findings.file_of(trail)}", file)


def _is_table(value: Any) -> bool:
    """Whether it was written under a header, with single brackets or double."""
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)
