"""The classic rule set: RPG Maker's turn-based flow. Everyone plans, then acts in order of speed."""

from collections.abc import Mapping
from math import inf
from operator import attrgetter

from tui_battle.battle.actions.perform import perform
from tui_battle.battle.actions.reactions import land_projectiles
from tui_battle.battle.model.action import BLANK, Action
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.protocol.requests import Asking, CommandRequest
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.rules.classic.base import ClassicBase
from tui_battle.battle.targeting import confused_targets, find_targets

_PARTY_MENU = CommandRequest()
_BY_SPEED = attrgetter("speed")


class Classic(ClassicBase):
    """Phases: init, start, input, turn, action, turn_end, aborting, battle_end, over."""

    def __init__(self, battle: BattleState) -> None:
        super().__init__(battle)
        self.slots: tuple[tuple[str, int], ...] = ()
        """The commands to be asked for this turn: each a hero's key, and which of its actions."""
        self.at = -1
        """The slot being asked about. Before the first stands the party's own menu."""
        self.speed_rolls: Mapping[str, int] | None = None
        """Each battler's luck in this turn's order, in a pack that settles it before planning."""

    def fight(self) -> Asking[None]:
        """A checkpoint, then one step, and so on."""
        battle, scripts = self.battle, self.scripts
        party, troop, has_triggers = battle.party, battle.troop, battle.dialect.triggers
        while True:
            if self.stage == "input":
                yield from self._take_commands()
                self._begin_turn()
            if battle.reporting:
                yield None
            if has_triggers or battle.forced or battle.ending or not (party.alive and troop.alive):
                yield from self.checkpoint()
            elif (scripts.armed or battle.reserved_scripts) and (due := scripts.take_due(self.is_turn_end())):
                yield from self.checkpoint(due)
            if self.stage == "turn":
                action = self._next_action()
                if action and (user := self.subject):
                    confused = user.stats.restriction
                    if battle.reporting:
                        battle.enter("action")
                    yield from perform(
                        user, action.skill, confused_targets(user) if confused else find_targets(user, action)
                    )
                    self.after_action(user)
                elif self.stage == "turn_end" and battle.projectiles:
                    yield from land_projectiles(battle)
            elif self.stage == "turn_end" and battle.dialect.upkeep_after_pages:
                self._upkeep()
                self.stage = "start"
            else:
                self._plan_turn()

    def _plan_turn(self) -> None:
        battle = self.battle
        self.open_turn()
        if battle.dialect.triggers:
            self.fire_turn_start()
            self.test_end()
        slots = []
        for hero in battle.heroes:
            for slot in range(self.plan_hero(hero)):
                slots.append((hero.key, slot))
        for foe in battle.foes:
            self.plan(foe)
        if battle.database.system.settled_order:
            self.speed_rolls = {
                battler.key: battle.dice.below(battler.stats.speed_spread, "speed")
                for battler in battle.party.members + battle.troop.members
            }
        if self.opening == "party":
            for foe in battle.foes:
                foe.actions = []
        if slots and self.opening != "enemy":
            self.slots, self.at, self.stage = tuple(slots), -1, "input"
            battle.enter("input")
        else:
            self._begin_turn()

    def _take_commands(self) -> Asking[None]:
        """Next and prior command walk every slot."""
        battle, slots = self.battle, self.slots
        while self.at < len(slots):
            if self.at < 0:
                if (yield _PARTY_MENU).verb == Verb.ESCAPE:
                    self.try_escape()
                    return
                self.at = 0
            key, slot = slots[self.at]
            hero = battle.hero(key)
            if action := (yield from self.ask_action(hero, slot)):
                hero.actions[slot] = action
                self.at += 1
            else:
                self.at -= 1
                if self.at >= 0:
                    key, slot = slots[self.at]
                    battle.battlers[key].actions[slot] = BLANK

    def _begin_turn(self) -> None:
        self.battle.turn += 1
        self.scripts.new_turn()
        self._build_queue()
        self.stage = "turn"
        self.battle.enter("turn")

    def _build_queue(self) -> None:
        battle = self.battle
        dice, rolls = battle.dice, self.speed_rolls
        queue = battle.party.members + battle.troop.members
        if self.opening != "normal":
            queue = list(battle.party.members if self.opening == "party" else battle.troop.members)
        for battler in queue:
            stats, slowest = battler.stats, inf
            for action in battler.actions:
                luck = dice.below(stats.speed_spread, "speed") if rolls is None else rolls[battler.key]
                speed: float = stats.agi + luck + action.skill.speed
                if stats.attack_speed and action.skill is stats.attack:
                    speed += stats.attack_speed
                if speed < slowest:
                    slowest = speed
            battler.speed = slowest
        queue.sort(key=_BY_SPEED, reverse=True)
        queue.reverse()
        self.queue = queue

    def _next_action(self) -> Action | None:
        """Go down the queue to an action that can be performed. None after any other step that matters."""
        subject = self.subject
        while True:
            if subject is None:
                subject = self.subject = self.next_in_queue()
                if subject is None:
                    self._end_turn()
                    return None
            if not subject.actions:
                changed = self.wrap_up(subject)
                subject = self.subject = (
                    None if self.battle.dialect.wraps_up_at_once else self.next_in_queue()
                )
                if changed:
                    return None
            elif action := self.take_action(subject):
                return action

    def _end_turn(self) -> None:
        self.stage = "turn_end"
        self.battle.enter("turn_end")
        if self.battle.turn:
            self.opening = "normal"
        if not self.battle.dialect.upkeep_after_pages:
            self._upkeep()

    def _upkeep(self) -> None:
        battle = self.battle
        counting, self.counters_stopped = not self.counters_stopped, False
        for battler in battle.party.members + battle.troop.members:
            self.upkeep_of(battler, counting)
        if battle.dialect.triggers:
            self.close_turn()
