"""Records of what things look like: sprites, backdrops, animations and a project's pictures."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

CLEAR = "."
MAX_GRID_WIDTH = 96
MAX_GRID_HEIGHT = 64
MAX_LIKE_CHAIN = 16
MAX_LARGE_SHAPES = 80  # in a backdrop, besides specks, waves and strands
MAX_SMALL_SHAPES = 600
MAX_ANIMATION_INK = 2000  # count times size, over all the strokes

Pose = Literal["idle", "idle2", "ready", "attack", "cast", "hurt", "guard", "down", "victory", "flipped"]
POSES: tuple[Pose, ...] = get_args(Pose)

Fraction = Annotated[float, Meta(ge=0, le=1)]
Coordinate = Annotated[float, Meta(ge=-2, le=3)]
Length = Annotated[float, Meta(ge=0, le=100)]
Speed = Annotated[float, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=1, le=200)]
Colours = Annotated[tuple[str, ...], Meta(min_length=1, max_length=16)]


class Sprite(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A drawing that faces right: a grid of characters, each a colour of `palette`."""

    id: str = ""
    palette: dict[str, str] = {}
    """Each character, and its colour as `#rrggbb`."""
    pixels: str = ""
    """The rows, all of one width, with `.` for clear."""
    poses: dict[str, str] = {}
    """Other grids of the same size, by pose. One that is left out is derived from `pixels`."""
    like: str = ""
    """Another sprite to start from. This one's palette entries and poses replace the original's."""
    stands_in: Literal["", "party", "enemy"] = ""
    """The side whose fighters may get it when they have no art. Colours named by digits then vary."""
    words: tuple[str, ...] = ()
    """A stand-in goes first to fighters with one of these in their names."""


class Layer(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One coat of paint on a backdrop."""

    kind: Literal[
        "hills", "peaks", "roofs", "sea", "waves", "glow", "oval", "cloud", "specks", "strands", "shafts",
        "lines", "gear", "prop",
    ]  # fmt: skip
    """What it paints. A `prop` is a drawing, like a sprite."""
    colours: Colours = ("#000000",)
    """As `#rrggbb`; most kinds shade from the first to the last."""
    at: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(max_length=200)] = ()
    """Points `[x, y]`, with one copy at each."""
    count: Count = 1
    """Without `at`, this many copies are scattered over the ranges `x` and `y`."""
    x: tuple[Coordinate, Coordinate] = (0.0, 1.0)
    """From 0 (left) to 1 (right)."""
    y: tuple[Coordinate, Coordinate] = (1.0, 1.0)
    """From 0 (top) through 1 (the horizon) to 2 (bottom)."""
    width: Length = 1.0
    """In pixels of the smallest stage; it grows with the stage."""
    height: Length = 1.0
    """Likewise."""
    lean: Annotated[float, Meta(ge=-4, le=4)] = 0.0
    """How far strands and shafts slant."""
    hanging: bool = False
    """It hangs down from `y`, rather than standing on it."""
    square: bool = False
    """A prop keeps its corners as it grows."""
    opacity: Fraction = 1.0
    """1 hides what is behind."""
    palette: dict[str, str] = {}
    """A prop's colours."""
    pixels: str = ""
    """A prop's rows."""


class Backdrop(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A place to fight in, at any size."""

    id: str = ""
    sky: Colours = ("#141a33", "#3b4a78")
    """A gradient, top to bottom."""
    ground: Colours = ("#2c3550", "#161a2b")
    """A gradient, from the horizon down."""
    layers: Annotated[tuple[Layer, ...], Meta(max_length=40)] = ()
    """From back to front."""
    motes: Colours = ("#fff0c8", "#ffd8a0")
    """The colours of the specks that drift through the air while an action plays."""
    wind: tuple[Speed, Speed] = (6.0, -2.0)
    """How they drift, in pixels a second: rightwards, then downwards."""


class Stroke(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One moving shape of an animation."""

    shape: Literal[
        "burst", "gather", "rise", "fall", "orbit", "stream",
        "ring", "ball", "arc", "line", "rays", "bolt", "pillar", "spikes", "flames", "jaws",
    ]  # fmt: skip
    """The first six move `count` copies of `mote`; the others are drawn whole."""
    colours: Colours = ("#ffffff",)
    """From hot to cold, as `#rrggbb`."""
    mote: Literal["dot", "chunk", "spark", "star", "bubble", "drop", "dash", "plus", "up", "down", "z"] = (
        "dot"
    )
    """The speck that is moved."""
    count: Count = 1
    """How many motes, rays or teeth."""
    size: Length = 8.0
    """A radius, in pixels of the smallest stage."""
    angle: Annotated[float, Meta(ge=-360, le=360)] = 0.0
    """In degrees."""
    start: Fraction = 0.0
    """When it appears, as a fraction of the animation."""
    end: Fraction = 1.0
    """When it goes."""
    grounded: bool = False
    """It is drawn at the fighter's feet."""
    backwards: bool = False
    """It plays from end to start."""


class Animation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A visual effect played on a fighter."""

    id: str = ""
    seconds: Annotated[float, Meta(gt=0, le=5)] = 0.5
    """At normal speed."""
    strokes: Annotated[tuple[Stroke, ...], Meta(max_length=12)] = ()
    """Its shapes, from back to front."""
    shake: Annotated[float, Meta(ge=0, le=5)] = 0.0
    """How hard the stage shakes."""
    flash: str = ""
    """A colour that the stage flashes."""


class Picture(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An RPG Maker project's `img/<folder>/<name>.png`; `sheet` marks a 9x6 side-view actor sheet."""

    id: str = ""
    folder: str
    name: str
    hue: int = 0
    sheet: bool = False


class Art(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """All the art of a pack or a project.

    `pictures` maps a sprite key to a file under `root`, the folder that holds `img/`. `scenery` is a
    project's battle backgrounds, floor first.
    """

    id: str = ""
    sprites: dict[str, Sprite] = {}
    backdrops: dict[str, Backdrop] = {}
    animations: dict[str, Animation] = {}
    pictures: dict[str, Picture] = {}
    scenery: tuple[Picture, ...] = ()
    root: str = ""


def grid_rows(pixels: str) -> list[str]:
    """The rows of a text grid, without the blank lines and indentation around them."""
    return pixels.split()


def resolve_sprite(sprites: dict[str, Sprite], key: str) -> Sprite | None:
    """The sprite with its `like` chain folded in; None if the chain leads nowhere or goes on too long."""
    chain: dict[str, Sprite] = {}
    while key:
        if key in chain or key not in sprites or len(chain) > MAX_LIKE_CHAIN:
            return None
        chain[key] = sprites[key]
        key = sprites[key].like
    whole = Sprite()
    for sprite in reversed(chain.values()):
        whole = Sprite(
            id=sprite.id,
            palette=whole.palette | sprite.palette,
            pixels=sprite.pixels or whole.pixels,
            poses=sprite.poses if sprite.pixels else whole.poses | sprite.poses,
        )
    return whole if chain else None


def art_faults(art: Art) -> Iterator[tuple[str, str, str, str]]:
    """Everything that can't be drawn, as (table, id, field, message)."""
    for key in art.sprites:
        for field, message in _sprite_faults(art.sprites, key):
            yield "sprites", key, field, message
    for key, backdrop in art.backdrops.items():
        for field, message in _backdrop_faults(backdrop):
            yield "backdrops", key, field, message
    for key, animation in art.animations.items():
        for field, message in _animation_faults(animation):
            yield "animations", key, field, message


def _sprite_faults(sprites: dict[str, Sprite], key: str) -> Iterator[tuple[str, str]]:
    own, whole = sprites[key], resolve_sprite(sprites, key)
    yield from _palette_faults("palette", own.palette)
    if whole is None:
        known = own.like in sprites
        endless = f"{own.like!r} never leads to a drawing, or takes over {MAX_LIKE_CHAIN} steps to"
        yield "like", endless if known else f"no sprite is called {own.like!r}"
        return
    if own.pixels or not own.like:
        yield from _grid_faults("pixels", own.pixels, whole.palette)
    for pose, pixels in own.poses.items():
        field = f"poses.{pose}"
        if pose not in POSES:
            yield field, f"unknown pose; the poses are {', '.join(POSES)}"
        yield from _grid_faults(field, pixels, whole.palette)
        if _grid_size(pixels) != _grid_size(whole.pixels):
            yield field, f"is {_grid_size(pixels)} pixels, but the sprite is {_grid_size(whole.pixels)}"


def _backdrop_faults(backdrop: Backdrop) -> Iterator[tuple[str, str]]:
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
