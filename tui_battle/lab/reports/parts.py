"""The pieces that every report is made of."""

from rich import box
from rich.console import RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from tui_battle.database.faults import printable

WIDTH = 80


def words(text: str, style: str = "") -> Text:
    """Content's words, shown as they are: never read as markup, never sent as codes."""
    return Text(printable(text), style)


def table(title: str, first: str, *others: str) -> Table:
    """Names, cut short if need be, then columns of figures. One with no heading holds bars or marks."""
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
        made.add_column(heading, justify="right" if heading else "left", no_wrap=True)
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
    """No sample proves all or nothing, so it is never 100-100% or 0-0%."""
    return f"{min(low, 0.99) * 100:.0f}-{max(high, 0.01):.0%}"


def rate_cell(rate: float) -> Text:
    return Text(percent(rate), "bold red" if rate < 0.4 else "bold yellow" if rate < 0.7 else "bold green")


def bar(share: float, width: int = 20) -> RenderableType:
    return ProgressBar(total=1, completed=share, width=width, complete_style="cyan", finished_style="cyan")
