"""Enlarging and shrinking pixel art so that it still looks drawn."""

import operator
from collections import Counter

from tui_battle.stage.raster.colour import Colour, brightness
from tui_battle.stage.raster.pixels import CLEAR, Image, Rows


def _is_dark(colour: Colour) -> bool:
    """Could it be an outline?"""
    return brightness(colour) < 40


def stage_unit(width: int, height: int) -> float:
    """How many pixels stand for one of the smallest stage, 80x30, in steps of a half."""
    return max(int(min(width / 80, height / 30) * 2) / 2, 1.0)


def scaled_size(length: int, scale: float) -> int:
    return max(round(length * scale), 1)


def scaled(image: Image, scale: float) -> Image:
    """Larger, with its diagonals smoothed; or smaller, in its own colours."""
    if scale == 1:
        return image
    width, height = scaled_size(image.width, scale), scaled_size(image.height, scale)
    if scale < 1:
        return _shrunk(image, width, height)
    rows = image.rows
    while len(rows) < height:
        rows = _scale2x(rows)
    columns = Image(_kept(Image(rows).transposed().rows, width))
    return Image(_kept(columns.transposed().rows, height))


def scaled_sprite(image: Image, scale: float) -> Image:
    """As `scaled`, but its outline stays about one pixel wide."""
    result = scaled(image, scale)
    if scale < 1:
        return _with_edge(result, min(set().union(*image.rows) - {CLEAR}, key=brightness, default=CLEAR))
    return _peeled(result) if scale >= 1.5 else result


def stretched(image: Image, width: int, height: int) -> Image:
    columns = [(2 * x + 1) * image.width // (2 * width) for x in range(width)]
    rows = (image.rows[(2 * y + 1) * image.height // (2 * height)] for y in range(height))
    return Image([[row[x] for x in columns] for row in rows])


def _neighbours(rows: Rows) -> list[list[tuple[Colour, ...]]]:
    """Each pixel as (itself, above, left, right, below)."""
    blank = [CLEAR] * len(rows[0])
    return [
        list(zip(row, above, [CLEAR, *row[:-1]], [*row[1:], CLEAR], below, strict=True))
        for above, row, below in zip([blank, *rows[:-1]], rows, [*rows[1:], blank], strict=True)
    ]


def _scale2x(rows: Rows) -> Rows:
    """The Scale2x rule: a corner takes the colour of the two neighbours that meet there."""
    result: Rows = []
    for row in _neighbours(rows):
        upper: list[Colour] = []
        lower: list[Colour] = []
        for own, above, left, right, below in row:
            if above == below or left == right:
                upper += (own, own)
                lower += (own, own)
            else:
                upper += (left if left == above else own, right if right == above else own)
                lower += (left if left == below else own, right if right == below else own)
        result += (upper, lower)
    return result


def _kept(lines: Rows, count: int) -> Rows:
    """Down to `count` lines, at least half of them: each stretch loses the line that shows least."""
    extra = len(lines) - count
    dropped: set[int] = set()

    def loss(index: int) -> int:
        around = [line for line in (index - 1, index + 1) if 0 <= line < len(lines) and line not in dropped]
        return min((sum(map(operator.ne, lines[index], lines[line])) for line in around), default=0)

    for part in range(extra):
        dropped.add(min(range(part * len(lines) // extra, (part + 1) * len(lines) // extra), key=loss))
    return [line for index, line in enumerate(lines) if index not in dropped]


def _shrunk(image: Image, width: int, height: int) -> Image:
    """Each pixel takes the commonest colour beneath it, with a bias to rare ones, such as eyes."""
    fine = stretched(image, width * 3, height * 3).rows
    counts = Counter(colour for row in image.rows for colour in row)
    weights = {colour: count**-0.2 for colour, count in counts.items()}

    def pick(x: int, y: int) -> Colour:
        patch = [colour for row in fine[y : y + 3] for colour in row[x : x + 3]]
        return max(patch, key=lambda colour: patch.count(colour) * weights[colour])

    return Image([[pick(3 * x, 3 * y) for x in range(width)] for y in range(height)])


def _with_edge(image: Image, colour: Colour) -> Image:
    """Mend the gaps that shrinking leaves in an outline."""
    return Image(
        [
            [
                colour if own == CLEAR and any(not _is_dark(c) for c in around if c != CLEAR) else own
                for own, *around in row
            ]
            for row in _neighbours(image.rows)
        ]
    )


def _peeled(image: Image) -> Image:
    """Without the outer pixel of its outline, wherever that leaves the outline whole."""
    dark = {colour for colour in set().union(*image.rows) if colour == CLEAR or _is_dark(colour)}
    return Image(
        [
            [CLEAR if CLEAR in pixel and dark.issuperset(pixel) else pixel[0] for pixel in row]
            for row in _neighbours(image.rows)
        ]
    )
