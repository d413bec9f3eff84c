"""The game's colours on each kind of terminal: a theme for the stylesheet, and a palette for the Line API."""

from functools import cache, lru_cache

from rich.color import Color, ColorSystem, blend_rgb
from rich.segment import Segment
from rich.style import Style
from textual.color import BLACK
from textual.color import Color as TextualColor
from textual.content import Content
from textual.filter import LineFilter
from textual.strip import Strip
from textual.theme import Theme

from tui_battle.stage.raster.modes import ColourMode, Display
from tui_battle.ui.text import Line, merged

# Each has a true colour, one of the 256, one of the 16, and attributes for when there are no colours.
COLOURS = {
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
BACKGROUNDS = {
    "screen": ("#14101f", 233, "black", ""),
    "panel": ("#1d1832", 234, "black", ""),
    "cursor": ("#41357a", 60, "blue", "reverse"),
    "alarm": ("#c81e3a", 160, "red", "reverse"),
    "chosen": ("#2b2450", 236, "black", ""),
}
_COLUMN: dict[ColourMode, int] = {"true": 0, "256": 1, "16": 2, "none": 3}

_ASCII = {
    "╭╮╰╯┌┐└┘├┤┬┴┼✚": "+", "─–—╌": "-", "│┃╎": "|", "━╸═": "=", "▶▸►›»→": ">", "◀◂◄‹«←": "<", "▲▴↑": "^",
    "▼▾↓": "v", "█▓▌▐▀▄■▰": "#", "░▒▱·…": ".", "●◆★•✦♦♥": "*", "○◇☆◦": "o", "×✕✗": "x", "✓": "y", "╱": "/",
    "╲": "\\", "‘’": "'", "“”": '"', "♨": "&", "≈": "~", "☠": "%", "❄☼✶": "*", "↯": "/", "☾": "z", "ø": "x",
    "◌": "o", "◈": "#", "♠": "^", "⇄": "=", "⚑": "P", "⊘╍": "-",
}  # fmt: skip
_NO_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)])
_TO_ASCII = {ord(glyph): plain for glyphs, plain in _ASCII.items() for glyph in glyphs}


def theme_for(mode: ColourMode) -> Theme:
    """Each colour and background above is a variable of the stylesheet, such as `$faint`."""
    named = {name: _css(mode, values[_COLUMN[mode]]) for name, values in (COLOURS | BACKGROUNDS).items()}
    reverse = "reverse" if mode == "none" else "none"
    return Theme(
        f"game-{mode}",
        primary=named["focus"],
        foreground=named["text"],
        background=named["screen"],
        surface=named["panel"],
        ansi=mode in ("16", "none"),
        variables={
            **named,
            "ansi-background": named["screen"],
            "ansi-foreground": named["text"],
            "input-cursor-background": named["title"],
            "input-cursor-foreground": named["screen"],
            "input-cursor-text-style": reverse,
            "input-selection-background": named["cursor"],
        },
    )


def content(line: str | Line) -> Content:
    """Text for a border's title or a stock widget."""
    if isinstance(line, str):
        return Content(line.translate(_NO_CONTROLS))
    return Content.assemble(*((text.translate(_NO_CONTROLS), _markup(colour)) for text, colour in line))


class Palette(LineFilter):
    """Turns lines into strips. As a filter, it fits what Textual itself draws to the terminal."""

    def __init__(self, mode: ColourMode = "true", ascii_only: bool = False) -> None:
        super().__init__(enabled=ascii_only or mode != "true")
        self.display = Display(mode, ascii_only)
        """What the stage package draws for."""

    def strip(self, line: Line, background: str = "panel") -> Strip:
        mode = self.display.colours
        return Strip(
            Segment(text.translate(_NO_CONTROLS), _style(mode, colour, background))
            for text, colour in merged(line)
        )

    def shaded(self, line: list[Segment], width: int) -> Strip:
        """As seen from a screen that lies over it."""
        mode = self.display.colours
        shaded = [Segment(text, _shade(mode, style)) for text, style, _ in line]
        return Strip(self.apply(shaded, BLACK) if self.enabled else shaded, width)

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        mode, table = self.display.colours, _TO_ASCII if self.display.ascii_only else {}
        return [Segment(text.translate(table), _reduced(mode, style)) for text, style, _ in segments]


def _css(mode: ColourMode, value: object) -> str:
    if mode == "none":
        return "ansi_default"
    if mode == "16":
        return f"ansi_{str(value).removeprefix('bold ')}"
    name = f"color({value})" if isinstance(value, int) else str(value).removeprefix("bold ")
    return Color.parse(name).get_truecolor().hex


def _markup(colour: str) -> str:
    name, _, background = colour.partition(" on ")
    return f"{'bold ' * (name in ('title', 'accent'))}${name}{f' on ${background}' * bool(background)}"


@lru_cache(4096)
def _reduced(mode: ColourMode, style: Style | None) -> Style | None:
    if style is None or mode == "true":
        return style
    if mode == "none":
        return style.without_color
    system = ColorSystem.EIGHT_BIT if mode == "256" else ColorSystem.STANDARD
    front, back = (colour and colour.downgrade(system) for colour in (style.color, style.bgcolor))
    return style + Style(color=front, bgcolor=back)


@cache
def _style(mode: ColourMode, colour: str, background: str) -> Style:
    colour, _, own_background = colour.partition(" on ")
    background = own_background or background
    front, back = (
        f"color({value})" if isinstance(value, int) else value
        for value in (COLOURS[colour][_COLUMN[mode]], BACKGROUNDS[background][_COLUMN[mode]])
    )
    if mode == "none":
        return Style.parse(back or front or "none")
    if background == "cursor" and colour in ("faint", "track", "border") and mode != "true":
        return _style(mode, "dim", background)  # these would vanish on it
    if background == "cursor" and colour == "bad" and mode == "16":
        return _style(mode, "warn", background)  # red on blue can't be read
    return Style.parse(f"{front} on {back}")


@lru_cache(4096)
def _shade(mode: ColourMode, style: Style | None) -> Style:
    if mode in ("16", "none") or style is None or style.bgcolor is None:
        return _style(mode, "faint", "screen")
    night = Color.parse("#0b0912").get_truecolor()
    front, back = (
        Color.from_triplet(blend_rgb(colour.get_truecolor(), night, 0.62))
        for colour in (style.color or Color.parse(COLOURS["text"][0]), style.bgcolor)
    )
    if mode == "256":
        front, back = front.downgrade(ColorSystem.EIGHT_BIT), back.downgrade(ColorSystem.EIGHT_BIT)
    return Style(color=front, bgcolor=back)
