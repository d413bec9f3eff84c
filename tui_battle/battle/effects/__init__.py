"""What each effect does. A new effect is a record in `database/model/effects.py` and one function here."""

from tui_battle.battle.effects import actors, poise, pools, states, tactics, world  # noqa: F401  (registered)
from tui_battle.battle.effects.registry import Handler, apply, shortcut

__all__ = ["Handler", "apply", "shortcut"]
