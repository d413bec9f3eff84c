"""What RPG Maker's battles do however their time passes: the start, menus, actions, upkeep and the end."""

from abc import abstractmethod
from math import floor
from typing import Self

from tui_battle.battle.actions import menus, rewards
from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.actions.enemy_ai import auto_action, choose_action, open_options
from tui_battle.battle.actions.perform import perform
from tui_battle.battle.effects.poise import regain_poise
from tui_battle.battle.effects.pools import shift
from tui_battle.battle.model.action import BLANK, Action
from tui_battle.battle.model.battler import MOST_ACTIONS, Battler
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.model.stats import CANNOT_MOVE, NO_BUFFS, NO_SKILL
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.refusals import NO_ESCAPE, NOT_OFFERED, Refusal
from tui_battle.battle.protocol.requests import Asking, Cancel, Command, CommandRequest, MenuOption, Order
from tui_battle.battle.protocol.revisions import Mend
from tui_battle.battle.protocol.setup import Opening
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.rules.base import Flow
from tui_battle.battle.rules.classic.damage import affinity, damage
from tui_battle.battle.targeting import find_targets
from tui_battle.battle.triggers import fire_at
from tui_battle.database.model.tags import BattlerTag


class ClassicBase(Flow):
    """A subclass decides when commands are asked for and who joins the queue, in `fight`."""

    takes_orders = True
    builds_tp = True
    damage = staticmethod(damage)
    affinity = staticmethod(affinity)

    def __init__(self, battle: BattleState) -> None:
        super().__init__(battle)
        self.stage = "start"
        """`start` (between turns), `input`, `turn` or `turn_end`."""
        self.queue: list[Battler] = []
        """The next to act comes last."""
        self.subject: Battler | None = None
        self.opening: Opening = "normal"
        self.escape_ratio = 0.0
        self.counters_stopped = False
        self.aiming: Command | None = None
        """The command whose target is being picked."""

    def fork(self, battle: BattleState) -> Self:
        twin = super().fork(battle)
        twin.queue = [battle.battlers[battler.key] for battler in self.queue]
        twin.subject = self.subject and battle.battlers[self.subject.key]
        return twin

    @abstractmethod
    def fight(self) -> Asking[None]:
        """Go on from the position held until `BattleOverError` is raised."""

    def run(self) -> Asking[None]:
        try:
            if self.battle.phase == "init":
                self._start()
            yield from self.fight()
        except BattleOverError as over:
            self._end(over.args[0])

    def _start(self) -> None:
        battle = self.battle
        for battler in (*battle.members, *battle.foes):
            self.on_enter_battle(battler)
        party_agility, troop_agility = battle.party.mean_agility(), battle.troop.mean_agility()
        self.escape_ratio = 0.5 * party_agility / troop_agility if troop_agility else 1
        self.opening = battle.setup.opening
        if self.opening != "normal":
            self.opening = self._roll_opening(party_agility >= troop_agility)
        battle.enter("start")
        if battle.reporting:
            battle.emit(events.BattleStarted(self.opening))
        if battle.dialect.triggers:
            self.fire_battle_start(self.opening)

    def _roll_opening(self, quicker: bool) -> Opening:
        battle = self.battle
        opening = battle.setup.opening
        if opening == "random":
            keen = 4 if battle.party.has(BattlerTag.MORE_PREEMPTIVE) else 1
            if battle.dice.happens((0.05 if quicker else 0.03) * keen, "opening"):
                return "party"
            opening = "enemy" if battle.dice.happens(0.03 if quicker else 0.05, "opening") else "normal"
        if opening == "enemy" and battle.party.has(BattlerTag.NO_SURPRISE):
            return "normal"
        return "party" if opening == "partner" else opening

    def on_enter_battle(self, battler: Battler) -> None:
        if BattlerTag.PRESERVE_TP not in battler.stats.tags:
            battler.tp = self.battle.dice.below(25, "opening")

    def is_turn_end(self) -> bool:
        return self.stage == "turn_end"

    def test_end(self) -> None:
        battle = self.battle
        if not battle.party.alive:
            fled = [hero.hidden for hero in battle.members[: self.room]]
            escaped = any(fled) if battle.dialect.any_flight_is_escape else all(fled)
            raise BattleOverError("escape" if escaped else "defeat")
        if self.troop_is_beaten():
            raise BattleOverError("victory")

    # Planning

    def count_slots(self, battler: Battler) -> int:
        stats = battler.stats
        if battler.hidden or stats.restriction >= CANNOT_MOVE:
            return 0
        count = 1
        for chance in stats.extra_actions:
            count += self.battle.dice.happens(chance, "extra_action")
        if stats.moves or battler.banked:
            count = min(max(count + int(stats.moves) + battler.banked, 0), MOST_ACTIONS)
            battler.banked = 0
        return count

    def plan_hero(self, hero: Hero) -> int:
        """Returns how many of its actions the player is to choose."""
        count = self.count_slots(hero)
        if hero.stats.auto_battle:
            hero.actions = [auto_action(hero) for _ in range(count)]
        elif hero.stats.restriction:
            hero.actions = [Action(hero.stats.attack)] * count
        else:
            hero.actions = [BLANK] * count
            return count
        return 0

    def plan(self, foe: Foe) -> None:
        foe.actions = []
        if count := self.count_slots(foe):
            options = open_options(foe)
            while len(foe.actions) < count:
                foe.actions.append(choose_action(foe, options))

    def ask_action(self, hero: Hero, slot: int) -> Asking[Action | None]:
        """A command and then, if need be, its target. None if the player goes back from the command."""
        while True:
            answer = self.aiming or (yield CommandRequest(hero.key, True, slot))
            if type(answer) is Order:
                return Action(self.battle.database.skills.get(answer.skill, NO_SKILL), answer.aim)
            if type(answer) is Cancel:
                return None
            if answer.verb == Verb.AUTO:
                return auto_action(hero)
            skill = menus.skill_for(hero, answer.verb, answer.key) or NO_SKILL
            self.aiming = answer
            action = yield from self.choose_target(hero, skill, answer.target)
            self.aiming = None
            if action:
                return action

    def try_escape(self) -> None:
        battle = self.battle
        success = self.opening == "party" or battle.dice.happens(self.escape_ratio, "escape")
        battle.emit(events.EscapeTried(success))
        if success:
            raise BattleOverError("escape")
        self.escape_ratio += 0.1
        for hero in battle.heroes:
            hero.actions = []

    def menu(self, hero: Hero | None) -> list[MenuOption]:
        if hero is None:
            odds = 1 if self.opening == "party" else min(self.escape_ratio, 1)
            escape = MenuOption(Verb.ESCAPE, refusal=self.refusal(None, Verb.ESCAPE, ""), chance=odds)
            return [MenuOption(Verb.FIGHT), escape]
        attack, guard = menus.command_option(hero, Verb.ATTACK), menus.command_option(hero, Verb.GUARD)
        return [attack, *menus.skill_menus(hero), guard, menus.item_menu(hero)]

    def commands(self, hero: Hero | None) -> list[tuple[str, str]]:
        if hero is None:
            return [(Verb.FIGHT, ""), (Verb.ESCAPE, "")]
        skills = menus.listed_skill_commands(hero)
        return [(Verb.ATTACK, ""), *skills, (Verb.GUARD, ""), *menus.battle_item_commands(hero)]

    def refusal(self, hero: Hero | None, verb: str, key: str) -> Refusal | None:
        if hero is None:
            if verb == Verb.ESCAPE:
                return None if self.battle.can_escape else NO_ESCAPE
            return None if verb == Verb.FIGHT else NOT_OFFERED
        if verb == Verb.AUTO:
            return None
        if verb == Verb.GUARD:
            return self._guard_refusal(hero)
        return menus.use_refusal(hero, None if verb == Verb.SPY else menus.skill_for(hero, verb, key))

    def _guard_refusal(self, hero: Hero) -> Refusal | None:
        guard = menus.skill_for(hero, Verb.GUARD, "")
        sealed = guard and Mend.GUARD_CAN_BE_SEALED not in self.battle.lacks and refusal(hero, guard)
        # Somebody sealed out of everything must still be able to pass the turn, without spending an item.
        others = (each for each in self.commands(hero) if each[0] in (Verb.ATTACK, Verb.SKILL))
        return sealed if sealed and not all(self.refusal(hero, *each) for each in others) else None

    # The turn

    def take_action(self, user: Battler) -> Action | None:
        """Its next action, unless that can no longer be performed."""
        action = user.actions.pop(0)
        if 0 < user.stats.restriction < CANNOT_MOVE:
            action = Action(user.stats.attack)
        if not refusal(user, action.skill):
            return action
        if self.battle.dialect.notes_small_changes and action is not BLANK:
            self.battle.note("spoiled", user.name, action.skill.name)
        return None

    def next_in_queue(self) -> Battler | None:
        queue = self.queue
        while queue:
            battler = queue.pop()
            if battler in battler.side.alive:
                return battler
        return None

    def after_action(self, user: Battler) -> None:
        battle = self.battle
        if battle.reporting:
            battle.enter("turn")
        if battle.dialect.wraps_up_at_once and not user.actions:
            self.wrap_up(user)
            self.subject = None

    def wrap_up(self, battler: Battler) -> bool:
        """True if anything may have changed."""
        changed = battler.expire("action_end") if battler.states else False
        if battler.buffs is not NO_BUFFS:
            changed |= battler.expire_buffs()
        if self.battle.reporting and battler.states:
            _tell_persisting(battler)
        if "go_ended" in battler.stats.triggers:
            fire_at("go_ended", battler, battler)
            return True
        return changed

    def order(self) -> list[Battler]:
        waiting = [battler for battler in reversed(self.queue) if battler.alive and battler.actions]
        return [self.subject, *waiting] if self.subject else waiting

    def cancel_turn(self) -> None:
        for battler in (*self.queue, *filter(None, [self.subject])):
            battler.actions = []

    def force(self, user: Battler, action: Action) -> None:
        user.actions = [action]
        self.battle.forced = (user, action)
        if user in self.queue:
            self.queue.remove(user)

    def perform_forced(self) -> Asking[None]:
        battle, dialect = self.battle, self.battle.dialect
        must_wait = dialect.forcing_needs_both_sides and not (battle.party.alive and battle.troop.alive)
        if not battle.forced or must_wait:
            return
        (user, action), battle.forced = battle.forced, None
        if self.subject and dialect.wraps_up_at_once:
            self.wrap_up(self.subject)
        self.counters_stopped |= dialect.forcing_stops_counters
        self.subject, self.stage, user.actions = user, "turn", []
        battle.enter("action")
        yield from perform(user, action.skill, find_targets(user, action), "forced")
        self.after_action(user)

    def upkeep_of(self, battler: Battler, counting: bool = True) -> None:
        has_triggers = self.battle.dialect.triggers
        if battler.alive:
            if battler.stats.regenerates:
                self._regenerate(battler)
            elif not battler.settled:
                battler.settle()
            if has_triggers:
                fire_at("tick", battler, battler)
        if counting and battler.buff_turns is not NO_BUFFS:
            battler.count_down_buffs()
        if states := battler.states:
            if counting:
                battler.count_down(states)
            battler.expire("turn_end")
        if has_triggers and isinstance(battler, Foe) and battler.enemy.poise:
            regain_poise(battler)

    def _regenerate(self, battler: Battler) -> None:
        if hp := max(floor(battler.stats.mhp * battler.stats.hrg), -battler.most_slip_damage):
            shift(battler, "hp", hp)
        if mp := floor(battler.stats.mmp * battler.stats.mrg):
            shift(battler, "mp", mp)
        battler.gain_tp(floor(100 * battler.stats.trg))

    # The end

    def _end(self, ending: str) -> None:
        battle = self.battle
        outcome = self.decide(ending)
        if outcome in ("escape", "abort", "timeout"):
            battle.enter("aborting")
        battle.enter("battle_end")
        self.on_leave_battle(revive=outcome == "defeat" and not self.game_over)
        if ending == "victory":
            foes = rewards.beaten(battle)
            exp = sum([foe.enemy.exp for foe in foes])
            rewards.pay_rewards(battle, foes, exp, sum([foe.enemy.gold for foe in foes]))
            rewards.share_experience(battle, exp)
        battle.enter("over")
        self.finish(outcome)


def _tell_persisting(battler: Battler) -> None:
    state = next((state for state in battler.states if state.persists), None)
    if state and battler.alive:
        battler.battle.emit(events.StateChanged(battler.key, state, "persists"))
