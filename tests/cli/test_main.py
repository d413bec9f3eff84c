import os
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.lab.rats import RATS

COMMAND = [sys.executable, "-m", "tui_battle"]


def test_help_loads_neither_the_engine_nor_a_display():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "--help"], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}

    assert done.returncode == 0 and "sim" in done.stdout
    assert loaded.isdisjoint({"rich", "textual", "tui_battle.battle"})


def test_the_version_is_shown():
    assert (
        subprocess.check_output([*COMMAND, "--version"], text=True) == f"tui-battle {version('tui-battle')}\n"
    )


def endless_trace():
    arguments = ["sim", str(RATS), "--troop", "rat", "--trace", "--battles", "999999999", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen([*COMMAND, *arguments, "--policy", "attack"], start_new_session=True, **pipes)
    process.stdout.readline()
    return process


def test_a_closed_pipe_is_quiet():
    with endless_trace() as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_stops_every_worker_without_a_traceback():
    with endless_trace() as process:
        os.killpg(process.pid, signal.SIGINT)
        _, messages = process.communicate(timeout=20)
    assert (process.returncode, messages) == (130, b"")


def descendants(pid):
    children = map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())
    return [each for child in children for each in (child, *descendants(child))]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_killed_worker_is_reported_and_does_not_hang_the_rest():
    with endless_trace() as process:
        time.sleep(0.1)  # nobody is reading, so a worker is likely to be in the middle of a result
        os.kill(descendants(process.pid)[-1], signal.SIGKILL)
        _, messages = process.communicate(timeout=20)
    assert process.returncode == 1 and messages.count(b"\n") == 1 and b"a worker was killed" in messages


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_no_worker_outlives_the_command(name):
    with endless_trace() as process:
        process.send_signal(getattr(signal, name))
        assert process.communicate(timeout=20)[1] == b""  # a worker would hold the pipes open


def test_redirected_output_is_utf_8_whatever_the_locale():
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    report = subprocess.check_output(
        [*COMMAND, "sim", str(RATS), "--battles", "2", "--jobs", "1"], env=legacy
    )
    assert "─" in report.decode("utf-8")
