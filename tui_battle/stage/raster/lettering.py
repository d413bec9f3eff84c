"""Drawn letters: big ones for banners and the logo, small digits for pop-ups."""

from collections.abc import Sequence

from tui_battle.stage.raster.colour import INK, WHITE, Colour, gradient, mix
from tui_battle.stage.raster.memo import scene_cache
from tui_battle.stage.raster.pixels import CLEAR, Canvas, Image
from tui_battle.stage.raster.scaling import scaled, scaled_size

Font = dict[str, str]

CAPITALS: Font = {
    "A": ".####. ##..## ##..## ###### ##..## ##..## ##..##",
    "B": "#####. ##..## ##..## #####. ##..## ##..## #####.",
    "C": ".####. ##..## ##.... ##.... ##.... ##..## .####.",
    "D": "#####. ##..## ##..## ##..## ##..## ##..## #####.",
    "E": "###### ##.... ##.... #####. ##.... ##.... ######",
    "F": "###### ##.... ##.... #####. ##.... ##.... ##....",
    "G": ".####. ##..## ##.... ##.### ##..## ##..## .#####",
    "H": "##..## ##..## ##..## ###### ##..## ##..## ##..##",
    "I": "#### .##. .##. .##. .##. .##. ####",
    "J": "..#### ....## ....## ....## ....## ##..## .####.",
    "K": "##..## ##..## ##.##. ####.. ##.##. ##..## ##..##",
    "L": "##.... ##.... ##.... ##.... ##.... ##.... ######",
    "M": "##...## ###.### ####### ##.#.## ##...## ##...## ##...##",
    "N": "##...## ###..## ####.## ##.#### ##..### ##...## ##...##",
    "O": ".####. ##..## ##..## ##..## ##..## ##..## .####.",
    "P": "#####. ##..## ##..## #####. ##.... ##.... ##....",
    "Q": ".####. ##..## ##..## ##..## ##..## ##.##. .##.##",
    "R": "#####. ##..## ##..## #####. ##.##. ##..## ##..##",
    "S": ".##### ##.... ##.... .####. ....## ....## #####.",
    "T": "###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##..",
    "U": "##..## ##..## ##..## ##..## ##..## ##..## .####.",
    "V": "##..## ##..## ##..## ##..## ##..## .####. ..##..",
    "W": "##...## ##...## ##...## ##.#.## ####### ###.### ##...##",
    "X": "##..## ##..## .####. ..##.. .####. ##..## ##..##",
    "Y": "##..## ##..## ##..## .####. ..##.. ..##.. ..##..",
    "Z": "###### ....## ...##. ..##.. .##... ##.... ######",
    "!": "## ## ## ## ## .. ##",
    "'": "## ## .# .. .. .. ..",
    "-": "... ... ... ### ... ... ...",
    ".": ".. .. .. .. .. ## ##",
    " ": ".. .. .. .. .. .. ..",
}
DIGITS: Font = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "+": "... .#. ### .#. ...",
    "-": ".. .. ## .. ..",
    "!": "# # # . #",
}
_LARGE_DIGITS: Font = {
    character: " ".join(row[0] + row + row[-1] for row in (grid.split()[y] for y in (0, 1, 1, 2, 3, 3, 4)))
    for character, grid in DIGITS.items()
} | {"1": ".##. ###. .##. .##. .##. .##. ####", "+": ".... .##. .##. #### .##. .##. ....", "!": CAPITALS["!"]}
_SWORD = """
    ....g.........................................................
    gbbbgSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSSS
    GBBBGssssssssssssssssssssssssssssssssssssssssssssssssssssss...
    ....G.........................................................
"""
_SWORD_PALETTE = {
    "g": "#ffd24a", "G": "#d98a2b", "b": "#c2364a", "B": "#77223f", "S": "#f2f7ff", "s": "#8e9db8",
}  # fmt: skip


def can_draw(font: Font, text: str) -> bool:
    return bool(text.strip()) and font.keys() >= set(text)


@scene_cache(64)
def number(text: str, colour: Colour, plate: Colour, large: bool) -> Image:
    """On a plate with rounded corners, so that it reads the same over any sprite."""
    digits = _shape(_LARGE_DIGITS if large else DIGITS, text).recoloured(lambda _: colour)
    margin = 1 + large
    canvas = Canvas.filled(digits.width + 2 * margin, digits.height + 2 * margin, plate)
    for row in (canvas.rows[0], canvas.rows[-1]):
        row[0] = row[-1] = CLEAR
    canvas.paste(digits, margin, margin)
    return Image(canvas.rows).outlined(INK)


@scene_cache(8)
def headline(text: str, colour: Colour, scale: float) -> Image:
    stops = mix(colour, WHITE, 0.8), colour, mix(colour, 0xB0302A, 0.45)
    return _raised(scaled(_shape(CAPITALS, text), scale), stops, scaled_size(1, scale))


@scene_cache(2)
def logo(scale: float) -> Image:
    """TUI in ice and BATTLE in gold, over a sword."""
    words = []
    for text, stops in (
        ("TUI", (WHITE, 0xC4FBEF, 0x6FD0F5, 0x4F86E0)),
        ("BATTLE", (0xFFFBE0, 0xFFE478, 0xFFB03A, 0xEE6429)),
    ):
        rows = _shape(CAPITALS, text).rows
        tall = Image([rows[y] for y in (0, 0, 1, 2, 3, 3, 4, 5, 6, 6)])
        words.append(_raised(scaled(tall, scale), stops, scaled_size(1, scale)))
    sword = scaled(Image.from_grid(_SWORD, _SWORD_PALETTE), scale).outlined(INK)
    width = words[0].width + words[1].width + round(2 * scale)
    canvas = Canvas.filled(width, words[0].height + sword.height - 1, CLEAR)
    canvas.paste(sword, (width - sword.width) // 2, words[0].height - 1)
    canvas.paste(words[0], 0, 0)
    canvas.paste(words[1], width - words[1].width, 0)
    return Image(canvas.rows)


def _shape(font: Font, text: str) -> Image:
    lines = zip(*(font[character].split() for character in text), strict=True)
    return Image.from_grid(" ".join(".".join(line) for line in lines), {"#": "#ffffff"})


def _raised(shape: Image, stops: Sequence[Colour], depth: int) -> Image:
    """Coloured from top to bottom, standing on a darker edge of this depth, and outlined."""
    canvas = Canvas.filled(shape.width, shape.height + depth, CLEAR)
    side = shape.recoloured(lambda _: mix(stops[-1], INK, 0.72))
    for y in range(1, depth + 1):
        canvas.paste(side, 0, y)
    for x, y, run in shape.runs:
        canvas.stripe(x, x + len(run), y, gradient(stops, y / (shape.height - 1)))
    return Image(canvas.rows).outlined(INK)
