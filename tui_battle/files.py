"""Where the game keeps its files, and how it replaces one without risking it."""

import os
import tempfile
from pathlib import Path

import platformdirs

APP_NAME = "tui-battle"


def settings_folder() -> Path:
    return platformdirs.user_config_path(APP_NAME, appauthor=False)


def data_folder() -> Path:
    """For saves, records and replays."""
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def reports_folder() -> Path:
    """For crash reports."""
    return platformdirs.user_log_path(APP_NAME, appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    """Write beside the file, then replace it, so that a kill or an OSError leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
