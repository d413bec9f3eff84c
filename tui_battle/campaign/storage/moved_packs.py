"""Finds the folder of a pack that has been moved or renamed."""

from contextlib import suppress
from pathlib import Path

from tui_battle.campaign.run.wording import tale_of
from tui_battle.campaign.storage import editions
from tui_battle.campaign.storage.records import RECORDS_FILE, REPLAYS_FOLDER, Records
from tui_battle.campaign.storage.replays import read_replay
from tui_battle.campaign.storage.save_folder import folder_of, peek
from tui_battle.campaign.storage.saves import SAVE_FILE, Save
from tui_battle.campaign.storage.writer import InUseError, lock_folder, unwritten
from tui_battle.database.faults import ContentError
from tui_battle.database.fingerprint import fingerprint
from tui_battle.database.loading import BUILT_IN, place_of
from tui_battle.database.model.records import Database
from tui_battle.files import path_from_text, tales_folder


def folder_for(database: Database, pack: str) -> Path:
    """The pack's folder. One that it left behind is given its new name. Raises InUseError."""
    own = folder_of(pack)
    if pack in BUILT_IN or any(own.glob("*.json")) or any(own in path.parents for path in unwritten()):
        return own
    folders = [folder for folder in tales_folder().glob("*/") if folder.name not in BUILT_IN]
    claims = [(claim, folder) for folder in folders if (claim := _claim(folder, database, pack))]
    if not claims:
        return own
    _, old = max(claims)
    try:
        lock_folder(old).close()
        if own.exists():
            (own / "lock").unlink(missing_ok=True)
            own.rmdir()
        return old.rename(own)
    except InUseError:
        raise
    except OSError:
        return old


def _claim(folder: Path, database: Database, pack: str) -> tuple[bool, bool, float] | None:
    """How well the folder suits the pack: by content, then by name, then by age. None if it is another's."""
    save, records = peek(folder / SAVE_FILE, Save), peek(folder / RECORDS_FILE, Records) or Records()
    place = path_from_text(records.pack or (save.pack if save else _last_replayed(folder)))
    if not place or (place != place_of(pack) and any(Path(place).rglob("*.[tT][oO][mM][lL]"))):
        return None
    edition = editions.read(save.edition) if save else None
    same_rules = edition is not None and fingerprint(edition) == fingerprint(database)
    title = records.title or (save.title if save else "")  # release 1.0's records have none
    same_name = Path(place).name == Path(place_of(pack)).name
    same_enemies = bool(records.met) and records.met <= database.enemies.keys()
    if not (same_rules or title == tale_of(database).title or (same_enemies and (same_name or not title))):
        return None
    return same_rules, same_name, save.saved if save else 0


def _last_replayed(folder: Path) -> str:
    for path in sorted((folder / REPLAYS_FOLDER).glob("*.json"), reverse=True):
        with suppress(ContentError, OSError):
            return read_replay(path).pack
    return ""
