"""A small cast on a stage, and ways to read its frames."""

from functools import cache

from rich.cells import cell_len

from tui_battle.database.loading import load_art
from tui_battle.stage.sprites.figure import Figure
from tui_battle.stage.stage import Stage

LATER = 100.0


@cache
def art(tale="classic"):
    return load_art(tale)


def hero(key="hero", **fields):
    return Figure(key, "party", **{"sprite": "maren", "labelled": False} | fields)


def foe(key="foe", **fields):
    return Figure(key, "enemy", **{"sprite": "bog_slime", "name": "Slime", "hp": 10, "max_hp": 10} | fields)


def staged(*figures, size=(80, 15), layout="ranks", **options):
    stage = Stage(art(), layout, **options)
    stage.resize(*size)
    stage.set_figures(figures or (hero(), foe()), 0)
    stage.draw(0)
    return stage


def widths(frame):
    return {sum(cell_len(segment.text) for segment in row) for row in frame.rows}


def styles(frame):
    return {segment.style for row in frame.rows for segment in row}


def columns_of(frame, colour):
    """Of each cell that shows this colour, such as "#ffffff", in either half."""
    return [
        column
        for row in frame.rows
        for column, style in enumerate(segment.style for segment in row for _ in segment.text)
        if colour in [own.name for own in (style.color, style.bgcolor) if own]
    ]


def count_colour(frame, colour):
    return len(columns_of(frame, colour))
