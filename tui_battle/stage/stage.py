"""The stage's interface: tell it what happens, and draw it at a time."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

from tui_battle.database.model.art import Art, Pose, Transition
from tui_battle.stage.effects import loot
from tui_battle.stage.effects.animations import Effect
from tui_battle.stage.effects.popups import Banner, Popup
from tui_battle.stage.effects.rings import Ring
from tui_battle.stage.layout import Layout
from tui_battle.stage.motions.director import Follower, Hooks
from tui_battle.stage.motions.performance import Cue, Performance
from tui_battle.stage.raster.captions import OverlayLine
from tui_battle.stage.raster.colour import parse_colour
from tui_battle.stage.raster.encoder import Encoder, Frame
from tui_battle.stage.raster.modes import ColourMode, Display
from tui_battle.stage.raster.pixels import Box
from tui_battle.stage.raster.timing import IDLE_SECONDS, Span, idle_step
from tui_battle.stage.scene import Scene
from tui_battle.stage.sprites.animated_figure import ACT_SECONDS, Act, AnimatedFigure
from tui_battle.stage.sprites.figure import Figure, Key, Tone


class Stage:
    """The battlefield, as a function of time.

    It has no clock: `now` is in seconds and never goes back. `speed` divides every duration but the exact
    ones, and `math.inf` is instant. With `reduced_motion` nothing flashes, shakes or breathes. Both
    can be set at any time. Naming a figure that is not on the stage raises KeyError.
    """

    def __init__(
        self,
        art: Art,
        layout: Layout = "ranks",
        backdrop: str = "plain",
        *,
        seed: int = 0,
        speed: float = 1.0,
        reduced_motion: bool = False,
        colours: ColourMode = "true",
        ascii_only: bool = False,
    ) -> None:
        self.speed = speed
        self._art = art
        self._drawn = -math.inf
        self._columns = 80
        self._cheer: Popup | None = None
        self._dice = random.Random(seed)
        self._scene = Scene(art, layout, backdrop, Hooks(self._animate_on, self._cry, self.shake, self.flash))
        self.reduced_motion = reduced_motion
        self.set_colours(colours, ascii_only)

    @property
    def reduced_motion(self) -> bool:
        return self._scene.reduced_motion

    @reduced_motion.setter
    def reduced_motion(self, reduced: bool) -> None:
        if reduced != self._scene.reduced_motion:
            self._scene.set_reduced_motion(reduced)

    # Setting the scene

    def resize(self, columns: int, rows: int) -> None:
        """Fill this many cells; 80x15 until told. Safe in mid-motion."""
        self._columns = max(columns, 1)
        self._scene.resize(self._columns, max(rows, 1))

    def set_colours(self, colours: ColourMode, ascii_only: bool = False) -> None:
        """Draw for a terminal with "true", "256", "16" or "none" colours, in half blocks or in ASCII."""
        display = Display(colours, ascii_only)
        self._encoder = Encoder(display)
        self._scene.set_display(display)

    def set_figures(self, figures: Iterable[Figure], now: float) -> None:
        """Say who is there, each side from front to back. Cheap to repeat.

        A figure whose place or elevation changes glides there, and a gauge that drops leaves a trail.
        """
        self._scene.set_figures(list(figures), self._span(now, 0.3), self._span(now, 0.7))

    def figure(self, key: Key) -> Figure:
        """What the stage was last told about a figure."""
        return self._scene.fighters[key].figure

    def update(self, key: Key, now: float, **changes: Any) -> None:
        """Change some fields of one `Figure`."""
        changed = replace(self.figure(key), **changes)
        figures = (changed if k == key else fighter.figure for k, fighter in self._scene.fighters.items())
        self.set_figures(figures, now)

    def set_cursor(self, keys: Iterable[Key]) -> None:
        """Point at these targets, or at none."""
        self._scene.targets = frozenset(keys)

    def set_active(self, key: Key | None) -> None:
        """Mark the hero whose command is being chosen, or whoever is speaking."""
        self._scene.active = key

    def set_overlay(self, lines: Iterable[OverlayLine]) -> None:
        """Show these lines over everything else, until they are replaced."""
        self._scene.overlay = tuple(lines)

    def set_banner(self, text: str, now: float, tone: Tone = "critical", subtitle: str = "") -> None:
        """Drop a word such as Victory in, in big letters if it can be; "" removes it."""
        self._scene.banner = Banner(text, tone, self._span(now, 0.35), subtitle) if text else None

    # Motions

    def begin_motion(
        self, key: Key, motion: str, *, helpers: Iterable[Key] = (), missile: str = "", animation: str = ""
    ) -> None:
        """Make ready one of the art's motions. Nothing moves until `wind_up` or `blow`.

        Its missile is the sprite `missile`, or else a ball in the colours of `animation`.
        """
        fighters = self._scene.fighters
        self._scene.director.begin(motion, fighters[key], [fighters[k] for k in helpers], missile, animation)

    def wind_up(self, key: Key, targets: Iterable[Key], now: float) -> None:
        """Play the wind-up and wait there, for an action command that takes as long as it takes."""
        if performance := self._aimed(key, targets, now):
            performance.wind_up(max(now, self._scene.hold.end), self.speed)

    def blow(
        self,
        key: Key,
        targets: Iterable[Key],
        now: float,
        *,
        exact: bool = False,
        seconds: float | None = None,
    ) -> Cue:
        """Play on to the motion's next beat, after any freeze, and say when contact will be seen.

        An `exact` blow keeps the motion's own rhythm at any speed. With `seconds` it lands just then.
        """
        performance, start = self._aimed(key, targets, now), max(now, self._scene.hold.end)
        if performance is None:
            return Cue(now, now, now + (seconds or 0))
        left = None if seconds is None else now + seconds - start
        return performance.blow(start, 1 if exact or seconds is not None else self.speed, left)

    def end_motion(self, key: Key, now: float, *, fumbled: bool = False) -> None:
        """Play what follows the last beat, and bring everyone home."""
        if performance := self._aimed(key, (), now):
            fallen = not performance.user.is_present
            performance.end(max(now, self._scene.hold.end), self.speed, fumbled, go_home=not fallen)
            self._scene.director.settle_camera(performance, now)

    def play_motion(
        self,
        key: Key,
        motion: str,
        targets: Iterable[Key],
        now: float,
        *,
        enters: bool = False,
        stays: bool = False,
    ) -> None:
        """Play a whole motion in which no hit lands.

        One who `enters` is unseen until the stage has opened. One who `stays` does not go home afterwards.
        """
        self.begin_motion(key, motion)
        if performance := self._aimed(key, targets, now):
            if enters:
                performance.hide(Span(now, max(self._scene.camera.wiping.end - now, 0)))
            while performance.remaining_blows():
                performance.blow(now, self.speed)
            performance.end(now, self.speed, go_home=not stays)
            self._scene.director.settle_camera(performance, now)

    # Movement

    def lunge(self, key: Key, now: float) -> None:
        """Strike from where it stands, in the attack pose."""
        self._act(key, "lunge", now)

    def hold_pose(self, key: Key, pose: Pose, now: float, seconds: float = 0.5) -> None:
        """Hold a pose for a moment. For a lasting one, `update(key, now, pose=...)`."""
        self._scene.fighters[key].posed = (pose, self._span(now, seconds))

    def dodge(self, key: Key, now: float) -> None:
        """Hop out of the way and back."""
        self._act(key, "dodge", now)

    def flee(self, key: Key, now: float) -> None:
        """Turn and run off the stage, ending hidden."""
        self.update(key, now, visibility="hidden")
        self._act(key, "flee", now)

    # Effects

    def hurt(self, key: Key, now: float) -> None:
        """Flash and recoil."""
        self._act(key, "hurt", now)
        if not self.reduced_motion:
            self._act(key, "flash", now)

    def hit_stop(self, now: float, seconds: float = 0.07) -> None:
        """Hold the picture still, so that a blow has weight. A blow on its way is never held."""
        self._scene.hit_stop(Span(now, seconds / self.speed))

    def land_press(self, key: Key, word: str, now: float, *, perfect: bool = False) -> None:
        """Answer a well-timed press on the figure that it struck or saved: a freeze, a squash and a word."""
        self.hit_stop(now, 0.12 if perfect else 0.07)
        self.squash(key, now)
        if perfect:
            self.shake(now, 1.5, 0.2)
        if word:
            self.popup(key, word, now, "critical" if perfect else "good")

    def squash(self, key: Key, now: float) -> None:
        if not self.reduced_motion:
            self._act(key, "squash", now)

    def parry(self, key: Key, word: str, now: float) -> None:
        """Throw a blow back, with a flash."""
        self.hold_pose(key, "attack", now, 0.4)
        self.lunge(key, now)
        self.flash(now, seconds=0.12, strength=0.45)
        self.animate("stars", [key], now)
        self.popup(key, word, now, "critical")

    def close_ring(self, key: Key, now: float, seconds: float) -> None:
        """A ring shrinks on to a figure, in exactly this long."""
        self._scene.ring = Ring(self._scene.fighters[key], Span(now, seconds))

    def flourish(self, key: Key, word: str, now: float) -> None:
        """A twirl and a bow."""
        self._act(key, "twirl", now)
        self.hold_pose(key, "victory", now, 0.7)
        self.animate("stars", [key], now)
        self.popup(key, word, now, "critical")

    def spill(self, kind: loot.LootKind, amount: int, now: float) -> None:
        """Coins or experience fly from where the enemies fell to the heroes who stand."""
        fighters = [each for each in self._scene.fighters.values() if each.has_entered]
        sources = [each for each in fighters if each.figure.side == "enemy" and each.figure.fallen]
        takers = [each for each in fighters if each.figure.side == "party" and not each.figure.fallen]
        if amount > 0 and sources and takers and not self.reduced_motion:
            span = self._span(now, loot.SECONDS)
            self._scene.loot.append(loot.Loot(kind, amount, sources, takers, span, self._dice))

    def collapse(self, key: Key, now: float) -> None:
        """An enemy crumbles away, a hero drops; either ends `fallen`."""
        self.update(key, now, fallen=True)
        self._act(key, "collapse", now)

    def appear(self, key: Key, now: float) -> None:
        """Take shape, ending visible and not fallen."""
        self.update(key, now, fallen=False, visibility="visible")
        self._act(key, "appear", now)

    def transform(self, key: Key, sprite: str, now: float) -> None:
        """Dissolve into another sprite."""
        fighter = self._scene.fighters[key]
        fighter.former = fighter.sprites
        self.update(key, now, sprite=sprite)
        self._act(key, "transform", now)

    def animate(self, animation: str, targets: Sequence[Key], now: float, source: Key | None = None) -> None:
        """Play an animation on each target; an unknown one plays `hit`. Some flow to their `source`."""
        record = self._art.animations.get(animation) or self._art.animations.get("hit")
        if record is None:
            return
        fighters, span = self._scene.fighters, self._span(now, record.seconds)
        for key in targets:
            origin = fighters[key if source is None else source]
            self._scene.effects.append(
                Effect(record, origin, fighters[key], span, self._dice.getrandbits(32))
            )
        if record.shake:
            self.shake(now, record.shake, record.seconds * 0.7)
        if record.flash:
            self.flash(now, record.flash, 0.1, 0.3)

    def popup(self, key: Key, text: str, now: float, tone: Tone = "damage") -> None:
        """Float a number or a word over a figure. Pop-ups never cover each other, and nothing waits."""
        span = Span(now, max(0.95 / self.speed, 0.4))  # still readable at any speed
        self._scene.popups.append(Popup(text, tone, self._scene.fighters[key], span))

    def cheer(self, key: Key, text: str, now: float) -> None:
        """A word for a figure that is too busy to have it overhead. It takes the place of the last."""
        popups, width = self._scene.popups, self._columns
        popups[:] = [popup for popup in popups if popup is not self._cheer]
        box = Box(max(width // 3 - len(text) // 2, 0), 1, min(len(text) + 2, width), 1)
        self._cheer = Popup(text, "critical", self._scene.fighters[key], Span(now, 0.9), box)
        popups.append(self._cheer)

    def shake(self, now: float, power: float = 2.0, seconds: float = 0.3) -> None:
        """Shake the stage by up to `power` pixels."""
        if not self.reduced_motion:
            self._scene.camera.shake(power, Span(now, seconds / self.speed))

    def stir(self, now: float) -> None:
        """Set the backdrop's motes adrift. They fade away soon after the last call."""
        if not self.reduced_motion and self.speed < math.inf:
            self._scene.stir(now)

    def flash(
        self, now: float, colour: str = "#ffffff", seconds: float = 0.15, strength: float = 0.6
    ) -> None:
        """Wash the stage with a colour that fades."""
        if not self.reduced_motion:
            self._scene.camera.flash(parse_colour(colour), strength, self._span(now, seconds))

    def tint(self, now: float, colour: str = "#000000", strength: float = 0.0, seconds: float = 0.3) -> None:
        """Shade the stage toward a colour until told otherwise; strength 0 clears it."""
        self._scene.camera.tint(parse_colour(colour), strength, self._span(now, seconds))

    def fade(self, now: float, strength: float, seconds: float = 2.0) -> None:
        """Let all but the banner sink into gloom, and stay there; strength 0 lifts it."""
        self._scene.camera.fade(strength, self._span(now, seconds))

    def transition(self, way: Literal["in", "out"], now: float, seconds: float | None = None) -> None:
        """Open the stage with its backdrop's transition, or close it and leave it so."""
        usual = 0.5 if self._scene.transition == Transition() else 0.8
        self._scene.camera.wipe(way == "in", self._span(now, usual if seconds is None else seconds))

    # Questions

    def is_moving(self, now: float) -> bool:
        """Is a figure or a prop on its way? The log's movement wait."""
        return any(not span.is_over(now) for span in self._scene.movement_spans())

    def is_effecting(self, now: float) -> bool:
        """Is an animation, hurt, collapse, entrance, hit-stop or transition playing? The effect wait."""
        return any(not span.is_over(now) for span in self._scene.effect_spans())

    def next_change(self, now: float) -> float:
        """When to draw next, unless told more: `now` while anything plays, `math.inf` if never."""
        if any(not span.is_over(self._drawn) for span in self._scene.spans()):
            return now  # even if it has just ended: its last frame is still to be drawn
        if self.reduced_motion or not self._scene.fighters:
            return math.inf
        is_trembling = any(each.is_trembling() for each in self._scene.director.performances)
        return now if is_trembling else (idle_step(now) + 1) * IDLE_SECONDS

    def locate(self, key: Key, now: float) -> Box:
        """The cells that a figure covers."""
        return self._scene.fighters[key].box(now).in_cells()

    def figure_at(self, column: int, row: int, now: float) -> Key | None:
        """The figure whose sprite or name is in this cell."""
        return self._scene.figure_at(column, row, now)

    def draw(self, now: float) -> Frame:
        """Rows of Segments, each as wide as the stage, and which of them changed since the last draw."""
        self._drawn = now
        canvas, text = self._scene.paint(now, breathing=not self.reduced_motion)
        return self._encoder.encode(canvas, text, self._scene.camera.wash(now))

    def _aimed(self, key: Key, targets: Iterable[Key], now: float) -> Performance | None:
        fighters = self._scene.fighters
        performance = self._scene.director.of(fighters[key])
        if performance:
            performance.aim([fighters[target] for target in dict.fromkeys(targets)], now)
        return performance

    def _animate_on(self, now: float, animation: str, subject: Follower) -> None:
        if record := self._art.animations.get(animation):
            span = Span(now, record.seconds / self.speed)
            self._scene.effects.append(Effect(record, subject, subject, span, self._dice.getrandbits(32)))

    def _cry(self, now: float, text: str, speaker: AnimatedFigure) -> None:
        self._scene.popups.append(Popup(text, "info", speaker, Span(now, 0.7 / self.speed)))

    def _span(self, now: float, seconds: float) -> Span:
        span = Span(now, seconds / self.speed)
        span.hold(now, self._scene.hold.end)
        return span

    def _act(self, key: Key, act: Act, now: float) -> None:
        self._scene.fighters[key].acts[act] = self._span(now, ACT_SECONDS[act])
