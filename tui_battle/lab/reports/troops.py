"""The main table: a row for each troop, or for each fight of a gauntlet."""

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tui_battle.lab.measuring import Result, troop_name
from tui_battle.lab.reports.parts import name_cell, percent, rate_cell, span, table, words
from tui_battle.lab.tally import Tally

HEADINGS = ("Level", "Wins", "95% range", "Time-outs", "Turns", "HP left", "KOs")


def troop_tables(results: list[Result]) -> list[RenderableType]:
    if all(result.withheld for result in results):
        return []
    figures = table("", "Troop", *HEADINGS)
    for result in results:
        matchup, tally = result.matchup, result.tally
        if result.withheld:
            figures.add_row(name_cell(result.name), str(matchup.level), "-", Text("withheld", "yellow"))
            continue
        for troop, stage in zip(matchup.troops, tally.stages, strict=False):
            _add_row(figures, troop_name(matchup.database, troop), "", stage)
        _add_row(figures, "All in a row" if tally.stages else result.name, str(matchup.level), tally)
    return [figures, Text(_legend(results), "dim")]


def _add_row(figures: Table, name: str, level: str, tally: Tally) -> None:
    if not tally.battles:
        figures.add_row(name_cell(name), level, "-", "not reached")
        return
    timeouts, hp_left = tally.outcomes["timeout"], tally.hp_left_mean
    figures.add_row(
        name_cell(name),
        level,
        rate_cell(tally.win_rate),
        span(*tally.win_interval),
        percent(timeouts / tally.battles) if timeouts else "-",
        f"{tally.length.mean:.1f}",
        "-" if hp_left is None else percent(hp_left),
        f"{tally.knockouts / tally.battles:.1f}",
    )


def _legend(results: list[Result]) -> str:
    legend = "HP left is the party's after a win. KOs are members down at the end."
    if results[0].tally.stages:
        legend += "\nEach fight's figures are of the attempts that reached it."
    return legend


def endings(tally: Tally) -> Text:
    counts = sorted(tally.outcomes.items(), key=lambda pair: (-pair[1], pair[0]))
    return words("Endings: " + ", ".join(f"{outcome} {number:,}" for outcome, number in counts))
