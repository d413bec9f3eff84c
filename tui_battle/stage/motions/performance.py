"""A motion being played. Its steps are put on the clock a phrase at a time, as the battle asks for them."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tui_battle.database.model.motions import (
    FIGHTERS,
    Motion,
    MotionStep,
    Phrase,
    group_ms,
    lead_ms,
    phrases_of,
)
from tui_battle.stage.motions.places import FOLLOWS_USER, Aim, Mark, Mover, point_of
from tui_battle.stage.raster.colour import BLACK, parse_colour
from tui_battle.stage.raster.pixels import Box, Canvas
from tui_battle.stage.raster.timing import Span, ease_out, hump, lerp, smooth
from tui_battle.stage.sprites.animated_figure import AnimatedFigure
from tui_battle.stage.sprites.sprite_set import SpriteSet
from tui_battle.stage.sprites.stance import Point, Stance, place_image, styled

_EASES: dict[str, Callable[[float], float]] = {
    "steady": lambda t: t, "smooth": smooth, "in": lambda t: t * t, "out": ease_out,
}  # fmt: skip
_HOP_HOME = MotionStep(ms=260, to="home", arc=4, size=1, pose="ready")
_STEP_HOME = MotionStep(ms=150, to="home", size=1, pose="idle")
_SLOWEST_STRIKE = 0.55  # seconds; any more time than that goes to the wind-up
_TRAIL_SECONDS = 0.035, 0.07
_TREMBLES_A_SECOND = 16
_OUT_OF_SIGHT = frozenset({"sky", "up"})


class Cue(NamedTuple):
    """When a blow is seen, on the stage's clock."""

    start: float
    """Its first movement, the wind-up."""
    commit: float
    """The start of the step that ends in contact: past any feint, this is what a player reacts to."""
    contact: float


class Prop:
    """A sprite that is on the stage only for one motion."""

    def __init__(self, sprites: SpriteSet) -> None:
        self.sprites = sprites


Performer = AnimatedFigure | Prop


class Track(NamedTuple):
    """A step on the clock, with what it inherits from the one before."""

    step: MotionStep
    span: Span
    origin: Mark
    goal: Mark
    pose: str
    sizes: tuple[float, float]
    squashes: tuple[float, float]


_AT_REST = Track(MotionStep(), Span(), Mark(), Mark(), "", (1, 1), (1, 1))


def _fitted(wind_up: Phrase, strike: Phrase, unit: float, seconds: float) -> tuple[float, float]:
    """Seconds to a millisecond of each, so that the beat falls after `seconds`."""
    slack, lead = sum(map(group_ms, wind_up)), lead_ms(strike)
    even = seconds / (slack + lead or 1)
    if not (slack and lead) or seconds < lead * unit * 1.25:
        return even, even
    own = max(min(even, _SLOWEST_STRIKE / lead), unit)
    return (seconds - lead * own) / slack, own


class Performance:
    """`on_step` hears of each step as it is put on the clock, for the camera and effects that go with it."""

    def __init__(
        self,
        motion: Motion,
        user: AnimatedFigure,
        helpers: Sequence[AnimatedFigure],
        props: dict[str, Prop],
        on_step: Callable[["Performance", Performer, Track], None],
    ) -> None:
        self.user = user
        self.ends_at = -math.inf
        """When all that is on the clock so far will have played."""
        self.is_ending = False
        self._motion, self._phrases = motion, phrases_of(motion)
        self._helpers, self._props, self._on_step = helpers, props, on_step
        self._tracks: dict[Performer, list[Track]] = {}
        self._aims: list[Aim] = []
        self._blows = 0
        self._wound_up = 0  # groups of the first blow that have been played ahead of it

    # Putting steps on the clock

    def aim(self, targets: Sequence[AnimatedFigure], now: float) -> None:
        known = {aim.figure: aim for aim in self._aims}
        aims = [known.get(target) or Aim.at(target, now) for target in targets]
        self._aims = sorted(aims, key=lambda aim: aim.figure.home().x * self.user.forward) or self._aims

    def hide(self, span: Span) -> None:
        self._add(self.user, MotionStep(hidden=True), span)

    def wind_up(self, now: float, speed: float) -> None:
        """Play up to the step that waits, and no further."""
        if not self._blows and not self._wound_up:
            groups = self._phrases.blow(0)[:-1]
            waits = (at + 1 for at, group in enumerate(groups) if any(step.wait for step in group))
            self._wound_up = next(waits, min(len(groups), 1))
            self._schedule(groups[: self._wound_up], now, self._unit(speed))

    def blow(self, now: float, speed: float, seconds: float | None = None) -> Cue:
        """Play on to the next beat. With `seconds` it is stretched or squeezed to land then."""
        phrase = self._phrases.blow(self._blows)[0 if self._blows else self._wound_up :]
        self._blows += 1
        start, unit = max(now, self.ends_at), self._unit(speed)
        wind_up, strike = phrase[:-1], phrase[-1:]
        units = (
            (unit, unit) if seconds is None else _fitted(wind_up, strike, unit, max(now + seconds - start, 0))
        )
        begun = self._schedule(wind_up, start, units[0])
        self._schedule(strike, begun, units[1])
        delay = next((step.delay for group in strike for step in group if step.beat), 0)
        return Cue(start, begun + delay * units[1], begun + lead_ms(strike) * units[1])

    def remaining_blows(self) -> int:
        """Beats that are written and have not been played."""
        return max(len(self._phrases.blows) - self._blows, 0)

    def end(self, now: float, speed: float, fumbled: bool = False, go_home: bool = True) -> None:
        """Play what follows the last beat, then send everyone home."""
        self.is_ending = True
        ending = self._phrases.fumble if fumbled else self._phrases.ending
        ended = self._schedule(ending if self._blows else (), now, self._unit(speed))
        for performer, tracks in self._tracks.items():
            last = tracks[-1]
            displaced = last.goal[:3] != ("home", 0, 0) or (last.sizes[1], last.squashes[1]) != (1, 1)
            if go_home and displaced and isinstance(performer, AnimatedFigure):
                step = _STEP_HOME if last.goal.place == "home" else _HOP_HOME
                self._add(performer, step, Span(ended, step.ms / 1000 / speed))

    def _unit(self, speed: float) -> float:
        """Seconds to one of the motion's milliseconds."""
        return 1 / (1000 * self._motion.pace * speed)

    def _schedule(self, phrase: Phrase, now: float, unit: float) -> float:
        """Returns when it ends."""
        at = max(now, self.ends_at)
        for group in phrase:
            for step in group:
                for performer in self._performers(step.who):
                    self._add(performer, step, Span(at + step.delay * unit, step.ms * unit))
            at += group_ms(group) * unit
        self.ends_at = max(self.ends_at, at)
        return at

    def _performers(self, who: str) -> Sequence[Performer]:
        if who not in FIGHTERS:
            return [self._props[who]] if who in self._props else []
        if who == "target":
            free = (aim.figure for aim in self._aims if aim.figure is not self.user)
            return [each for each in free if not each.is_away or each in self._tracks]
        return {"user": [self.user], "helper": self._helpers[:1], "helper2": self._helpers[1:2]}[who]

    def _add(self, performer: Performer, step: MotionStep, span: Span) -> None:
        if performer not in self._tracks and isinstance(performer, AnimatedFigure):
            performer.stance_at = partial(self.stance, performer)
        tracks = self._tracks.setdefault(performer, [])
        last = tracks[-1] if tracks else _AT_REST
        start = step.start or ("hand" if isinstance(performer, Prop) and not tracks else None)
        origin = Mark(start, aims=self._aims) if start else last.goal
        goal = Mark(step.to, aims=self._aims) if step.to else origin
        goal = goal._replace(x=goal.x if step.x is None else step.x, y=goal.y if step.y is None else step.y)
        size = step.size or last.sizes[1]
        sizes = size if step.start else last.sizes[1], size
        track = Track(
            step, span, origin, goal, step.pose or last.pose, sizes, (last.squashes[1], step.squash)
        )
        tracks.append(track)
        self.ends_at = max(self.ends_at, span.end)
        self._on_step(self, performer, track)

    # At a moment

    def is_over(self, now: float) -> bool:
        return self.is_ending and now >= self.ends_at

    def moves_any(self, figures: Sequence[AnimatedFigure]) -> bool:
        return any(figure in self._tracks for figure in figures)

    def release(self) -> None:
        for performer in self._tracks:
            if isinstance(performer, AnimatedFigure):
                performer.stance_at = None

    def is_trembling(self) -> bool:
        return any(tracks[-1].step.tremble for tracks in self._tracks.values())

    def stance(self, performer: Performer, now: float, copy: int = 0) -> Stance | None:
        """None before its first step and after the motion."""
        track = self._track(performer, now)
        if track is None or self.is_over(now):
            return None
        step, t = track.step, track.span.progress(now)
        point = self._point(performer, track, now, copy)
        if step.tremble and self.user.may_tremble:
            point = point._replace(x=point.x + math.floor(now * _TREMBLES_A_SECOND) % 2)
        earlier = _TRAIL_SECONDS if step.trail and t < 1 else ()
        return Stance(
            point,
            pose=track.pose,
            size=lerp(*track.sizes, smooth(t)),
            squash=lerp(*track.squashes, ease_out(t)),
            quarter_turns=round(step.spin * t * 4) * self.user.forward % 4,
            turned=step.turned,
            glow=parse_colour(step.glow) if step.glow else None,
            gone=1 if step.hidden else {"in": 1 - t, "out": t}.get(step.fade, 0),
            trail=tuple(self._point(performer, track, now - ago, copy) for ago in earlier),
            line=parse_colour(step.line) if step.line else None,
        )

    def box(self, performer: Performer, now: float) -> Box:
        if isinstance(performer, AnimatedFigure):
            return performer.box(now)
        x, y, lift = self._point(performer, self._track(performer, now) or self._tracks[performer][0], now, 0)
        _, width, height, _ = self._mover(performer, 1, 0, now)
        return Box(round(x - width / 2), round(y - lift - height), round(width), round(height))

    def headroom_wanted(self, performer: Performer, track: Track) -> float:
        """How far above the stage a fighter's head goes in this step, unless it means to leave."""
        if isinstance(performer, Prop) or _OUT_OF_SIGHT & {track.origin.place, track.goal.place}:
            return 0
        moments = (track.span.start + track.span.seconds * share for share in (0.5, 0.75, 1))
        points = (self._point(performer, track, moment, 0, limited=False) for moment in moments)
        return max(lift + performer.size[1] * min(track.sizes) - y for _, y, lift in points)

    def draw_props(self, canvas: Canvas, now: float, drop: int) -> None:
        """`drop` is how far the camera has tilted up."""
        scale, hand = self.user.spot.scale, self.user.box(now).centre
        for performer, stance in self._stances(now):
            x, y, lift = stance.point
            if stance.line is not None:
                middle = y - lift - self._mover(performer, stance.size, 0, now).height / 2
                start = hand[0] + self.user.forward * self.user.size[0] // 3, hand[1] + drop
                canvas.line(*start, x, middle + drop, stance.line, max(round(scale), 1))
            if isinstance(performer, Prop):
                facing_left = (self.user.forward < 0) != stance.turned
                image = styled(performer.sprites.image(stance.pose or "idle", scale, facing_left), stance)
                if lift > 0:  # its shadow shows where it will come down
                    canvas.oval(x, y + drop, image.width * 0.4, scale, BLACK, 0.35)
                for point in (*stance.trail[::-1], stance.point):
                    opacity = 1 if point is stance.point else 0.35
                    place_image(canvas, image, point._replace(y=point.y + drop), opacity)

    def _stances(self, now: float) -> Iterator[tuple[Performer, Stance]]:
        for performer in self._tracks:
            is_prop = isinstance(performer, Prop)
            if is_prop and not self._is_in_use(performer, now):
                continue
            count = max(len(self._aims), 1) if is_prop else 1  # each target has its own copy of a prop
            copies = (self.stance(performer, now, copy) for copy in range(count))
            yield from ((performer, stance) for stance in dict.fromkeys(copies) if stance and stance.gone < 1)

    def _is_in_use(self, prop: Performer, now: float) -> bool:
        """A prop goes when its step ends, unless its next step carries on from there."""
        track = self._track(prop, now)
        if track is None or not track.span.is_over(now):
            return track is not None
        coming = [each.step for each in self._tracks[prop] if each.span.start > now]
        if not coming and not self.is_ending:
            phrases = self._phrases
            unplayed = phrases.blows[self._blows :] if self._blows else (phrases.blows[0][self._wound_up :],)
            steps = (step for phrase in (*unplayed, phrases.ending) for group in phrase for step in group)
            coming = [step for step in steps if step.who == track.step.who]
        return bool(coming) and coming[0].start is None

    def _track(self, performer: Performer, now: float) -> Track | None:
        return next(
            (each for each in reversed(self._tracks.get(performer, ())) if each.span.start <= now), None
        )

    def _point(
        self, performer: Performer, track: Track, now: float, copy: int, limited: bool = True
    ) -> Point:
        step, t = track.step, track.span.progress(now)
        mover = self._mover(performer, lerp(*track.sizes, smooth(t)), copy, now)
        carried = track.goal.place in FOLLOWS_USER and track.origin.place in FOLLOWS_USER
        origin = self._resolve(track.origin, mover, now if carried else track.span.start)
        goal = self._resolve(track.goal, mover, now)
        way = _EASES[step.ease or ("steady" if step.arc or step.beat else "smooth")](t)
        x, y, lift = (lerp(a, b, way) for a, b in zip(origin, goal, strict=True))
        arc = step.arc * self.user.spot.scale
        if limited and arc > 0 and not _OUT_OF_SIGHT & {track.origin.place, track.goal.place}:
            # A jump too high for the stage is lowered, and so keeps its curve and its time.
            room = y + self.user.headroom - mover.height * 0.7 - (origin.lift + goal.lift) / 2
            arc = min(arc, max(room, 3 * self.user.spot.scale))
        return Point(x, y, lift + hump(t * step.hops % 1) * arc)

    def _mover(self, performer: Performer, size: float, copy: int, now: float) -> Mover:
        if isinstance(performer, AnimatedFigure):
            return Mover(performer.rest(now), performer.size[0] * size, performer.size[1] * size)
        scale = self.user.spot.scale * size
        return Mover(
            self.user.rest(now), performer.sprites.width * scale, performer.sprites.height * scale, copy
        )

    def _resolve(self, mark: Mark, mover: Mover, now: float) -> Point:
        carrier = self._helpers[0] if mark.place == "helper" and self._helpers else self.user
        track = self._track(carrier, now) if mark.place in FOLLOWS_USER else None
        held = self._point(carrier, track, now, 0) if track else carrier.rest(now)
        return point_of(mark, mover, self.user, Mover(held, *carrier.size), now)
