"""A posed scene: groups of sprites on a backdrop, sized to suit any picture."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_battle.database.model.art import Art
from tui_battle.stage.raster.captions import OverlayLine, Run, cells, shortened
from tui_battle.stage.raster.colour import GOLD, Colour
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.lettering import CAPITALS, can_draw, headline
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Canvas, Image
from tui_battle.stage.sprites.sprite_set import SpriteSet
from tui_battle.stage.stills.still import HORIZON, Placed, StillPicture

SCALES = (3, 2.5, 2, 1.5, 1, 0.85, 0.7, 0.55, 0.4)
_LEAST_WIDTH, _LEAST_ASPECT = 80, 1.8
_LEAST_FLOATING = 0.7  # a preview must show everyone, where a scene may be a crowd
_PANEL = "#2b2450"
NIGHT = 0x0E0A38
"""What scenery is dimmed with. Black would turn it to mud."""
_FIRELIGHT, _HALO = 0xFFA040, 0xFFF0C8


class PosedScene(NamedTuple):
    """Without a backdrop, the sprites float in a pool of light. Their own places and scales are ignored."""

    backdrop: str = ""
    groups: tuple[tuple[Placed, ...], ...] = ()
    headline: str = ""
    """In big letters, if the font has them and there is room."""
    colour: Colour = GOLD
    dim: float = 0.0
    firelight: bool = False
    labels: tuple[str, ...] = ()
    """Under the sprites, in order."""
    chosen: int | None = None
    """The label that is lit."""


def draw_posed_scene(
    art: Art, columns: int, rows: int, scene: PosedScene, display: Display, covered: int = 0
) -> Frame:
    """The lowest `covered` rows lie behind windows, so only the ground reaches into them."""
    room = 2 * max(rows - covered, 1)
    # A narrow picture shows the middle of its backdrop, which would be a jumble if squeezed.
    wide = max(columns, round(room * _LEAST_ASPECT), _LEAST_WIDTH) if scene.backdrop else columns
    picture = StillPicture(
        art, wide, rows, scene.backdrop, _PANEL, display, HORIZON * room / (2 * max(rows, 1))
    )
    left = (wide - columns) // 2
    canvas = picture.canvas = Canvas([row[left : left + max(columns, 1)] for row in picture.canvas.rows])
    title = _title(scene, canvas.width, room)
    top = room // 12 if title else 0
    floor = room - max(room // 14, 2 if scene.labels else 1)
    sprites = _arranged(picture, scene, top + title.height if title else 0, floor)
    if display.blends:
        _light(picture, scene, room)
    picture.place(sprites)
    if title:
        canvas.paste(title, (canvas.width - title.width) // 2, top)
    return picture.finish(_labels(scene, sprites, canvas.width, min(floor + 2, room - 1) // 2))


def fitting_scale(drawings: SpriteSet, width: float, height: float) -> float:
    fits = (
        scale for scale in SCALES if drawings.width * scale <= width and drawings.height * scale <= height
    )
    return next(fits, SCALES[-1])


def _title(scene: PosedScene, width: int, room: int) -> Image | None:
    if can_draw(CAPITALS, scene.headline):
        for scale in (2, 1.5, 1):
            image = headline(scene.headline, scene.colour, scale)
            if image.width <= width and image.height <= room * (0.42 if scale == 1 else 0.26):
                return image
    return None


def _arranged(picture: StillPicture, scene: PosedScene, top: int, floor: int) -> list[Placed]:
    """A group stands close, and groups share out the rest of the width. A crowd overlaps; a giant shrinks."""
    width, height = picture.canvas.width, picture.canvas.height
    cast = [(placed, picture.sprites_for(placed)) for group in scene.groups for placed in group]
    if not cast:
        return []
    tallest, wide = max(c.height for _, c in cast), sum(c.width + 1 for _, c in cast)
    headroom = (floor - top) * (0.72 if scene.backdrop and not top else 0.95)
    least = 1 if scene.backdrop else _LEAST_FLOATING
    fits = (s for s in SCALES if s >= least and wide * s <= width and (s <= 1 or tallest * s <= headroom))
    scale = next(fits, least)
    scales = [min(scale, fitting_scale(drawings, width, floor)) for _, drawings in cast]
    widths = [drawings.width * own for (_, drawings), own in zip(cast, scales, strict=True)]
    spare = width - sum(widths)
    near = min(spare / (len(cast) + 1), 3 * scale)
    far = (spare - near * (len(cast) - len(scene.groups))) / (len(scene.groups) + 1)
    if spare < 0:
        near = far = spare / max(len(cast) - 1, 1)
    if not scene.backdrop:
        floor = (height + round(tallest * max(scales)) + 1) // 2
    gaps = [near if place else far for group in scene.groups for place in range(len(group))]
    left, row = -far if spare < 0 else 0.0, []
    for (placed, _), own, span, gap in zip(cast, scales, widths, gaps, strict=True):
        row.append(placed._replace(x=(left + gap + span / 2) / width, y=floor / height, scale=own))
        left += gap + span
    return row


def _light(picture: StillPicture, scene: PosedScene, room: int) -> None:
    canvas = picture.canvas
    if scene.dim:
        canvas.veil(NIGHT, scene.dim)
    for share in (1, 0.75, 0.5):
        if scene.firelight:
            across, down = canvas.width * 0.42 * share, room * 0.55 * share
            canvas.oval(canvas.width / 2, room * 0.85, across, down, _FIRELIGHT, 0.11)
        elif not scene.backdrop:
            radius = room * 0.72 * share
            canvas.oval(canvas.width / 2, room / 2, radius, radius, _HALO, 0.07)


def _labels(scene: PosedScene, sprites: Sequence[Placed], width: int, row: int) -> list[OverlayLine]:
    lines = []
    for place, (label, placed) in enumerate(zip(scene.labels, sprites, strict=False)):
        text = f" {shortened(label, max(width // len(scene.labels) - 3, 6))} "
        run = Run(text, "#14101f", "#ffd166", True) if place == scene.chosen else Run(text)
        lines.append(OverlayLine((run,), row, round(placed.x * width) - len(cells(text)) // 2))
    return lines
