"""The rule sets. The one called `duo` is the class `Duo` in `duo/flow.py`, and likewise for any other."""

from functools import cache
from importlib import import_module

from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol.revisions import Mend
from tui_battle.battle.rules.base import Flow


@cache
def flow_for(rules: str) -> type[Flow]:
    """The pack reader has made sure that `rules` names a file of `content/common/rules`."""
    flow: type[Flow] = getattr(import_module(f"{__name__}.{rules}.flow"), rules.title())
    return flow


def flow_of(battle: BattleState) -> Flow:
    system = battle.database.system
    if system.battle_system == "turns" or Mend.TIME_PROGRESS in battle.lacks:
        return flow_for(system.rules)(battle)
    from tui_battle.battle.rules.classic.time_progress import TimeProgress

    return TimeProgress(battle)
