"""Runs the motions that are under way, with the camera and the effects that their steps ask for."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tui_battle.database.model.art import Art, Sprite, resolve_sprite
from tui_battle.database.model.motions import MISSILE, Motion, resolve_motion
from tui_battle.stage.effects.camera import Camera
from tui_battle.stage.motions.performance import Performance, Performer, Prop, Track
from tui_battle.stage.raster.colour import INK, as_hex
from tui_battle.stage.raster.pixels import Box
from tui_battle.stage.raster.timing import Span
from tui_battle.stage.sprites.animated_figure import AnimatedFigure
from tui_battle.stage.sprites.library import SpriteLibrary
from tui_battle.stage.sprites.sprite_set import SpriteSet

_BALL = "..kkk.. .kaabk. kaabbck kabbbck kbbbcck .kccck. ..kkk.."
_TILT_SECONDS = 0.2


class Follower(NamedTuple):
    """Stands in for a figure, so that an effect can play on a prop as well."""

    box: Callable[[float], Box]
    forward: int


class Hooks(NamedTuple):
    """What a step may set off. Each takes the moment first."""

    animate: Callable[[float, str, Follower], None]
    say: Callable[[float, str, AnimatedFigure], None]
    shake: Callable[[float, float], None]
    flash: Callable[[float, str], None]


class Director:
    def __init__(self, art: Art, library: SpriteLibrary, camera: Camera, hooks: Hooks) -> None:
        self.performances: list[Performance] = []
        self.moves_camera = True
        self._art, self._library, self._camera, self._hooks = art, library, camera, hooks
        self._due: list[tuple[float, Callable[[float], None]]] = []

    def begin(
        self, key: str, user: AnimatedFigure, helpers: Sequence[AnimatedFigure], missile: str, animation: str
    ) -> None:
        """An unknown motion is one in which nobody moves."""
        motion = resolve_motion(self._art.motions, key) or Motion()
        for earlier in list(self.performances):
            if earlier.user is user or (earlier.is_ending and earlier.moves_any([user, *helpers])):
                self._drop(earlier)
        sprites = {MISSILE: missile} | motion.props
        props = {name: Prop(self._prop(sprite, animation)) for name, sprite in sprites.items()}
        self.performances.append(Performance(motion, user, helpers, props, self._on_step))

    def of(self, user: AnimatedFigure) -> Performance | None:
        return next((each for each in self.performances if each.user is user and not each.is_ending), None)

    def settle_camera(self, performance: Performance, now: float) -> None:
        """Level the camera and lift any dimming, in time for the end of the motion."""
        if not any(each is not performance and not each.is_ending for each in self.performances):
            self._due.append((max(performance.ends_at - _TILT_SECONDS, now), self._level))
            self._due.append((max(performance.ends_at, now), lambda _: self._camera.dim(0)))

    def keep_only(self, fighters: Collection[AnimatedFigure], now: float) -> None:
        """End the motion of anyone who has left the stage, since nobody else will."""
        for performance in self.performances:
            if performance.user not in fighters and not performance.is_ending:
                performance.end(now, math.inf)
                self.settle_camera(performance, now)

    def advance(self, now: float) -> None:
        """Set off whatever has come due, as of its own moment, and let finished motions go."""
        due = sorted((each for each in self._due if each[0] <= now), key=lambda each: each[0])
        self._due = [each for each in self._due if each[0] > now]
        for moment, call in due:
            call(moment)
        for performance in [each for each in self.performances if each.is_over(now)]:
            self._drop(performance)

    def spans(self) -> Iterator[Span]:
        """Copies, so that a freeze can't move a contact that has been promised."""
        yield from (Span(performance.ends_at) for performance in self.performances)

    def _drop(self, performance: Performance) -> None:
        performance.release()
        self.performances.remove(performance)

    def _prop(self, key: str, animation: str) -> SpriteSet:
        if resolve_sprite(self._art.sprites, key):
            return self._library.sprites_for(key, "", "enemy")
        record = self._art.animations.get(animation)
        colours = record.strokes[0].colours if record and record.strokes else ("#ffffff",)
        shades = {mark: colours[min(index, len(colours) - 1)] for index, mark in enumerate("abc")}
        return SpriteSet.from_sprite(Sprite(palette={"k": as_hex(INK)} | shades, pixels=_BALL))

    def _on_step(self, performance: Performance, performer: Performer, track: Track) -> None:
        step, span, hooks, user = track.step, track.span, self._hooks, performance.user
        follower = Follower(partial(performance.box, performer), -user.forward)
        if step.say:
            speaker = performer if isinstance(performer, AnimatedFigure) else user
            self._due.append((span.start, lambda now: hooks.say(now, step.say, speaker)))
        if step.animation:
            self._due.append((span.end, lambda now: hooks.animate(now, step.animation, follower)))
        if step.shake:
            self._due.append((span.end, lambda now: hooks.shake(now, step.shake)))
        if step.flash:
            self._due.append((span.end, lambda now: hooks.flash(now, step.flash)))
        if not (self.moves_camera and span.seconds):
            return
        if (dim := step.dim) is not None:
            self._due.append((span.start, lambda _: self._camera.dim(dim)))
        if step.close_up:
            box = performer.drawn_box if isinstance(performer, AnimatedFigure) else follower.box
            self._due.append((span.start, lambda _: self._camera.close_up(box, performer.sprites.face, span)))
        wanted = min(math.ceil(performance.headroom_wanted(performer, track)), user.headroom)
        if wanted > 2:
            self._due.append((span.start, lambda now: self._tilt_up(wanted, now)))

    def _tilt_up(self, pixels: int, now: float) -> None:
        # It only rises during a motion: a camera that bobbed with each bounce would hide the rhythm.
        if pixels > self._camera.drop(math.inf):
            self._camera.tilt(pixels, Span(now, _TILT_SECONDS))

    def _level(self, now: float) -> None:
        if self._camera.drop(math.inf):
            self._camera.tilt(0, Span(now, _TILT_SECONDS))
