"""Where the game keeps its files, and how it replaces one without risking it."""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote_from_bytes, unquote_to_bytes

import platformdirs

APP_NAME = "tui-battle"
_QUOTED = "file:"
_FIRST_BYTES = 4096


def settings_folder() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False)


def data_folder() -> Path:
    """For saves, records and replays."""
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def tales_folder() -> Path:
    """It has a folder for each tale that has been played."""
    return data_folder() / "tales"


def reports_folder() -> Path:
    """For crash reports."""
    return platformdirs.user_log_path(APP_NAME, appauthor=False)


def cache_folder() -> Path:
    """For what can be worked out again."""
    return platformdirs.user_cache_path(APP_NAME, appauthor=False)


def path_as_text(path: str) -> str:
    """For a UTF-8 file. A path that the locale can't decode is quoted as in a URL."""
    try:
        path.encode()
    except UnicodeEncodeError:
        return _QUOTED + quote_from_bytes(os.fsencode(path))
    return path


def path_from_text(text: str) -> str:
    """The reverse of `path_as_text`, which may have run in another locale."""
    if text.startswith(_QUOTED):
        return os.fsdecode(unquote_to_bytes(text.removeprefix(_QUOTED)))
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        return os.fsdecode(text.encode())
    return text


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file, then replace it, so that a kill or an OSError leaves the old one whole.

    A symbolic link is followed, and the file keeps its permissions.
    """
    target = Path(os.path.realpath(path))
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{APP_NAME}-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def check_own(path: Path, kind: str, is_own: Callable[[bytes], bool]) -> None:
    """Raise OSError if anything is there but an empty file, or one that `is_own` knows by its first bytes."""
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(_FIRST_BYTES)
        if not start or is_own(start):
            return
    raise FileExistsError(
        errno.EEXIST, f"is not {kind}, so it is left as it is; name another file", str(path)
    )


def replace_own(path: Path, data: bytes, kind: str, is_own: Callable[[bytes], bool]) -> None:
    """Write a file that the user has named, but never over one of another kind."""
    check_own(path, kind, is_own)
    write_atomically(path, data)
