"""How the battle screen shares out its room."""

from typing import NamedTuple

from textual.geometry import Region


class Layout(NamedTuple):
    stage: Region
    band: Region
    """Between the stage and the status window: the log, and the help beside or over it."""
    menu: Region
    status: Region
    """While a menu is open. Otherwise it slides to the centre."""
    roomy: bool
    """The band is tall enough for frames."""

    @property
    def below_stage(self) -> Region:
        return self.band.union(self.status)


def lay_out(width: int, height: int) -> Layout:
    """Most of any extra room goes to the stage, for larger sprites; the rest to the log and the gauges."""
    roomy = height >= 33
    status_rows = 10 if height >= 46 else 8 if roomy else 6
    band_rows = min(5 + (height - 33) // 7, 10) if roomy else 2 + (height - 23) // 5
    stage_rows = height - status_rows - band_rows
    menu_width = max(min(width * 3 // 10, 44), 27)
    status_top = stage_rows + band_rows
    menu_top = status_top if roomy else stage_rows
    return Layout(
        stage=Region(0, 0, width, stage_rows),
        band=Region(0, stage_rows, width, band_rows),
        menu=Region(0, menu_top, menu_width, height - menu_top),
        status=Region(menu_width, status_top, width - menu_width, status_rows),
        roomy=roomy,
    )
