"""Everything wrong with a pack: what stops it loading, and what loads but can't work."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tui_battle.database.audio.faults import audio_faults
from tui_battle.database.checks.gaps import gaps
from tui_battle.database.checks.images import image_faults
from tui_battle.database.checks.loose_ends import loose_ends
from tui_battle.database.checks.reach import out_of_reach
from tui_battle.database.checks.tags import misspelt_tags
from tui_battle.database.checks.unused import unused
from tui_battle.database.faults import Fault
from tui_battle.database.loading import locate
from tui_battle.database.model.records import Database
from tui_battle.database.packs.layout import ART_TABLES
from tui_battle.database.packs.reader import read_pack


class Report(NamedTuple):
    """The content as far as it could be read, and its faults."""

    database: Database
    faults: list[Fault]


def check(pack: str) -> Report:
    """Raises ContentError if the content can't be found or a file can't be parsed."""
    folder, shown_as, _ = locate(pack)
    reading = read_pack(folder, shown_as)
    faults = [
        *_unread_files(folder, shown_as),
        *reading.findings.faults,
        *loose_ends(reading),
        *image_faults(reading),
        *audio_faults(reading, folder, shown_as),
    ]
    # These judge the pack as a whole, so one misspelt id or field would set off several false alarms.
    if all(fault.entry.partition(".")[0] in ART_TABLES for fault in reading.findings.faults):
        faults += [*gaps(reading), *unused(reading), *out_of_reach(reading), *misspelt_tags(reading)]
    return Report(reading.database, faults)


def _unread_files(folder: Path, shown_as: Path) -> Iterator[Fault]:
    """Notepad adds `.txt` to a new file's name, and Windows then hides it."""
    for path in sorted(each.relative_to(folder) for each in folder.rglob("*.toml.txt")):
        if not any(part.startswith(".") for part in path.parts):
            yield Fault(str(shown_as / path), "", "", "is never read; take .txt off the end of its name")
