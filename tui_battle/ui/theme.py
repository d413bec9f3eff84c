"""How the interface looks: named inks and grounds for each kind of terminal, and ASCII stand-ins."""

from functools import cache

from rich.color import Color, ColorSystem, blend_rgb
from rich.segment import Segment
from rich.style import Style

from tui_battle.stage.raster.modes import ColourMode, Display
from tui_battle.ui.text import Line

# Each has a true colour, one of the 256, one of the 16, and attributes for when there are no colours.
INKS = {
    "text": ("#e9e4f5", 254, "bright_white", ""),
    "title": ("bold #ffffff", "bold color(231)", "bold bright_white", "bold"),
    "dim": ("#a39bc4", 146, "white", ""),
    "faint": ("#6c6492", 103, "bright_black", "dim"),
    "border": ("#4d4478", 60, "bright_black", "dim"),
    "focus": ("#c9a45c", 179, "yellow", "bold"),
    "track": ("#383157", 238, "bright_black", "dim"),
    "accent": ("bold #ffd166", "bold color(221)", "bold bright_yellow", "bold"),
    "gold": ("#ffd166", 221, "bright_yellow", ""),
    "good": ("#7fe3a0", 114, "bright_green", ""),
    "warn": ("#ffb057", 215, "bright_yellow", "bold"),
    "bad": ("#ff7285", 204, "bright_red", "bold"),
    "info": ("#7cc4ff", 117, "bright_cyan", ""),
    "magic": ("#d29bff", 183, "bright_magenta", ""),
}
GROUNDS = {
    "screen": ("#14101f", 233, "black", ""),
    "panel": ("#1d1832", 234, "black", ""),
    "cursor": ("#41357a", 60, "blue", "reverse"),
    "chosen": ("#2b2450", 236, "black", ""),
}
_COLUMN: dict[ColourMode, int] = {"true": 0, "256": 1, "16": 2, "none": 3}

_ASCII = {
    "╭╮╰╯┌┐└┘├┤┬┴┼✚": "+", "─–—╌": "-", "│┃╎": "|", "━╸═": "=", "▶▸►›»→": ">", "◀◂◄‹«←": "<", "▲▴↑": "^",
    "▼▾↓": "v", "█▓▌▐▀▄■▰": "#", "░▒▱·…": ".", "●◆★•✦♦♥": "*", "○◇☆◦": "o", "×✕✗": "x", "✓": "y", "╱": "/",
    "╲": "\\", "‘’": "'", "“”": '"',
}  # fmt: skip
_LITERAL = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)])
_PLAIN = _LITERAL | {ord(glyph): plain for glyphs, plain in _ASCII.items() for glyph in glyphs}


class Theme:
    """Turns lines into segments that suit the terminal."""

    def __init__(self, colours: ColourMode = "true", ascii_only: bool = False) -> None:
        self.colours: ColourMode = colours
        self.ascii_only = ascii_only
        self.display = Display(colours, ascii_only)
        """The same two, as the stage package takes them."""

    def segments(self, line: Line, ground: str = "panel") -> list[Segment]:
        table = _PLAIN if self.ascii_only else _LITERAL
        return [Segment(text.translate(table), _style(self.colours, ink, ground)) for text, ink in line]

    def shaded(self, segments: list[Segment]) -> list[Segment]:
        """As seen from a screen that lies over them."""
        return [Segment(text, _shade(self.colours, style)) for text, style, _ in segments]


@cache
def _style(colours: ColourMode, ink: str, ground: str) -> Style:
    ink, _, own_ground = ink.partition(" on ")
    ground = own_ground or ground
    front, back = (
        f"color({value})" if isinstance(value, int) else value
        for value in (INKS[ink][_COLUMN[colours]], GROUNDS[ground][_COLUMN[colours]])
    )
    if colours == "none":
        return Style.parse(back or front or "none")
    if ground == "cursor" and ink in ("faint", "track", "border") and colours != "true":
        return _style(colours, "dim", ground)  # these would vanish on it
    if ground == "cursor" and ink == "bad" and colours == "16":
        return _style(colours, "warn", ground)  # red on blue can't be read
    return Style.parse(f"{front} on {back}")


@cache
def _shade(colours: ColourMode, style: Style | None) -> Style:
    if colours in ("16", "none") or style is None or style.bgcolor is None:
        return _style(colours, "faint", "screen")
    night = Color.parse("#0b0912").get_truecolor()
    front, back = (
        Color.from_triplet(blend_rgb(colour.get_truecolor(), night, 0.62))
        for colour in (style.color or style.bgcolor, style.bgcolor)
    )
    if colours == "256":
        front, back = front.downgrade(ColorSystem.EIGHT_BIT), back.downgrade(ColorSystem.EIGHT_BIT)
    return Style(color=front, bgcolor=back)
