"""A project's pictures and sounds by name, decrypted in memory where the game was deployed that way."""

from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from tui_battle.database.faults import ContentError
from tui_battle.database.folders import Folder, read_file, saved_at
from tui_battle.database.rpgmaker.files import ProjectFiles

SUFFIXES = {"img": (".png", ".png_", ".rpgmvp"), "audio": (".ogg", ".ogg_", ".rpgmvo")}
"""By top folder: plain, then as MZ encrypts, then as MV does."""
SIGNATURE, HEADER_LENGTH = b"RPGMV", 16


class Asset(NamedTuple):
    """A file that exists. It differs once the file is saved again, so it can be the key of a cache."""

    root: Path
    path: Path
    saved_at: int

    def read(self) -> bytes | None:
        """The plain content, or None if it can't be read, is too large or lacks its key."""
        try:
            content = read_file(self.path)
            return _decrypted(content, _key(self.root)) if content.startswith(SIGNATURE) else content
        except (ContentError, ValueError):
            return None


class Assets:
    """The assets under a project's root, which is `Database.art.root`. Nothing here raises."""

    def __init__(self, root: Path) -> None:
        self._folder = Folder(root)

    def find(self, folder: str, name: str) -> Asset | None:
        """As in `find("audio/bgm", "Battle1")` or `find("img/enemies", "Slime")`."""
        try:
            for suffix in SUFFIXES[folder.partition("/")[0]]:
                if path := self._folder.find(*f"{folder}/{name}{suffix}".split("/")):
                    return Asset(self._folder.root, path, saved_at(path))
        except ContentError:
            pass
        return None


class _Encryption(Struct, rename="camel"):
    encryption_key: str = ""


def _key(root: Path) -> bytes:
    return bytes.fromhex(ProjectFiles(root / "data").decode("System.json", _Encryption).encryption_key)


def _decrypted(content: bytes, key: bytes) -> bytes:
    """After the header, only as many bytes again are scrambled."""
    scrambled, rest = content[HEADER_LENGTH : 2 * HEADER_LENGTH], content[2 * HEADER_LENGTH :]
    return bytes(byte ^ mask for byte, mask in zip(scrambled, key, strict=True)) + rest
