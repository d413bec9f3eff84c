"""Rows of styled text as a picture. Blocks and box lines are drawn, not typeset, so they have no seams."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.color import blend_rgb
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import MONOKAI

Rows = Sequence[Iterable[Segment]]

# Left, top, right and bottom, in eighths of a cell.
_BLOCKS = {"▀": (0, 0, 8, 4), "▐": (4, 0, 8, 8)}
_BLOCKS |= {glyph: (0, 7 - place, 8, 8) for place, glyph in enumerate("▁▂▃▄▅▆▇█")}
_BLOCKS |= {glyph: (0, 0, place + 1, 8) for place, glyph in enumerate("▏▎▍▌▋▊▉")}
_SHADES = {"░": 64, "▒": 128, "▓": 192}
# The sides that each glyph reaches: west, north, east and south.
_LIGHT = {"─": "we", "│": "ns", "┌": "es", "┐": "ws", "└": "ne", "┘": "wn"}
_LIGHT |= {"├": "nes", "┤": "wns", "┬": "wes", "┴": "wne", "┼": "wnes"}
_HEAVY = {"━": "we", "┃": "ns", "╸": "w", "╺": "e"}
_ROUND = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}


class Camera:
    """Each cell is `width` pixels wide and twice as tall, so that a half block is square."""

    def __init__(self, width: int) -> None:
        self._size = width, 2 * width
        self._fonts = _font("DejaVuSansMono.ttf", width), _font("DejaVuSansMono-Bold.ttf", width)
        self._cell = cache(self._draw_cell)

    def shoot(self, rows: Rows, columns: int) -> Image.Image:
        width, height = self._size
        picture = Image.new("RGB", (columns * width, len(rows) * height), MONOKAI.background_color)
        for y, row in enumerate(rows):
            x = 0
            for text, style, _ in row:
                for glyph in text:
                    picture.paste(self._cell(glyph, style or Style.null()), (x * width, y * height))
                    x += cell_len(glyph)
        return picture

    def _draw_cell(self, glyph: str, style: Style) -> Image.Image:
        ink = style.color.get_truecolor(MONOKAI) if style.color else MONOKAI.foreground_color
        ground = style.bgcolor.get_truecolor(MONOKAI, False) if style.bgcolor else MONOKAI.background_color
        if style.reverse:
            ink, ground = ground, ink
        cell = Image.new("RGB", self._size, ground)
        cell.paste(
            blend_rgb(ink, ground, 0.4) if style.dim else ink, mask=self._mask(glyph, bool(style.bold))
        )
        return cell

    def _mask(self, glyph: str, bold: bool) -> Image.Image:
        mask = Image.new("L", self._size, _SHADES.get(glyph, 0))
        pen, (width, height) = ImageDraw.Draw(mask), self._size
        x, y = width // 2, height // 2
        if glyph in _BLOCKS:
            edges = zip(_BLOCKS[glyph], self._size * 2, strict=True)
            mask.paste(255, tuple(round(eighths * whole / 8) for eighths, whole in edges))
        elif sides := _LIGHT.get(glyph) or _HEAVY.get(glyph):
            ends = {"w": (0, y), "n": (x, 0), "e": (width, y), "s": (x, height)}
            for side in sides:
                pen.line([(x, y), ends[side]], 255, 3 if glyph in _HEAVY else 1)
        elif glyph in _ROUND:
            across, down = (2 * height * sign for sign in _ROUND[glyph])
            corners = min(x, x + across), min(y, y + down), max(x, x + across), max(y, y + down)
            pen.rounded_rectangle(corners, x - 1, outline=255)
        elif glyph not in _SHADES:
            pen.text((x, round(height * 0.75)), glyph, 255, self._fonts[bold], "ms")
        return mask


def save_film(reels: Iterable[Sequence[Image.Image]], path: Path, seconds_a_frame: float) -> None:
    """A reel's frames share a palette, so that what stands still neither flickers nor takes up room."""
    frames = []
    for reel in reels:
        palette = _palette(reel)
        frames += [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in reel]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=seconds_a_frame * 1000, loop=0)


def _palette(reel: Sequence[Image.Image]) -> Image.Image:
    samples = [frame.resize((320, 192), Image.Resampling.NEAREST) for frame in reel[::4]]
    sheet = Image.new("RGB", (320, 192 * len(samples)))
    for place, sample in enumerate(samples):
        sheet.paste(sample, (0, 192 * place))
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)  # the 256th marks what has not changed


def _font(name: str, cell_width: int) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(name, cell_width / 0.6)
    except OSError:
        raise SystemExit(f"Install the font {name}; on Debian it is in fonts-dejavu-core.") from None
