"""Anyone in a battle: pools, states and buffs, and the settling that keeps them in range."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from tui_battle.battle.model.copying import copier
from tui_battle.battle.model.stats import CANNOT_MOVE, MAX_TP, NO_BUFFS, Build
from tui_battle.battle.protocol import events
from tui_battle.database.model.base import PARAMS, Position
from tui_battle.database.model.records import Skill, State
from tui_battle.database.model.tags import BattlerTag
from tui_battle.database.model.traits import Trigger

if TYPE_CHECKING:
    from tui_battle.battle.model.action import Action
    from tui_battle.battle.model.side import Side
    from tui_battle.battle.model.state import BattleState

MAX_BUFF = 2
MOST_ACTIONS = 9
"""That traits and effects can give one battler in a turn."""


class Battler:
    __slots__ = (
        "actions", "alive", "attacked", "banked", "battle", "budget", "buff_turns", "buffs", "build",
        "growth", "hidden", "hp", "hp_lost", "is_actor", "key", "kind", "knocked_out", "last_target", "level",
        "mp", "name", "place", "position", "resistance", "settled", "side", "speed", "sprite", "stacks",
        "state_turns", "states", "stats", "tired", "tp",
    )  # fmt: skip

    has_hp: ClassVar[bool] = True
    key: str
    kind: str
    name: str
    sprite: str
    level: int
    is_actor: bool

    def __init__(self, battle: BattleState, side: Side, build: Build) -> None:
        self.battle = battle
        self.side = side
        self.build = build
        self.stats = stats = build.plain
        self.hp = stats.mhp
        self.mp = stats.mmp
        self.tp = self.hp_lost = 0
        """The second is a running total, which healing leaves alone."""
        self.alive = True
        self.hidden = self.knocked_out = False
        self.attacked = False
        """It has aimed a move at the other side, or used one that runs a script."""
        self.settled = stats.steady
        """Settling would change nothing, so a change that stays in range can skip it."""
        self.states: tuple[State, ...] = ()
        """Highest priority first."""
        self.stacks: dict[str, int] = {}
        self.state_turns: dict[str, int] = {}
        self.resistance: Mapping[str, float] = {}
        self.buffs = self.buff_turns = self.growth = NO_BUFFS
        self.actions: list[Action] = []
        self.speed = 0.0
        self.position: Position = "ground"
        self.place = self.last_target = self.budget = self.banked = self.tired = 0

    def fork(self, battle: BattleState, side: Side) -> Self:
        """Its copy in another battle. Whatever else it holds must be replaced, never changed in place."""
        twin: Self = copier(type(self))(self)  # type: ignore[arg-type]  # classes are hashable
        twin.battle, twin.side, twin.actions = battle, side, self.actions.copy()
        twin.stacks, twin.state_turns = self.stacks.copy(), self.state_turns.copy()
        return twin

    def __repr__(self) -> str:
        return f"<{self.key} {self.name} {self.hp}/{self.stats.mhp}>"

    @property
    def dead(self) -> bool:
        return self.knocked_out and not self.hidden

    @property
    def can_move(self) -> bool:
        return not self.hidden and self.stats.restriction < CANNOT_MOVE

    @property
    def attack_skill(self) -> Skill:
        return self.stats.attack

    @property
    def is_front(self) -> bool:
        return bool(self.side.alive) and self.side.alive[0] is self

    @property
    def is_back(self) -> bool:
        return len(self.side.alive) > 1 and self.side.alive[-1] is self

    @property
    def most_slip_damage(self) -> int:
        """What poison and the like may take in one turn."""
        return self.hp if self.battle.database.system.slip_kills else max(self.hp - 1, 0)

    # Pools. An event passed in is told after the change, and before whatever follows from it.

    def gain_hp(self, amount: int, event: events.Event | None = None) -> None:
        self.hp = hp = self.hp + amount
        if amount < 0:
            self.hp_lost -= amount if hp >= 0 else amount - hp
        if event is not None:
            if excess := min(max(-hp, hp - self.stats.mhp, 0), abs(amount)):
                event = replace(event, excess=excess)
            self.battle.emit(event)
        if not (self.settled and 0 < hp <= self.stats.mhp) or self.knocked_out:
            self.settle()

    def gain_mp(self, amount: int, event: events.Event | None = None) -> None:
        self.mp += amount
        if event is not None:
            self.battle.emit(event)
        self.settle()

    def gain_tp(self, amount: int, event: events.Event | None = None) -> None:
        self.tp = tp = self.tp + amount
        if event is not None:
            self.battle.emit(event)
        if not self.settled or tp < 0:
            self.settle()
        elif tp > MAX_TP:
            self.tp = MAX_TP

    def recover_all(self) -> None:
        was_dead = self.dead
        self._wipe_states()
        self.hp, self.mp = self.stats.mhp, self.stats.mmp
        if was_dead:
            self.battle.emit(events.Revived(self.key))

    def settle(self) -> None:
        """Bring everything back within the rules after a change."""
        if not self.stats.steady:
            self._steady_traits()
        stats, hp = self.stats, self.hp
        if not 0 <= hp <= stats.mhp:
            self.hp = hp = 0 if hp < 0 else stats.mhp
        if not 0 <= self.mp <= stats.mmp:
            self.mp = 0 if self.mp < 0 else stats.mmp
        if not 0 <= self.tp <= MAX_TP:
            self.tp = 0 if self.tp < 0 else MAX_TP
        self.settled = stats.steady
        if self.knocked_out:
            if hp:
                self.remove_state(self.battle.knockout)
        elif not hp:
            self.settled = False
            self.add_state(self.battle.knockout)

    def _steady_traits(self) -> None:
        self.refold()
        while (slot := self.stats.unfit_slot) is not None:
            self.take_off(slot)
        if resisted := self.stats.resisted:
            for state in resisted:
                self.stacks.pop(state.id, None)
            self._states_changed()

    def take_off(self, slot: int) -> None:
        raise NotImplementedError

    def rebuild(self) -> None:
        """Make a new build, after a change of growth, equipment, level or kind."""
        raise NotImplementedError

    def refold(self) -> None:
        states: tuple[State, ...] = ()
        for state in self.states:
            states += (state,) * self.stacks[state.id] if state.traits else (state,)
        self.stats = stats = self.build.stats(states, self.buffs)
        if stats.conditions:
            met = self.battle.flow.conditions_met(self)
            self.stats = self.build.stats(states, self.buffs, met)
        self.settled = False

    # States

    def add_state(self, state_id: str, turns: int | None = None, stacks: int = 1) -> bool:
        """Put a state on, or renew it. False if it can't land."""
        battle = self.battle
        state = battle.database.states.get(state_id)
        if state is None or not self.accepts(state):
            return False
        if state.cancels in self.stacks:
            self.remove_state(state.cancels)
            return True
        held = self.stacks.get(state_id, 0)
        if turns is None:
            turns = state.turns
            if state.max_turns > turns:
                turns += battle.dice.below(1 + state.max_turns - turns, "duration")
        if held and state.reapply != "reset":
            turns = self._renewed(state, turns)
        self.state_turns[state_id] = turns
        if state_id == battle.knockout:
            self._fall(state)
        elif held < state.stacks:
            self._take_on(state, min(held + stacks, state.stacks))
        elif battle.reporting:
            battle.emit(events.StateChanged(self.key, state, "added"))
        return True

    def _renewed(self, state: State, turns: int) -> int:
        left = self.state_turns[state.id]
        if state.reapply == "add_on_enemies" and self.is_actor:
            return max(left, turns)
        return left + ((turns + 1) // 2 if state.reapply == "add_half" else turns)

    def accepts(self, state: State) -> bool:
        stats, removed = self.stats, self.battle.move.removed
        if not self.alive or (state.restriction_removes and stats.restriction):
            return False
        if (resists := stats.state_resist) and (state.id in resists or not resists.isdisjoint(state.tags)):
            return False
        return not (removed and (self, state) in removed)

    def _take_on(self, state: State, stacks: int) -> None:
        battle = self.battle
        if state.group:
            self.remove_states(s for s in self.states if s.group == state.group and s is not state)
        was_free = not self.stats.restriction
        self.stacks[state.id] = stacks
        self._states_changed()
        if battle.reporting:
            battle.emit(events.StateChanged(self.key, state, "added"))
        if was_free and self.stats.restriction:
            battle.flow.on_restricted(self)
            self.remove_states(held for held in self.states if held.restriction_removes)
        self.settle()
        if state.triggers:
            battle.flow.fire(
                [trigger for trigger in state.triggers if trigger.on == "state_added"], self, self
            )

    def _fall(self, knockout: State) -> None:
        battle = self.battle
        on_fall = self.stats.triggers.get("fallen", ())
        if self.hp > 0:
            self.hp_lost += self.hp
        self.hp = self.tired = 0
        self.buffs = self.buff_turns = NO_BUFFS
        self.stacks = {knockout.id: 1}
        self._states_changed()
        if self.stats.restriction:
            battle.flow.on_restricted(self)
        if battle.reporting:
            battle.emit(events.Fell(self.key))
        self.settle()
        if battle.dialect.triggers:
            self._after_fall(on_fall)

    def _after_fall(self, on_fall: Sequence[Trigger]) -> None:
        flow = self.battle.flow
        flow.fire(on_fall, self, self)
        for ally in self.side.alive:
            if self.dead:
                flow.fire(ally.stats.triggers.get("ally_fallen", ()), ally, self)

    def remove_state(self, state_id: str) -> None:
        if state_id not in self.stacks:
            return
        battle = self.battle
        state = battle.database.states[state_id]
        revived = state_id == battle.knockout
        if revived and self.hp == 0:
            self.hp = 1
        del self.stacks[state_id]
        self._states_changed()
        if battle.reporting:
            battle.emit(
                events.Revived(self.key) if revived else events.StateChanged(self.key, state, "removed")
            )
        self.settle()
        if battle.move.removed is not None:
            battle.move.removed += ((self, state),)

    def remove_states(self, states: Iterable[State]) -> None:
        for state in list(states):
            self.remove_state(state.id)

    def _wipe_states(self) -> None:
        self.stacks = {}
        self._states_changed()

    def _states_changed(self) -> None:
        stacks, battle = self.stacks, self.battle
        known = battle.database.states
        states: tuple[State, ...] = ()
        for state_id in stacks:
            states += (known[state_id],)
        self.states = states if len(states) < 2 else _by_precedence(states)
        self.knocked_out = knocked_out = battle.knockout in stacks
        if self.alive == (knocked_out or self.hidden):
            self.alive = not self.alive
            self.side.recount()
        self.refold()

    def count_down(self, states: Iterable[State]) -> None:
        turns = self.state_turns
        for state in states:
            if turns[state.id] > 0:
                turns[state.id] -= 1

    def expire(self, timing: str) -> bool:
        """Remove the states of this timing that have run out. True if there were any."""
        expired = False
        for state in self.states:
            if state.expires == timing and self.state_turns[state.id] <= 0:
                self.remove_state(state.id)
                expired = True
        return expired

    # Buffs

    def shift_buff(self, index: int, step: int, turns: int) -> None:
        """Move a parameter's stage up or down by one."""
        if not self.alive:
            return
        stage = min(max(self.buffs[index] + step, -MAX_BUFF), MAX_BUFF)
        if stage * step > 0:
            self.buff_turns = replaced(self.buff_turns, index, max(self.buff_turns[index], turns))
        self._set_buff(index, stage, step)

    def reset_buff(self, index: int) -> None:
        if self.alive and self.buffs[index]:
            self.buff_turns = replaced(self.buff_turns, index, 0)
            self._set_buff(index, 0, 0)

    def _set_buff(self, index: int, stage: int, step: int) -> None:
        buffs = replaced(self.buffs, index, stage)
        self.buffs = NO_BUFFS if buffs == NO_BUFFS else buffs
        self.refold()
        if self.battle.reporting:
            self.battle.emit(events.BuffChanged(self.key, PARAMS[index], step))
        self.settle()

    def count_down_buffs(self) -> None:
        left = tuple([turns - 1 if turns > 0 else turns for turns in self.buff_turns])
        self.buff_turns = NO_BUFFS if left == NO_BUFFS else left

    def expire_buffs(self) -> bool:
        expired = [index for index, stage in enumerate(self.buffs) if stage and not self.buff_turns[index]]
        for index in expired:
            self.reset_buff(index)
        return bool(expired)

    # Coming and going

    def grow(self, index: int, amount: int) -> None:
        self.growth = replaced(self.growth, index, self.growth[index] + amount)
        self.rebuild()
        self.settle()

    def leave(self) -> None:
        """Run from the battle. As in RPG Maker, it does not settle."""
        self.hidden = True
        self.actions = []
        self._wipe_states()
        self.battle.emit(events.Fled(self.key))

    def appear(self) -> None:
        if self.hidden:
            self.hidden = False
            self._states_changed()
            self.battle.emit(events.Appeared(self.key))

    def on_leave_battle(self) -> None:
        """Drop whatever lasts only for a battle."""
        self.actions = []
        for state in self.states:
            if state.ends_with_battle:
                self.remove_state(state.id)
        if self.buffs is not NO_BUFFS:
            for index in range(len(PARAMS)):
                self.reset_buff(index)
        if BattlerTag.PRESERVE_TP not in self.stats.tags:
            self.tp = 0


def replaced(figures: tuple[int, ...], index: int, figure: int) -> tuple[int, ...]:
    return (*figures[:index], figure, *figures[index + 1 :])


@lru_cache(maxsize=1024)
def _by_precedence(states: tuple[State, ...]) -> tuple[State, ...]:
    return tuple(sorted(states, key=lambda state: (-state.priority, state.number)))
