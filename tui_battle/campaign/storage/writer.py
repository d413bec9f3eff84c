"""Writes a tale's files on a thread of its own, and keeps what the disk refuses until it is taken."""

from __future__ import annotations

import atexit
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import Lock, RLock, Timer
from typing import TYPE_CHECKING

from tui_battle.database.faults import printable
from tui_battle.files import write_atomically

if TYPE_CHECKING:
    import sqlite3

RETRY_SECONDS = 1.0

watchers: list[Callable[[], object]] = []
"""Each is called, on any thread, when the answer of `unsaved` may have changed."""

_writers: dict[Path, Writer] = {}
"""By folder: those in use, and those that were closed with something still to write."""


class InUseError(OSError):
    """Another copy of the game has the folder."""


def lock_folder(folder: Path) -> sqlite3.Connection:
    """SQLite has the standard library's one file lock that is portable and dies with its owner."""
    import sqlite3

    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = sqlite3.connect(folder / "lock", timeout=0, check_same_thread=False)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUseError(None, "the tale is open in another window") from None
        raise OSError(None, str(error)) from None
    return lock


def set_aside(path: Path) -> Path:
    """Move a file to a name that the game never writes to."""
    names = (path.with_suffix(f".kept-{number}.json") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


class Writer:
    """Holds its folder against other copies of the game. Only a file's latest contents are written."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.closed = folder, False
        self.failure = ""
        """Why something is still to be written; empty if nothing is."""
        self.barred: dict[Path, str] = {}
        """Files that must not be written over, and why."""
        self.in_the_way: set[Path] = set()
        """Files to set aside before they are written over."""
        self._waiting: dict[Path, bytes | None] = {}
        self._changing, self._writing = Lock(), RLock()
        self._thread = ThreadPoolExecutor(1, "saving")
        self._retry: Timer | None = None
        self._lock: sqlite3.Connection | None = None
        self._take_lock()

    @classmethod
    def open(cls, folder: Path) -> Writer:
        """Raises InUseError. One that was closed with files unwritten is taken up again."""
        if earlier := _writers.get(folder):
            with earlier._writing:
                if earlier.closed and earlier.failure:
                    earlier.closed = False
                    return earlier
        _writers[folder] = writer = cls(folder)
        return writer

    def put(self, files: Mapping[Path, bytes | None]) -> Future[None]:
        """Replace these files in order, then delete those given as None."""
        with self._changing:
            others = {path: data for path, data in self._waiting.items() if path not in files}
            self._waiting = others | dict(files)
        return self._thread.submit(self.flush)

    def flush(self) -> None:
        """Try all that is waiting, now."""
        with self._writing:
            if self._retry:
                self._retry.cancel()
            before, self.failure = self.failure, self._write(dict(self._waiting))
            if self.failure != before:
                for watcher in watchers:
                    watcher()
            if self.failure:
                self._retry = Timer(RETRY_SECONDS, self.flush)
                self._retry.daemon = True
                self._retry.start()
            elif self.closed:
                self._let_go()

    def close(self) -> None:
        """The folder is let go once everything is written."""
        with self._writing:
            self.closed = True
            self.flush()

    def abandon(self) -> None:
        with self._writing:
            self._waiting = {}
            self.close()

    def _take_lock(self) -> None:
        try:
            self._lock = lock_folder(self.folder)
            for draft in self.folder.rglob(".*.tmp"):  # left by a kill in mid-write
                draft.unlink()
        except InUseError:
            raise
        except OSError:
            pass  # if the folder can't be written, the first save says why

    def _let_go(self) -> None:
        if _writers.get(self.folder) is self:
            del _writers[self.folder]
        self._thread.shutdown(wait=False)
        if self._lock:
            self._lock.close()

    def _write(self, files: dict[Path, bytes | None]) -> str:
        failure = refusal = ""
        for path, data in sorted(files.items(), key=lambda file: file[1] is None):
            if path in self.barred:
                refusal = self.barred[path]
            elif data is not None or not (failure or refusal):  # what takes its place may be unwritten
                try:
                    self._write_one(path, data)
                except OSError as error:
                    failure = f"Can't save in {self.folder}: {error.strerror}."
        return printable(failure or refusal)

    def _write_one(self, path: Path, data: bytes | None) -> None:
        if not self._lock:
            self._take_lock()
        if path in self.in_the_way:
            with suppress(FileNotFoundError):
                set_aside(path)
            self.in_the_way.remove(path)
        if data is None:
            path.unlink(missing_ok=True)
        else:
            write_atomically(path, data)
        with self._changing:
            if path in self._waiting and self._waiting[path] is data:
                del self._waiting[path]


def unwritten() -> dict[Path, bytes | None]:
    """The files that are on their way to the disk, which are newer than any there. None is a deletion."""
    return {path: data for writer in [*_writers.values()] for path, data in [*writer._waiting.items()]}


def unsaved() -> str:
    """Why progress is not being saved; empty if it is."""
    return next((writer.failure for writer in [*_writers.values()] if writer.failure), "")


def try_saving() -> str:
    """Wait for one more try at everything, then answer as `unsaved` does."""
    for writer in [*_writers.values()]:
        writer.flush()
    return unsaved()


@atexit.register
def stop_saving() -> str:
    """Make a last try, and let every folder go. Gives the reason if progress is lost."""
    reason = try_saving()
    for writer in [*_writers.values()]:
        writer.abandon()
    return reason
