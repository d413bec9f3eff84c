"""The classic rule set: RPG Maker's flow. Everyone plans, then acts in order of speed."""

from math import floor, inf
from operator import attrgetter

from tui_battle.battle.actions import menus, rewards
from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.actions.enemy_ai import auto_action, choose_action, open_options
from tui_battle.battle.actions.perform import perform
from tui_battle.battle.actions.targeting import confused_targets, find_targets
from tui_battle.battle.effects.pools import shift
from tui_battle.battle.model.action import BLANK, Action
from tui_battle.battle.model.battler import MOST_ACTIONS, Battler
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.model.stats import CANNOT_MOVE, NO_BUFFS, NO_SKILL
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.refusals import NO_ESCAPE, NOT_OFFERED, Refusal
from tui_battle.battle.protocol.requests import Asking, Cancel, CommandRequest, MenuOption, Order
from tui_battle.battle.protocol.setup import Opening
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.rules.base import Flow
from tui_battle.battle.rules.classic.damage import affinity, damage

_PARTY_MENU = CommandRequest()
_BY_SPEED = attrgetter("speed")


class Classic(Flow):
    """Phases: init, start, input, turn, action, turn_end, aborting, battle_end, over."""

    takes_orders = True
    builds_tp = True
    damage = staticmethod(damage)
    affinity = staticmethod(affinity)

    def __init__(self, battle: BattleState) -> None:
        super().__init__(battle)
        self.stage = "start"
        """`start` (between turns), `turn` or `turn_end`."""
        self.queue: list[Battler] = []
        """The next to act comes last."""
        self.subject: Battler | None = None
        self.opening: Opening = "normal"
        self.escape_ratio = 0.0
        self.counters_stopped = False

    def run(self) -> Asking[None]:
        try:
            self._start()
            yield from self._fight()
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
        if battle.tricks:
            self.fire_all("battle_start")
            if self.opening != "normal":
                self.fire_all("ambush", battle.party.alive if self.opening == "party" else battle.troop.alive)

    def _roll_opening(self, quicker: bool) -> Opening:
        battle = self.battle
        opening = battle.setup.opening
        if opening == "random":
            keen = 4 if battle.party.has("more_preemptive") else 1
            if battle.dice() < (0.05 if quicker else 0.03) * keen:
                return "party"
            opening = "enemy" if battle.dice() < (0.03 if quicker else 0.05) else "normal"
        if opening == "enemy" and battle.party.has("no_surprise"):
            return "normal"
        return "party" if opening == "partner" else opening

    def on_enter_battle(self, battler: Battler) -> None:
        if "preserve_tp" not in battler.stats.tags:
            battler.tp = floor(25 * self.battle.dice())

    def _fight(self) -> Asking[None]:
        """A checkpoint, then one step, and so on."""
        battle, scripts = self.battle, self.scripts
        party, troop = battle.party, battle.troop
        while True:
            if battle.reporting:
                yield None
            if battle.tricks or self.forced or self.ending or not (party.alive and troop.alive):
                yield from self.checkpoint()
            elif (scripts.armed or scripts.reserved) and (due := scripts.take_due(self.is_turn_end())):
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
                    self._after_action(user)
                elif self.stage == "turn_end" and battle.projectiles:
                    yield from self.land_projectiles()
            elif self.stage == "turn_end" and battle.dialect.upkeep_after_pages:
                self._upkeep()
                self.stage = "start"
            else:
                yield from self._new_turn()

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

    def _new_turn(self) -> Asking[None]:
        battle = self.battle
        self.open_turn()
        if battle.tricks:
            self.fire_turn_start()
            self.test_end()
        slots = []
        for hero in battle.heroes:
            count = self._count_slots(hero)
            if "auto_battle" in hero.stats.tags:
                hero.actions = [auto_action(hero) for _ in range(count)]
            elif hero.stats.restriction:
                hero.actions = [Action(hero.stats.attack)] * count
            else:
                hero.actions = [BLANK] * count
                slots += [(hero, 0)] if count == 1 else [(hero, slot) for slot in range(count)]
        for foe in battle.foes:
            self.plan(foe)
        if self.opening == "party":
            for foe in battle.foes:
                foe.actions = []
        if slots and self.opening != "enemy":
            yield from self._take_commands(slots)
        battle.turn += 1
        self.scripts.new_turn()
        self._build_queue()
        self.stage = "turn"
        battle.enter("turn")

    def _count_slots(self, battler: Battler) -> int:
        stats = battler.stats
        if battler.hidden or stats.restriction >= CANNOT_MOVE:
            return 0
        count = 1
        for chance in stats.extra_actions:
            count += self.battle.dice() < chance
        if stats.moves or battler.banked:
            count = min(max(count + int(stats.moves) + battler.banked, 0), MOST_ACTIONS)
            battler.banked = 0
        return count

    def plan(self, foe: Foe) -> None:
        foe.actions = []
        if count := self._count_slots(foe):
            options = open_options(foe)
            for _ in range(count):
                foe.actions.append(choose_action(foe, options))

    def _take_commands(self, slots: list[tuple[Hero, int]]) -> Asking[None]:
        """Next and prior command walk every slot. Before the first stands the party's own menu."""
        battle = self.battle
        battle.enter("input")
        at = -1
        while at < len(slots):
            if at < 0:
                if (yield _PARTY_MENU).verb == "escape":
                    self._try_escape()
                    return
                at = 0
            hero, slot = slots[at]
            answer = yield CommandRequest(hero.key, True, slot)
            action: Action | None
            if isinstance(answer, Order):
                action = Action(battle.database.skills.get(answer.skill, NO_SKILL), answer.aim)
            elif isinstance(answer, Cancel):
                at -= 1
                if at >= 0:
                    hero, slot = slots[at]
                    hero.actions[slot] = BLANK
                continue
            elif answer.verb == "auto":
                action = auto_action(hero)
            else:
                skill = menus.skill_for(hero, answer.verb, answer.key) or NO_SKILL
                action = yield from self.choose_target(hero, skill, answer.target)
            if action:
                hero.actions[slot] = action
                at += 1

    def _try_escape(self) -> None:
        battle = self.battle
        success = self.opening == "party" or battle.dice() < self.escape_ratio
        battle.emit(events.EscapeTried(success))
        if success:
            raise BattleOverError("escape")
        self.escape_ratio += 0.1
        for hero in battle.heroes:
            hero.actions = []

    def _build_queue(self) -> None:
        battle = self.battle
        dice = battle.dice
        queue = battle.party.members + battle.troop.members
        if self.opening != "normal":
            queue = list(battle.party.members if self.opening == "party" else battle.troop.members)
        for battler in queue:
            stats, slowest = battler.stats, inf
            for action in battler.actions:
                speed: float = stats.agi + floor(stats.speed_spread * dice()) + action.skill.speed
                if action.skill is stats.attack:
                    speed += stats.attack_speed
                if speed < slowest:
                    slowest = speed
            battler.speed = slowest
        queue.sort(key=_BY_SPEED, reverse=True)
        queue.reverse()
        self.queue = queue

    def menu(self, hero: Hero | None) -> list[MenuOption]:
        if hero is None:
            odds = 1 if self.opening == "party" else min(self.escape_ratio, 1)
            escape = MenuOption(Verb.ESCAPE, refusal=self.refusal(None, Verb.ESCAPE, ""), chance=odds)
            return [MenuOption(Verb.FIGHT), escape]
        attack, guard = menus.command_option(hero, Verb.ATTACK), menus.command_option(hero, Verb.GUARD)
        return [attack, *menus.skill_menus(hero), guard, menus.item_menu(hero)]

    def refusal(self, hero: Hero | None, verb: str, key: str) -> Refusal | None:
        if hero is None:
            if verb == "escape":
                return None if self.can_escape else NO_ESCAPE
            return None if verb == "fight" else NOT_OFFERED
        # Guard is never refused: somebody sealed out of everything must still be able to pass the turn.
        if verb == "auto" or verb == "guard":
            return None
        return menus.use_refusal(hero, None if verb == "spy" else menus.skill_for(hero, verb, key))

    # The turn

    def _next_action(self) -> Action | None:
        """Go down the queue to an action that can be performed. None after any other step that matters."""
        while True:
            subject = self.subject
            if subject is None:
                subject = self.subject = self._next_in_queue()
                if subject is None:
                    self._end_turn()
                    return None
            if subject.actions:
                action = subject.actions.pop(0)
                if 0 < subject.stats.restriction < CANNOT_MOVE:
                    action = Action(subject.stats.attack)
                if not refusal(subject, action.skill):
                    return action
                if self.battle.tricks and action is not BLANK:
                    self.battle.note("spoiled", subject.name, action.skill.name)
            else:
                changed = self._wrap_up(subject)
                self.subject = None if self.battle.dialect.wraps_up_at_once else self._next_in_queue()
                if changed:
                    return None

    def _next_in_queue(self) -> Battler | None:
        queue = self.queue
        while queue:
            battler = queue.pop()
            if battler in battler.side.alive:
                return battler
        return None

    def _after_action(self, user: Battler) -> None:
        battle = self.battle
        if battle.reporting:
            battle.enter("turn")
        if battle.dialect.wraps_up_at_once and not user.actions:
            self._wrap_up(user)
            self.subject = None

    def _wrap_up(self, battler: Battler) -> bool:
        """True if anything may have changed."""
        changed = bool(battler.states) and battler.expire("action_end")
        if battler.buffs is not NO_BUFFS:
            changed |= battler.expire_buffs()
        if "go_ended" in battler.stats.triggers:
            self.fire_at("go_ended", battler, battler)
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
        self.forced = (user, action)
        if user in self.queue:
            self.queue.remove(user)

    def perform_forced(self) -> Asking[None]:
        battle, dialect = self.battle, self.battle.dialect
        must_wait = dialect.forcing_needs_both_sides and not (battle.party.alive and battle.troop.alive)
        if not self.forced or must_wait:
            return
        (user, action), self.forced = self.forced, None
        if self.subject and dialect.wraps_up_at_once:
            self._wrap_up(self.subject)
        self.counters_stopped |= dialect.forcing_stops_counters
        self.subject, self.stage, user.actions = user, "turn", []
        battle.enter("action")
        yield from perform(user, action.skill, find_targets(user, action), "forced")
        self._after_action(user)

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
            if battler.alive:
                if battler.stats.regenerates:
                    self._regenerate(battler)
                elif not battler.settled:
                    battler.settle()
                if battle.tricks:
                    self.fire_at("tick", battler, battler)
            if counting and battler.buff_turns is not NO_BUFFS:
                battler.count_down_buffs()
            if battler.states:
                if counting:
                    battler.count_down(battler.states)
                battler.expire("turn_end")
                if battle.reporting:
                    _tell_persisting(battler)
        if battle.tricks:
            self.close_turn()

    def _regenerate(self, battler: Battler) -> None:
        most_lost = battler.hp if self.battle.database.system.slip_kills else max(battler.hp - 1, 0)
        if hp := max(floor(battler.stats.mhp * battler.stats.hrg), -most_lost):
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
