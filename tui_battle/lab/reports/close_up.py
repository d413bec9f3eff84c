"""One troop in detail: how long it takes, who does the damage, and what does the killing."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from rich.console import RenderableType
from rich.table import Table

from tui_battle.lab.detail import Detail, Fighter, Source
from tui_battle.lab.reports.parts import bar, name_cell, percent, table
from tui_battle.lab.reports.troops import endings
from tui_battle.lab.tally import Tally

Key = TypeVar("Key")
Group = TypeVar("Group")

MOST_BARS = 12
MOST_MOVES = 12
MOST_BLOWS = 5
NO_MOVE = "(states and triggers)"


def close_up(tally: Tally) -> list[RenderableType]:
    detail, battles = tally.detail, tally.battles
    tables = [
        _histogram(tally),
        _battlers(detail, battles),
        _moves("The party's moves, for each battle", detail, battles, party=True),
        _moves("The troop's moves, for each battle", detail, battles, party=False),
        _blows("What felled party members", detail, party=False),
        _blows("What felled enemies", detail, party=True),
    ]
    return [endings(tally), *(each for each in tables if each.row_count)]


def _histogram(tally: Tally) -> Table:
    shortest, longest = min(tally.turns), max(tally.turns)
    width = (longest - shortest) // MOST_BARS + 1

    def bucket(turns: int) -> int:
        return turns - (turns - shortest) % width

    battles, wins = _summed(tally.turns, bucket), _summed(tally.win_turns, bucket)
    made = table("How long it takes", "Turns", "Battles", "Won", "")
    for first in range(shortest, longest + 1, width):
        label = str(first) if width == 1 else f"{first}-{first + width - 1}"
        drawn = bar(battles[first] / max(battles.values()), 40)
        made.add_row(label, f"{battles[first]:,}", f"{wins[first]:,}", drawn)
    return made


def _battlers(detail: Detail, battles: int) -> Table:
    made = table("Battlers, for each battle", "Battler", "Actions", "Dealt", "Healed", "Taken", "Falls")
    columns = [
        _summed(counts, lambda source: Fighter(source.party, source.battler))
        for counts in (detail.uses, detail.damage, detail.healing)
    ]
    columns += [detail.taken, detail.falls]
    named = {fighter for column in columns for fighter in column if fighter.name}
    for fighter in sorted(named, key=lambda one: (not one.party, one.name)):
        figures = (_each(column[fighter], battles) for column in columns)
        made.add_row(name_cell(fighter.name, "cyan" if fighter.party else ""), *figures)
    return made


def _moves(title: str, detail: Detail, battles: int, party: bool) -> Table:
    made = table(title, "Move", "Uses", "Damage", "Share", "Overkill", "Healing", "Overheal")
    uses, damage, overkill, healing, overheal = (
        _summed(_of_side(counts, party), lambda source: source.skill or NO_MOVE)
        for counts in (detail.uses, detail.damage, detail.overkill, detail.healing, detail.overheal)
    )
    moves = sorted(
        {*uses, *damage, *healing, *overheal},
        key=lambda move: (-damage[move] - healing[move], -uses[move], move),
    )
    for move in moves[:MOST_MOVES]:
        share = percent(damage[move] / damage.total()) if damage[move] else "-"
        figures = (
            _each(uses[move], battles),
            _each(damage[move], battles),
            share,
            *(_each(counts[move], battles) for counts in (overkill, healing, overheal)),
        )
        made.add_row(name_cell(move), *figures)
    if len(moves) > MOST_MOVES:
        made.add_row(name_cell(f"and {len(moves) - MOST_MOVES} more", "dim"))
    return made


def _blows(title: str, detail: Detail, party: bool) -> Table:
    made = table(title, "Killing blow", "Times", "Share")
    kills = _of_side(detail.kills, party)
    for source in sorted(kills, key=lambda source: (-kills[source], source))[:MOST_BLOWS]:
        name = ": ".join(filter(None, (source.battler, source.skill))) or NO_MOVE
        made.add_row(name_cell(name), f"{kills[source]:,}", percent(kills[source] / kills.total()))
    return made


def _of_side(counts: Counter[Source], party: bool) -> Counter[Source]:
    return Counter({source: number for source, number in counts.items() if source.party == party})


def _summed(counts: Counter[Key], group: Callable[[Key], Group]) -> Counter[Group]:
    totals: Counter[Group] = Counter()
    for key, number in counts.items():
        totals[group(key)] += number
    return totals


def _each(total: int, battles: int) -> str:
    mean = total / battles
    return (
        "-" if not total else f"{mean:,.0f}" if mean >= 100 else f"{mean:.1f}" if mean >= 1 else f"{mean:.2f}"
    )
