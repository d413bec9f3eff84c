"""The pack in this folder, and battles from it."""

from functools import cache
from pathlib import Path

from tui_battle.battle.manager import Battle
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load

PRACTICE = str(Path(__file__).parent)


@cache
def practice():
    return load(PRACTICE)


def slug_fight():
    return Battle(practice(), make_setup(practice(), "slug", seed=1), watched=True)
