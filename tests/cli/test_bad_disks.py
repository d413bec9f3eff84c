"""The real program, where it can't save."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.campaign.walking import PACK

resource = pytest.importorskip("resource")

COMMAND = [sys.executable, "-B", "-m", "tui_battle", "play", PACK, "--plain", "--seed", "1"]
NEW_RUN, ONWARDS = "1\nAda\n", "1\n" * 6


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    play(NEW_RUN)
    (folder,) = tmp_path.glob("*/tales/*")
    return folder


def play(typed, prefix=(), loses_progress=False, **options):
    done = subprocess.run([*prefix, *COMMAND], input=typed, capture_output=True, text=True, **options)
    if loses_progress:
        assert done.returncode == 1 and done.stderr.startswith("Your latest progress was not saved.")
    else:
        assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*") if path.is_file()}


def test_with_no_room_it_says_so_once_and_the_earlier_save_stays(folder):
    before = files(folder)

    told = play(
        ONWARDS, loses_progress=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
    )

    assert told.count("Can't save") == 1 and files(folder) == before


def test_in_a_read_only_folder_it_says_so_once_and_plays_on(folder):
    as_anyone = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    if as_anyone and not Path("/usr/bin/setpriv").exists():
        pytest.skip("No folder is read-only to root.")
    before = files(folder)
    folder.chmod(0o555)

    told = play(ONWARDS, as_anyone, loses_progress=True)

    folder.chmod(0o755)
    assert told.count("Can't save") == 1 and files(folder) == before


def test_a_second_copy_says_so_and_leaves_the_first_ones_save_alone(folder):
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        before = files(folder)

        told = play("Go back\n")

        assert "open in another window" in told and files(folder) == before
