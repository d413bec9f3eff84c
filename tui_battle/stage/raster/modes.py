"""What a cell becomes on each kind of terminal."""

from dataclasses import dataclass
from itertools import product
from typing import Literal

from rich.color import Color
from rich.style import Style

from tui_battle.stage.raster.colour import BLACK, INK, Colour, brightness, channels, from_hsv, hsv, mix
from tui_battle.stage.raster.memo import scene_cache
from tui_battle.stage.raster.pixels import Image

ColourMode = Literal["true", "256", "16", "none"]

# Where colours are few, scenery is drawn faintly: its pixels are this near-black plus a colour's number.
_FAINT = 0x010100
_LIT = 52  # without colour, anything darker is an outline or an eye
_CUBE = (0, 95, 135, 175, 215, 255)
_ANSI_HUES = ((18, 1), (70, 3), (155, 2), (200, 6), (255, 4), (335, 5), (361, 1))
_TO_ASCII = str.maketrans(
    "█▓▒░▀▄▌▐■□▪●○◆◇★☆▲△▼▽▶▷►◀◁◄←→↑↓─━═│┃║┌┐└┘╭╮╰╯├┤┬┴┼·•…×✓✗♥’‘“”–—▸♨≈☠❄↯☼☾✶ø◌◈♠⇄⚑⊘",
    '##+."_||#-#Oo#o**^^vv>>><<<<>^v-==|||+++++++++++++.*.x+x+\'\'""-->&~%*/*z*xo#^=P-',
)
_PLAIN = Style(bold=False)  # not Style(), which some of Rich treats as no style at all


@dataclass(frozen=True, slots=True)
class Display:
    """What the terminal can show."""

    colours: ColourMode = "true"
    ascii_only: bool = False

    @property
    def blends(self) -> bool:
        """Are there enough colours for washes and gradients?"""
        return self.colours in ("true", "256")

    @property
    def fine(self) -> bool:
        """Can single pixels be told apart, as a thin gauge and drawn digits need?"""
        return self.colours != "none" and not self.ascii_only

    def scenery(self, image: Image) -> Image:
        """A backdrop changed so that fighters will stand out from it here."""
        if self.colours == "none" or (self.colours == "16" and self.ascii_only):
            return _traced(image)
        if self.colours == "16":
            return image.recoloured(_faint)
        if self.ascii_only:
            dimmed = image.recoloured(lambda colour: mix(colour, INK, 0.6))
            return Image([dimmed.rows[y & ~1] for y in range(image.height)])
        return image.recoloured(_vivid) if self.colours == "256" else image

    def pixels(self, top: Colour, bottom: Colour) -> tuple[str, Style]:
        """The character and style for a cell of two pixels."""
        faint = [colour - _FAINT for colour in (bottom, top) if 0 <= colour - _FAINT < 16]
        if self.colours == "16" and len(faint) == 2:
            dots = "." if self.ascii_only else "░"
            return dots, Style.from_color(Color.from_ansi(faint[0]), Color.from_ansi(0))
        if self.colours == "none":
            mark = "." if len(faint) == 2 else _shade(brightness(top), brightness(bottom), self.ascii_only)
            return mark, _PLAIN
        mark = "▀"
        if self.ascii_only:
            # The lighter pixel fills the cell, and the darker is a stroke in its own half.
            step = brightness(bottom) - brightness(top)
            if abs(step) < 24:
                top = bottom = mix(top, bottom, 0.5)
            elif step > 0:
                mark = '"'
            else:
                mark, top, bottom = "_" if step > -90 else "o", bottom, top
        front, back = _reduce(top, self.colours), _reduce(bottom, self.colours)
        if front == back:
            return " ", Style.from_color(None, back)
        return mark, Style.from_color(front, back)

    def letter(self, text: str, colour: Colour, background: Colour, bold: bool) -> tuple[str, Style]:
        """The character and style for a cell of text."""
        if self.ascii_only:
            text = text.translate(_TO_ASCII)
        if self.colours == "none":
            return text, Style(bold=bold, reverse=brightness(background) > brightness(colour))
        front, back = _reduce(colour, self.colours), _reduce(background, self.colours)
        if front == back:
            front = Color.from_ansi(0 if brightness(background) > 127 else 8)
        return text, Style(color=front, bgcolor=back, bold=bold)


def _shade(top: int, bottom: int, ascii_only: bool) -> str:
    if top >= _LIT and bottom >= _LIT:
        level = (top + bottom) // 2
        return ("+*#@" if ascii_only else "▒▓██")[(level > 105) + (level > 160) + (level > 215)]
    if top >= _LIT:
        return '"' if ascii_only else "▀"
    if bottom >= _LIT:
        return "o" if ascii_only else "▄"
    return " "


def _traced(image: Image) -> Image:
    """Dots on black, along the level edges of its shapes."""
    light = [[brightness(colour) for colour in row] for row in image.rows[::2]]
    rows = []
    for own, below in zip(light, [*light[1:], light[-1]], strict=True):
        rows += [[_FAINT + 8 if abs(a - b) > 34 else BLACK for a, b in zip(own, below, strict=True)]] * 2
    return Image(rows)


def _faint(colour: Colour) -> Colour:
    return _FAINT + _nearest_of_16(_vivid(colour)) if brightness(colour) > 40 else BLACK


def _vivid(colour: Colour) -> Colour:
    """Stronger and lighter, since a small palette has no dark, muted colours."""
    hue, saturation, value = hsv(colour)
    return from_hsv(hue, min(saturation * (1 + 2.4 * (1 - value) ** 2), 1), value**0.85)


@scene_cache(2048)
def _reduce(colour: Colour, mode: ColourMode) -> Color:
    if mode == "true":
        return Color.from_rgb(*channels(colour))
    return Color.from_ansi(_nearest_of_256(colour) if mode == "256" else _nearest_of_16(colour))


def _nearest_of_256(colour: Colour) -> int:
    """Keeps the hue where it can: the nearest by plain distance turns every dusk grey."""
    red, green, blue = channels(colour)
    steps = [min(sum(value >= level for level in _CUBE), 5) for value in (red, green, blue)]
    choices = {
        16 + 36 * r + 6 * g + b: (_CUBE[r], _CUBE[g], _CUBE[b])
        for r, g, b in product(*((step - 1, step) for step in steps))
    }
    grey = min(max(round((brightness(colour) - 8) / 10), 0), 23)
    choices[232 + grey] = (8 + 10 * grey,) * 3

    def distance(number: int) -> float:
        r, g, b = choices[number]
        r, g, b = r - red, g - green, b - blue
        light = 0.3 * r + 0.59 * g + 0.11 * b
        toward_grey = 1.7 if r + red == g + green == b + blue else 1.0
        return 2 * light**2 + toward_grey * ((r - light) ** 2 + (g - light) ** 2 + 0.6 * (b - light) ** 2)

    return min(choices, key=distance)


def _nearest_of_16(colour: Colour) -> int:
    """By hue and lightness, since every terminal has its own idea of the sixteen."""
    hue, saturation, value = hsv(colour)
    if value < 0.27:
        return 0
    if saturation < 0.33:
        return 8 if value < 0.6 else 7 if value < 0.88 else 15
    number = next(number for limit, number in _ANSI_HUES if hue < limit)
    return number + 8 * (value > 0.84 or (number == 4 and value > 0.6))
