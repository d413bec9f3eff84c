"""Win rate against level."""

from math import ceil

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tui_battle.lab.measuring import Result
from tui_battle.lab.reports.parts import bar, name_cell, percent, rate_cell, span, table, words

FAIR = 0.7
"""A fight is fair from the first level at which the bot wins this often."""
HEIGHTS = "▁▂▃▄▅▆▇█"
MOST_MARKS = 33


def by_troop(results: list[Result]) -> list[list[Result]]:
    sweeps: dict[str, list[Result]] = {}
    for result in results:
        sweeps.setdefault(result.name, []).append(result)
    return list(sweeps.values())


def fair_level(sweep: list[Result]) -> int | None:
    """None too if a level before the first fair one is withheld."""
    first = next((result for result in sweep if result.withheld or result.tally.win_rate >= FAIR), None)
    return first.matchup.level if first and not first.withheld else None


def level_tables(results: list[Result]) -> list[RenderableType]:
    sweeps = [sweep for sweep in by_troop(results) if not all(result.withheld for result in sweep)]
    if not sweeps:
        return []
    legend = Text(f"A fight is fair from the first level at which the bot wins {FAIR:.0%} of battles.", "dim")
    if len(sweeps) > 1:
        return [_overview(sweeps), legend]
    (sweep,) = sweeps
    return [_ladder(sweep), words(f"{sweep[0].name} is fair {_verdict(sweep)}.", "bold"), legend]


def _verdict(sweep: list[Result]) -> str:
    level = fair_level(sweep)
    if level is None and any(result.withheld for result in sweep):
        return "at an unknown level"
    if level is None:
        return f"at no level to {sweep[-1].matchup.level}"
    return f"by level {level}" if level == sweep[0].matchup.level else f"from level {level}"


def _ladder(sweep: list[Result]) -> Table:
    made = table("", "Level", "Wins", "95% range", "Time-outs", "Turns", "")
    for result in sweep:
        matchup, tally = result.matchup, result.tally
        if result.withheld:
            made.add_row(str(matchup.level), "-", Text("withheld", "yellow"))
            continue
        timeouts = tally.outcomes["timeout"]
        made.add_row(
            str(matchup.level),
            rate_cell(tally.win_rate),
            span(*tally.win_interval),
            percent(timeouts / tally.battles) if timeouts else "-",
            f"{tally.length.mean:.1f}",
            bar(tally.win_rate, 36),
        )
    return made


def _overview(sweeps: list[list[Result]]) -> Table:
    first, last = sweeps[0][0].matchup.level, sweeps[0][-1].matchup.level
    made = table("", "Troop", f"Wins, level {first} to {last}", "Fair")
    made.columns[1].justify = made.columns[2].justify = "left"
    stride, stretch = ceil(len(sweeps[0]) / MOST_MARKS), max(MOST_MARKS // len(sweeps[0]), 1)
    for sweep in sweeps:
        marks = map(_mark, sweep[::stride])
        curve = Text("".join(mark * stretch for mark in marks), "cyan")
        made.add_row(name_cell(sweep[0].name), curve, _verdict(sweep))
    return made


def _mark(result: Result) -> str:
    return "?" if result.withheld else HEIGHTS[round(result.tally.win_rate * (len(HEIGHTS) - 1))]
