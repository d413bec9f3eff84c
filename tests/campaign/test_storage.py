import errno
import os

import pytest

from tui_battle.files import write_atomically


def test_writing_makes_the_folder_and_leaves_only_the_file(tmp_path):
    path = tmp_path / "saves" / "run.json"

    write_atomically(path, b"first")
    write_atomically(path, b"second")

    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == b"second"


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "saves" / "run.json"
    write_atomically(path, b"first")

    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError):
        write_atomically(path, b"second")

    assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == b"first"
