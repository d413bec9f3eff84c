"""An action as the stage plays it: who performs which motion, and how far it has got."""

from dataclasses import dataclass

from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol import events
from tui_battle.database.model.effects import React
from tui_battle.database.model.looks import PLAIN_MOTIONS, animation_of, motion_of
from tui_battle.database.model.motions import Motion, lead_ms, phrases_of, resolve_motion
from tui_battle.database.model.prompts import Chain
from tui_battle.database.model.records import Equipment, Skill, State
from tui_battle.sound.cues import landing_of
from tui_battle.stage.motions.performance import Cue
from tui_battle.ui.battle.playback.shown_state import ShownState, guest_key

FREEZE_MS = 70
"""Allowed for the stage's answer to the last press, before each later blow."""


@dataclass
class ShownAction:
    """With no `skill`, it is a test of timing that is no move, such as running away."""

    shown: ShownState
    user: str
    targets: tuple[str, ...]
    skill: Skill | None = None
    motion: Motion | None = None
    animation: str = ""
    performer: str = ""
    """The user, or the guest who acts for it."""
    helpers: tuple[str, ...] = ()
    sound: tuple[str, ...] = ()
    """The cue that goes with its animation."""
    hits: int = 0
    """So far; one that lands on everyone counts once."""
    blows: int = 0
    """Beats of its motion that have been played."""
    landed: int = 0
    """Coming hits whose blow an action command has already shown."""
    fumbled: bool = False
    has_ended: bool = False
    is_parried: bool = False
    """The hit that is about to be shown."""
    record: int = 0
    """The hits of its chain, if there have never been so many."""
    old_record: int = 0
    reading_owed: float = 0.0
    """Seconds for lines that were told without a pause, so as not to break the motion's rhythm."""

    @property
    def is_sweeping(self) -> bool:
        """It lands on all of its targets at once."""
        skill = self.skill
        in_turn = skill is None or skill.target == "random_foes" or isinstance(skill.command, Chain)
        return len(set(self.targets)) > 1 and not in_turn

    @property
    def has_rhythm(self) -> bool:
        """Its motion says when its beats fall. A plain one is fitted to its action command instead."""
        return self.motion is not None and self.motion.id not in PLAIN_MOTIONS

    def rhythm(self, beats: int) -> tuple[float, ...]:
        """Milliseconds from the start of each coming blow to its contact. Empty for a plain motion."""
        if self.motion is None or not self.has_rhythm:
            return ()
        phrases, numbers = phrases_of(self.motion), range(self.blows, self.blows + beats)
        return tuple(lead_ms(phrases.blow(n)) / self.motion.pace + FREEZE_MS * bool(n) for n in numbers)

    def begin(self, motion: str = "") -> None:
        """Start from the first step of its own motion, or of this one."""
        self.blows = 0
        if self.skill and self.motion and self._is_seen:
            self.shown.stage.begin_motion(
                self.performer,
                motion or self.motion.id,
                helpers=self.shown.present(self.helpers),
                missile=self.skill.sprite,
                animation=self.animation,
            )

    def give_a_missile(self, targets: tuple[str, ...]) -> None:
        """To a plain spell that must be timed, or there would be nothing to time the press by."""
        if (
            self.motion
            and self.motion.id in ("cast", "guard")
            and self.user not in targets
            and not self.blows
        ):
            self.begin("cast_missile")

    def wind_up(self, targets: tuple[str, ...]) -> None:
        if self._is_seen:
            self.shown.stage.wind_up(self.performer, self.shown.present(targets), self.shown.clock.now)

    def blow(self, targets: tuple[str, ...], seconds: float | None = None) -> Cue:
        """Play on to the next beat. With `seconds`, it lands exactly then."""
        now = self.shown.clock.now
        self.blows += 1
        if not self._is_seen:
            return Cue(now, now, now + (seconds or 0))
        return self.shown.stage.blow(self.performer, self.shown.present(targets), now, seconds=seconds)

    def animate(self, targets: tuple[str, ...]) -> None:
        if self.is_parried:
            self.is_parried = False
            return
        self.shown.sounds.player.play(*self.sound)
        source = self.performer if self._is_seen else None
        self.shown.stage.animate(self.animation, self.shown.present(targets), self.shown.clock.now, source)

    def end(self) -> None:
        self.has_ended = True
        if self._is_seen:
            self.shown.stage.end_motion(self.performer, self.shown.clock.now, fumbled=self.fumbled)

    @property
    def _is_seen(self) -> bool:
        return bool(self.shown.present([self.performer]))


def shown_action(battle: Battle, shown: ShownState, event: events.ActionStarted) -> ShownAction:
    database, skill, user = battle.database, event.skill, battle.state.battlers[event.user]
    seen = shown.queued.get(event.user)
    owner = (database.actors if user.is_actor else database.enemies)[(seen or user).kind]
    states = [held.state for held in seen.states] if seen else []
    attacks = skill is user.stats.attack or skill.id == database.system.attack_skill
    named = (attacks and owner.motion) or motion_of(skill)
    if event.kind == "projectile" and named in PLAIN_MOTIONS:
        named = "land"
    motions = database.art.motions
    motion = resolve_motion(motions, named) or resolve_motion(motions, motion_of(replace(skill, motion="")))
    gear = gear_of(battle, event.user)
    weapon = next((piece.animation or "slash" for piece in gear if piece.kind == "weapon"), "")
    hosts: list[State | Equipment] = [*states, *gear] if user.is_actor and event.kind == "reaction" else []
    performer = next((guest_key(host.guest) for host in hosts if _guest_performs(host, skill)), event.user)
    animation = animation_of(skill, database.art, weapon)
    sound = landing_of(skill, animation, next((piece for piece in gear if piece.kind == "weapon"), None))
    return ShownAction(
        shown, event.user, event.targets, skill, motion, animation, performer, event.helpers, sound
    )


def gear_of(battle: Battle, key: str) -> list[Equipment]:
    """All that a hero wears or carries. An enemy has none."""
    state = battle.state
    heroes = (hero for hero in state.heroes if hero.key == key)
    return [
        each
        for hero in heroes
        for each in (*hero.equips, *hero.badges, *state.relics_held(hero.kind))
        if each
    ]


def _guest_performs(host: State | Equipment, skill: Skill) -> bool:
    effects = (effect for trigger in host.triggers for effect in trigger.effects)
    return bool(host.guest) and any(isinstance(each, React) and each.skill == skill.id for each in effects)
