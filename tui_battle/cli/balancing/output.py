"""How these commands print what they found, and with which status they end."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

import typer
from rich.console import Console, RenderableType

from tui_battle.cli.messages import fail, say
from tui_battle.database.faults import printable
from tui_battle.database.phrases import counted
from tui_battle.lab.measuring import Result
from tui_battle.lab.reports.caveats import ways_forward
from tui_battle.lab.reports.parts import WIDTH

INTERRUPTED = 130


class Output(NamedTuple):
    json: bool
    expected: tuple[float, float] | None
    jobs: int

    def out_of_range(self, name: str, rate: float) -> str:
        """A complaint, or nothing."""
        if self.expected is None or self.expected[0] <= rate <= self.expected[1]:
            return ""
        low, high = self.expected
        return f"{name}: the win rate is {rate:.1%}, outside the expected {low:.1%} to {high:.1%}."


def print_json(lines: Iterable[dict[str, Any]]) -> None:
    for line in lines:
        print(json.dumps(line))


def explain_withholding(results: Iterable[Result]) -> None:
    """Beside JSON, which has no place for advice."""
    if met := [cause for result in results if result.withheld for cause in result.causes]:
        say("\n".join(["Some figures are withheld, and `unsupported` says why.", *ways_forward(met)]))


def print_report(parts: Iterable[RenderableType]) -> None:
    console = Console(width=WIDTH, highlight=False, markup=False, emoji=False)
    for place, part in enumerate(parts):
        if place:
            console.line()
        console.print(part, crop=False)  # a long path in a command must stay whole


def conclude(finished: bool, done: int, noun: str, complaints: Iterable[str]) -> None:
    if not finished:
        say(f"Stopped early: this covers the {counted(done, noun)} finished by then.")
        raise typer.Exit(INTERRUPTED)
    if message := "\n".join(printable(complaint) for complaint in complaints if complaint):
        fail(message)
