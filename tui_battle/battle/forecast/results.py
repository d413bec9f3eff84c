"""A forecast, as plain data. Whatever is not marked as uncertain happens however the dice fall."""

from typing import NamedTuple

from msgspec import Struct

from tui_battle.battle.protocol.views import Affinity
from tui_battle.database.model.records import Skill, State


class Span(NamedTuple):
    low: int = 0
    high: int = 0


class Impact(Struct, frozen=True, kw_only=True):
    """What one move does to one battler, if the move is made."""

    damage: Span = Span()
    """Over all its hits, and past the last HP too."""
    healing: Span = Span()
    hits: int = 0
    """The most that are aimed at it. With none, it is only touched by what the move sets off."""
    is_certain: bool = True
    """False if the move may go to someone else."""
    hit_chance: float = 1
    affinity: Affinity = ""
    turned: str = ""
    """How it may turn a hit away: `counter`, `reflection` or `substitute`."""
    states: dict[State, float | None] = {}
    """Those that it may gain, each with its chance where that is a single figure."""
    pools: dict[str, Span] = {}
    """What it loses of anything but HP."""
    knocks_out: bool = False
    may_knock_out: bool = False


class MoveForecast(Struct, frozen=True, kw_only=True):
    user: str
    skill: Skill
    kind: str
    """As in `ActionStarted`."""
    is_certain: bool
    """False if its user may be stopped first."""
    impacts: dict[str, Impact]


class Forecast(Struct, frozen=True, kw_only=True):
    moves: tuple[MoveForecast, ...] = ()
    hp: dict[str, Span] = {}
    """Where each will stand. It leaves out those whose HP is a secret, or who may change form."""
    order: tuple[str, ...] = ()
    order_is_certain: bool = True
    outcome: str = ""
    """How the battle ends, if it is certain to."""
    plays: int = 0
    """How many forks it took."""

    def moves_of(self, user: str) -> list[MoveForecast]:
        """Those that it has planned, without its reactions."""
        return [move for move in self.moves if move.user == user and move.kind == "chosen"]
