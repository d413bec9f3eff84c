"""What duo and relay have in common: one line a side, action budgets, and small whole numbers."""

from collections.abc import Iterable
from functools import cached_property
from math import floor

from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.actions.enemy_ai import choose_action, open_options
from tui_battle.battle.actions.per_hit_traits import live_sum
from tui_battle.battle.actions.perform import perform
from tui_battle.battle.actions.reactions import react
from tui_battle.battle.model.action import BLANK, Action
from tui_battle.battle.model.battler import MOST_ACTIONS, Battler
from tui_battle.battle.model.compiled_skill import CompiledSkill
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.state import BattleState
from tui_battle.battle.model.stats import CANNOT_MOVE, LARGEST, NO_BUFFS
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Asking
from tui_battle.battle.protocol.setup import Opening
from tui_battle.battle.protocol.views import Affinity
from tui_battle.battle.rules.base import Flow
from tui_battle.battle.targeting import find_targets
from tui_battle.battle.triggers import fire_at
from tui_battle.database.model.records import State
from tui_battle.database.model.tags import BattlerTag

MOST_DAMAGE = 99
_FIRST_STRIKE_ODDS = 0.05


class FlatFlow(Flow):
    layout = "line"
    troop_room = 4
    counts_actions = True

    @cached_property
    def _encounter(self) -> Opening:
        """Rolled once, so that a retry opens the same way."""
        if self.battle.setup.opening != "random":
            return self.battle.setup.opening
        roll = self.battle.dice.fraction("opening")
        if roll < _FIRST_STRIKE_ODDS:
            return "party"
        return "enemy" if roll > 1 - _FIRST_STRIKE_ODDS else "normal"

    def announce(self) -> Opening:
        """Settle who has the advantage, and say so."""
        battle, opening = self.battle, self._encounter
        if opening == "enemy" and battle.party.has(BattlerTag.NO_SURPRISE):
            opening = "normal"
        battle.emit(events.BattleStarted(opening))
        return opening

    def refill(self, battler: Battler) -> None:
        extra = int(battler.stats.moves) + battler.banked
        battler.budget = min(max(1 + extra, 0), MOST_ACTIONS) if extra else 1
        battler.banked = battler.tired = 0

    def start_turn(self) -> None:
        self.open_turn()
        self.battle.turn += 1
        self.scripts.new_turn()
        self.fire_turn_start()
        for foe in self.battle.foes:
            self.plan(foe)

    def is_free(self, battler: Battler) -> bool:
        return battler.budget > 0 and battler.alive and battler.stats.restriction < CANNOT_MOVE

    def plan(self, foe: Foe) -> None:
        foe.actions = []
        if self.is_free(foe):
            options = open_options(foe)
            for _ in range(foe.budget):
                foe.actions.append(choose_action(foe, options))

    def act(self, user: Battler, action: Action) -> Asking[None]:
        """One action with all that answers it."""
        battle = self.battle
        yield from perform(user, action.skill, find_targets(user, action))
        if battle.reactions:
            yield from react(battle)
        for foe in battle.foes:
            if not foe.actions and foe.budget > 0 and foe.alive:  # woken, say: its intent must show again
                self.plan(foe)
        if battle.reporting:
            yield None

    def enemy_acts(self, foe: Foe) -> Asking[None]:
        if not foe.actions:
            self.plan(foe)
        action = foe.actions.pop(0) if foe.actions else BLANK
        foe.budget -= 1
        if action is BLANK:
            self.battle.note("rested", foe.name)
        elif refusal(foe, action.skill):
            self.battle.note("spoiled", foe.name, action.skill.name)
        else:
            yield from self.act(foe, action)
        if foe.budget <= 0 and "go_ended" in foe.stats.triggers:
            fire_at("go_ended", foe, foe)

    def rest(self, hero: Battler, refreshed: bool = True) -> None:
        self.battle.note("rested", hero.name)
        if refreshed:
            fire_at("rest", hero, hero)

    def strike_first(self, foe: Foe) -> Asking[None]:
        """One free attack, before the first turn."""
        options = open_options(foe)
        foe.actions = [
            choose_action(foe, tuple(option for option in options if option.action.skill.damage) or options)
        ]
        foe.budget = 1
        self.battle.first_strike = True
        yield from self.enemy_acts(foe)
        self.battle.first_strike = False

    def age_states(self, battler: Battler, states: Iterable[State]) -> None:
        """Count these states down, and drop whatever has run out."""
        battler.count_down(states)
        battler.expire("turn_end")
        battler.expire("action_end")

    def age(self, battler: Battler, states: Iterable[State]) -> None:
        """Once a turn for each battler, since its buffs count down too."""
        if battler.states:
            self.age_states(battler, states)
        if battler.buff_turns is not NO_BUFFS:
            battler.count_down_buffs()
            battler.expire_buffs()

    @staticmethod
    def affinity(compiled: CompiledSkill, user: Battler, target: Battler) -> Affinity:
        if target.is_actor:
            return ""
        edge = live_sum("damage_bonus", target, user) + target.stats.def_ - armour(target)
        return "weak" if edge > 0 else "resisted" if edge < 0 else ""


def power(compiled: CompiledSkill, user: Battler, target: Battler) -> int:
    battle = user.battle
    value = compiled.formula(user, target, battle)
    if not value > 0:
        return 0
    if user.is_actor and battle.move.timing.grade == "perfect" and not battle.move.hit:
        rules = battle.database.system.timing
        value += rules.perfect_bonus if rules.perfect_ms and battle.move.user is user else 0
    return floor(value if value < LARGEST else LARGEST)


def blocked_off(battle: BattleState, amount: float) -> int:
    """What an ordinary block takes off a blow."""
    return max(floor(amount * battle.database.system.timing.block_share + 0.5), 1)


def parry_risk(battle: BattleState) -> int:
    """What a hit adds if the player tried to parry it, and missed."""
    parry = battle.database.system.timing.parry
    return parry.risk if parry and battle.move.timing.parry else 0


def healing(compiled: CompiledSkill, user: Battler, target: Battler) -> int:
    return -floor(power(compiled, user, target) * target.stats.rec)


def armour(target: Battler) -> float:
    """The lowest of its defences against the move's tags, with its usual one where it has none."""
    entries = target.stats.defence_against
    if not entries:
        return target.stats.def_
    return min((entries[tag] for tag in target.battle.move.tags if tag in entries), default=target.stats.def_)


def at_difficulty(battle: BattleState, user: Battler, attack: float) -> float:
    scale = battle.setup.enemy_damage
    return attack if user.is_actor or scale == 1 else floor(attack * scale + 0.5)
