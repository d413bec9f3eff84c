"""Pictures that don't move, for the title, the map, the bestiary and the pickers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tui_battle.database.model.art import Art, Pose
from tui_battle.stage.raster.captions import Captions, OverlayLine
from tui_battle.stage.raster.colour import BLACK, parse_colour
from tui_battle.stage.raster.encoder import Encoder, Frame
from tui_battle.stage.raster.lettering import logo
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Canvas
from tui_battle.stage.raster.scaling import stage_unit
from tui_battle.stage.sprites.figure import Side
from tui_battle.stage.sprites.library import SpriteLibrary
from tui_battle.stage.sprites.sprite_set import SpriteSet
from tui_battle.stage.stills.backdrop import scenery

HORIZON = 0.62
FULL_COLOUR = Display()
_SILHOUETTE = 0x3D3A55
_PORTRAIT_SCALES = (4, 3, 2, 1.5, 1, 0.85, 0.7, 0.55, 0.4)


class Placed(NamedTuple):
    """A sprite with its feet at `x` and `y`, which are fractions of the picture.

    `name` and `side` choose the stand-in for an unknown sprite.
    """

    sprite: str
    x: float = 0.5
    y: float = 1.0
    name: str = ""
    pose: Pose = "idle"
    facing_left: bool = False
    scale: float = 1
    silhouette: bool = False
    side: Side = "enemy"


def draw_portrait(
    art: Art,
    columns: int,
    rows: int,
    sprites: Sequence[Placed],
    backdrop: str = "",
    *,
    company: Sequence[Placed] = (),
    background: str = "#14101f",
    display: Display = FULL_COLOUR,
) -> Frame:
    """The sprites side by side, as large as fits; their own places and scales are ignored.

    The `company` is not drawn, but is given its stand-ins first, as it would be in a battle.
    """
    picture = StillPicture(art, columns, rows, backdrop, background, display)
    for placed in company:
        picture.sprites_for(placed)
    width, height = picture.canvas.width, picture.canvas.height
    sets = [picture.sprites_for(placed) for placed in sprites]
    wide, tall = sum(c.width for c in sets), max((c.height for c in sets), default=0)
    fitting = (scale for scale in _PORTRAIT_SCALES if wide * scale <= width and tall * scale <= height)
    scale = next(fitting, _PORTRAIT_SCALES[-1])
    gap = (width - wide * scale) / (len(sprites) + 1)
    y = 1 - (height - tall * scale) / height * (0.25 if backdrop else 0.5)
    left, row = gap, []
    for placed, drawings in zip(sprites, sets, strict=True):
        row.append(placed._replace(x=(left + drawings.width * scale / 2) / width, y=y, scale=scale))
        left += drawings.width * scale + gap
    picture.place(row)
    return picture.finish()


def draw_title(
    art: Art,
    columns: int,
    rows: int,
    sprites: Sequence[Placed] = (),
    *,
    display: Display = FULL_COLOUR,
) -> Frame:
    """The `title` backdrop, with the logo in the top two fifths."""
    picture = StillPicture(art, columns, rows, "title", "", display)
    canvas = picture.canvas
    image = logo(stage_unit(canvas.width, canvas.height * 2 // 3))
    picture.place(sprites)
    canvas.paste(
        image, (canvas.width - image.width) // 2, max(canvas.height * 2 // 9 - image.height // 2, 0) & ~1
    )
    return picture.finish()


class StillPicture:
    """A canvas with a backdrop on it, and the sprites to stand there."""

    def __init__(
        self,
        art: Art,
        columns: int,
        rows: int,
        backdrop: str,
        background: str,
        display: Display,
        horizon: float = HORIZON,
    ) -> None:
        width, height = max(columns, 1), 2 * max(rows, 1)
        self._library, self._display, self._has_ground = SpriteLibrary(art), display, bool(backdrop)
        if backdrop:
            image = scenery(art, backdrop, width, height, horizon, display)
            self.canvas = Canvas([row.copy() for row in image.rows])
        else:
            self.canvas = Canvas.filled(width, height, parse_colour(background) if display.blends else BLACK)

    def sprites_for(self, placed: Placed) -> SpriteSet:
        return self._library.sprites_for(placed.sprite, placed.name, placed.side)

    def place(self, sprites: Sequence[Placed]) -> None:
        for placed in sorted(sprites, key=lambda placed: placed.y):
            image = self.sprites_for(placed).image(placed.pose, placed.scale, placed.facing_left)
            if placed.silhouette:
                image = image.recoloured(lambda _: _SILHOUETTE)
            x, y = round(placed.x * self.canvas.width), round(placed.y * self.canvas.height)
            if self._has_ground:
                self.canvas.oval(x, y, image.width * 0.52, 1.4 * placed.scale, BLACK, 0.35)
            self.canvas.paste(image, x - image.width // 2, y - image.height)

    def finish(self, lines: Iterable[OverlayLine] = ()) -> Frame:
        captions = Captions(self.canvas.width, self.canvas.height // 2)
        captions.write_lines(lines)
        return Encoder(self._display).encode(self.canvas, captions)
