"""The pack that the simulator's tests play."""

from functools import cache
from pathlib import Path

from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.lab.matchup import Matchup

RATS = Path(__file__).parent / "rats_pack"


@cache
def rats():
    return load(str(RATS))


def matchup(*troops, policy="attack", seed=0):
    return Matchup(
        rats(), tuple(make_setup(rats(), troop, max_turns=20) for troop in troops), policy, seed=seed
    )
