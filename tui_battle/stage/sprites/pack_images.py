"""Sprites and backdrops that a pack has as PNG files."""

from functools import lru_cache, partial
from pathlib import Path

from PIL import Image as Pillow
from PIL import ImageOps

from tui_battle.database.faults import ContentError
from tui_battle.database.model.art import PoseChanges, Sprite
from tui_battle.database.packs.images import find_image, open_image
from tui_battle.stage.raster.colour import INK, as_hex
from tui_battle.stage.raster.pixels import Image
from tui_battle.stage.raster.scaling import scaled_size
from tui_battle.stage.sprites.pictures import miniature, to_image
from tui_battle.stage.sprites.poses import changed
from tui_battle.stage.sprites.sprite_set import Drawing, SpriteSet, drawing_of

TALLEST_AS_DRAWN = 32
USUAL_HEIGHT = 16
WIDEST = 96


def image_sprites(root: str, sprite: Sprite) -> SpriteSet | None:
    """None if its picture can't be shown. A pose whose picture can't is derived."""
    sheet = _picture(root, sprite.image)
    if sheet is None or sheet.width < len(sprite.frames):
        return None
    wide = sheet.width // len(sprite.frames)
    cells = {
        pose: sheet.crop((n * wide, 0, (n + 1) * wide, sheet.height)) for n, pose in enumerate(sprite.frames)
    }
    changes = {name: pose for name, pose in sprite.poses.items() if isinstance(pose, PoseChanges)}
    cells |= {name: cell for name, pose in changes.items() if (cell := _picture(root, pose.image))}
    if sprite.faces_left:
        cells = {pose: ImageOps.mirror(cell) for pose, cell in cells.items()}
    if "idle" not in cells or not (box := cells["idle"].getbbox()):
        return None
    cells = {
        pose: _trimmed(cell, (box[0] + box[2]) / 2 / wide) for pose, cell in cells.items() if cell.getbbox()
    }
    width, height = cells["idle"].size
    wanted = sprite.height or (height if height <= TALLEST_AS_DRAWN else USUAL_HEIGHT)
    ratio = min(wanted / height, WIDEST / width)
    drawings = {pose: _drawing(cell, ratio) for pose, cell in cells.items()}
    for name, pose in changes.items():
        if not pose.image:
            drawings[name] = drawing_of(partial(changed, drawings["idle"](1), pose, sprite.palette))
    return SpriteSet(scaled_size(width, ratio), scaled_size(height, ratio), drawings, sprite.face)


def image_backdrop(root: str, name: str, width: int, height: int) -> Image | None:
    """It fills the stage, and loses its sides or its top rather than be stretched."""
    if (source := _picture(root, name)) is None:
        return None
    resampling = Pillow.Resampling.BOX if source.height > height else Pillow.Resampling.NEAREST
    whole = Pillow.new("RGBA", (width, height), as_hex(INK))
    whole.alpha_composite(ImageOps.fit(source, whole.size, resampling, centering=(0.5, 0.7)))
    return to_image(whole.convert("RGB").quantize(48).convert("RGBA"))  # each colour costs the terminal


def _picture(root: str, name: str) -> Pillow.Image | None:
    try:
        return _opened(*find_image(root, name)) if name else None
    except ContentError:
        return None


@lru_cache(maxsize=4)
def _opened(path: Path, _saved_at: int) -> Pillow.Image:
    return open_image(path)


def _trimmed(cell: Pillow.Image, middle: float) -> Pillow.Image:
    """Without its margins, but with the idle drawing's middle at its own, so that poses line up."""
    left, top, right, bottom = cell.getbbox() or (0, 0, 1, 1)
    twice = round(2 * middle * cell.width)
    left = min(left, twice - right)
    return cell.crop((left, top, twice - left, bottom))


def _drawing(cell: Pillow.Image, ratio: float) -> Drawing:
    """Pixel art, even if it was saved enlarged, is used pixel for pixel. Anything else is made small."""
    size = min(scaled_size(cell.width, ratio), 2 * WIDEST), min(scaled_size(cell.height, ratio), WIDEST)
    small = cell.resize(size, Pillow.Resampling.NEAREST)
    if ratio < 1 and small.resize(cell.size, Pillow.Resampling.NEAREST).tobytes() != cell.tobytes():
        cell.thumbnail((4 * WIDEST, 4 * WIDEST))
        return partial(miniature, cell, size, 0)
    small.putalpha(small.getchannel("A").point(lambda alpha: 255 * (alpha >= 128)))
    return drawing_of(partial(to_image, small))
