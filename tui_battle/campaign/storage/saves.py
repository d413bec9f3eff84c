"""What a save holds, whether it still fits its content, and which runs there are to continue."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from tui_battle.battle.protocol.requests import Answer
from tui_battle.battle.protocol.setup import Setup
from tui_battle.campaign.run.state import (
    Camp,
    Cue,
    Fight,
    Fitting,
    Lesson,
    Meeting,
    RunState,
    Shop,
    Spoils,
    Stop,
)
from tui_battle.campaign.storage.save_folder import peek, tales_folder
from tui_battle.campaign.storage.validation import absent, missing_from_party
from tui_battle.database.loading import BUILT_IN
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Act, Tale, prize_of

SAVE_FILE = "run.json"


class BattleSoFar(Struct, frozen=True):
    """Enough to rebuild a half-fought battle, while the content stays the same."""

    fingerprint: str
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


class SavedRun(NamedTuple):
    pack: str
    title: str
    place: str


def saved_runs() -> list[SavedRun]:
    """The latest first. It loads no content, so that a title screen can ask."""
    found: dict[str, Save | None] = {}
    with suppress(OSError):
        for file in sorted(folder / SAVE_FILE for folder in tales_folder().iterdir()):
            if (save := peek(file, Save)) or (file.parent.name in BUILT_IN and file.exists()):
                found[file.parent.name] = save
    saves = sorted(filter(None, found.values()), key=lambda save: save.saved, reverse=True)
    # A save that can't be read is listed too, so that trying it says what is wrong.
    lost = (SavedRun(pack, pack.title(), "a save that can't be read") for pack in found if not found[pack])
    return [*(SavedRun(save.pack, save.title, save.place) for save in saves), *lost]


def missing_content(database: Database, tale: Tale, state: RunState) -> list[str]:
    """What a saved run names that the content no longer has."""
    acts = list(tale.acts.values())
    if state.act >= len(acts):
        return [f"act {state.act + 1}"]
    missing = list(missing_from_party(database, state.party))
    for stop in state.agenda:
        missing += _missing_from_stop(database, tale, acts[state.act], stop)
    return list(dict.fromkeys(missing))


def _missing_from_stop(database: Database, tale: Tale, act: Act, stop: Stop) -> Iterator[str]:
    match stop:
        case Fight(troop=troop) | Lesson(troop=troop):
            yield from absent("troop", [troop], database.troops)
        case Meeting(event=event):
            yield from absent("event", [event], tale.events)
        case Fitting(piece=piece):
            yield from absent("equipment", [piece], database.equipment)
        case Cue(scene=scene) if not 0 <= scene < len(act.scenes):
            yield f"scene {scene + 1} of {act.name}"
    match stop:
        case Fight(prizes=prizes) | Spoils(prizes=prizes) | Camp(prizes=prizes) | Shop(stock=prizes):
            yield from (f"the prize '{key}'" for key in prizes if prize_of(database, key) is None)
