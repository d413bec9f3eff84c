"""RPG Maker MZ's time-progress flow: gauges fill tick by tick, and each battler acts when its own is full."""

from collections.abc import Sequence
from typing import Self, TypeAlias

from tui_battle.battle.actions.perform import perform
from tui_battle.battle.actions.reactions import land_projectiles
from tui_battle.battle.model.action import BLANK
from tui_battle.battle.model.battler import Battler
from tui_battle.battle.model.copying import shallow_copy
from tui_battle.battle.model.foe import Foe
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState, WaitError
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Asking, CommandRequest
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.protocol.views import GaugeView
from tui_battle.battle.rules.classic.base import ClassicBase
from tui_battle.battle.rules.classic.gauges import (
    Gauge,
    after,
    cast_time,
    reference_speed,
    speed_of,
    ticks_short_of,
)
from tui_battle.battle.targeting import confused_targets, find_targets

TICKS_TO_CHARGE = {"active": 240, "wait": 60}
"""For the party's quickest member."""
MOST_TICKS_A_TURN = 200_000

_Running: TypeAlias = tuple[Battler, Gauge, float, bool]
"""A battler, its gauge, what a tick adds to that, and whether it can move."""


class TimeProgress(ClassicBase):
    """Phases: init, start, turn, input, action, turn_end, aborting, battle_end, over."""

    def __init__(self, battle: BattleState) -> None:
        super().__init__(battle)
        self.is_active = battle.database.system.battle_system == "active"
        self.gauges: dict[str, Gauge] = {}
        self.ticks = 0
        """Since the turn count last rose."""
        self.waiting = 0
        """The ticks that the player has let pass, which are still to run before the next question."""
        self.enemy_turns = 0
        """The most turns that any enemy has had. The battle's own count follows it."""
        self.asks_party = True
        self.chooser, self.slot = "", 0
        self._may_await = False
        self._rates: list[_Running] = []
        self._rated_from: Sequence[object] = ()
        """What the rates were worked out from."""

    def fork(self, battle: BattleState) -> Self:
        twin = super().fork(battle)
        twin.gauges = {key: shallow_copy(gauge) for key, gauge in self.gauges.items()}
        twin._rated_from = twin._rates = []
        return twin

    def fight(self) -> Asking[None]:
        battle = self.battle
        if self.stage == "start":
            self._start_gauges()
        while True:
            if self.stage != "input":
                if battle.reporting:
                    yield None
                yield from self.checkpoint()
            if self.stage == "start":
                self._enter("turn")
            elif self.stage == "turn_end":
                yield from self._next_turn()
            else:
                if self.stage == "turn":
                    self._pass_time()
                if self.stage == "input" or (self._may_await and not self.waiting):
                    yield from self._take_commands()
                if self.enemy_turns > battle.turn:
                    self.opening = "normal"
                    self._enter("turn_end")
                if self.subject or self.queue:
                    yield from self._go_on()

    def _enter(self, stage: str) -> None:
        self.stage = stage
        self.battle.enter(stage)

    def _next_turn(self) -> Asking[None]:
        battle = self.battle
        if battle.dialect.triggers:
            yield from land_projectiles(battle)
            self.close_turn()
        self.open_turn()
        battle.turn += 1
        self.ticks = 0
        self.scripts.new_turn()
        self._enter("turn")
        if battle.dialect.triggers:
            self.fire_turn_start()

    # Gauges

    def _start_gauges(self) -> None:
        battle = self.battle
        battle.round = 1
        party: list[Battler] = list(battle.members)
        for hero in party:
            self._start_gauge(hero, party, self.opening == "party")
        for foe in battle.foes:
            self._start_gauge(foe, battle.party.members, self.opening == "enemy")

    def _start_gauge(self, battler: Battler, party: list[Battler], has_opening: bool = False) -> None:
        share = speed_of(battler) / reference_speed(party)
        charge = 1 if has_opening else share * self.battle.dice.fraction("speed") * 0.5
        self.gauges[battler.key] = Gauge(charge=0 if battler.stats.restriction else charge)
        self._rated_from = ()

    def on_enter_battle(self, battler: Battler) -> None:
        super().on_enter_battle(battler)
        if self.gauges:
            self._start_gauge(battler, self.battle.party.members)

    def on_restricted(self, battler: Battler) -> None:
        super().on_restricted(battler)
        self._gauge(battler).empty()

    def _gauge(self, battler: Battler) -> Gauge:
        if battler.key not in self.gauges:
            # MZ forgets to start the gauge of someone who joined in reserve.
            self.gauges[battler.key] = Gauge("" if self.battle.dialect.membership_resets else "charging")
        return self.gauges[battler.key]

    def _running(self) -> list[_Running]:
        battle = self.battle
        everyone = battle.party.members + battle.troop.members
        figures = [(battler, battler.stats, battler.hidden) for battler in everyone]
        if figures != self._rated_from:
            reference = reference_speed(battle.party.members)
            ticks = TICKS_TO_CHARGE[battle.database.system.battle_system]
            self._rated_from = figures
            self._rates = [
                (each, self._gauge(each), speed_of(each) / reference / ticks, each.can_move)
                for each in everyone
            ]
        return self._rates

    def empty_gauge(self, battler: Battler) -> None:
        self._gauge(battler).empty()

    def turn_of(self, battler: Battler) -> int:
        return self._gauge(battler).turns

    def gauge_views(self) -> dict[str, GaugeView]:
        return {
            battler.key: GaugeView(
                gauge.mode, max(gauge.charge, 0), rate if moves and gauge.mode == "charging" else 0
            )
            for battler, gauge, rate, moves in (self._running() if self.gauges else ())
        }

    def ticks_to_spare(self) -> int | None:
        return self._quiet_ticks(self._running()) if self.is_active and self.stage == "input" else None

    # Time

    def _pass_time(self) -> None:
        """The ticks in which nothing happens are passed together, and then one in full."""
        running = self._running()
        quiet = self._quiet_ticks(running)
        if self.waiting:
            quiet = min(quiet, self.waiting - 1)
            self.waiting -= quiet + 1
        if quiet and self.battle.reporting:
            self.battle.emit(events.TimePassed(quiet + 1))
        self.ticks += quiet + 1
        if self.ticks > MOST_TICKS_A_TURN:
            raise BattleOverError("timeout")
        for battler, gauge, rate, moves in running if quiet else ():
            if not moves:
                gauge.idle = after(gauge.idle, rate, quiet * battler.alive)
            elif gauge.mode == "charging":
                gauge.charge = after(gauge.charge, rate, quiet)
            elif gauge.mode == "casting":
                gauge.cast = after(gauge.cast, rate, quiet)
            elif gauge.mode == "charged":
                gauge.idle = after(gauge.idle, rate, quiet * battler.alive)
        self._tick(running)

    def _quiet_ticks(self, running: list[_Running]) -> int:
        if self.subject or self.queue or self.enemy_turns > self.battle.turn:
            return 0
        quiet = MOST_TICKS_A_TURN
        for battler, gauge, rate, moves in running:
            mode = gauge.mode
            if gauge.due or mode == "ready" or gauge.idle >= 1:
                return 0
            if moves and mode == "charging":
                quiet = min(quiet, ticks_short_of(1.0, gauge.charge, rate))
            elif moves and mode == "casting":
                quiet = min(quiet, ticks_short_of(cast_time(battler), gauge.cast, rate))
            elif moves and mode == "charged" and self._is_for_choosing(battler):
                return 0
            elif battler.alive and (mode == "charged" or not moves):
                quiet = min(quiet, ticks_short_of(1.0, gauge.idle, rate))
        return max(quiet, 0)

    def _is_for_choosing(self, battler: Battler) -> bool:
        """It is charged, and the next tick would have it choose."""
        asked_next = self.stage != "input" and not self.waiting and self._awaits(battler)
        return asked_next or battler.stats.auto_battle

    def _tick(self, running: list[_Running]) -> None:
        for battler, gauge, rate, moves in running:
            if moves and gauge.mode == "charging" and gauge.charge + rate < 1.0:
                gauge.charge += rate
            elif moves:
                self._fill(battler, gauge, rate)
            if battler.alive and (gauge.mode == "charged" or not moves):
                gauge.idle += rate
        self._may_await = False
        for battler, gauge, _, _ in running:
            if gauge.due:
                self.upkeep_of(battler)
                gauge.due, gauge.idle = False, 0
                gauge.turns += 1
                if not battler.is_actor and gauge.turns > self.enemy_turns:
                    self.enemy_turns = gauge.turns
                if not battler.actions:
                    self._plan(battler, gauge)
            elif gauge.mode == "ready":
                gauge.mode = "acting"
                self.queue.insert(0, battler)
            elif gauge.idle >= 1:
                super().wrap_up(battler)
                gauge.due, gauge.idle = True, 0
            if gauge.mode == "charged" and battler.is_actor:
                self._may_await = True

    def _fill(self, battler: Battler, gauge: Gauge, rate: float) -> None:
        """A tick for a gauge that is past charging, or has just got there."""
        if gauge.mode == "charging":
            gauge.charge = 1
            if self.is_active or not self._awaiting():
                gauge.mode, gauge.due, gauge.idle = "charged", True, 0
        elif gauge.mode == "casting":
            gauge.cast += rate
            if gauge.cast >= cast_time(battler):
                gauge.mode = "ready"
        elif gauge.mode == "charged" and not gauge.due and battler.stats.auto_battle:
            self._plan(battler, gauge)

    # Planning

    def _plan(self, battler: Battler, gauge: Gauge) -> None:
        if isinstance(battler, Foe):
            self.plan(battler)
        elif isinstance(battler, Hero):
            self.plan_hero(battler)
        if not self._awaits(battler):
            gauge.start_casting()

    def _awaits(self, battler: Battler) -> bool:
        """It waits for the player."""
        stats = battler.stats
        is_free = battler.is_actor and not (battler.hidden or stats.restriction or stats.auto_battle)
        return is_free and self._gauge(battler).mode == "charged"

    def _awaiting(self) -> list[Hero]:
        return [
            hero for hero in self.battle.heroes if self._gauge(hero).mode == "charged" and self._awaits(hero)
        ]

    def _take_commands(self) -> Asking[None]:
        if self.stage != "input" and self._awaiting():
            self._enter("input")
        try:
            while awaiting := self._awaiting():
                if self.asks_party:
                    escapes = (yield CommandRequest()).verb == Verb.ESCAPE
                    self.asks_party = False
                    if escapes:
                        self._fail_to_escape()
                else:
                    yield from self._command(
                        next((h for h in awaiting if h.key == self.chooser), awaiting[0])
                    )
        except WaitError as wait:
            self.waiting = wait.args[0]
        self._enter("turn")

    def _command(self, hero: Hero) -> Asking[None]:
        if hero.key != self.chooser:
            self.chooser, self.slot, self.aiming = hero.key, 0, None
        while 0 <= self.slot < len(hero.actions):
            if action := (yield from self.ask_action(hero, self.slot)):
                hero.actions[self.slot] = action
                self.slot += 1
            else:
                self.slot -= 1
                hero.actions[max(self.slot, 0)] = BLANK
        self.chooser, self.asks_party = "", self.slot < 0
        if not self.asks_party:
            self._gauge(hero).start_casting()

    def _fail_to_escape(self) -> None:
        self.try_escape()
        for hero in self.battle.heroes:
            gauge = self._gauge(hero)
            gauge.mode = "charging"
            gauge.charge -= 1

    # Acting

    def _go_on(self) -> Asking[None]:
        """The current battler, or the next in the queue, takes one step."""
        user = self.subject = self.subject or self.next_in_queue()
        if user is None:
            return
        if not user.actions:
            self._enter("turn")
            self.after_action(user)
        elif action := self.take_action(user):
            self.stage = "turn"
            self.battle.enter("action")
            targets = confused_targets(user) if user.stats.restriction else find_targets(user, action)
            yield from perform(user, action.skill, targets)
            self.after_action(user)

    def after_action(self, user: Battler) -> None:
        self.battle.enter("turn")
        if not user.actions:
            self.wrap_up(user)
            self.subject = None

    def wrap_up(self, battler: Battler) -> bool:
        changed = super().wrap_up(battler)
        self._gauge(battler).empty()
        return changed

    def perform_forced(self) -> Asking[None]:
        if self.battle.forced and self.subject and not self.battle.dialect.wraps_up_at_once:
            self.wrap_up(self.subject)  # or its gauge would never start again
        yield from super().perform_forced()
