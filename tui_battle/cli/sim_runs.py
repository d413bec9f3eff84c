"""`sim --runs`: whole runs of a tale."""

import typer

from tui_battle.campaign.start import Start, StartError, checked
from tui_battle.cli.mistakes import fail
from tui_battle.cli.sim_output import Output, conclude, print_json, print_report
from tui_battle.database.loading import load
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import prize_of
from tui_battle.lab.batches import gather
from tui_battle.lab.reports.runs import run_figures, run_report
from tui_battle.lab.runs import Outing, count_runs, loot

SHARE = 2
"""The most runs that a worker takes at a time."""


def report_runs(
    pack: str, runs: int, start: Start, without: str, policy: str, accuracy: float, output: Output
) -> None:
    database = load(pack)
    if database.tale is None:
        fail(f"{pack} has no tale, so it has no runs. To carry HP from fight to fight, use --gauntlet.")
    try:
        start = checked(database.tale, start)
    except StartError as error:
        raise typer.BadParameter(str(error)) from None
    banned = _prizes_named(database, without)
    outing = Outing(database, start.difficulty, policy, accuracy, start.seed, start.kit, start.rung, banned)
    tallies, finished = gather(count_runs, [outing], runs, jobs=output.jobs, share=SHARE, noun="Runs")
    for tally in tallies:
        if output.json:
            print_json([run_figures(outing, tally)])
        else:
            print_report(run_report(outing, tally))
    done = sum(tally.runs.total() for tally in tallies)
    conclude(finished, done, "run", (output.out_of_range(pack, tally.win_rate) for tally in tallies))


def _prizes_named(database: Database, text: str) -> tuple[str, ...]:
    prizes: list[str] = []
    for key in filter(None, map(str.strip, text.split(","))):
        if key != "loot" and not prize_of(database, key):
            raise typer.BadParameter(f"the tale has no prize {key!r}.", param_hint="--without")
        prizes += loot(database) if key == "loot" else [key]
    return tuple(prizes)
