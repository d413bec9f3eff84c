"""Records of what things look like: sprites, backdrops, animations and a project's pictures."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from tui_battle.database.model.base import MAX_LIKE_CHAIN
from tui_battle.database.model.motions import Motion

CLEAR = "."
ERASE = "_"
USUAL_FACE = 0.4

Pose = Literal[
    "idle", "idle2", "ready", "windup", "strike", "attack", "cast", "hurt", "guard", "down", "victory",
    "flipped",
]  # fmt: skip
POSES: tuple[Pose, ...] = get_args(Pose)

Fraction = Annotated[float, Meta(ge=0, le=1)]
Coordinate = Annotated[float, Meta(ge=-2, le=3)]
Length = Annotated[float, Meta(ge=0, le=100)]
Speed = Annotated[float, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=1, le=200)]
Colours = Annotated[tuple[str, ...], Meta(min_length=1, max_length=16)]
Pixel = Annotated[int, Meta(ge=-32, le=128)]
Extent = Annotated[int, Meta(ge=1, le=96)]
Nudge = Annotated[int, Meta(ge=-16, le=16)]


class Shift(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A part of a drawing that is cut out and put down elsewhere."""

    at: tuple[Pixel, Pixel]
    """Its top left corner: a column and a row, from 0."""
    size: tuple[Extent, Extent]
    """Its width and height."""
    by: tuple[Nudge, Nudge]
    """How far it goes, rightwards and downwards."""


class Patch(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Pixels drawn over a drawing, which grows to hold them."""

    at: tuple[Pixel, Pixel]
    """Its top left corner: a column and a row, from 0."""
    pixels: str
    """Rows, parted by spaces or new lines. `.` leaves a pixel as it is, and `_` clears it."""


class PoseChanges(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A pose written as changes to the idle drawing, made in the order of these fields."""

    image: str = ""
    """For a sprite that is an `image`: another PNG, in place of all the changes."""
    move: Annotated[tuple[Shift, ...], Meta(max_length=16)] = ()
    """Parts that move, such as a head or an arm."""
    draw: Annotated[tuple[Patch, ...], Meta(max_length=16)] = ()
    """Parts that are redrawn, such as eyes or a mouth."""
    recolour: dict[str, str] = {}
    """Characters of the palette, and those that take their place."""
    crouch: Nudge = 0
    """Rows that it loses from its lower body; negative to stretch."""
    lean: Nudge = 0
    """How far its top leans forwards; negative for backwards."""


class Sprite(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A drawing that faces right: a grid of characters, each a colour of `palette`."""

    id: str = ""
    palette: dict[str, str] = {}
    """Each character, and its colour as `#rrggbb`."""
    pixels: str = ""
    """The rows, all of one width, with `.` for clear."""
    poses: dict[str, str | PoseChanges] = {}
    """By pose: a grid of the same size, or changes to `pixels`. One that is left out is derived."""
    image: str = ""
    """A PNG in the pack's folder, in place of `pixels`."""
    frames: Annotated[tuple[str, ...], Meta(min_length=1, max_length=32)] = ("idle",)
    """The poses that `image` holds, side by side and all of one width."""
    height: Annotated[int, Meta(ge=0, le=64)] = 0
    """How tall `image` is drawn. Without it, as it is up to 32 pixels, or else 16."""
    faces_left: bool = False
    """`image` does, and so is mirrored."""
    face: Fraction = USUAL_FACE
    """How far down the drawing its face is, for a close-up of one too tall to be seen whole."""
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


class Transition(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a battle opens. A bare kind will do."""

    kind: Literal[
        "teeth", "iris", "mist", "tide", "flames", "drips", "blinds", "curtains", "clock", "spiral",
        "diamonds", "bubbles", "envelope", "gust",
    ] = "teeth"  # fmt: skip
    """The shape in which the cover draws back."""
    colours: Colours = ("#000000",)
    """The cover's, then those of the bands along its edge."""


class Backdrop(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A place to fight in, at any size."""

    id: str = ""
    image: str = ""
    """A PNG in the pack's folder, in place of the sky, the ground and the layers."""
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
    transition: Transition = Transition()
    """How battles here open."""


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

    `pictures` maps a sprite key to a file under `root`, the folder that holds `img/` or the pack.
    `scenery` is a project's battle backgrounds, floor first.
    """

    sprites: dict[str, Sprite] = {}
    backdrops: dict[str, Backdrop] = {}
    animations: dict[str, Animation] = {}
    motions: dict[str, Motion] = {}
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
        drawn = sprite if sprite.pixels or sprite.image else whole
        whole = replace(
            drawn,
            id=sprite.id,
            palette=whole.palette | sprite.palette,
            poses=drawn.poses | sprite.poses,
            height=sprite.height or drawn.height,
            face=drawn.face if sprite.face == USUAL_FACE else sprite.face,
        )
    return whole if chain else None
