"""What a save holds, and which runs there are to continue."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from tui_battle.battle.protocol.requests import Answer
from tui_battle.battle.protocol.setup import Setup
from tui_battle.campaign.run.state import RunState
from tui_battle.campaign.storage import editions
from tui_battle.campaign.storage.save_file import spare_of
from tui_battle.campaign.storage.save_folder import peek
from tui_battle.campaign.storage.writer import unwritten
from tui_battle.database.faults import ContentError, printable
from tui_battle.database.loading import BUILT_IN, load
from tui_battle.files import path_from_text, tales_folder

SAVE_FILE = "run.json"


class BattleSoFar(Struct, frozen=True):
    """Enough to rebuild a half-fought battle on the save's edition."""

    setup: Setup
    answers: tuple[Answer, ...]
    timer_seconds: int = 0
    """What is left on the battle timer, which no answer records."""


class Save(Struct, frozen=True, kw_only=True, omit_defaults=True):
    pack: str
    title: str
    place: str
    """Where the party is, in words."""
    begun: float
    """In seconds since 1970, like the next. It tells one run from another."""
    saved: float
    state: RunState
    battle: BattleSoFar | None = None
    edition: str = ""
    """The content that the run began with. Release 1.0 named none."""

    @property
    def edition_name(self) -> str:
        return self.edition or (f"{self.pack}-1.0" if self.pack in BUILT_IN else "")


class SavedRun(NamedTuple):
    pack: str
    title: str
    place: str


def saved_runs() -> list[SavedRun]:
    """Those that can go on, the latest first. It loads no pack for a run that has its edition."""
    saves = [save for _, save in _saves() if save and not _obstacle(save)]
    saves.sort(key=lambda save: save.saved, reverse=True)
    return [SavedRun(path_from_text(save.pack), save.title, save.place) for save in saves]


def stranded_runs() -> list[str]:
    """A sentence or two on each save that can't go on."""
    reasons = (
        _obstacle(save)
        if save
        else f"The run saved in {file} is damaged, or from a newer version of the game."
        for file, save in _saves()
    )
    return [printable(reason) for reason in reasons if reason]


def _saves() -> Iterator[tuple[Path, Save | None]]:
    waiting = unwritten()
    folders = {*tales_folder().glob("*/"), *(path.parent for path in waiting if path.name == SAVE_FILE)}
    for file in sorted(folder / SAVE_FILE for folder in folders):
        if save := peek(file, Save):
            yield file, save
        elif file not in waiting and (os.path.lexists(file) or os.path.lexists(spare_of(file))):
            yield file, None


def _obstacle(save: Save) -> str:
    if editions.exists(save.edition_name):
        return ""
    from tui_battle.campaign.storage.edits import carried_over

    pack = path_from_text(save.pack)
    try:
        edits = carried_over(save.state, None, load(pack))
    except ContentError:
        return (
            f"A run of {save.title} waits for its pack, which no longer loads from {pack}. "
            "If it has moved, play it from where it is now."
        )
    return "" if edits.fits else f"A run of {save.title} does not fit its edited pack: {edits.losses[0]}."
