"""What a reader must know beside the figures: what they assume, and why some are withheld."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tui_battle.database.model.records import Database
from tui_battle.database.phrases import counted, listed, times
from tui_battle.lab.assumptions import Assumptions, Member
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.measuring import Result, troop_name
from tui_battle.lab.reports.parts import words
from tui_battle.lab.trust.author_file import NAME
from tui_battle.lab.trust.causes import Cause, fact_name, in_order
from tui_battle.lab.trust.reach import Fact

MOST_TROOPS_NAMED = 3


def assumed(results: Sequence[Result]) -> RenderableType:
    """Each different party or bag once, with the levels at which it is used."""
    database, first = results[0].matchup.database, results[0].assumptions
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", no_wrap=True)
    grid.add_column(overflow="fold")
    missing = dict.fromkeys(member for result in results for member in result.assumptions.missing_members)
    edited = first.engine_edits_vouched_for
    rows = {
        "Party": [f"From {first.party_from}", *_members([result.assumptions for result in results])],
        "Bag": _bags(results),
        "Without": [", ".join(ban.entry(database).name for ban in results[0].matchup.bans)],
        "Given": [", ".join(_given(database, first))],
        "Rules": [f"{first.battle_system}; {first.opening} opening; bot {first.bot}"],
        "Plugins": [_plugins(first)],
        "Engine": [f"Edits to {listed(edited)} not run; vouched for"] if edited else [],
        "Skipped": [listed(first.commands_vouched_for) + ", vouched for"] * bool(first.commands_vouched_for),
        "Missing": [f"No such members exist: {', '.join(missing)}"] * bool(missing),
    }
    for heading, lines in rows.items():
        if any(lines):
            grid.add_row(heading, Text("\n").join(map(words, lines)))
    return grid


def _members(assumptions: Sequence[Assumptions]) -> Iterator[str]:
    levels: dict[tuple[object, ...], tuple[Member, set[int]]] = {}
    for member in (member for each in assumptions for member in each.party):
        levels.setdefault((member.actor, member.equipment), (member, set()))[1].add(member.level)
    for member, met in levels.values():
        equipment = ", ".join(piece.name for piece in member.equipment) or "no equipment"
        name = member.name.strip() or f"Actor {member.actor}"
        yield f"{name}{' (in reserve)' * member.reserve}, {_levels(met)}: {equipment}"


def _bags(results: Sequence[Result]) -> list[str]:
    levels: dict[str, set[int]] = {}
    for result in results:
        database = result.matchup.database
        goods = {**database.items, **database.equipment}
        bag = ", ".join(times(goods[key].name, count) for key, count in result.assumptions.bag.items())
        levels.setdefault(bag or "Empty", set()).add(result.matchup.level)
    return [*levels] if len(levels) == 1 else [f"At {_levels(met)}: {bag}" for bag, met in levels.items()]


def _levels(met: set[int]) -> str:
    return f"level {min(met)}" if len(met) == 1 else f"levels {min(met)} to {max(met)}"


def _given(database: Database, assumptions: Assumptions) -> Iterator[str]:
    for key, on in assumptions.switches.items():
        yield f"{fact_name(database, Fact('switches', key))} {'on' if on else 'off'}"
    for key, value in assumptions.variables.items():
        yield f"{fact_name(database, Fact('variables', key))} = {value}"


def _plugins(assumptions: Assumptions) -> str:
    if not assumptions.plugins:
        return ""
    vouched = ", ".join(assumptions.plugins_vouched_for)
    return f"{len(assumptions.plugins)} enabled, none run" + (f"; vouched for: {vouched}" if vouched else "")


def by_cause(results: Iterable[Result]) -> dict[Cause, list[Matchup]]:
    touched: dict[Cause, list[Matchup]] = {}
    for result in results:
        for cause in result.causes:
            touched.setdefault(cause, []).append(result.matchup)
    return touched


def causes(results: Sequence[Result]) -> list[RenderableType]:
    """Each cause once, under the troops that it touches, and then the way forward."""
    if not (touched := by_cause(results)):
        return []
    everyone = [result.matchup for result in results]
    groups: dict[str, list[Cause]] = {}
    for cause in sorted(touched, key=lambda cause: (-len(touched[cause]), in_order(cause))):
        groups.setdefault(troops_in_words(touched[cause], everyone), []).append(cause)
    grid = Table.grid()
    grid.add_column(overflow="fold")
    for troops, group in groups.items():
        grid.add_row(words(f"{troops[0].upper()}{troops[1:]}:", "bold"))
        bullets = Table.grid(padding=(0, 1))
        bullets.add_column()
        bullets.add_column(overflow="fold")
        for cause in group:
            bullets.add_row("-", words(cause.text))
        grid.add_row(Padding(bullets, (0, 0, 0, 2), expand=False))
    if results[0].assumptions.stock:
        return [
            Text("--stock: these figures are the bare engine's, and ignore the following.", "yellow"),
            grid,
        ]
    withheld = _troop_names(result.matchup for result in results if result.withheld)
    count = f"{len(withheld)} of {counted(len(_troop_names(everyone)), 'troop')}"
    heading = Text(f"Figures are withheld for {count}, as the real game may differ.", "yellow")
    return [heading, grid, Text("\n".join(ways_forward(touched)))]


def ways_forward(causes: Iterable[Cause]) -> Iterator[str]:
    tables = {cause.table for cause in causes}
    if tables & {"plugins", "commands"}:
        yield f"Vouch for harmless ones in {NAME}. At a terminal it asks once."
    if tables & {"switches", "variables"}:
        yield f"Give values with --switch ID=on and --variable ID=N, or in {NAME}."
    yield "--stock gives the bare engine's figures all the same."


def troops_in_words(some: Iterable[Matchup], everyone: Iterable[Matchup]) -> str:
    names = _troop_names(some)
    if len(names) > MOST_TROOPS_NAMED and len(names) == len(_troop_names(everyone)):
        return "every troop"
    if len(names) > MOST_TROOPS_NAMED:
        return f"troops {', '.join(names)}"
    return f"{'troop' if len(names) == 1 else 'troops'} {', '.join(names.values())}"


def _troop_names(matchups: Iterable[Matchup]) -> dict[str, str]:
    return {troop.id: troop_name(each.database, troop) for each in matchups for troop in each.troops}


def idle_enemies(results: Sequence[Result]) -> list[RenderableType]:
    """An enemy that never attacks makes a fight look easy, and often has its moves in a plugin's notes."""
    idle: dict[str, list[Matchup]] = {}
    for result in results:
        for name in () if result.withheld else result.tally.never_attacked:
            idle.setdefault(name, []).append(result.matchup)
    each = "; ".join(f"{name} in troop {', '.join(_troop_names(some))}" for name, some in idle.items())
    return [words(f"Enemies that never attacked: {each}.", "yellow")] if idle else []
