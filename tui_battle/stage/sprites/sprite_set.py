"""One fighter's drawings, in any pose, size and direction."""

from collections.abc import Callable
from functools import partial

from tui_battle.database.model.art import USUAL_FACE, PoseChanges, Sprite
from tui_battle.stage.raster.memo import Memo
from tui_battle.stage.raster.pixels import Image
from tui_battle.stage.raster.scaling import scaled_sprite
from tui_battle.stage.sprites.poses import changed, derive

Drawing = Callable[[float], Image]
"""Makes an image that faces right, at a scale."""

_NEAREST = {"windup": "ready", "strike": "attack", "attack": "strike"}
"""A drawn pose is better than a derived one, even if it was drawn for another purpose."""


def drawing_of(make: Callable[[], Image]) -> Drawing:
    """For pixel art, which is made only when it is first shown."""
    return lambda scale: scaled_sprite(make(), scale)


class SpriteSet:
    """`width` and `height` are its size on the smallest stage. `drawings` has at least "idle"."""

    def __init__(
        self, width: int, height: int, drawings: dict[str, Drawing], face: float = USUAL_FACE
    ) -> None:
        self.width, self.height, self.face = width, height, face
        self._drawings = drawings
        self._images: Memo[tuple[str, float, bool], Image] = Memo(lambda key: self._draw(*key), 48)

    @classmethod
    def from_sprite(cls, sprite: Sprite) -> "SpriteSet":
        def image(pose: str | PoseChanges) -> Image:
            if isinstance(pose, str):
                return Image.from_grid(pose, sprite.palette)
            return changed(idle, pose, sprite.palette)

        idle = Image.from_grid(sprite.pixels, sprite.palette)
        grids = {"idle": sprite.pixels} | sprite.poses
        drawings = {pose: drawing_of(partial(image, each)) for pose, each in grids.items()}
        return cls(idle.width, idle.height, drawings, sprite.face)

    def image(self, pose: str, scale: float, facing_left: bool = False) -> Image:
        return self._images[pose, scale, facing_left]

    def _draw(self, pose: str, scale: float, facing_left: bool) -> Image:
        if facing_left:
            return self.image(pose, scale).mirrored()
        if drawing := self._drawings.get(pose) or self._drawings.get(_NEAREST.get(pose, "")):
            return drawing(scale)
        return derive(self.image("idle", scale), pose, scale)
