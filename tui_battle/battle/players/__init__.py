"""Bots. They play as a person does: read the request, give an answer."""

from tui_battle.battle.players.player import Player, play_out
from tui_battle.battle.players.random import RandomPlayer
from tui_battle.battle.players.reference import AttackPlayer, AutoPlayer, RotatePlayer
from tui_battle.battle.players.repeat import RepeatPlayer
from tui_battle.battle.players.smart import ExpertPlayer, SmartPlayer

__all__ = ["POLICIES", "Player", "make_player", "play_out", "watched_bot"]

POLICIES: dict[str, type[Player]] = {
    "attack": AttackPlayer,
    "rotate": RotatePlayer,
    "auto": AutoPlayer,
    "random": RandomPlayer,
    "repeat": RepeatPlayer,
    "smart": SmartPlayer,
    "expert": ExpertPlayer,
}


def make_player(policy: str, seed: int = 0, accuracy: float = 1.0) -> Player:
    """`accuracy` is how often it passes a timing prompt."""
    return POLICIES[policy](seed, accuracy)


def watched_bot(seed: int) -> Player:
    """The bot that a player watches: good, but it misses now and then."""
    return make_player("smart", seed, 0.85)
