"""What `tune` does with its options."""

from typing import NamedTuple

import typer

from tui_battle.cli.balancing.battles import prepare
from tui_battle.cli.balancing.output import print_json, print_report
from tui_battle.cli.balancing.plan import Plan
from tui_battle.cli.ids import in_list
from tui_battle.cli.messages import fail
from tui_battle.database.model.base import PARAMS, Param, unpadded
from tui_battle.database.phrases import listed
from tui_battle.lab.batches import progress_bar
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.measuring import Result
from tui_battle.lab.reports.caveats import assumed, causes
from tui_battle.lab.reports.figures import caveat_figures
from tui_battle.lab.reports.parts import words
from tui_battle.lab.reports.tuning import shared_with, tuning_figures, tuning_report, why_none_will_do
from tui_battle.lab.tally import Tally
from tui_battle.lab.trust.causes import Trust
from tui_battle.lab.tuning.knobs import Knob, enemies_in, knobs_for
from tui_battle.lab.tuning.search import Goal, Search

ALSO_CALLED = {"hp": "mhp", "mp": "mmp"}


class Request(NamedTuple):
    vary: str
    enemies: str | None
    wins: float
    turns: float | None
    battles: int | None
    stock: bool


def tune_troop(plan: Plan, request: Request, json: bool, jobs: int) -> None:
    stats, goal = _stats(request.vary), Goal(request.wins, request.turns)
    trust, matchups = prepare(plan, ask=not request.stock)
    if len(matchups) > 1:
        raise typer.BadParameter("name one troop.", param_hint="--troop")
    (matchup,), database, tuning = matchups, trust.database, None
    knobs = _knobs(trust, matchup, request.enemies, stats)
    result = Result.unplayed(matchup, trust, request.stock)
    if not result.withheld:
        search = Search(matchup, knobs, goal, jobs)
        with progress_bar("Tuning", search.expected_battles(request.battles)) as advance:
            tuning = search.run(request.battles, advance)
        result = result.played(Tally(unsupported=tuning.unsupported), trust)
        tuning = None if result.withheld else tuning

    if json:
        print_json([tuning_figures(result, goal, tuning) | caveat_figures(result)])
    else:
        parts = [words(result.name, "bold"), assumed([result])]
        if tuning:
            parts += [
                *tuning_report(database, goal, tuning),
                *shared_with(database, tuning, matchup.troops[0].id),
            ]
        print_report([*parts, *causes([result])])
    if not tuning:
        fail("Nothing was tuned, since the figures are withheld.")
    if tuning.obstacle:
        fail(why_none_will_do(database, goal, tuning))


def _stats(text: str) -> list[Param]:
    names = [ALSO_CALLED.get(name, name) for name in in_list(text.lower())]
    if not names or not set(names) <= set(PARAMS):
        raise typer.BadParameter(f"give {listed(PARAMS, 'or')}, or several.", param_hint="--vary")
    return [param for param in PARAMS if param in names]


def _knobs(trust: Trust, matchup: Matchup, named: str | None, stats: list[Param]) -> list[Knob]:
    present = enemies_in(trust, matchup.troops[0])
    enemies = [key if key in present else unpadded(key) for key in in_list(named)] or present
    if not set(enemies) <= set(present):
        raise typer.BadParameter(f"this troop's enemies are {listed(present)}.", param_hint="--enemy")
    return knobs_for(trust.database, dict.fromkeys(enemies), stats)
