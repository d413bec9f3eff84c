"""What the shared rules ask of a rule set. `rules.base.Flow` answers what is the same in all of them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.protocol.refusals import Refusal
from tui_battle.battle.protocol.requests import Asking, MenuOption, Timing, TimingRequest
from tui_battle.battle.protocol.setup import Member
from tui_battle.battle.protocol.views import Affinity, GaugeView
from tui_battle.database.model.effects import BaseEffect
from tui_battle.database.model.prompts import Block, Flourish, Prompt
from tui_battle.database.model.records import Enemy, Skill
from tui_battle.database.model.traits import Trigger

if TYPE_CHECKING:
    from tui_battle.battle.model.action import Action, Move
    from tui_battle.battle.model.battler import Battler
    from tui_battle.battle.model.foe import Foe
    from tui_battle.battle.model.hero import Hero
    from tui_battle.battle.model.state import BattleState


class RuleSet(ABC):
    layout: ClassVar[Literal["ranks", "line"]] = "ranks"
    room: ClassVar[int] = 4
    troop_room: ClassVar[int] = 8
    block: ClassVar[Block | None] = None
    """How any enemy attack can be blocked, if it can."""
    takes_orders: ClassVar[bool] = False
    counts_actions: ClassVar[bool] = False
    builds_tp: ClassVar[bool] = False
    favours_front: ClassVar[bool] = False
    longest_affliction: ClassVar[int] = 0
    """The most turns for which a foe can inflict a state; 0 for no limit."""
    hides_hp: ClassVar[bool] = False
    """An enemy's exact HP shows only once its kind has been studied."""

    game_over = False

    # The flow

    @abstractmethod
    def run(self) -> Asking[None]:
        """Play from the position that the flow holds.

        On a fork made at a command or target request, that means asking it again, with no other effect.
        """

    @abstractmethod
    def fork(self, battle: BattleState) -> Self:
        """Its copy for a fork of its battle."""

    @abstractmethod
    def plan(self, foe: Foe) -> None:
        """Choose an enemy's actions for this turn."""

    @abstractmethod
    def is_turn_end(self) -> bool: ...

    @abstractmethod
    def cancel_turn(self) -> None: ...

    @abstractmethod
    def force(self, user: Battler, action: Action) -> None: ...

    @abstractmethod
    def perform_forced(self) -> Asking[None]: ...

    @abstractmethod
    def play_move(
        self,
        user: Battler,
        skill: Skill,
        target: Battler | None,
        press: Callable[[TimingRequest], Timing] | None = None,
    ) -> None:
        """One action now, with the reactions and scripts that follow from it. See `Battle.play_move`."""

    def order(self) -> list[Battler]:
        """Who is still to act this turn, where there is a queue."""
        return []

    def turn_of(self, battler: Battler) -> int:
        """The turn that it is in, from 1. With time progress each battler counts its own."""
        return battler.battle.turn + 1

    def gauge_views(self) -> dict[str, GaugeView]:
        """By battler, where time fills gauges."""
        return {}

    def empty_gauge(self, battler: Battler) -> None:  # noqa: B027 - most rule sets have none
        """Make it charge again from nothing."""

    def ticks_to_spare(self) -> int | None:
        """How many ticks can pass before anything happens, if time runs while this request waits."""
        return None

    def on_restricted(self, battler: Battler) -> None:
        """It has just fallen, or lost control of itself."""
        battler.actions = []

    def is_free(self, battler: Battler) -> bool:
        return battler.alive and battler.can_move

    # Menus

    @abstractmethod
    def menu(self, hero: Hero | None) -> list[MenuOption]: ...

    @abstractmethod
    def commands(self, hero: Hero | None) -> list[tuple[str, str]]:
        """The verb and key of each option that the menu could have, allowed or not."""

    @abstractmethod
    def refusal(self, hero: Hero | None, verb: str, key: str) -> Refusal | None:
        """Why this command can't be given now, if there is a reason."""

    @abstractmethod
    def usable(self, user: Battler, skill: Skill) -> bool: ...

    # A move

    @staticmethod
    @abstractmethod
    def damage(compiled: CompiledSkill, user: Battler, target: Battler, critical: bool) -> int:
        """What one hit takes; negative if it restores."""

    @staticmethod
    @abstractmethod
    def affinity(compiled: CompiledSkill, user: Battler, target: Battler) -> Affinity: ...

    @abstractmethod
    def prepare_move(self, move: Move, user: Battler) -> None:
        """Add to a move what this rule set knows of it."""

    @abstractmethod
    def within_reach(self, user: Battler, skill: Skill, found: list[Battler]) -> list[Battler]: ...

    @abstractmethod
    def command(
        self, prompt: Prompt | Flourish, user: Battler, targets: list[Battler], skill: Skill | None
    ) -> Asking[Timing]:
        """Ask for an action command, or for the defence against an enemy's move."""

    # Battlers

    @abstractmethod
    def make_hero(self, member: Member) -> Hero: ...

    @abstractmethod
    def on_enter_battle(self, battler: Battler) -> None: ...

    @abstractmethod
    def on_leave_battle(self, revive: bool) -> None:
        """Drop from the party whatever lasts only for a battle."""

    @abstractmethod
    def bring_in(self, enemy: Enemy, pays: bool) -> bool:
        """Put an enemy in an emptied place, or a new one. False if there is no room."""

    # The same in every rule set. Battlers and formulas reach the rows above them through these

    @staticmethod
    @abstractmethod
    def apply(effect: BaseEffect, a: Battler, b: Battler, battle: BattleState) -> None: ...

    @staticmethod
    @abstractmethod
    def pay(user: Battler, skill: Skill) -> None: ...

    @staticmethod
    @abstractmethod
    def count_hits(move: Move) -> int: ...

    @staticmethod
    @abstractmethod
    def conditions_met(battler: Battler) -> tuple[str, ...]:
        """Which of the conditions on its traits hold."""

    @staticmethod
    @abstractmethod
    def fire(triggers: Sequence[Trigger], owner: Battler, other: Battler) -> None: ...
