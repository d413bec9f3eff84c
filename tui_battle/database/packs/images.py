"""A pack's PNG files, read within stated limits."""

from io import BytesIO
from pathlib import Path

from PIL import Image, PngImagePlugin

from tui_battle.database.faults import ContentError
from tui_battle.database.folders import Folder, read_file, saved_at

MAX_SIDE = 2048


def find_image(root: str, name: str) -> tuple[Path, int]:
    """Its path, and when it was saved."""
    path = Folder(Path(root)).find_path(name)
    if path is None:
        raise ContentError.about(name, "is not in the pack's folder")
    return path, saved_at(path)


def open_image(path: Path) -> Image.Image:
    """Raises ContentError with the cause. The size is known from the header, before anything is unpacked."""
    try:
        with PngImagePlugin.PngImageFile(BytesIO(read_file(path))) as source:
            if max(source.size) > MAX_SIDE:
                size = f"{source.width}x{source.height}"
                raise ContentError.about(path, f"is {size} pixels; the most is {MAX_SIDE} a side")
            return source.convert("RGBA")
    except (OSError, ValueError, SyntaxError) as error:  # Pillow calls a damaged file a SyntaxError
        raise ContentError.about(path, "is not a PNG, or is damaged") from error
