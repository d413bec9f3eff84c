"""What sound costs, and how soon it answers a key. It plays through SDL's disk driver."""

import os
import re
import statistics
import tempfile
import time
from array import array
from pathlib import Path
from unittest.mock import patch

from benchmarks.harness import DOWN, Game, Row, p95
from benchmarks.motion import busiest_troop
from tui_battle.settings import Settings, save_settings
from tui_battle.sound.track import RATE

FRAME_BYTES = 4


def sound_process(game):
    tasks = Path(f"/proc/{game.process.pid}/task")
    return int("".join(path.read_text() for path in tasks.glob("*/children")))


def megabytes(pid):
    """Pages that processes share are split between them."""
    return int(re.search(r"Pss:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]) / 1024


def delay_of_sound(game, played):
    """From a key until its sound is mixed. The file grows in blocks, so count back from a block's end."""
    with played.open("rb") as file:
        file.seek(0, os.SEEK_END)
        sent = time.monotonic()
        game.send(DOWN)
        while time.monotonic() < sent + 5:
            game.read(0.001)
            samples = array("h", file.read())
            if any(samples):
                later = len(samples) - next(at for at, sample in enumerate(samples) if sample)
                return time.monotonic() - later * 2 / FRAME_BYTES / RATE - sent
    raise TimeoutError("no sound came")


def key_delays(played):
    save_settings(Settings(music_volume=0))
    with Game() as game:
        game.opening("New run")
        game.wait(2)
        for _ in range(20):
            yield delay_of_sound(game, played)
            game.wait(0.2)
    save_settings(Settings())


def battle(*options):
    """The frames a second, and the most memory that the game and its sound process held together."""
    troop = busiest_troop("classic")
    with Game("play", "classic", "--troop", troop, "--auto", "--seed", 1, *options, size=(160, 48)) as game:
        game.opening("Pause")
        game.wait(0.3)
        processes = [game.process.pid] if options else [game.process.pid, sound_process(game)]
        start, frames, most = time.monotonic(), 0, 0
        while time.monotonic() < start + 4:
            frames += len(game.watch(0.2).frames)
            most = max(most, sum(map(megabytes, processes)))
        return frames / (time.monotonic() - start), most


def rows():
    with tempfile.TemporaryDirectory() as folder:
        played = Path(folder, "played.raw")
        driver = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(played)}
        with patch.dict(os.environ, driver | dict.fromkeys(("SSH_CLIENT", "SSH_CONNECTION", "SSH_TTY"), "")):
            delays = [1000 * delay for delay in key_delays(played)]
            measured = f"{statistics.median(delays):.0f} ms; {p95(delays):.0f} ms"
            yield Row("From a key to its sound being mixed: median; p95", "30 ms", measured)
            (fps, memory), (muted_fps, muted_memory) = battle(), battle("--mute")
            yield Row("Frames a second, 160x48: with sound; muted", "The same", f"{fps:.0f}; {muted_fps:.0f}")
            measured = f"{memory:.0f} MB; {muted_memory:.0f} MB"
            yield Row("Memory of both processes in that battle; muted", "100 MB", measured)
