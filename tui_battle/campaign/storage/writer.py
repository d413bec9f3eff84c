"""Writes files on a thread of its own, so that a slow disk never holds up a frame."""

import atexit
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Lock

from tui_battle.files import write_atomically


class Writer:
    """Only a file's latest contents are written. It is closed at exit, so none is dropped."""

    def __init__(self, report: Callable[[OSError | None], None]) -> None:
        """`report` is called on the writer's thread after each round, with the failure if there was one."""
        self._report = report
        self._waiting: dict[Path, bytes | None] = {}
        self._lock = Lock()
        self._thread = ThreadPoolExecutor(1, "saving")
        atexit.register(self.close)

    def put(self, files: Mapping[Path, bytes | None]) -> Future[None]:
        """Replace these files in order, then delete those given as None. Any that failed are retried."""
        with self._lock:
            self._waiting = {path: data for path, data in self._waiting.items() if path not in files} | dict(
                files
            )
        return self._thread.submit(self._write)

    def flush(self) -> None:
        self.put({}).result()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._thread.shutdown()
        self._write()

    def _write(self) -> None:
        with self._lock:
            files, self._waiting = self._waiting, {}
        failure: OSError | None = None
        left: dict[Path, bytes | None] = {}
        for path, data in sorted(files.items(), key=lambda file: file[1] is None):
            try:
                if data is not None:
                    write_atomically(path, data)
                elif failure:
                    left[path] = None  # what takes its place may be the very thing that failed
                else:
                    path.unlink(missing_ok=True)
            except OSError as error:
                failure, left[path] = error, data
        with self._lock:
            self._waiting = left | self._waiting
        if files:
            self._report(failure)
