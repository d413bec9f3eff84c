"""`sim --runs`: whole runs of a tale."""

from tui_battle.campaign.run.state import DifficultyName
from tui_battle.cli.mistakes import fail
from tui_battle.cli.sim_output import Output, conclude, load_and_warn, print_json, print_report
from tui_battle.lab.batches import gather
from tui_battle.lab.reports.runs import run_figures, run_report
from tui_battle.lab.runs import Outing, count_runs

SHARE = 2
"""The most runs that a worker takes at a time."""


def report_runs(
    pack: str, runs: int, difficulty: DifficultyName, policy: str, accuracy: float, seed: int, output: Output
) -> None:
    database = load_and_warn(pack)
    if database.tale is None:
        fail(f"{pack} has no tale, so it has no runs. To carry HP from fight to fight, use --gauntlet.")
    outing = Outing(database, difficulty, policy, accuracy, seed)
    tallies, finished = gather(count_runs, [outing], runs, jobs=output.jobs, share=SHARE, noun="Runs")
    for tally in tallies:
        if output.json:
            print_json([run_figures(outing, tally)])
        else:
            print_report(run_report(outing, tally))
    done = sum(tally.runs.total() for tally in tallies)
    conclude(finished, done, "run", (output.out_of_range(pack, tally.win_rate) for tally in tallies))
