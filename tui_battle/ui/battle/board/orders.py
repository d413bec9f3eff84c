"""The orders of this round and the last, and the questions that they answer without a key."""

from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    Command,
    CommandRequest,
    Request,
    Target,
    TargetRequest,
)
from tui_battle.battle.protocol.verbs import REPEATABLE, Verb
from tui_battle.battle.rules.classic.flow import Classic
from tui_battle.battle.targeting import AIMED_SCOPES, FALLEN_SCOPES, FOE_SCOPES
from tui_battle.database.model.effects import Recover
from tui_battle.database.model.records import Skill

Slot: TypeAlias = tuple[str, int]
"""A hero's key, and which of its actions in a turn."""


class Order(NamedTuple):
    command: Command
    skill: Skill | None


class Orders:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self.kept: dict[Slot, Order] = {}
        """Where a whole round is planned first: its orders, also for heroes after the one being asked."""
        self.slot: Slot = ("", 0)
        self.is_showing_repeat = self.is_repeating = self.stops_at_next = False
        self._latest: dict[Slot, Order] = {}
        self._foe = ""
        """The enemy last aimed at by anyone."""
        self._has_fought = False

    @property
    def slots(self) -> tuple[Slot, ...]:
        """Those of this round, if all its orders are given before it starts."""
        flow = self._battle.state.flow
        return flow.slots if isinstance(flow, Classic) else ()

    def start_round(self) -> None:
        self.kept = {}
        self.is_showing_repeat = self.is_repeating = False

    def note(self, request: Request | None, answer: Answer) -> None:
        """Call it before the battle takes the answer."""
        match request, answer:
            case CommandRequest(actor=""), Command():
                self._has_fought, self.stops_at_next = True, False
            case CommandRequest(), Command():
                self.slot = request.actor, request.slot
                self._keep(Order(answer, self._battle.skill_for(answer)))
            case TargetRequest(), Target() if order := self._latest.get(self.slot):
                if order.skill is request.skill:
                    self._keep(order._replace(command=replace(order.command, target=answer.key)))
            case TargetRequest(), Cancel():
                self.kept.pop(self.slot, None)
            case CommandRequest(), Cancel():
                self.stops_at_next = True
        if not self.slots:
            self.is_showing_repeat = False

    def _keep(self, order: Order) -> None:
        if order.command.verb not in REPEATABLE:
            return
        before = self._latest.get(self.slot)
        if order.command.target and order.skill and order.skill.target in FOE_SCOPES:
            self._foe = order.command.target
        elif not order.command.target and before:  # until it is aimed, the cursor starts where it last was
            order = order._replace(command=replace(order.command, target=before.command.target))
        self._latest[self.slot] = order
        if self.slots:
            self.kept[self.slot] = order

    # Questions that need no key

    def unasked(self, request: Request) -> Answer | None:
        battle = self._battle
        if isinstance(request, TargetRequest):
            if self.slot[0] != request.actor:  # a saved battle may resume here
                self.slot = request.actor, 0
            return Target(request.candidates[0]) if len(request.candidates) == 1 else None
        if not isinstance(request, CommandRequest):
            return None
        if not request.actor:
            is_wanted = not self._has_fought or isinstance(battle.answers[-1], Cancel)
            return None if is_wanted else Command(Verb.FIGHT)
        self.slot = request.actor, request.slot
        stops, self.stops_at_next = self.stops_at_next, False
        if self.is_repeating:
            order = self.latest(self.slot)
        elif self.slot in self.slots[:-1] and not stops:
            order = self.kept.get(self.slot)  # the last hero is always asked, since that starts the round
        else:
            return None
        return order and battle.aimed(order.command)

    def forget_from(self, slot: Slot) -> None:
        self.is_showing_repeat = False
        for later in self.slots[self.slots.index(slot) :] if slot in self.slots else ():
            self.kept.pop(later, None)

    # Repeat

    def latest(self, slot: Slot) -> Order | None:
        return self._latest.get(slot) or self._latest.get((slot[0], 0))

    def can_repeat(self, request: CommandRequest) -> bool:
        order = self.latest((request.actor, request.slot) if request.actor else (*self.slots, self.slot)[0])
        return order is not None and (not request.actor or self._battle.aimed(order.command) is not None)

    def show_repeat(self) -> None:
        """Put everyone's last orders on the board, without starting the round."""
        self.is_showing_repeat = True
        self.kept = {slot: order for slot in self.slots if (order := self.latest(slot))}

    def after(self, request: Request | None) -> list[tuple[str, Order]]:
        """The orders that would follow the one being chosen."""
        if self.slots:
            first = self.slots.index(self.slot) + 1 if getattr(request, "actor", "") else 0
            return [(slot[0], self.kept[slot]) for slot in self.slots[first:] if slot in self.kept]
        if not self.is_showing_repeat:
            return []
        return [
            (hero.key, order)
            for hero in self._battle.state.heroes
            if hero.alive and (order := self.latest((hero.key, 0)))
            for _ in range(hero.budget - (hero.key == self.slot[0]))
        ]

    # Where the cursor starts

    def first_target(self, skill: Skill | None, candidates: list[str]) -> str:
        if not (skill and candidates and skill.target in AIMED_SCOPES):
            return ""
        battlers = [self._battle.state.battlers[key] for key in candidates]
        order = self.latest(self.slot)
        last = order.command.target if order else ""
        if last in candidates and order and order.skill is skill and self._is_decided:
            return last
        if skill.target in FALLEN_SCOPES:
            return min(battlers, key=lambda battler: battler.hp).key
        if skill.target not in FOE_SCOPES and _heals(skill):
            wounded = [battler for battler in battlers if battler.alive and battler.has_hp] or battlers
            return min(wounded, key=lambda battler: battler.hp / battler.stats.mhp).key
        return next((key for key in (last, self._foe) if key in candidates), candidates[0])

    @property
    def _is_decided(self) -> bool:
        return self.is_showing_repeat or self.slot in self.kept


def _heals(skill: Skill) -> bool:
    if skill.damage and skill.damage.kind == "recover" and skill.damage.pool == "hp":
        return True
    return any(isinstance(effect, Recover) and effect.pool == "hp" for effect in skill.effects)
