"""A motion's named places, as points on the present stage."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_battle.database.model.motions import Place
from tui_battle.stage.sprites.animated_figure import AnimatedFigure
from tui_battle.stage.sprites.stance import Point

FOLLOWS_USER = frozenset({"hand", "head"})


class Aim(NamedTuple):
    """A target, and how far from home it was when aimed at, in pixels of the smallest stage."""

    figure: AnimatedFigure
    strayed: Point

    @classmethod
    def at(cls, figure: AnimatedFigure, now: float) -> "Aim":
        apart = zip(figure.position(now), figure.rest(now), strict=True)
        return cls(figure, Point(*((a - b) / figure.spot.scale for a, b in apart)))

    def point(self, now: float) -> Point:
        scale = self.figure.spot.scale
        return Point(*(a + b * scale for a, b in zip(self.figure.rest(now), self.strayed, strict=True)))


class Mark(NamedTuple):
    """A place and an offset from it. It becomes a point only when drawn, so a resize can't leave it stale."""

    place: Place = "home"
    x: float = 0.0
    y: float = 0.0
    aims: Sequence[Aim] = ()
    """Nearest first."""


class Mover(NamedTuple):
    """Whoever is going to a mark. `copy` says which of the targets is its own."""

    home: Point
    width: float
    height: float
    copy: int = 0


def point_of(mark: Mark, mover: Mover, user: AnimatedFigure, carrier: Mover, now: float) -> Point:
    """`carrier` is whoever a `hand`, `head` or `helper` belongs to, with its `home` where it is now."""
    x, y, lift = _base(mark, mover, user, carrier, now)
    scale = user.spot.scale
    x += mark.x * user.forward * scale
    if mark.place == "behind":  # the last in line may stand at the very edge
        x = min(max(x, mover.width / 3), user.stage_width - mover.width / 3)
    return Point(x, y, lift + mark.y * scale)


def _base(mark: Mark, mover: Mover, user: AnimatedFigure, carrier: Mover, now: float) -> Point:
    home, width, height, copy = mover
    forward, (held, held_width, held_height, _) = user.forward, carrier
    match mark.place:
        case "hand":
            return Point(
                held.x + forward * held_width / 2, held.y, held.lift + max(held_height - height, 0) / 2
            )
        case "head" | "helper":
            return held._replace(lift=held.lift + held_height - 1)
        case "up":
            return home._replace(lift=home.y + 2)
        case "offstage" | "beyond":
            on_left = (mark.place == "offstage") == (forward > 0)
            ground = mark.aims[0].point(now).y if mark.aims and mark.place == "beyond" else home.y
            return Point(-width if on_left else user.stage_width + width, ground, home.lift)
    if mark.place == "home" or not mark.aims:
        return home
    aim = mark.aims[{"near": 0, "middle": 0, "behind": -1}.get(mark.place, copy % len(mark.aims))]
    (x, y, lift), (wide, tall) = aim.point(now), aim.figure.size
    match mark.place:
        case "near" | "behind":
            side = forward if mark.place == "behind" else -forward
            return Point(x + side * ((wide + width) / 2 - 1), y, lift)
        case "front":
            return Point(
                x - forward * ((wide + width) / 2 - 2 * user.spot.scale), y, lift + max(tall - height, 0) / 2
            )
        case "target":
            return Point(x, y, lift + max(tall - height, 0) / 2)
        case "atop":
            # A tall target is landed on lower down, so that the jumper stays in sight.
            return Point(x, y + 1, min(lift + tall - 1, max(y - height * 0.75, 0)))
        case "middle":
            start = user.home()
            return Point((start.x + x) / 2, (start.y + y) / 2, home.lift)
    return Point(x, y, {"under": -height, "sky": y + 2}.get(mark.place, 0))
