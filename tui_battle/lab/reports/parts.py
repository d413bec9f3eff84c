"""The pieces that every report is made of."""

from typing import NamedTuple

from rich import box
from rich.console import RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from tui_battle.database.faults import printable
from tui_battle.database.model.records import Database, Troop
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.tally import Tally

WIDTH = 80


class Result(NamedTuple):
    matchup: Matchup
    tally: Tally

    @property
    def name(self) -> str:
        matchup = self.matchup
        return " > ".join(troop_name(matchup.database, troop) for troop in matchup.troops)


def troop_name(database: Database, troop: Troop) -> str:
    """It begins with what `--troop` takes."""
    return f"{troop.id} {troop.name}".strip() if database.system.rpg_maker else troop.id


def words(text: str, style: str = "") -> Text:
    """Content's words, shown as they are: never read as markup, never sent as codes."""
    return Text(printable(text), style)


def table(title: str, first: str, *others: str) -> Table:
    """Names on the left, which are cut short if there is no room, and figures on the right, which are not."""
    made = Table(
        title=words(title, "bold") if title else None,
        title_justify="left",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        collapse_padding=True,
        header_style="dim",
    )
    made.add_column(first)
    for heading in others:
        made.add_column(heading, justify="right", no_wrap=True)
    return made


def name_cell(text: str, style: str = "") -> Text:
    cell = words(text, style)
    cell.no_wrap, cell.overflow = True, "ellipsis"
    return cell


def percent(share: float) -> str:
    """Only all or nothing is shown as 100% or 0%."""
    rounded = f"{share:.0%}"
    if 0 < share < 1 and rounded in ("0%", "100%"):
        return "<1%" if share < 0.5 else ">99%"
    return rounded


def span(low: float, high: float) -> str:
    return f"{low * 100:.0f}-{high:.0%}"


def rate_cell(rate: float) -> Text:
    return Text(percent(rate), "bold red" if rate < 0.4 else "bold yellow" if rate < 0.7 else "bold green")


def bar(share: float, width: int = 20) -> RenderableType:
    return ProgressBar(total=1, completed=share, width=width, complete_style="cyan", finished_style="cyan")


def causes(results: list[Result], stock: bool) -> list[RenderableType]:
    """What the battles met and we could not follow, by troop."""
    met: dict[str, set[str]] = {}
    for result in results:
        if result.tally.unsupported:
            met.setdefault(result.name, set()).update(result.tally.unsupported)
    if not met:
        return []
    advice = (
        "These figures are the bare engine's, which passes over what is listed here."
        if stock
        else "These troops have no figures, because their battles met something that we can't follow. "
        "--stock shows what the bare engine would give."
    )
    listed = Table.grid(padding=(0, 2))
    listed.add_column(max_width=24)
    listed.add_column(overflow="fold")
    for name, whats in met.items():
        listed.add_row(name_cell(name), Text("\n").join(words(what) for what in sorted(whats)))
    return [Text(advice, "yellow"), listed]
