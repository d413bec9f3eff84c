"""Colours as 0xRRGGBB numbers, and the few that the stage itself draws with."""

import colorsys
from collections.abc import Sequence

from tui_battle.stage.raster.memo import Memo, scene_cache
from tui_battle.stage.sprites.figure import Tone

Colour = int
Wash = tuple[Colour, float]
"""A colour over the whole picture, and its strength."""

BLACK, WHITE = 0x000000, 0xFFFFFF
NO_WASH: Wash = BLACK, 0.0
INK = 0x14101F
PAPER = 0xFFF6E3
GOLD = 0xFFD24A
TONES: dict[Tone, Colour] = {
    "info": 0xE6E9F5,
    "damage": WHITE,
    "critical": GOLD,
    "heal": 0x7DF59A,
    "mana": 0x7CC4FF,
    "miss": 0xB9BFD6,
    "good": 0x8FF0D8,
    "bad": 0xFF8578,
    "hot": 0xFFB057,
    "magic": 0xD29BFF,
}


def parse_colour(text: str) -> Colour:
    return int(text[1:], 16)


def as_hex(colour: Colour) -> str:
    return f"#{colour:06x}"


def parse_colours(texts: Sequence[str]) -> tuple[Colour, ...]:
    return tuple(map(parse_colour, texts))


def channels(colour: Colour) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 255, colour & 255


def from_channels(red: float, green: float, blue: float) -> Colour:
    return int(red) << 16 | int(green) << 8 | int(blue)


def brightness(colour: Colour) -> int:
    """How light it looks, from 0 to 255."""
    return ((colour >> 16) * 77 + (colour >> 8 & 255) * 150 + (colour & 255) * 29) >> 8


def mix(base: Colour, other: Colour, share: float) -> Colour:
    part = int(share * 256)
    rest = 256 - part
    red_and_blue = ((base & 0xFF00FF) * rest + (other & 0xFF00FF) * part) >> 8 & 0xFF00FF
    return red_and_blue | ((base & 0xFF00) * rest + (other & 0xFF00) * part) >> 8 & 0xFF00


@scene_cache(48)
def glaze(colour: Colour, share: float) -> Memo[Colour, Colour]:
    """What each colour becomes under a translucent coat of another."""
    return Memo(lambda base: mix(base, colour, share), 1024)


def gradient(stops: Sequence[Colour], place: float) -> Colour:
    """The colour at `place`, from 0 to 1, between evenly spaced stops."""
    position = min(max(place, 0.0), 1.0) * (len(stops) - 1)
    index = int(position)
    return mix(stops[index], stops[min(index + 1, len(stops) - 1)], position - index)


def band(stops: Sequence[Colour], place: float) -> Colour:
    """The stop whose share of 0 to 1 holds `place`, unblended."""
    return stops[max(min(int(place * len(stops)), len(stops) - 1), 0)]


def hsv(colour: Colour) -> tuple[float, float, float]:
    """Hue in degrees; saturation and value from 0 to 1."""
    hue, saturation, value = colorsys.rgb_to_hsv(*channels(colour))
    return hue * 360, saturation, value / 255


def from_hsv(hue: float, saturation: float, value: float) -> Colour:
    return from_channels(*colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value * 255))


def turn_hue(colour: Colour, degrees: float) -> Colour:
    hue, saturation, value = hsv(colour)
    return from_hsv(hue + degrees, saturation, value)
