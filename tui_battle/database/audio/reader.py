"""Read the sound tables of a pack, over the common ones. Loading a pack passes them over."""

from pathlib import Path

import msgspec

from tui_battle.database.faults import ContentError
from tui_battle.database.model.sound import Audio
from tui_battle.database.packs.built_in import Source, common_files
from tui_battle.database.packs.files import Document, find_sources, parse, read_text
from tui_battle.database.packs.layers import Layers
from tui_battle.database.packs.layout import AUDIO_TABLES
from tui_battle.database.packs.validation.findings import Findings
from tui_battle.database.packs.validation.inspection import Inspector


def read_audio(folder: Path | None, findings: Findings, shown_as: Path = Path()) -> Audio:
    """With no folder, the common sounds alone. A faulty field is noted, and left out."""
    layers, inspector = Layers(findings), Inspector(findings)
    layers.lay(map(_audio_in, common_files("sound/*")))
    try:
        layers.lay([_audio_in(source) for source in find_sources(folder, shown_as)] if folder else [])
    except ContentError as error:
        findings.faults += error.faults
    tables = {name: inspector.entries(name, layers.tables.get(name, {})) for name in AUDIO_TABLES}
    return msgspec.convert({**tables, "root": str(folder or "")}, Audio)


def _audio_in(source: Source) -> Document:
    file, tables = parse(source.name, read_text(source))
    return Document(file, {name: tables[name] for name in AUDIO_TABLES if name in tables})
