"""The rule sets. The one called `duo` is the class `Duo` in `duo/flow.py`, and likewise for any other."""

from functools import cache
from importlib import import_module

from tui_battle.battle.rules.base import Flow


@cache
def flow_for(rules: str) -> type[Flow]:
    """The pack reader has made sure that `rules` names a file of `content/common/rules`."""
    flow: type[Flow] = getattr(import_module(f"{__name__}.{rules}.flow"), rules.title())
    return flow
