"""Remake the pictures in this folder: `python -m screenshots [NAME...]`. It needs DejaVu Sans Mono."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from screenshots.camera import Camera, save_film
from screenshots.hands import FRAME, play
from tests.ui.kit import Seat
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.run.map import MapScreen
from tui_battle.ui.run.title import TitleScreen

FOLDER = Path(__file__).parent
COLUMNS, ROWS = 120, 36
WHOLE_MAP = 150, 45
FILM_CELL, STILL_CELL = 8, 12
SEED = 1
REPORT_PARTS = 7
# The tale, the troop, the words on screen at which the reel starts, and its seconds.
REELS = (
    ("duo", "gander", "Turn 2", 7.5),
    ("classic", "foreman_clinker", "Lantern Ray", 9),
    ("relay", "widow", "Turn 1", 11),
)


def battle_until(tale: str, troop: str, words: str) -> tuple[Seat, Iterator[None]]:
    """A battle played until these words show, and the rest of its frames."""
    database = load(tale)
    battle = Battle(database, make_setup(database, troop, seed=SEED), watched=True)
    seat = Seat(BattleScreen(battle), (COLUMNS, ROWS))
    frames = play(seat)
    if not any(words in seat.text for _ in frames):
        sys.exit(f"{words!r} never showed in the battle {troop} of {tale}: choose another moment.")
    return seat, frames


def still(seat: Seat) -> Image.Image:
    return Camera(STILL_CELL).shoot(seat.screen.picture(), seat.app.cells.width)


def film(path: Path) -> None:
    camera = Camera(FILM_CELL)

    def reel(tale: str, troop: str, words: str, seconds: float) -> list[Image.Image]:
        seat, frames = battle_until(tale, troop, words)
        return [camera.shoot(seat.screen.picture(), COLUMNS) for _ in islice(frames, round(seconds / FRAME))]

    save_film((reel(*each) for each in REELS), path, FRAME)


def battle(tale: str, troop: str, words: str) -> Callable[[Path], None]:
    return lambda path: still(battle_until(tale, troop, words)[0]).save(path)


def title(path: Path) -> None:
    still(Seat(TitleScreen(), (COLUMNS, ROWS))).save(path)


def act_map(path: Path) -> None:
    seat = Seat(TitleScreen(first=lambda lobby: lobby.open_tale("duo", SEED)), WHOLE_MAP)
    for _ in range(40):
        if isinstance(seat.screen, MapScreen):
            still(seat.wait(1)).save(path)
            seat.press("p").click("Save and go to title")
            return
        if "Skip" in seat.text:
            seat.click("Skip")
        else:
            seat.press("enter").wait(1)
    sys.exit(f"The map never showed:\n{seat.text}")


def report(path: Path) -> None:
    words = ["sim", "classic", "--troop", "granny_gulp", "--battles", "100"]
    environment = os.environ | {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm-256color"}
    command = [sys.executable, "-m", "tui_battle", *words]
    output = subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", check=True
    ).stdout
    top = Text("\n\n").join(Text.from_ansi(output).split("\n\n")[:REPORT_PARTS])
    text = Text.assemble(("$ ", "dim"), (f"tui-battle {' '.join(words)}\n", "bold"), top)
    console = Console(width=84)
    Camera(STILL_CELL).shoot(console.render_lines(Padding(text, (1, 2))), console.width).save(path)


PICTURES = {
    "play.gif": film,
    "title.png": title,
    "map.png": act_map,
    "classic.png": battle("classic", "tall_reeds", "Weak to"),
    "duo.png": battle("duo", "night_watch", "GOOD"),
    "relay.png": battle("relay", "baron", "Tactics"),
    "sim.png": report,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        with TemporaryDirectory() as home:
            # Each picture starts with no saves, and the player's own are left alone.
            os.environ.update(HOME=home, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
            PICTURES[name](FOLDER / name)
        print(f"{name}: {(FOLDER / name).stat().st_size // 1000} KB")
