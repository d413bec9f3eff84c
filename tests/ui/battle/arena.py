"""Battles of the test pack, on screen."""

from functools import cache
from pathlib import Path

from tests.ui.kit import Seat
from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.ui.battle.screen import BattleScreen

PACK = Path(__file__).parent / "packs" / "classic"


@cache
def database(pack=PACK):
    return load(str(pack))


def battle(troop="slugs", pack=PACK, **setup):
    return Battle(database(pack), make_setup(database(pack), troop, **setup), watched=True)


def asked(seat):
    """Let time pass until a window is open, or the battle has ended."""
    conductor = seat.screen.conductor
    return seat.until(lambda: conductor.desk.window or conductor.finished)


def fight(troop="slugs", pack=PACK, size=(80, 24), speed="instant", **settings):
    """A seat at the first menu."""
    return asked(Seat(BattleScreen(battle(troop, pack)), size, speed=speed, **settings))


def told(seat):
    return [logged.sentence.text for logged in seat.screen.conductor.log.history]
