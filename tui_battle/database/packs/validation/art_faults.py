"""What in a pack's art can't be drawn, or would be too slow to."""

import re
from collections.abc import Iterator

from tui_battle.database.model.art import (
    CLEAR,
    ERASE,
    POSES,
    Animation,
    Art,
    Backdrop,
    PoseChanges,
    Sprite,
    grid_rows,
    resolve_sprite,
)
from tui_battle.database.model.base import MAX_LIKE_CHAIN
from tui_battle.database.packs.validation.motion_faults import motion_faults, steps_of
from tui_battle.database.spelling import did_you_mean, nearest

MAX_GRID_WIDTH = 96
MAX_GRID_HEIGHT = 64
MAX_LARGE_SHAPES = 80  # in a backdrop, besides specks, waves and strands
MAX_SMALL_SHAPES = 600
MAX_ANIMATION_INK = 2000  # count times size, over all the strokes
_UNKNOWN_POSE = f"unknown pose; the poses are {', '.join(POSES)}, and any that a motion names"


def art_faults(art: Art) -> Iterator[tuple[str, str, str, str]]:
    """Everything that can't be drawn, as (table, id, field, message)."""
    posed = {step.pose for motion in art.motions.values() for _, step in steps_of(motion)}
    drawn = {pose for sprite in art.sprites.values() for pose in (*sprite.poses, *sprite.frames)}
    for key, motion in art.motions.items():
        for field, message in motion_faults(art.motions, key, {*POSES, *drawn}):
            yield "motions", key, field, message
        for trail, step in steps_of(motion):
            for name, colour in (("glow", step.glow), ("line", step.line), ("flash", step.flash)):
                for field, message in _colour_faults(f"{trail}.{name}", colour) if colour else ():
                    yield "motions", key, field, message
    for key in art.sprites:
        for field, message in _sprite_faults(art.sprites, key, posed):
            yield "sprites", key, field, message
    for key, backdrop in art.backdrops.items():
        for field, message in _backdrop_faults(backdrop):
            yield "backdrops", key, field, message
    for key, animation in art.animations.items():
        for field, message in _animation_faults(animation):
            yield "animations", key, field, message


def _sprite_faults(sprites: dict[str, Sprite], key: str, posed: set[str]) -> Iterator[tuple[str, str]]:
    own, whole = sprites[key], resolve_sprite(sprites, key)
    yield from _palette_faults("palette", own.palette)
    if whole is None:
        endless = f"{own.like!r} never leads to a drawing, or takes over {MAX_LIKE_CHAIN} steps to"
        unknown = f"no sprite is called {own.like!r}{did_you_mean(nearest(own.like, sprites))}"
        yield "like", endless if own.like in sprites else unknown
        return
    if own.image:
        yield from _image_faults(own, posed)
    elif own.pixels or not own.like:
        yield from _grid_faults("pixels", own.pixels, whole.palette)
    for pose, pixels in own.poses.items():
        field = f"poses.{pose}"
        if pose not in POSES and pose not in posed:
            yield field, _UNKNOWN_POSE
        if isinstance(pixels, PoseChanges):
            yield from _change_faults(field, pixels, whole)
            continue
        if whole.image:
            yield field, 'is a grid, but the sprite is an image; write { image = "FILE.png" } or changes'
            continue
        yield from _grid_faults(field, pixels, whole.palette)
        if _grid_size(pixels) != _grid_size(whole.pixels):
            yield field, f"is {_grid_size(pixels)} pixels, but the sprite is {_grid_size(whole.pixels)}"


def _image_faults(sprite: Sprite, posed: set[str]) -> Iterator[tuple[str, str]]:
    if sprite.pixels:
        yield "image", "can't go with `pixels`; leave one out"
    if "idle" not in sprite.frames:
        yield "frames", "needs an 'idle' frame"
    for pose in sprite.frames:
        if pose not in POSES and pose not in posed:
            yield "frames", f"{pose!r} is an {_UNKNOWN_POSE}"


def _change_faults(field: str, changes: PoseChanges, sprite: Sprite) -> Iterator[tuple[str, str]]:
    rows = grid_rows(sprite.pixels)
    if changes == PoseChanges():
        yield field, "changes nothing; give it `move`, `draw`, `recolour`, `crouch` or `lean`"
    if changes.image and not sprite.image:
        yield f"{field}.image", "is only for a sprite that is an `image` itself"
    for index, shift in enumerate(() if sprite.image else changes.move):
        (x, y), (width, height) = shift.at, shift.size
        part = (row[max(x, 0) : max(x + width, 0)] for row in rows[max(y, 0) : max(y + height, 0)])
        if not "".join(part).strip(CLEAR):
            yield (
                f"{field}.move[{index}]",
                f"holds no part of the drawing, which is {_grid_size(sprite.pixels)}",
            )
    for index, patch in enumerate(changes.draw):
        yield from _grid_faults(f"{field}.draw[{index}].pixels", patch.pixels, sprite.palette | {ERASE: ""})
    if unknown := sorted({*changes.recolour, *changes.recolour.values()} - sprite.palette.keys()):
        yield f"{field}.recolour", f"the palette has no colour for {', '.join(map(repr, unknown))}"


def _backdrop_faults(backdrop: Backdrop) -> Iterator[tuple[str, str]]:
    yield from _colour_faults("transition.colours", *backdrop.transition.colours)
    yield from _colour_faults("sky", *backdrop.sky)
    yield from _colour_faults("ground", *backdrop.ground)
    yield from _colour_faults("motes", *backdrop.motes)
    copies = [(layer.kind, len(layer.at) or layer.count) for layer in backdrop.layers]
    small = sum(count for kind, count in copies if kind in ("specks", "waves", "strands"))
    large = sum(count for _, count in copies) - small
    if small > MAX_SMALL_SHAPES:
        yield "layers", f"has {small} specks, waves and strands; the most is {MAX_SMALL_SHAPES}"
    if large > MAX_LARGE_SHAPES:
        yield "layers", f"has {large} large shapes; the most is {MAX_LARGE_SHAPES}"
    for index, layer in enumerate(backdrop.layers):
        yield from _colour_faults(f"layers[{index}].colours", *layer.colours)
        if layer.kind == "prop":
            yield from _palette_faults(f"layers[{index}].palette", layer.palette)
            yield from _grid_faults(f"layers[{index}].pixels", layer.pixels, layer.palette)


def _animation_faults(animation: Animation) -> Iterator[tuple[str, str]]:
    ink = sum(stroke.count * stroke.size for stroke in animation.strokes)
    if ink > MAX_ANIMATION_INK:
        yield "strokes", f"count times size adds up to {ink:.0f}; the most is {MAX_ANIMATION_INK}"
    if animation.flash:
        yield from _colour_faults("flash", animation.flash)
    for index, stroke in enumerate(animation.strokes):
        yield from _colour_faults(f"strokes[{index}].colours", *stroke.colours)
        if stroke.end <= stroke.start:
            yield f"strokes[{index}].end", "must be later than start"


def _colour_faults(field: str, *colours: str) -> Iterator[tuple[str, str]]:
    for colour in colours:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", colour):
            yield field, f"{colour!r} is not a colour; write one like '#5fae5a'"


def _palette_faults(field: str, palette: dict[str, str]) -> Iterator[tuple[str, str]]:
    for mark in palette:
        if len(mark) != 1 or mark == CLEAR:
            yield field, f"{mark!r} can't name a colour; use one character other than {CLEAR!r}"
    yield from _colour_faults(field, *palette.values())


def _grid_size(pixels: str) -> str:
    rows = grid_rows(pixels)
    return f"{len(rows[0]) if rows else 0}x{len(rows)}"


def _grid_faults(field: str, pixels: str, palette: dict[str, str]) -> Iterator[tuple[str, str]]:
    rows = grid_rows(pixels)
    marks = set("".join(rows)) - {CLEAR}
    if not marks:
        yield field, "has nothing drawn in it"
        return
    width = len(rows[0])
    if width > MAX_GRID_WIDTH or len(rows) > MAX_GRID_HEIGHT:
        yield field, f"is {_grid_size(pixels)} pixels; the most is {MAX_GRID_WIDTH}x{MAX_GRID_HEIGHT}"
        return
    ragged = [(number, len(row)) for number, row in enumerate(rows, 1) if len(row) != width]
    if ragged and "\n" in pixels.strip() and re.search(r"\S +\S", pixels):
        yield field, f"has a space inside a row; write {CLEAR!r} for a clear pixel"
        return
    for number, length in ragged:
        yield field, f"row {number} is {length} pixels wide, but row 1 is {width}"
    if unknown := sorted(marks - palette.keys()):
        yield field, f"the palette has no colour for {', '.join(map(repr, unknown))}"
