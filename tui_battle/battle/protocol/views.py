"""Frozen views of a battle, so that a display can lag behind the engine."""

from typing import Literal, TypeAlias

from msgspec import Struct

from tui_battle.database.model.base import Position
from tui_battle.database.model.records import Skill, State

Affinity: TypeAlias = Literal["", "weak", "resisted"]


GaugeMode: TypeAlias = Literal["", "charging", "charged", "casting", "ready", "acting"]
TICKS_A_SECOND = 60


class GaugeView(Struct, frozen=True):
    """A battler's gauge in a time-progress battle."""

    mode: GaugeMode
    charge: float
    """From 0 to 1."""
    rate: float
    """What each tick adds to that."""


class StateView(Struct, frozen=True):
    state: State
    turns: int | None
    """None if it does not expire."""
    stacks: int


class IntentView(Struct, frozen=True):
    skill: Skill
    target: str
    """Empty if it has not aimed yet."""


class BattlerView(Struct, frozen=True, kw_only=True):
    key: str
    kind: str
    """The id of its actor or enemy."""
    name: str
    sprite: str
    hp: int
    mhp: int
    mp: int
    mmp: int
    tp: int
    alive: bool
    hidden: bool
    can_move: bool
    position: Position
    tags: frozenset[str]
    states: tuple[StateView, ...]
    """Highest priority first, the knock-out included."""
    buffs: tuple[int, ...]
    """A stage from -2 to 2 for each parameter."""
    intents: tuple[IntentView, ...]
    """What an enemy plans to do."""
    incoming: tuple[tuple[Skill, int], ...]
    """Projectiles bound for its place, each with the turn ends left before it lands."""
    budget: int | None
    """Actions left this turn, in rule sets that count them."""
    tired: int
    front: bool
    """It stands in front, in rule sets where that matters."""
    has_hp: bool
    """False for duo's partner, whom damage knocks out for some turns instead."""
    studied: bool
    """Its exact HP may be shown."""
    defence: int


class PoolView(Struct, frozen=True):
    id: str
    name: str
    value: int
    size: int
    unit: int


class BattleView(Struct, frozen=True, kw_only=True):
    turn: int
    party: tuple[BattlerView, ...]
    """Those who fight, front first."""
    troop: tuple[BattlerView, ...]
    """Hidden and fallen members keep their places."""
    pools: tuple[PoolView, ...]
    order: tuple[str, ...]
    """Who is still to act this turn, where the rule set queues them."""
    gold: int
    gauges: dict[str, GaugeView] = {}
    """By battler, in a time-progress battle."""

    def in_play(self) -> list[BattlerView]:
        """The enemies that stand, then the party with its fallen."""
        return [foe for foe in self.troop if foe.alive] + [hero for hero in self.party if not hero.hidden]
