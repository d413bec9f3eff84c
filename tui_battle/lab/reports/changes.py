"""What an edit changed: the same battles, on the same seeds, with two versions of the content."""

from typing import Any, NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text

from tui_battle.database.phrases import counted
from tui_battle.lab.confidence import means_differ, rates_differ
from tui_battle.lab.measuring import Result
from tui_battle.lab.reports.parts import name_cell, percent, table, words
from tui_battle.lab.versions.edits import Edit

MOST_EDITS_SHOWN = 25


class Change(NamedTuple):
    before: Result
    after: Result

    @property
    def withheld(self) -> bool:
        return self.before.withheld or self.after.withheld

    @property
    def moved(self) -> bool:
        """On the same dice, a fight that no edit touches goes exactly as it did."""
        old, new = self.before.tally, self.after.tally
        return any(getattr(old, name) != getattr(new, name) for name in ("outcomes", "turns", "hp_left"))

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
    moved = [change for change in changes if change.moved]
    if not moved:
        return [Text(f"No fight moved: {counted(len(changes), 'troop')} played just as before.", "bold")]
    made = table("", "Troop", "Wins: was", "now", "change", "Turns: was", "now", "Beyond noise")
    for change in moved:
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
    still = f" {len(changes) - len(moved)} played just as before." * (moved != changes)
    return [
        made,
        Text(f"{changed} of {counted(len(changes), 'troop')} changed beyond noise.{still}", "bold"),
        Text("Beyond noise: luck alone would give such a change less than once in 100 times.", "dim"),
    ]


def edit_table(edits: list[Edit]) -> RenderableType:
    if not edits:
        return Text("No field has changed.", "bold")
    lines = [words(f"  {edit}") for edit in edits[:MOST_EDITS_SHOWN]]
    if len(edits) > MOST_EDITS_SHOWN:
        lines.append(Text(f"  ... and {len(edits) - MOST_EDITS_SHOWN:,} more, which --json lists", "dim"))
    return Group(Text("Changed", "bold"), *lines)


def edit_figures(edits: list[Edit]) -> list[dict[str, Any]]:
    return [{"entry": each.entry, "field": each.field, "from": each.old, "to": each.new} for each in edits]
