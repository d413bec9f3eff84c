"""Turn a folder of TOML files into a database, and a list of all that is wrong with it."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tui_battle.database.faults import ContentError, Fault
from tui_battle.database.model.records import Database
from tui_battle.database.model.system import System
from tui_battle.database.packs.built_in import Source, common_sources, rule_sets
from tui_battle.database.packs.defaults import fill_defaults, name_from
from tui_battle.database.packs.files import Document, find_sources, parse, read_text
from tui_battle.database.packs.layers import Layers
from tui_battle.database.packs.layout import ART_TABLES, AUDIO_TABLES, TABLES
from tui_battle.database.packs.validation.art_faults import art_faults
from tui_battle.database.packs.validation.findings import SECTIONS, Findings, quote
from tui_battle.database.packs.validation.inspection import Inspector
from tui_battle.database.packs.validation.references import dangling
from tui_battle.database.packs.validation.tale_faults import tale_faults


class Reading(NamedTuple):
    """A pack as far as it could be read. Its database is fit to play only if there are no faults."""

    database: Database
    findings: Findings
    own_files: frozenset[str]

    def is_own(self, table: str, key: str) -> bool:
        """Whether the pack defines this entry, rather than the common files."""
        return self.findings.file_of((table, key)) in self.own_files


def read_pack(folder: Path, shown_as: Path) -> Reading:
    """Raises ContentError only if a file can't be parsed, since ids mean little with one missing."""
    reading = read_tables(folder, shown_as, TABLES)
    reading.findings.faults += _faults_between_entries(reading)
    return reading


def read_tables(folder: Path, shown_as: Path, wanted: Collection[str]) -> Reading:
    """Read some of the top-level tables, each entry on its own."""
    sources = find_sources(folder, shown_as)
    if not sources:
        message = "holds neither a pack's .toml files nor an RPG Maker MV or MZ project"
        raise ContentError.about(shown_as, message)
    findings = Findings()
    findings.origins[()] = str(shown_as), ()
    unreadable: list[Fault] = []
    own = list(_documents(sources, wanted, unreadable))
    layers = Layers(findings)
    for layer in common_sources(_rules(own, findings)):
        layers.lay(_documents(layer, wanted, unreadable))
    layers.lay(own)
    tables = _inspect(layers.tables, findings)
    if unreadable:
        raise ContentError(unreadable + findings.faults)
    fill_defaults(tables, name_from(re.sub(r"\W", " ", folder.resolve().name)), findings)
    art = {name: tables.pop(name) for name in ART_TABLES}
    root = {"root": str(folder.resolve())}
    database = msgspec.convert({**tables, "art": art | root, "audio": root}, Database)
    return Reading(database, findings, frozenset(source.name for source in sources))


def _documents(sources: Iterable[Source], wanted: Collection[str], faults: list[Fault]) -> Iterator[Document]:
    header = re.compile(rf"^\[+(?:{'|'.join(wanted)})\b", re.MULTILINE)
    for source in sources:
        try:
            text = read_text(source)
            if wanted == TABLES:
                file, tables = parse(source.name, text)
                yield Document(file, {name: tables[name] for name in tables if name not in AUDIO_TABLES})
            elif header.search(text):
                file, tables = parse(source.name, text)
                yield Document(file, {name: tables[name] for name in wanted if name in tables})
        except ContentError as error:
            faults += error.faults


def _rules(documents: list[Document], findings: Findings) -> str:
    """The rule set, which decides the common files and so is needed before anything else is read."""
    for file, tables in documents:
        system = tables.get("system")
        if isinstance(system, dict) and isinstance(system.get("rules"), str):
            rules: str = system["rules"].strip()
            if rules in rule_sets():
                return rules
            message = f"no rule set is called {quote(rules)}{findings.advice(rules, rule_sets())}"
            findings.add(("system", "rules"), message, file)
            return findings.guess(rules, rule_sets()) or System().rules
    return System().rules


def _inspect(raw: dict[str, dict[str, Any]], findings: Findings) -> dict[str, Any]:
    inspector = Inspector(findings)
    tables: dict[str, Any] = {"system": {}}
    for name in TABLES:
        if name not in SECTIONS:
            tables[name] = inspector.entries(name, raw.get(name, {}))
        elif name in raw:
            tables[name] = inspector.section(name, raw[name])
    return tables


def _faults_between_entries(reading: Reading) -> list[Fault]:
    database, findings, _ = reading
    damaged = {fault.entry for fault in findings.faults}
    # Missing art or sound only gets a stand-in, so that is left to `check`.
    optional = {*ART_TABLES, *AUDIO_TABLES}
    needed = (mention for mention in findings.mentions if mention.kind not in optional)
    faults = list(dangling(database, needed, findings))
    faults += [
        findings.fault(("equipment", key), "an item has this key too, and one bag holds both")
        for key in database.equipment
        if key in database.items
    ]
    faults += [
        findings.fault((table, key), message)._replace(field=field)
        for table, key, field, message in art_faults(database.art)
        if f"{table}.{key}" not in damaged
    ]
    # A part of the tale that had to be left out would be reported again wherever it is named.
    if not any(entry.partition(".")[0] == "tale" for entry in damaged):
        faults += [
            findings.fault(tuple(entry.split(".", 2)), message)._replace(field=field)
            for entry, field, message in tale_faults(database)
        ]
    return faults
