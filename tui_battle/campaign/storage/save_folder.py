"""One tale's folder of saves, records and replays, and the care taken that nothing in it is destroyed."""

import sqlite3
import time
from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from tui_battle.campaign.storage.save_file import (
    Body,
    DamagedError,
    NewerError,
    read_sealed,
    seal,
    set_aside,
    spare_of,
)
from tui_battle.campaign.storage.writer import Writer
from tui_battle.database.faults import printable
from tui_battle.database.loading import BUILT_IN, place_of
from tui_battle.files import data_folder

LONGEST_WAIT = 0.5
"""In seconds."""


def tales_folder() -> Path:
    return data_folder() / "tales"


def folder_of(pack: str) -> Path:
    if pack in BUILT_IN:
        return tales_folder() / pack
    place = Path(place_of(pack))
    return tales_folder() / f"{place.name[:40]}-{sha256(bytes(place)).hexdigest()[:8]}"


def peek(path: Path, kind: type[Body]) -> Body | None:
    """The first good copy, if there is one. Changes nothing."""
    for copy in (path, spare_of(path)):
        with suppress(OSError, DamagedError, NewerError):
            return read_sealed(copy, kind)
    return None


class SaveFolder:
    """Holds the folder against other copies of the game for as long as it is open."""

    def __init__(self, pack: str) -> None:
        self.folder = folder_of(pack)
        self.notices: deque[str] = deque()
        self.barred: set[Path] = set()
        """Files that we can't use and must not write over."""
        self.in_use = False
        """Another copy of the game has the folder, so this one only reads."""
        self._failing = False
        self._writing: dict[Path, tuple[Future[None], float]] = {}
        """The last write of each file, and when to give up waiting for it."""
        self._writer = Writer(self._written)
        self._lock: sqlite3.Connection | None = None
        self._claim()

    def _claim(self) -> None:
        """SQLite has the standard library's one file lock that is portable and dies with its owner."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._lock = sqlite3.connect(self.folder / "lock", timeout=0, check_same_thread=False)
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            for draft in self.folder.rglob(".*.tmp"):  # left by a kill in mid-write
                draft.unlink()
        except (OSError, sqlite3.Error) as error:
            # Any other failure means that the folder can't be written, which the first save will report.
            self.in_use = isinstance(error, sqlite3.Error) and error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        if self.in_use:
            self.tell("This tale is open in another window. You can play here, but nothing will be saved.")

    def tell(self, notice: str) -> None:
        self.notices.append(printable(notice))

    def fetch(self, path: Path, kind: type[Body], what: str) -> Body | None:
        """The first good copy. A damaged one is moved aside; one that may yet be good is left where it is."""
        body, damage, kept = None, "", ""
        for copy in (path, spare_of(path)):
            try:
                body = read_sealed(copy, kind)
                break
            except (FileNotFoundError, NotADirectoryError):
                continue
            except DamagedError as error:
                place = self._keep(copy, path)
                damage, kept = damage or f"The {what} is damaged: {error}.", kept or str(place)
            except NewerError:
                self.bar(path, f"The {what} is from a newer version of the game. Update the game to use it.")
                break
            except OSError as error:
                self.bar(path, f"The {what} can't be read: {error.strerror} ({copy}).")
                break
        if damage:
            remedy = "There is no good copy" if body is None else "The last good copy has been put back"
            self.tell(f"{damage} {remedy}. The damaged file is kept as {kept}")
        if damage and isinstance(body, Struct):
            self.store(path, body)
        return body

    def bar(self, path: Path, why: str) -> None:
        self.barred.add(path)
        self.tell(why)

    def clear(self, path: Path) -> None:
        """Make way for a new file where one was barred."""
        if path in self.barred:
            self.barred.remove(path)
            kept = [self._keep(copy, path) for copy in (path, spare_of(path)) if copy.exists()]
            if kept:
                self.tell(f"The earlier save is kept as {kept[0]}.")

    def _keep(self, copy: Path, path: Path) -> Path:
        if self.in_use:
            return copy
        try:
            return set_aside(copy)
        except OSError as error:
            if path not in self.barred:
                self.bar(
                    path, f"{copy} can't be moved aside ({error.strerror}), so nothing is saved over it."
                )
            return copy

    def store(self, path: Path, body: Struct | None) -> None:
        """Write both copies, or with None delete them."""
        if path not in self.barred:
            self.put(dict.fromkeys((path, spare_of(path)), None if body is None else seal(body)))

    def put(self, files: Mapping[Path, bytes | None]) -> None:
        if not self.in_use:
            self._writing |= dict.fromkeys(files, (self._writer.put(files), time.monotonic() + LONGEST_WAIT))

    def is_behind(self, path: Path) -> bool:
        """Would `catch_up` have to wait?"""
        if path not in self._writing:
            return False
        write, deadline = self._writing[path]
        return not write.done() and time.monotonic() < deadline

    def catch_up(self, path: Path) -> None:
        """Wait for this file's last write, unless the disk is so slow that the game would seem to hang."""
        if self.is_behind(path):
            write, deadline = self._writing[path]
            wait([write], deadline - time.monotonic())

    def flush(self) -> None:
        self._writer.flush()

    def close(self) -> None:
        self._writer.close()
        if self._lock:
            self._lock.close()

    def _written(self, failure: OSError | None) -> None:
        if failure and not self._failing:
            self.tell(
                f"Can't save in {self.folder}: {failure.strerror}. "
                "What was saved before is safe, and the game will keep trying."
            )
        elif self._failing and not failure:
            self.tell("Saving works again.")
        self._failing = failure is not None
