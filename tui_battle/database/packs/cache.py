"""Built-in content is read and checked once, and then kept, as Python keeps bytecode."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from tui_battle.database.packs import built_in
from tui_battle.files import cache_folder, write_atomically

Content = TypeVar("Content")

_unwritten: dict[Path, bytes] = {}
"""What the disk has refused."""


def cached(name: str, kind: type[Content], read: Callable[[], Content]) -> Content:
    """What `read` gave last time, unless the content or the code that reads it has changed since."""
    path = cache_folder() / f"{name}.msgpack"
    stamp = msgspec.msgpack.encode([*_stamps(built_in.content_root()), *_stamps(Path(__file__).parents[1])])
    with suppress(OSError, ValueError, msgspec.DecodeError):
        kept = _unwritten.get(path) or path.read_bytes()
        if kept.startswith(stamp):
            return msgspec.msgpack.decode(kept[len(stamp) :], type=kind)
    content = read()
    with suppress(OSError, UnicodeError):  # a folder's name may not be Unicode
        _unwritten[path] = stamp + msgspec.msgpack.encode(content)
        write_atomically(path, _unwritten[path])
        del _unwritten[path]
    return content


def _stamps(folder: Path | str) -> Iterator[tuple[bytes, int, int]]:
    with suppress(OSError), os.scandir(folder) as children:
        for child in children:
            if child.name.lower().endswith((".toml", ".py")):
                with suppress(OSError):
                    yield os.fsencode(child), child.stat().st_mtime_ns, child.stat().st_size
            elif child.is_dir(follow_symlinks=False) and child.name != "__pycache__":
                yield from _stamps(child.path)
