"""A figure in motion: where it is and how it looks at any moment."""

import math
from collections.abc import Callable
from typing import Literal

from tui_battle.database.model.art import Pose
from tui_battle.stage.layout import Spot
from tui_battle.stage.raster.colour import BLACK, INK, WHITE
from tui_battle.stage.raster.pixels import Box, Canvas, Image
from tui_battle.stage.raster.scaling import scaled_size
from tui_battle.stage.raster.timing import Span, ease_out, hump, lerp, smooth
from tui_battle.stage.sprites import poses
from tui_battle.stage.sprites.figure import Figure
from tui_battle.stage.sprites.sprite_set import SpriteSet
from tui_battle.stage.sprites.stance import Point, Stance, place_image, styled

Act = Literal["lunge", "dodge", "flee", "hurt", "flash", "squash", "collapse", "appear", "transform", "twirl"]
ACT_SECONDS: dict[Act, float] = {
    "lunge": 0.26, "dodge": 0.3, "flee": 0.5, "hurt": 0.3, "flash": 0.1,
    "squash": 0.2, "collapse": 0.55, "appear": 0.4, "transform": 0.7, "twirl": 0.4,
}  # fmt: skip
MOVING_ACTS: frozenset[Act] = frozenset({"lunge", "dodge", "flee", "twirl"})

_ACT_POSES: dict[Act, Pose] = {"hurt": "hurt", "collapse": "hurt", "lunge": "attack"}
_SOIL = 0x4F3328, 0x8A5C3C


class AnimatedFigure:
    def __init__(self, figure: Figure, sprites: SpriteSet) -> None:
        self.figure = figure
        self.sprites = sprites
        self.former = sprites  # what a transformation starts from
        self.spot = Spot()
        self.stage_width = 0
        self.headroom = 0  # how far the camera may tilt up after it
        self.may_tremble = True
        self.has_entered = False
        self.stance_at: Callable[[float], Stance | None] | None = None
        """While it takes part in a motion, this says where it is."""
        self.gliding = Span()
        self.acts: dict[Act, Span] = {}
        self.posed: tuple[Pose, Span] = "idle", Span()
        self.trail: tuple[float, Span] = figure.hp, Span()
        self._offset = Point(0, 0, 0)  # of the gliding's start from its end, in units of the scale

    @property
    def forward(self) -> int:
        return 1 if self.figure.side == "party" else -1

    @property
    def is_away(self) -> bool:
        return self.stance_at is not None

    @property
    def is_present(self) -> bool:
        """Does it belong on the stage, once any exit has played?"""
        figure = self.figure
        return figure.visibility != "hidden" and not (figure.fallen and figure.side == "enemy")

    @property
    def size(self) -> tuple[int, int]:
        scale = self.spot.scale
        height = 5 if self.figure.elevation == "underground" else self.sprites.height
        return scaled_size(self.sprites.width, scale), scaled_size(height, scale)

    def glide(self, start: Point, span: Span) -> None:
        """Go from `start` to wherever home now is."""
        self._offset = Point(*((a - b) / self.spot.scale for a, b in zip(start, self.home(), strict=True)))
        self.gliding = span

    def home(self) -> Point:
        spot, figure = self.spot, self.figure
        headroom = max(spot.y - self.size[1], 0)
        lift = {"air": min(8 * spot.scale, headroom * 0.7), "ceiling": headroom}.get(figure.elevation, 0)
        return Point(spot.x, spot.y, 0 if figure.fallen and figure.side == "party" else lift)

    def rest(self, now: float) -> Point:
        """Home, or how far it has come on its way to a new one."""
        if self.gliding.is_over(now):
            return self.home()
        left = (1 - smooth(self.gliding.progress(now))) * self.spot.scale
        return Point(*(a + b * left for a, b in zip(self.home(), self._offset, strict=True)))

    def position(self, now: float) -> Point:
        stance = self._stance(now)
        return stance.point if stance else self.rest(now)

    def box(self, now: float) -> Box:
        return self._box_at(self.position(now))

    def home_box(self) -> Box:
        return self._box_at(self.home())

    def drawn_box(self, now: float) -> Box:
        """Of its pixels in the pose that a motion has given it, which may be far from `box`."""
        stance = self._stance(now) or Stance(self.rest(now))
        image, (x, y, lift) = self._image(now, {}, False, stance._replace(gone=0)), stance.point
        return image.bounds().moved(round(x) - image.width // 2, round(y - lift) - image.height)

    def trailing_hp(self, now: float) -> float:
        """The end of the gauge's trail, which lingers and then drains."""
        start, span = self.trail
        return lerp(start, self.figure.hp, max(span.progress(now) - 0.4, 0) / 0.6)

    def draw(self, canvas: Canvas, now: float, inhaling: bool, targeted: bool, drop: int) -> None:
        """Draw it with its shadow, `drop` pixels lower, and with a gold line round it if it is targeted."""
        acts = {act: span.progress(now) for act, span in self.acts.items() if not span.is_over(now)}
        stance = self._stance(now)
        if not (self.is_present or "collapse" in acts or "flee" in acts):
            return
        if stance and stance.gone == 1:
            return
        figure, scale = self.figure, self.spot.scale
        x, y, lift = stance.point if stance else self.rest(now)
        y += drop
        ahead, up = self._sway(acts)
        x, lift = round(x + ahead * self.forward * scale), lift + up * scale
        if inhaling and figure.elevation == "air" and not figure.fallen:
            lift += 1
        image, width = self._image(now, acts, inhaling, stance), self.size[0]
        buried = figure.elevation == "underground" and not (stance and stance.point.lift > 0)
        if buried:
            image = poses.cropped(image, self.size[1])
        elif ("collapse" not in acts or figure.side == "party") and lift > -1:
            canvas.oval(x, round(y), width * (0.35 if lift > 2 else 0.52), 1.4 * scale, BLACK, 0.35)
        if targeted and not acts:
            image, y = poses.highlighted(image), y + 1
        opacity = 0.5 if figure.visibility == "translucent" else 1.0
        for earlier in stance.trail[::-1] if stance else ():
            place_image(canvas, image, earlier._replace(y=earlier.y + drop), 0.35 * opacity)
        place_image(canvas, image, Point(x, y, lift), opacity)
        if buried:
            canvas.oval(x, y, width * 0.6, 2 * scale, _SOIL[0])
            canvas.oval(x - scale, y - 0.7 * scale, width * 0.45, 1.1 * scale, _SOIL[1])

    def _stance(self, now: float) -> Stance | None:
        return self.stance_at(now) if self.stance_at else None

    def _box_at(self, point: Point) -> Box:
        width, height = self.size
        return Box(round(point.x) - width // 2, round(point.y - point.lift) - height, width, height)

    def _sway(self, acts: dict[Act, float]) -> tuple[float, float]:
        """How far forward and up its acts carry it."""
        ahead = up = 0.0
        for act, t in acts.items():
            if act == "lunge":
                ahead += 5 * (ease_out(t / 0.3) if t < 0.3 else 1 - smooth((t - 0.3) / 0.7))
            elif act == "hurt":
                ahead -= 2.5 * (1 - t) ** 2
            elif act == "dodge":
                ahead, up = ahead - 5 * hump(t), up + 3 * hump(t)
            elif act == "twirl":
                up += 6 * hump(t)
            elif act == "flee":
                ahead -= t * t * self.stage_width * 0.7 / self.spot.scale
                up += 1.5 * abs(math.sin(t * 12))
        return ahead, up

    def _pose(self, now: float, acts: dict[Act, float], inhaling: bool, stance: Stance | None) -> str:
        figure = self.figure
        if figure.fallen and figure.side == "party" and acts.get("collapse", 1) > 0.35:
            return "down"
        if stance and stance.pose and not acts.keys() & {"hurt", "twirl"}:
            return stance.pose
        if figure.flipped:
            return "flipped"
        if "hurt" not in acts and not self.posed[1].is_over(now):
            return self.posed[0]
        for act, pose in _ACT_POSES.items():
            if act in acts:
                return pose
        return "idle2" if inhaling and figure.pose == "idle" else figure.pose

    def _image(self, now: float, acts: dict[Act, float], inhaling: bool, stance: Stance | None) -> Image:
        figure = self.figure
        changing = acts.get("transform", 1)
        sprites = self.former if changing < 0.5 else self.sprites
        facing_left = (figure.side == "enemy") != ("flee" in acts or bool(stance and stance.turned))
        facing_left ^= bool(int(acts.get("twirl", 0) * 5) % 2)
        image = sprites.image(self._pose(now, acts, inhaling, stance), self.spot.scale, facing_left)
        if stance:
            image = styled(image, stance)
        if "squash" in acts:
            image = poses.resized(image, *((1.2, 0.7) if acts["squash"] < 0.6 else (1.1, 0.9)))
        gone = max(1 - acts.get("appear", 1), 1 - abs(2 * changing - 1))
        if figure.side == "enemy":
            gone = max(gone, acts.get("collapse", 0))
        if "flash" in acts:
            return poses.tinted(image, WHITE, 0.85)
        if gone:
            return poses.dissolved(image, math.ceil(gone * poses.DISSOLVE_STEPS))
        if figure.fallen:
            return poses.tinted(image, INK, 0.25)
        return poses.greyed(image) if figure.spent and not acts and not self.is_away else image
