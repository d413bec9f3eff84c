"""Remake the pictures in this folder: `python -m screenshots [NAME...]`. It needs DejaVu Sans Mono."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from screenshots.camera import Camera, save_film
from screenshots.hands import FRAME, Hands
from tests.ui.kit import Player, play
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.campaign.new_run import RunChoices
from tui_battle.database.loading import load
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.run.map import MapScreen
from tui_battle.ui.title.title import TitleScreen

FOLDER = Path(__file__).parent
COLUMNS, ROWS = 120, 36
WHOLE_MAP = 150, 45
FILM_CELL, STILL_CELL = 8, 12
SEED = 1
REPORT_PARTS = 7
# The tale, the troop, the words on screen at which the reel starts, and its seconds.
REELS = (
    ("duo", "gander", "as it lands", 5),
    ("classic", "foreman_clinker", "Lantern Ray", 9),
    ("relay", "widow", "Turn 1", 11),
)


async def shoot_battle(tale: str, troop: str, words: str, camera: Camera, frames: int) -> list[Image.Image]:
    """So many frames of a battle, from when these words first show."""
    database, shots = load(tale), []
    battle = Battle(database, make_setup(database, troop, seed=SEED), watched=True)
    async with play(BattleScreen(battle), (COLUMNS, ROWS)) as player:

        def shoot() -> bool:
            if shots or words in player.text:
                shots.append(camera.shoot(player.strips, COLUMNS))
            return len(shots) == frames

        await Hands(player, shoot).play()
    if not shots:
        sys.exit(f"{words!r} never showed in the battle {troop} of {tale}: choose another moment.")
    return shots


def still(player: Player) -> Image.Image:
    return Camera(STILL_CELL).shoot(player.strips, player.app.size.width)


async def film(path: Path) -> None:
    camera = Camera(FILM_CELL)
    reels = [await shoot_battle(*moment, camera, round(seconds / FRAME)) for *moment, seconds in REELS]
    save_film(reels, path, FRAME)


def battle(tale: str, troop: str, words: str) -> Callable[[Path], Awaitable[None]]:
    async def shoot(path: Path) -> None:
        (await shoot_battle(tale, troop, words, Camera(STILL_CELL), 1))[0].save(path)

    return shoot


async def title(path: Path) -> None:
    async with play(TitleScreen(), (COLUMNS, ROWS)) as player:
        still(player).save(path)


async def act_map(path: Path) -> None:
    first = TitleScreen(first=lambda actions: actions.open_tale("duo", RunChoices(str(SEED))))
    async with play(first, WHOLE_MAP) as player:
        for _ in range(40):
            if isinstance(player.screen, MapScreen):
                still(player).save(path)
                return
            await (player.click("Skip") if "Skip" in player.text else player.press("enter"))
        sys.exit(f"The map never showed:\n{player.text}")


async def report(path: Path) -> None:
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
    "classic.png": battle("classic", "tall_reeds", "▶ Rook"),
    "duo.png": battle("duo", "night_watch", "GOOD"),
    "relay.png": battle("relay", "baron", "Tactics"),
    "sim.png": report,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        with TemporaryDirectory() as home:
            # Each picture starts with no saves, and the player's own are left alone.
            os.environ.update(HOME=home, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
            asyncio.run(PICTURES[name](FOLDER / name))
        print(f"{name}: {(FOLDER / name).stat().st_size // 1000} KB")
