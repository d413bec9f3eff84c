"""Battles of the test pack, on screen."""

from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.ui.battle.screen import BattleScreen

PACK = Path(__file__).parent / "packs" / "classic"
DUO, RELAY = PACK.with_name("duo"), PACK.with_name("relay")


@cache
def database(pack=PACK):
    return load(str(pack))


def battle(troop="slugs", pack=PACK, **setup):
    return Battle(database(pack), make_setup(database(pack), troop, **setup), watched=True)


async def asked(player, *keys):
    """Press these keys, and let time pass until a window is open or the battle has ended."""
    screen = player.screen
    await player.press(*keys)
    return await player.until(lambda: screen.windows.current or screen.controller.finished, step=0.4)


@asynccontextmanager
async def fight(troop="slugs", pack=PACK, size=(80, 24), speed="instant", **settings):
    """A player at the first menu. `troop` may be a battle."""
    fought = battle(troop, pack) if isinstance(troop, str) else troop
    async with play(BattleScreen(fought), size, speed=speed, **settings) as player:
        yield await asked(player)


def told(player):
    return [logged.sentence.text for logged in player.screen.controller.log.history]
