"""Events become callbacks for the log: what moves on the stage, what is said, and how long each takes."""

from collections.abc import Callable
from typing import Any

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.battle.protocol.setup import Outcome
from tui_battle.database.model.effects import Screen
from tui_battle.stage.sprites.figure import Tone
from tui_battle.text.narration import Narrator, Sentence
from tui_battle.ui.battle.battle_log import BattleLog
from tui_battle.ui.battle.playback.moments import DEFEAT_SECONDS, Moments
from tui_battle.ui.battle.playback.moves import ShownAction, shown_action
from tui_battle.ui.battle.playback.shown_state import ShownState

BEAT = 0.3
"""Seconds to take in a line that goes with something on the stage."""
READING = 0.7
"""Seconds for a line that stands alone."""
FADED, FADE_SECONDS = 0.95, 0.4
BIG_HIT = 0.25
"""The share of a battler's HP that shakes the stage."""

_MISSES = {"miss": "Miss", "evasion": "Dodged", "magic_evasion": "Dodged", "no_effect": "No effect"}
_INTERCEPTIONS = {"counter": "Counter!", "reflection": "Reflect!", "substitute": "Cover!"}
_REMARKS: dict[str, tuple[str, Tone]] = {
    "good": ("Blocked", "good"),
    "perfect": ("Super block!", "critical"),
    "weak": ("Weak!", "critical"),
    "resisted": ("Resisted", "miss"),
}


class Choreography:
    """The order is RPG Maker's: an action's start, an invocation for each hit, and its end."""

    def __init__(
        self, battle: Battle, narrator: Narrator, log: BattleLog, shown: ShownState, moments: Moments
    ) -> None:
        self.results: list[list[Sentence]] = []
        """What the ending has to tell, a line for each event."""
        self.actions_ended = 0
        self._battle, self._narrator, self._log, self._shown = battle, narrator, log, shown
        self._stage = shown.stage
        self.moments = moments
        self._actions: list[ShownAction] = []
        self._sentences: list[Sentence] = []

    def stage(self, event: events.Event) -> None:
        """Queue the callbacks for one event."""
        self._sentences = self._narrator.tell(event)
        if isinstance(event, events.Recovered) and event.trigger and not self._sentences:
            return
        if not isinstance(event, events.Fell | events.Decided):  # these may be held back
            self.moments.sound(event)
        match event:
            case events.Shown(view):
                self._shown.expect(view)
                self._log.push(self._shown.show, view)
            case events.BattleStarted():
                self._open()
            case events.Planning(turn) if turn > 1:
                self._log.push(self._log.add_text, Sentence(f"── Turn {turn} ──", "faint"))
            case events.ActionStarted():
                self._start_action(event)
            case events.HitStarted(_, target, number):
                self._invoke(target, number)
            case events.ActionEnded():
                self._end_action()
            case events.ScreenChanged(effect):
                self._change_screen(effect)
            case events.Faded(out):
                self._log.push(self._fade, FADED if out else 0)
                self._log.push(self._log.wait, FADE_SECONDS)
            case events.Animated(target, animation):
                self._log.push(self._animate, animation, target)
                self._log.push(self._log.wait, BEAT)
            case events.EscapeTried(success):
                self._run_away(success)
            case events.Decided(outcome):
                self._decide(outcome)
            case events.Noted("flourish") if self._actions:
                self._flourish(self._actions[-1])
            case events.Rewarded() | events.LevelledUp() | events.Noted("upgraded"):
                self._reward(event)
            case _:
                self._show_result(event)

    def action_for(self, request: TimingRequest) -> ShownAction:
        """The one under way, if it is this user's; or else a new one."""
        if self._actions and self._actions[-1].user == request.user:
            return self._actions[-1]
        if request.skill is None:
            return ShownAction(self._shown, request.user, request.targets)
        started = events.ActionStarted(request.user, request.skill, request.targets)  # resumed in mid-action
        self._actions.append(act := shown_action(self._battle, self._shown, started))
        act.begin()
        return act

    # An action

    def _start_action(self, event: events.ActionStarted) -> None:
        act, log = shown_action(self._battle, self._shown, event), self._log
        self._actions.append(act)
        log.push(self._shown.set_acting, event.user)
        heading = bool(self._sentences)
        self._tell(0)
        log.push(log.push_base_line, heading)
        log.push(act.begin)

    def _invoke(self, target: str, number: int) -> None:
        if not self._actions:
            return
        act, log = self._actions[-1], self._log
        if act.is_sweeping and number < act.hits:
            return
        act.hits += 1
        targets = act.targets if act.is_sweeping else (target,)
        already_seen, act.landed = act.landed > 0, max(act.landed - 1, 0)
        if not already_seen:
            log.push(self._strike, act, targets)
        log.push(act.animate, targets)
        if act.motion and act.motion.id == "cast" and not already_seen:
            log.push(log.wait, 0.25)

    def _flourish(self, act: ShownAction) -> None:
        """A player has timed it on the way home. For a bot, the hero has yet to set off."""
        if not act.has_ended:
            self._log.push(act.end)
            self._log.push(self._log.wait_for_movement)
        self._on(self._stage.flourish, act.performer, "Flourish!")
        self._tell(0)

    def _strike(self, act: ShownAction, targets: tuple[str, ...]) -> None:
        self._log.wait_until(act.blow(targets).contact)

    def _end_action(self) -> None:
        if not self._actions:
            return
        act, log = self._actions.pop(), self._log
        self.actions_ended += 1
        if not act.hits and not act.landed:
            log.push(self._strike, act, act.targets)
            log.push(log.wait, BEAT)
        log.push(act.end)
        if act.record:
            self._on(self._stage.cheer, act.user, f"New record: {act.record}!")
            log.push(log.add_text, Sentence(f"A new record: {act.record} in a row!", "gold"))
            log.push(self._shown.sounds.player.play, "prize")
        log.push(log.wait, min(act.reading_owed, READING))
        log.push(log.wait_for_movement)
        log.push(log.wait_for_effect)
        log.push(log.pop_base_line)
        log.push(self._shown.set_acting, "")
        if not self._actions:
            self.moments.play_deaths()

    # What comes of it

    def _show_result(self, event: events.Event) -> None:
        stage, pause = self._stage, BEAT
        match event:
            case events.Damaged(target):
                self._log.push(self._hit, event)
            case events.Recovered(target, amount, pool):
                self._pop_up(target, f"+{amount}{self._unit(pool)}", "heal" if pool == "hp" else "mana")
            case events.Missed(target, "parry"):
                self._parry(target)
            case events.Missed(target, how):
                self._pop_up(target, _MISSES[how], "miss")
                if how != "no_effect":
                    self._on(stage.dodge, target)
            case events.Intercepted(by, _, how):
                self._pop_up(by, _INTERCEPTIONS[how], "critical")
                self._on(stage.lunge, by)
            case events.StateChanged(target, state, "added") if self._sentences:
                self._pop_up(target, state.name, "info")
            case events.BuffChanged(target, param, step) if step:
                name = self._battle.database.terms.word(param)
                self._pop_up(target, f"{name} {'▲' if step > 0 else '▼'}", "good" if step > 0 else "bad")
            case events.Fell(target):
                self.moments.fall(target)
            case events.Revived(target):
                self.moments.appear(target)
            case events.Appeared(target):
                self.moments.arrive(target)
            case events.Fled(target):
                self._on(stage.flee, target)
            case events.Transformed() | events.NotFollowed() | events.Noted():
                pause = READING
        act = self._actions[-1] if self._actions else None
        if act and act.has_rhythm:
            act.reading_owed += pause * len(self._sentences)
            pause = 0
        self._tell(pause / 2 if act and act.is_sweeping else pause)
        if not act:
            self.moments.play_deaths()

    def _parry(self, target: str) -> None:
        self._on(self._stage.parry, target, "Parry!")
        if self._actions:
            self._actions[-1].is_parried = True
            self._on(self._stage.hurt, self._actions[-1].user)

    def _hit(self, event: events.Damaged) -> None:
        if not self._shown.present([event.target]):
            return
        stage, now, victim = self._stage, self._shown.clock.now, self._shown.battlers[event.target]
        text = f"{event.amount}{self._unit(event.pool)}{'!' if event.critical else ''}"
        telling = event.critical or event.affinity == "weak"
        tone: Tone = "mana" if event.pool != "hp" else "critical" if telling else "damage"
        stage.popup(event.target, text, now, tone if event.amount else "miss")
        if remark := _REMARKS.get(event.block or event.affinity):
            stage.popup(event.target, remark[0], now, remark[1])
        if event.block:
            stage.hold_pose(event.target, "guard", now, 0.4)
        elif event.amount and event.pool == "hp":
            stage.hurt(event.target, now)
            if event.source and (event.critical or event.amount >= victim.mhp * BIG_HIT):
                stage.hit_stop(now)
                stage.shake(now, 3 if event.critical else 1.5)

    def _unit(self, pool: str) -> str:
        return "" if pool == "hp" else f" {self._narrator.pool_name(pool)}"

    # The whole scene

    def _open(self) -> None:
        self.results = []
        self.moments.open()
        self._tell(BEAT)
        self._log.push(self._log.wait, BEAT)

    def _change_screen(self, effect: Screen) -> None:
        self._log.push(self._apply_screen, effect)
        if effect.wait or effect.kind == "wait":
            self._log.push(self._log.wait, effect.seconds)

    def _apply_screen(self, effect: Screen) -> None:
        now = self._shown.clock.now
        if effect.kind == "shake":
            self._stage.shake(now, min(1 + effect.strength / 2, 4), effect.seconds)
        elif effect.kind == "flash":
            self._stage.flash(now, _hex(*effect.colour), effect.seconds, min(effect.strength, 0.8))
        elif effect.kind == "tint":
            # The stage mixes a colour in, where RPG Maker adds one: so use the pure hue.
            most = max(*map(abs, effect.colour), 1)
            hue = _hex(*(128 + 128 * part // most for part in effect.colour))
            self._stage.tint(now, hue, min(most / 255, 0.8) if most > 1 else 0, effect.seconds)

    def _fade(self, strength: float) -> None:
        self._stage.fade(self._shown.clock.now, strength, FADE_SECONDS)

    def _animate(self, animation: str, target: str) -> None:
        self._stage.animate(animation, self._shown.present([target]), self._shown.clock.now)

    def _run_away(self, success: bool) -> None:
        self._log.push(self._each_hero, self._stage.flee if success else self._stage.dodge)
        self._log.push(self._shown.set_outcome, "escape" if success else "")
        self._tell(READING)

    def _each_hero(self, move: Callable[[str, float], None]) -> None:
        for hero in self._shown.view.party:
            if hero.alive:
                move(hero.key, self._shown.clock.now)

    def _decide(self, outcome: Outcome) -> None:
        while self._actions:
            self._end_action()
        self.moments.decide(outcome)
        self.results.append(self._sentences)
        self._tell(0)
        self._log.push(self._log.wait, DEFEAT_SECONDS if outcome == "defeat" else READING)

    def _reward(self, event: events.Event) -> None:
        self.moments.reward(event)
        self.results.append(self._sentences)
        self._tell(0)

    # Queueing

    def _tell(self, pause: float) -> None:
        for sentence in self._sentences:
            self._log.push(self._log.add_text, sentence)
            if pause:
                self._log.push(self._log.wait, pause)

    def _pop_up(self, key: str, text: str, tone: Tone) -> None:
        self._on(self._stage.popup, key, text, tone=tone)

    def _on(self, move: Callable[..., object], key: str, *args: Any, **kwargs: Any) -> None:
        """Queue a call of the stage about one figure, at whatever time its turn comes."""
        self._log.push(self._shown.on, move, key, *args, **kwargs)


def _hex(*parts: int) -> str:
    return "#" + "".join(f"{max(min(part, 255), 0):02x}" for part in parts)
