"""`sim --runs`: whole runs of a tale."""

import typer

from tui_battle.campaign.start import Start, StartError, checked
from tui_battle.cli.balancing.output import Output, conclude, print_json, print_report
from tui_battle.cli.balancing.parsing import ban_named
from tui_battle.cli.ids import in_list
from tui_battle.cli.messages import fail
from tui_battle.database.loading import load
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import prize_of
from tui_battle.lab.batches import gather
from tui_battle.lab.reports.runs import run_figures, run_report
from tui_battle.lab.runs import Outing, count_runs, loot
from tui_battle.lab.without import Asset, prizes_giving, without

SHARE = 2
"""The most runs that a worker takes at a time."""


def report_runs(
    pack: str, runs: int, start: Start, bans: str, policy: str, accuracy: float, output: Output
) -> None:
    database = load(pack)
    if database.tale is None:
        fail(f"{pack} has no tale, so it has no runs. To carry HP from fight to fight, use --gauntlet.")
    try:
        start = checked(database.tale, start)
    except StartError as error:
        raise typer.BadParameter(str(error)) from None
    assets, banned = _banned(database, bans)
    database = without(database, assets)
    outing = Outing(database, start.difficulty, policy, accuracy, start.seed, start.kit, start.rung, banned)
    tallies, finished = gather(count_runs, [outing], runs, jobs=output.jobs, share=SHARE, noun="Runs")
    for tally in tallies:
        if output.json:
            print_json([run_figures(outing, tally)])
        else:
            print_report(run_report(outing, tally))
    done = sum(tally.runs.total() for tally in tallies)
    conclude(finished, done, "run", (output.out_of_range(pack, tally.win_rate) for tally in tallies))


def _banned(database: Database, text: str) -> tuple[tuple[Asset, ...], tuple[str, ...]]:
    """What the party must do without, and the prizes that are never offered."""
    assets, prizes = list[Asset](), list[str]()
    for key in in_list(text):
        if key == "loot":
            prizes += loot(database)
        elif key not in database.items and key not in database.equipment and prize_of(database, key):
            prizes.append(key)
        else:
            assets.append(ban_named(key, database))
    return tuple(assets), (*prizes, *prizes_giving(database, tuple(assets)))
