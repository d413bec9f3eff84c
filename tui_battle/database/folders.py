"""A pack's or project's folder, on disk or inside a `package.nw`, read by name without ever leaving it.

A path may go on through an archive as if it were a folder: `Game/package.nw/www/data`.
"""

import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tui_battle.database.faults import ContentError

MAX_FILE_MEGABYTES = 64
ARCHIVE_SUFFIX = ".nw"
UTF8_NAME = 0x800


def folded(name: str) -> str:
    """The same for names that differ only in letter case, or in how a Mac stores their accents."""
    return unicodedata.normalize("NFC", name).casefold()


class Folder:
    """Whatever can't be read raises a `ContentError` that names it. Each subfolder is listed only once."""

    def __init__(self, root: Path) -> None:
        with reading(root):
            self.root = root.resolve()
        self._listings: dict[Path, dict[str, list[Path]]] = {}

    def find(self, *names: str) -> Path | None:
        """The entry that these names lead to. One that is spelt exactly so comes first."""
        path = self.root
        with reading(self.root.joinpath(*names)):
            for name in names:
                matches = self._listing(path).get(folded(name))
                if not matches:
                    return None
                path = path / name if path / name in matches else matches[0]
                if path.is_symlink() and not path.resolve().is_relative_to(self.root):
                    raise ContentError.about(
                        path, "is a link to somewhere outside the project, which is never read"
                    )
        return path

    def find_path(self, path: str) -> Path | None:
        """As a person writes it, with either kind of slash."""
        return self.find(*(name for name in path.replace("\\", "/").split("/") if name != "."))

    def entries(self, *names: str) -> list[Path]:
        """What a subfolder holds, or without names, what the folder itself does."""
        path = self.find(*names)
        with reading(path or self.root):
            return [entry for same in self._listing(path).values() for entry in same] if path else []

    def read(self, *names: str) -> bytes | None:
        """None if there is no such file."""
        path = self.find(*names)
        return read_file(path) if path else None

    def _listing(self, path: Path) -> dict[str, list[Path]]:
        if path not in self._listings:
            listing: dict[str, list[Path]] = {}
            for entry in sorted(_entries(path)):
                listing.setdefault(folded(entry.name), []).append(entry)
            self._listings[path] = listing
        return self._listings[path]


def archive_of(path: Path) -> Path | None:
    """The archive that the path is, or goes through."""
    named = (each for each in (path, *path.parents) if each.suffix.lower() == ARCHIVE_SUFFIX)
    return next((each for each in named if each.is_file()), None)


def saved_at(path: Path) -> int:
    with reading(path):
        return (archive_of(path) or path).stat().st_mtime_ns


def read_file(path: Path) -> bytes:
    with reading(path):
        archive = archive_of(path)
        member = _index(archive, saved_at(archive)).files.get(path) if archive else None
        if not member and (archive or not path.is_file()):
            raise ContentError.about(path, "is not an ordinary file")
        if (member.file_size if member else path.stat().st_size) > MAX_FILE_MEGABYTES * 2**20:
            raise ContentError.about(path, f"is larger than the limit of {MAX_FILE_MEGABYTES} MB")
        if not (archive and member):
            return path.read_bytes()
        with zipfile.ZipFile(archive) as opened, opened.open(member) as file:
            return file.read(member.file_size)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ContentError.about(path, f"can't be read: {error.strerror or error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        # A RuntimeError is a link that leads in a circle, or a password or compression that zipfile lacks.
        raise ContentError.about(path, f"can't be read: {error}") from None


def _entries(path: Path) -> list[Path]:
    if archive := archive_of(path):
        return list(_index(archive, saved_at(archive)).folders.get(path, ()))
    return list(path.iterdir()) if path.is_dir() else []


class _Index(NamedTuple):
    files: dict[Path, zipfile.ZipInfo]
    folders: dict[Path, set[Path]]


@lru_cache(maxsize=2)
def _index(path: Path, _saved_at: int) -> _Index:
    index = _Index({}, defaultdict(set))
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
    for member in members:
        entry = path
        for name in _member_name(member).replace("\\", "/").split("/"):
            if name not in ("", ".", ".."):
                index.folders[entry].add(entry := entry / name)
        if not member.is_dir():
            index.files[entry] = member
    return index


def _member_name(member: zipfile.ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, which zipfile then takes for code page 437."""
    if member.flag_bits & UTF8_NAME:
        return member.filename
    return member.filename.encode("cp437").decode(errors="replace")
