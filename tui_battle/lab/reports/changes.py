"""What an edit changed: the same battles, on the same seeds, with two versions of the content."""

from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from tui_battle.database.phrases import counted
from tui_battle.lab.confidence import means_differ, rates_differ
from tui_battle.lab.measuring import Result
from tui_battle.lab.reports.parts import name_cell, percent, table


class Change(NamedTuple):
    before: Result
    after: Result

    @property
    def withheld(self) -> bool:
        return self.before.withheld or self.after.withheld

    @property
    def beyond_noise(self) -> list[str]:
        old, new = self.before.tally, self.after.tally
        tests = {
            "wins": rates_differ(old.wins, old.battles, new.wins, new.battles),
            "turns": means_differ(old.length, new.length),
        }
        return [figure for figure, differs in tests.items() if differs]


def paired(results: list[Result]) -> list[Change]:
    """The other pack's result comes first in each pair."""
    return [Change(*pair) for pair in zip(results[::2], results[1::2], strict=False)]


def change_tables(results: list[Result]) -> list[RenderableType]:
    changes = [change for change in paired(results) if not change.withheld]
    if not changes:
        return []
    made = table("", "Troop", "Wins: was", "now", "change", "Turns: was", "now", "Beyond noise")
    for change in changes:
        old, new = change.before.tally, change.after.tally
        real = change.beyond_noise
        made.add_row(
            name_cell(change.after.name),
            percent(old.win_rate),
            percent(new.win_rate),
            f"{(new.win_rate - old.win_rate) * 100:+.0f}" if old.win_rate != new.win_rate else "-",
            f"{old.length.mean:.1f}",
            f"{new.length.mean:.1f}",
            ", ".join(real) or "no",
            style="bold yellow" if real else "",
        )
    changed = sum(bool(change.beyond_noise) for change in changes)
    return [
        made,
        Text(f"{changed} of {counted(len(changes), 'troop')} changed beyond noise.", "bold"),
        Text("Beyond noise: luck alone would give such a change less than once in 100 times.", "dim"),
    ]
