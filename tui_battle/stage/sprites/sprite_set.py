"""One fighter's drawings, in any pose, size and direction."""

from collections.abc import Callable

from tui_battle.database.model.art import Pose, Sprite
from tui_battle.stage.raster.memo import Memo
from tui_battle.stage.raster.pixels import Image
from tui_battle.stage.raster.scaling import scaled_sprite
from tui_battle.stage.sprites.poses import derive

Drawing = Callable[[float], Image]
"""Makes an image that faces right, at a scale."""


class SpriteSet:
    """`width` and `height` are its size on the smallest stage. `drawings` has at least "idle"."""

    def __init__(self, width: int, height: int, drawings: dict[str, Drawing]) -> None:
        self.width, self.height = width, height
        self._drawings = drawings
        self._images: Memo[tuple[Pose, float, bool], Image] = Memo(lambda key: self._draw(*key), 48)

    @classmethod
    def from_sprite(cls, sprite: Sprite) -> "SpriteSet":
        def drawing(pixels: str) -> Drawing:
            return lambda scale: scaled_sprite(Image.from_grid(pixels, sprite.palette), scale)

        idle = Image.from_grid(sprite.pixels, sprite.palette)
        grids = {"idle": sprite.pixels} | sprite.poses
        return cls(idle.width, idle.height, {pose: drawing(pixels) for pose, pixels in grids.items()})

    def image(self, pose: Pose, scale: float, facing_left: bool = False) -> Image:
        return self._images[pose, scale, facing_left]

    def _draw(self, pose: Pose, scale: float, facing_left: bool) -> Image:
        if facing_left:
            return self.image(pose, scale).mirrored()
        if pose in self._drawings:
            return self._drawings[pose](scale)
        return derive(self.image("idle", scale), pose, scale)
