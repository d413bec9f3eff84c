"""The battle as it would begin: a picture, and the fighters' figures."""

from collections.abc import Sequence

from rich.cells import cell_len

from tui_battle.battle.manager import Battle
from tui_battle.battle.model.battler import Battler
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Database
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.stage import Stage
from tui_battle.text.plans import short_names
from tui_battle.ui.battle.playback.figures import figure_of
from tui_battle.ui.text import Line, fit

ROOM_FOR_BOTH_SIDES = 80
LEAST_NAME = 12


def draw_battle(battle: Battle, columns: int, rows: int, display: Display) -> Frame:
    """Enemies that come later are shown faintly."""
    database, view = battle.database, battle.view()
    backdrop = database.backdrop_of(battle.setup.troop)
    stage = Stage(database.art, battle.layout, backdrop, reduced_motion=True)
    stage.resize(columns, rows)
    stage.set_colours(display.colours, display.ascii_only)
    shown = (*view.party, *view.troop) if columns >= ROOM_FOR_BOTH_SIDES else view.troop
    names = short_names(each.name for each in shown)
    stage.set_figures([figure_of(each, "idle", battle.database.terms, names) for each in shown], 0)
    for each in view.troop:
        stage.update(each.key, 0, max_hp=0, **({"visibility": "translucent"} if each.hidden else {}))
    return stage.draw(1)


def figures_table(database: Database, sides: Sequence[Sequence[Battler]], width: int) -> list[Line]:
    """A row for each fighter, with as many of the parameters that anyone has as there is room for."""
    everyone = [battler for side in sides for battler in side]
    room = width - min(max(cell_len(battler.name) for battler in everyone), max(width // 4, LEAST_NAME))
    columns: dict[int, int] = {}
    for index, param in enumerate(PARAMS):
        figures = [battler.stats.params[index] for battler in everyone]
        wide = max(cell_len(database.terms.word(param)), len(str(max(figures)))) + 2
        if max(figures) > 1 and sum(columns.values()) + wide <= room:
            columns[index] = wide

    def row(name: str, colour: str, cells: list[str], cell_colour: str) -> Line:
        padded = zip(cells, columns.values(), strict=True)
        figures = "".join(" " * (wide - cell_len(cell)) + cell for cell, wide in padded)
        return [*fit([(name, colour)], width - sum(columns.values())), (figures, cell_colour)]

    lines = [row("", "dim", [database.terms.word(PARAMS[index]) for index in columns], "dim")]
    for battler in everyone:
        cells = [str(battler.stats.params[index]) for index in columns]
        lines.append(row(battler.name, "info" if battler.is_actor else "warn", cells, "text"))
    return lines
