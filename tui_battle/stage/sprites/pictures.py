"""An RPG Maker project's own pictures, made small enough for half blocks."""

import math
import warnings
from collections.abc import Sequence
from functools import lru_cache, partial
from io import BytesIO
from pathlib import Path

from PIL import Image as Pillow
from PIL import ImageEnhance, ImageFilter, ImageOps

from tui_battle.database.model.art import Picture
from tui_battle.database.rpgmaker.assets import Asset, Assets
from tui_battle.stage.raster.colour import INK, as_hex, from_channels, turn_hue
from tui_battle.stage.raster.pixels import CLEAR, Image
from tui_battle.stage.raster.scaling import scaled_size
from tui_battle.stage.sprites.sprite_set import Drawing, SpriteSet

MAX_PICTURE_PIXELS = 4096 * 2048

_FORMATS = "PNG", "JPEG", "GIF", "WEBP", "BMP"
# Pillow calls a damaged file a SyntaxError.
_UNUSABLE = OSError, ValueError, SyntaxError, RuntimeError, Pillow.DecompressionBombError
_ACTOR_HEIGHT = 14
_LARGEST = 44, 26
_KEPT = 192  # pixels a side, more than the largest stage needs
_SHEET_CELLS = {  # column and row on a side-view sheet
    "idle": (1, 0), "ready": (1, 1), "guard": (1, 3), "hurt": (1, 4), "attack": (5, 0), "cast": (5, 4),
    "victory": (7, 1), "down": (7, 5),
}  # fmt: skip


def picture_sprites(root: Path, picture: Picture) -> SpriteSet | None:
    """None if the picture is missing, damaged, too large or blank."""
    file = _find(root, picture)
    return _sprites(file, picture) if file else None


@lru_cache(maxsize=32)
def _sprites(file: Asset, picture: Picture) -> SpriteSet | None:
    source = _open(file)
    if source is None:
        return None
    _remove_shadow(source)
    cells = _sheet_cells(source) if picture.sheet else {"idle": source}
    boxes = {pose: cell.getchannel("A").point(lambda a: a > 40).getbbox() for pose, cell in cells.items()}
    poses = {pose: cells[pose].crop(box) for pose, box in boxes.items() if box}
    if "idle" not in poses:
        return None
    width, height = poses["idle"].size
    # By the square root, so that a rat is still legible beside a dragon.
    wanted = _ACTOR_HEIGHT / height if picture.sheet else 1.55 / (width * height) ** 0.25
    ratio = min(wanted, _LARGEST[0] / width, _LARGEST[1] / height)
    drawings: dict[str, Drawing] = {}
    for pose, cell in poses.items():
        size = min(cell.width * ratio, _LARGEST[0]), min(cell.height * ratio, _LARGEST[1])
        cell.thumbnail((_KEPT, _KEPT))
        drawings[pose] = partial(miniature, cell, size, picture.hue)
    return SpriteSet(max(round(width * ratio), 3), max(round(height * ratio), 3), drawings)


def scenery_image(root: Path, pictures: Sequence[Picture], width: int, height: int) -> Image | None:
    """The battle backgrounds, one over the other, calmed so that fighters stand out; None without any."""
    return _scenery(tuple(file for picture in pictures if (file := _find(root, picture))), width, height)


@lru_cache(maxsize=4)
def _scenery(files: tuple[Asset, ...], width: int, height: int) -> Image | None:
    layers = [layer for file in files if (layer := _open(file))]
    if not layers:
        return None
    whole = Pillow.new("RGBA", (width, height), as_hex(INK))
    for layer in layers:
        # The foot of a background lies under RPG Maker's own windows.
        seen = 0, 0, layer.width, math.ceil(layer.height * 0.62)
        whole.alpha_composite(layer.resize(whole.size, Pillow.Resampling.BOX, seen))
    calm = ImageEnhance.Brightness(whole.convert("RGB").filter(ImageFilter.MedianFilter())).enhance(0.66)
    return to_image(ImageEnhance.Color(calm).enhance(0.75).quantize(16).convert("RGBA"))


def picture_fault(assets: Assets, picture: Picture) -> str:
    """Why it can't be shown, as far as can be told without decoding it."""
    file = assets.find(f"img/{picture.folder}", picture.name)
    if file is None:
        return "is missing"
    try:
        with _opened(file) as source:
            source.verify()
            return "" if source.width * source.height <= MAX_PICTURE_PIXELS else "is too large"
    except _UNUSABLE:
        return "is damaged, or its key is not in System.json"


def _find(root: Path, picture: Picture) -> Asset | None:
    return Assets(root).find(f"img/{picture.folder}", picture.name)


def _opened(file: Asset) -> Pillow.Image:
    """By its content, whatever its suffix, as the engine's browser does."""
    with warnings.catch_warnings(action="ignore", category=Pillow.DecompressionBombWarning):
        return Pillow.open(BytesIO(file.read() or b""), formats=_FORMATS)


def _open(file: Asset) -> Pillow.Image | None:
    try:
        with _opened(file) as source:
            return source.convert("RGBA") if source.width * source.height <= MAX_PICTURE_PIXELS else None
    except _UNUSABLE:
        return None


def _remove_shadow(source: Pillow.Image) -> None:
    """A painted shadow is translucent black. The stage casts its own."""
    alpha = source.getchannel("A")
    dark = source.convert("L").point(lambda light: 255 * (light < 16))
    source.putalpha(Pillow.composite(alpha.point(lambda a: a * (a > 230)), alpha, dark))


def _sheet_cells(sheet: Pillow.Image) -> dict[str, Pillow.Image]:
    """Mirrored, since RPG Maker's actors face left."""
    width, height = max(sheet.width // 9, 1), max(sheet.height // 6, 1)
    return {
        pose: ImageOps.mirror(sheet.crop((x * width, y * height, (x + 1) * width, (y + 1) * height)))
        for pose, (x, y) in _SHEET_CELLS.items()
    }


def miniature(source: Pillow.Image, size: tuple[float, float], hue: int, scale: float) -> Image:
    """Averaging makes mud, so contrast and colour are put back, and an outline is added."""
    width, height = (max(scaled_size(round(length), scale) - 2, 1) for length in size)
    small = source.resize((width, height), Pillow.Resampling.HAMMING)
    alpha = small.getchannel("A")
    solid = max(alpha.tobytes()) * 0.42
    average = source.resize((1, 1), Pillow.Resampling.BOX).convert("RGB").resize(small.size)
    colours = Pillow.composite(small.convert("RGB"), average, alpha.point(lambda a: 255 * (a > solid / 2)))
    colours = colours.filter(ImageFilter.UnsharpMask(1, 50, 0))
    colours = ImageEnhance.Color(colours.point(lambda level: round(255 * (level / 255) ** 0.8))).enhance(1.3)
    result = colours.quantize(24).convert("RGBA")
    result.putalpha(alpha.point(lambda a: 255 * (a > solid)))
    return to_image(result).recoloured(lambda colour: turn_hue(colour, hue)).outlined(INK)


def to_image(source: Pillow.Image) -> Image:
    data = source.tobytes()
    pixels = [from_channels(*data[i : i + 3]) if data[i + 3] else CLEAR for i in range(0, len(data), 4)]
    return Image([pixels[i : i + source.width] for i in range(0, len(pixels), source.width)])
