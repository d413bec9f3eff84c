"""Where a moving fighter or prop is at one moment, and how it is drawn there."""

import math
from typing import NamedTuple

from tui_battle.stage.raster.colour import Colour
from tui_battle.stage.raster.pixels import Canvas, Image
from tui_battle.stage.sprites import poses

_SIZE_STEPS = 10  # each size is another image to make and keep


class Point(NamedTuple):
    """A place on the ground, and a height above it."""

    x: float
    y: float
    lift: float


class Stance(NamedTuple):
    point: Point
    pose: str = ""
    size: float = 1.0
    squash: float = 1.0
    quarter_turns: int = 0
    turned: bool = False
    glow: Colour | None = None
    gone: float = 0.0
    """From 0, whole, to 1, unseen."""
    trail: tuple[Point, ...] = ()
    line: Colour | None = None


def styled(image: Image, stance: Stance) -> Image:
    """The image, lit, resized, turned and burnt away as the stance says."""
    if stance.glow is not None:
        image = poses.tinted(image, stance.glow, 0.45)
    wide, tall = (
        round(factor * _SIZE_STEPS) / _SIZE_STEPS
        for factor in (stance.size / math.sqrt(stance.squash), stance.size * stance.squash)
    )
    if (wide, tall) != (1, 1):
        image = poses.resized(image, wide, tall)
    if stance.quarter_turns:
        image = poses.turned(image, stance.quarter_turns)
    return poses.dissolved(image, math.ceil(stance.gone * poses.DISSOLVE_STEPS)) if stance.gone else image


def place_image(canvas: Canvas, image: Image, point: Point, opacity: float = 1.0) -> None:
    """Stand an image on a point. What is below the ground is cut off."""
    sunk = max(round(-point.lift), 0)
    if sunk < image.height:
        top = round(point.y - point.lift) - image.height
        shown = poses.cropped(image, image.height - sunk) if sunk else image
        canvas.paste(shown, round(point.x) - image.width // 2, top, opacity)
