"""Content in a player's words, with its real numbers. No Textual, so that plain text can use it too."""

from tui_battle.text.explain.entries import Fact, explain

__all__ = ["Fact", "explain"]
