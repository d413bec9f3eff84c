"""Poses that an artist left out, and the looks of passing moments, all made from one image."""

import random
from collections.abc import Mapping

from tui_battle.database.model.art import ERASE, PoseChanges, grid_rows
from tui_battle.stage.raster.colour import GOLD, INK, WHITE, Colour, brightness, mix, parse_colour
from tui_battle.stage.raster.memo import scene_cache
from tui_battle.stage.raster.pixels import CLEAR, Box, Image
from tui_battle.stage.raster.scaling import scaled_size, stretched

DISSOLVE_STEPS = 8


def derive(idle: Image, pose: str, scale: float) -> Image:
    """A pose from the idle image, which faces right. One with no recipe is the idle image."""
    match pose:
        case "idle2":
            return _crouched(idle, 1)
        case "ready":
            return _leaning(idle, scale)
        case "windup":
            return _leaning(_crouched(idle, scaled_size(1, scale)), -2 * scale)
        case "attack" | "strike":
            return _leaning(idle, 3 * scale)
        case "hurt":
            return _leaning(_crouched(idle, 1), -2.5 * scale)
        case "guard":
            return _crouched(idle, scaled_size(2, scale))
        case "cast" | "victory":
            return stretched(idle, idle.width, idle.height + scaled_size(1, scale))
        case "down":
            lying = turned(idle, 3).trimmed()
            return stretched(lying, lying.width, scaled_size(lying.height, 0.75))
        case "flipped":
            return Image(idle.rows[::-1]).trimmed()
    return idle


def changed(idle: Image, changes: PoseChanges, palette: Mapping[str, str]) -> Image:
    """A pose written as changes. It grows equally at both sides, so that it stands where the idle one did."""
    pixels = {(x + step, y): colour for x, y, run in idle.runs for step, colour in enumerate(run)}
    for shift in changes.move:
        box, (across, down) = Box(*shift.at, *shift.size), shift.by
        part = {(x + across, y + down): colour for (x, y), colour in pixels.items() if box.contains(x, y)}
        pixels = {place: colour for place, colour in pixels.items() if not box.contains(*place)} | part
    colours = {ERASE: CLEAR} | {mark: parse_colour(colour) for mark, colour in palette.items()}
    for patch in changes.draw:
        for y, row in enumerate(grid_rows(patch.pixels), patch.at[1]):
            pixels |= {(x, y): colours[mark] for x, mark in enumerate(row, patch.at[0]) if mark in colours}
    margin = max([0, *(max(-x, x + 1 - idle.width) for x, _ in pixels)])
    rows, columns = range(min([0, *(y for _, y in pixels)]), idle.height), range(-margin, idle.width + margin)
    image = Image([[pixels.get((x, y), CLEAR) for x in columns] for y in rows])
    swaps = {colours[old]: colours[new] for old, new in changes.recolour.items()}
    image = image.recoloured(lambda colour: swaps.get(colour, colour))
    if changes.crouch < 0:
        image = stretched(image, image.width, image.height - changes.crouch)
    return _leaning(_crouched(image, max(changes.crouch, 0)), changes.lean)


def _crouched(image: Image, pixels: int) -> Image:
    """Shorter by the rows of its lower body that will be missed least."""
    rows = list(image.rows)
    for _ in range(pixels if len(rows) > 4 + pixels else 0):
        body = range(len(rows) * 3 // 5, len(rows) - 1)
        del rows[min(body, key=lambda y: sum(a != b for a, b in zip(rows[y], rows[y - 1], strict=True)))]
    return Image(rows)


def _leaning(image: Image, pixels: float) -> Image:
    margin = round(abs(pixels))
    shifts = (round(pixels * (1 - (y + 1) / image.height)) for y in range(image.height))
    return Image(
        [
            [CLEAR] * (margin + shift) + row + [CLEAR] * (margin - shift)
            for shift, row in zip(shifts, image.rows, strict=True)
        ]
    )


@scene_cache(64)
def tinted(image: Image, colour: Colour, share: float) -> Image:
    return image.recoloured(lambda own: mix(own, colour, share))


@scene_cache(64)
def highlighted(image: Image) -> Image:
    """A thinner line would make a chequerboard with the sprite's own."""
    return image.outlined(GOLD, corners=True)


@scene_cache(32)
def greyed(image: Image) -> Image:
    return image.recoloured(lambda own: mix(mix(own, brightness(own) * 0x010101, 0.7), INK, 0.3))


@scene_cache(64)
def resized(image: Image, wide: float, tall: float) -> Image:
    return stretched(image, scaled_size(image.width, wide), scaled_size(image.height, tall))


@scene_cache(32)
def turned(image: Image, quarters: int) -> Image:
    """Clockwise."""
    for _ in range(quarters):
        image = image.transposed().mirrored()
    return image


@scene_cache(32)
def cropped(image: Image, height: int) -> Image:
    return Image(image.rows[:height])


@scene_cache(64)
def dissolved(image: Image, step: int) -> Image:
    """Burnt away from the top, by `step` of DISSOLVE_STEPS."""
    dice = random.Random(0)
    noise = [dice.random() * 0.5 for _ in range(97)]
    gone = step / DISSOLVE_STEPS * 1.15 - 0.15
    rows = []
    for y, row in enumerate(image.rows):
        burnt = gone - 0.5 * y / image.height
        lives = (noise[(x * 7 + y * y * 13) % 97] - burnt for x in range(image.width))
        rows.append(
            [
                own if life >= 0.12 or own == CLEAR else WHITE if life > 0 else CLEAR
                for own, life in zip(row, lives, strict=True)
            ]
        )
    return Image(rows)
