"""Events become callbacks for the log: what moves on the stage, what is said, and how long each takes."""

from collections.abc import Callable
from typing import Any

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.database.model.effects import Screen
from tui_battle.database.model.records import Skill
from tui_battle.stage.sprites.figure import Tone
from tui_battle.text.narration import ENDINGS, Narrator, Sentence
from tui_battle.ui.battle.battle_log import BattleLog
from tui_battle.ui.battle.moves import Performance, animation_of, motion_of
from tui_battle.ui.battle.shown_state import ShownState

BEAT = 0.3
"""Seconds to take in a line that goes with something on the stage."""
READING = 0.7
"""Seconds for a line that stands alone."""
BIG_HIT = 0.25
"""The share of a battler's HP that shakes the stage."""

_MISSES = {"miss": "Miss", "evasion": "Dodged", "magic_evasion": "Dodged", "no_effect": "No effect"}
_INTERCEPTIONS = {"counter": "Counter!", "reflection": "Reflect!", "substitute": "Cover!"}
_BLOCKS = {"good": "Block ", "perfect": "Block! "}
_AFFINITIES = {"weak": "WEAK ", "resisted": "Resist "}
_BANNER_TONES: dict[str, Tone] = {"victory": "critical", "defeat": "bad"}


class Choreography:
    """The order is RPG Maker's: an action's start, an invocation for each hit, and its end."""

    def __init__(self, battle: Battle, narrator: Narrator, log: BattleLog, shown: ShownState) -> None:
        self.results: list[list[Sentence]] = []
        """What the ending has to tell, a line for each event."""
        self.actions_ended = 0
        self._battle, self._narrator, self._log, self._shown = battle, narrator, log, shown
        self._stage = shown.stage
        self._performances: list[Performance] = []
        self._sentences: list[Sentence] = []

    def stage(self, event: events.Event) -> None:
        """Queue the callbacks for one event."""
        self._sentences = self._narrator.tell(event)
        match event:
            case events.Shown(view):
                self._log.push(self._shown.show, view)
            case events.BattleStarted():
                self._open()
            case events.Planning(turn) if turn > 1:
                self._log.push(self._log.add_text, Sentence(f"── Turn {turn} ──", "faint"))
            case events.ActionStarted():
                self._start_action(event)
            case events.HitStarted(_, target):
                self._invoke(target)
            case events.ActionEnded():
                self._end_action()
            case events.ScreenChanged(effect):
                self._change_screen(effect)
            case events.EscapeTried(success):
                self._run_away(success)
            case events.Decided(outcome):
                self._decide(outcome)
            case events.Rewarded() | events.LevelledUp() | events.Noted("upgraded"):
                self._reward(event)
            case _:
                self._show_result(event)

    def performance(self, user: str, targets: tuple[str, ...], skill: Skill | None) -> Performance:
        """The one under way, if it is this user's; or else a new one."""
        if self._performances and self._performances[-1].user == user:
            return self._performances[-1]
        if skill is None:
            return Performance(user, targets, "guard", "")
        self._performances.append(self._perform(user, targets, skill))  # resumed in mid-action
        return self._performances[-1]

    # An action

    def _perform(self, user: str, targets: tuple[str, ...], skill: Skill) -> Performance:
        animation = animation_of(skill, self._battle.database.art, self._weapon_animation(user))
        sweeping = len(set(targets)) > 1 and skill.target != "random_foes"
        return Performance(user, targets, motion_of(skill), animation, sweeping)

    def _weapon_animation(self, user: str) -> str:
        pieces = [
            piece for hero in self._battle.state.heroes if hero.key == user for piece in hero.equips if piece
        ]
        return next((piece.animation or "slash" for piece in pieces if piece.kind == "weapon"), "")

    def _start_action(self, event: events.ActionStarted) -> None:
        act, log = self._perform(event.user, event.targets, event.skill), self._log
        act.helpers = event.helpers
        self._performances.append(act)
        log.push(self._shown.set_acting, event.user)
        heading = bool(self._sentences)
        self._tell(0)
        log.push(log.push_base_line, heading)
        if event.kind == "projectile":
            act.motion = "guard"
            return
        for key in (event.user, *event.helpers):
            if act.motion in ("cast", "guard"):
                self._on(self._stage.step_forward, key)
                self._on(self._stage.strike_pose, key, act.motion, seconds=0.7)
            else:
                self._on(self._stage.wind_up, key)
        log.push(log.wait, 0.35 if act.motion == "cast" else 0.15)

    def _invoke(self, target: str) -> None:
        if not self._performances:
            return
        act, log = self._performances[-1], self._log
        act.hits += 1
        if act.sweeping and act.hits > 1:
            return
        already_seen, act.landed = act.landed > 0, max(act.landed - 1, 0)
        if not already_seen:
            log.push(self._approach, act, target)
            log.push(log.wait_for_movement)
            if act.motion == "strike":
                self._on(self._stage.lunge, act.user)
        log.push(self._animate, act, act.targets if act.sweeping else (target,))
        if act.motion == "cast" and not already_seen:
            log.push(log.wait, 0.25)

    def _approach(self, act: Performance, target: str) -> None:
        if self._present(act.user, target):
            act.approach(self._stage, target, self._shown.clock.now)

    def _animate(self, act: Performance, targets: tuple[str, ...]) -> None:
        present = [key for key in dict.fromkeys(targets) if self._present(key)]
        source = act.user if self._present(act.user) else None
        self._stage.animate(act.animation, present, self._shown.clock.now, source)

    def _end_action(self) -> None:
        if not self._performances:
            return
        act, log = self._performances.pop(), self._log
        self.actions_ended += 1
        if not act.hits:
            log.push(log.wait, BEAT)
        for key in (act.user, *act.helpers):
            self._on(self._stage.step_back, key)
        log.push(log.wait_for_movement)
        log.push(log.wait_for_effect)
        log.push(log.pop_base_line)
        log.push(self._shown.set_acting, "")

    # What comes of it

    def _show_result(self, event: events.Event) -> None:
        stage, pause = self._stage, BEAT
        match event:
            case events.Damaged(target):
                self._log.push(self._hit, event)
            case events.Recovered(target, amount, pool):
                self._pop_up(target, f"+{amount}{self._unit(pool)}", "heal" if pool == "hp" else "mana")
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
                self._on(stage.collapse, target)
            case events.Revived(target) | events.Appeared(target):
                self._on(stage.appear, target)
            case events.Fled(target):
                self._on(stage.flee, target)
            case events.Transformed() | events.NotFollowed() | events.Noted():
                pause = READING
        if self._performances and self._performances[-1].sweeping:
            pause /= 2
        self._tell(pause)

    def _hit(self, event: events.Damaged) -> None:
        if not self._present(event.target):
            return
        stage, now, victim = self._stage, self._shown.clock.now, self._shown.battlers[event.target]
        label = _BLOCKS.get(event.block) or _AFFINITIES.get(event.affinity, "")
        text = f"{label}{event.amount}{self._unit(event.pool)}{'!' if event.critical else ''}"
        telling = event.critical or event.affinity == "weak"
        tone: Tone = "mana" if event.pool != "hp" else "critical" if telling else "damage"
        stage.popup(event.target, text, now, "good" if event.block else tone if event.amount else "miss")
        if event.block:
            stage.strike_pose(event.target, "guard", now, 0.4)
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
        self._log.push(self._shown.set_outcome, "")
        self._log.push(self.raise_banner, "")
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

    def _run_away(self, success: bool) -> None:
        self._log.push(self._each_hero, self._stage.flee if success else self._stage.dodge)
        self._log.push(self._shown.set_outcome, "escape" if success else "")
        self._tell(READING)

    def _each_hero(self, move: Callable[[str, float], None]) -> None:
        for hero in self._shown.view.party:
            if hero.alive:
                move(hero.key, self._shown.clock.now)

    def _decide(self, outcome: str) -> None:
        while self._performances:
            self._end_action()
        self._log.push(self._log.wait_for_effect)
        self._log.push(self._shown.set_outcome, outcome)
        self._log.push(self.raise_banner, outcome)
        self.results.append(self._sentences)
        self._tell(0)
        self._log.push(self._log.wait, READING)

    def raise_banner(self, outcome: str) -> None:
        self._stage.set_banner(
            ENDINGS.get(outcome, ""), self._shown.clock.now, _BANNER_TONES.get(outcome, "info")
        )

    def _reward(self, event: events.Event) -> None:
        if isinstance(event, events.LevelledUp):
            self._pop_up(
                event.target, f"{self._battle.database.terms.word('level')} {event.level}!", "critical"
            )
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
        self._log.push(lambda: self._present(key) and move(key, *args, now=self._shown.clock.now, **kwargs))

    def _present(self, *keys: str) -> bool:
        """Those in reserve are told of, but not seen."""
        return all(key in self._shown.battlers for key in keys)


def _hex(*parts: int) -> str:
    return "#" + "".join(f"{max(min(part, 255), 0):02x}" for part in parts)
