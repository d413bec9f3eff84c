"""One tale's folder of saves, records and replays, and the care taken that nothing in it is destroyed."""

import os
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from tui_battle.campaign.storage import editions
from tui_battle.campaign.storage.save_file import (
    MOST_BYTES,
    Body,
    DamagedError,
    NewerError,
    encode_body,
    read_body,
    spare_of,
)
from tui_battle.campaign.storage.writer import Writer, set_aside
from tui_battle.database.loading import BUILT_IN, place_of
from tui_battle.files import tales_folder

LONGEST_WAIT = 0.5
"""In seconds."""


def folder_of(pack: str) -> Path:
    if pack in BUILT_IN:
        return tales_folder() / pack
    place = Path(place_of(pack))
    return tales_folder() / f"{place.name[:40]}-{sha256(bytes(place)).hexdigest()[:8]}"


def peek(path: Path, kind: type[Body]) -> Body | None:
    """The first good copy, if there is one. Changes nothing."""
    for copy in (path, spare_of(path)):
        with suppress(OSError, DamagedError, NewerError):
            return read_body(copy, kind)
    return None


class SaveFolder:
    """Holds the folder for as long as it is open. Raises InUseError if another copy of the game has it."""

    def __init__(self, folder: Path, tell: Callable[[str], None]) -> None:
        self.folder, self._tell = folder, tell
        self._writer, self._is_open = Writer.open(folder), True
        self._writing: dict[Path, tuple[Future[None], float]] = {}
        """The last write of each file, and when to give up waiting for it."""

    @property
    def failure(self) -> str:
        return self._writer.failure

    def fetch(self, path: Path, kind: type[Body], what: str) -> Body | None:
        """The first good copy. A damaged one is moved aside; one that may yet be good is left where it is."""
        body, damage, kept = None, "", ""
        for copy in (path, spare_of(path)):
            try:
                body = read_body(copy, kind)
                break
            except (FileNotFoundError, NotADirectoryError):
                continue
            except DamagedError as error:
                place = self._keep(copy)
                damage, kept = damage or f"The {what} is damaged: {error}.", kept or str(place)
            except NewerError:
                self.bar(path, f"The {what} is from a newer version of the game. Update the game to use it.")
                break
            except OSError as error:
                self.bar(path, f"The {what} can't be read: {error.strerror} ({copy}).")
                break
        if damage:
            remedy = "There is no good copy" if body is None else "The last good copy has been put back"
            self._tell(f"{damage} {remedy}. The damaged file is kept as {kept}")
        if damage and isinstance(body, Struct):
            self.store(path, body)
        return body

    def bar(self, path: Path, why: str) -> None:
        """Leave both copies of a file that can't be used as they are."""
        self._writer.barred |= dict.fromkeys((path, spare_of(path)), why)
        self._tell(why)

    def is_barred(self, path: Path) -> bool:
        return path in self._writer.barred

    def clear(self, path: Path) -> None:
        """Set both copies aside, to make way for a new file."""
        copies = (path, spare_of(path))
        if kept := [place for copy in copies if (place := self._keep(copy))]:
            self._tell(f"The earlier save is kept as {kept[0]}.")
        for copy in copies:
            self._writer.barred.pop(copy, None)

    def _keep(self, copy: Path) -> Path | None:
        """Where it is kept, if there was a file. One that can't be moved yet is moved before any write."""
        try:
            return set_aside(copy)
        except FileNotFoundError:
            return None
        except OSError:
            self._writer.in_the_way.add(copy)
            return copy

    def store(self, path: Path, body: Struct | None) -> None:
        """Write both copies, or with None delete them."""
        self.put(dict.fromkeys((path, spare_of(path)), None if body is None else encode_body(body)))

    def put(self, files: Mapping[Path, bytes | None]) -> None:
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
        self._writer.put({}).result()

    def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._writer.flush()
            if not self.failure:
                self._drop_unused_editions()
            self._writer.close()

    def _drop_unused_editions(self) -> None:
        """Files are searched rather than read, since one that was set aside as damaged needs its own too."""
        with suppress(OSError):
            stored = b""
            for path in self.folder.rglob("*.json"):
                with path.open("rb") as file:
                    stored += file.read(MOST_BYTES)
            for path in self.folder.glob(f"editions/*{editions.SUFFIX}"):
                if os.fsencode(path.name.removesuffix(editions.SUFFIX)) not in stored:
                    path.unlink()
