"""`sim` for single battles: turns its options into matchups, then reports, traces or replays them."""

import re
import shlex
from functools import partial
from pathlib import Path
from typing import NamedTuple

import typer
from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import RenderableType
from rich.segment import Segment, Segments

from tui_battle.battle.protocol.setup import Opening, Setup
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.cli.ids import actors_named, in_list, known, troops_named
from tui_battle.cli.mistakes import fail, say
from tui_battle.cli.screens import watch_replay
from tui_battle.cli.sim_output import Output, conclude, load_and_warn, print_json, print_report
from tui_battle.database.faults import printable
from tui_battle.database.loading import load, locate
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import counted
from tui_battle.lab.batches import gather
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.reports import figures
from tui_battle.lab.reports.changes import change_tables
from tui_battle.lab.reports.close_up import close_up
from tui_battle.lab.reports.levels import level_tables
from tui_battle.lab.reports.parts import WIDTH, Result, causes, words
from tui_battle.lab.reports.troops import troop_tables
from tui_battle.lab.tally import count
from tui_battle.lab.traces import trace_lines
from tui_battle.lab.workers import spread

MAX_TURNS = 100
USUAL_BATTLES, FEWEST_BATTLES, USUAL_TOTAL = 200, 20, 4000
"""Unless told how many, it plays fewer against each troop the more troops there are."""
SHARE, SLOW_SHARES = 100, {"smart": 10}
"""The most battles that a worker takes at a time: a fraction of a second's work, which Ctrl+C may lose."""


class Plan(NamedTuple):
    """The options that decide which battles are played."""

    pack: str
    troop: str
    gauntlet: bool
    levels: list[int | None]
    party: str | None
    bag: str | None
    opening: Opening | None
    policy: str
    accuracy: float
    seed: int
    roll: float | None
    max_turns: int | None

    @property
    def share(self) -> int:
        return SLOW_SHARES.get(self.policy, SHARE)

    def troops(self, database: Database) -> list[str]:
        troops = troops_named(database, None if self.troop.strip().lower() == "all" else in_list(self.troop))
        return list(troops if self.gauntlet else dict.fromkeys(troops))

    def matchups(self, database: Database, troops: list[str]) -> list[Matchup]:
        actors = actors_named(database, self.party)
        bag = None if self.bag is None else _bag(self.bag, database)
        fields = {
            "opening": self.opening or "normal",
            "roll": self.roll,
            "max_turns": self.max_turns or MAX_TURNS,
        }

        def setup(troop: str, level: int | None) -> Setup:
            made = make_setup(database, troop, level, actors, **fields)
            return made if bag is None else replace(made, party=replace(made.party, bag=bag))

        return [
            Matchup(
                database, tuple(setup(troop, level) for troop in row), self.policy, self.accuracy, self.seed
            )
            for row in ([troops] if self.gauntlet else [[troop] for troop in troops])
            for level in self.levels
        ]

    def command(self, matchup: Matchup, number: int) -> list[str]:
        """The pieces of the command that shows one of a matchup's battles."""
        options = {
            "troop": ",".join(setup.troop for setup in matchup.setups),
            "level": self.levels[0],
            "party": self.party,
            "bag": self.bag,
            "opening": self.opening,
            "policy": self.policy,
            "accuracy": self.accuracy,
            "seed": self.seed or None,
            "roll": self.roll,
            "max-turns": self.max_turns,
            "replay": number,
        }
        usual = ("policy", usual_policy(self.pack)), ("accuracy", 0.7)
        given = [
            f"--{name} {shlex.quote(str(value))}"
            for name, value in options.items()
            if value is not None and (name, value) not in usual
        ]
        return ["tui-battle sim", shlex.quote(self.pack), *["--gauntlet"] * self.gauntlet, *given]


def usual_policy(pack: str) -> str:
    """Projects have many troops and long skill lists, over which `smart` would take minutes."""
    return "auto" if locate(pack).is_project else "smart"


def trace_battles(plan: Plan, battles: int, jobs: int) -> None:
    database = load_and_warn(plan.pack)
    matchups = plan.matchups(database, plan.troops(database))
    for _, _, lines in spread(trace_lines, matchups, battles, jobs, plan.share):
        print(*lines, sep="\n")


def replay_battle(plan: Plan, number: int, file: Path | None) -> None:
    from tui_battle.campaign.storage.replays import record, write_replay

    database = load_and_warn(plan.pack)
    matchups = plan.matchups(database, plan.troops(database))
    if len(matchups) > 1:
        raise typer.BadParameter("--replay takes one troop, or a gauntlet.", param_hint="--troop")
    replay = record(plan.pack, matchups[0].attempt(number)[-1])
    if file:
        write_replay(file, replay)
        say(f"Recorded in {file}: {replay.ending}.")
        return
    watch_replay(database, replay, None)


def report_battles(
    plan: Plan, battles: int | None, against: str | None, stock: bool, detail: bool, output: Output
) -> None:
    database = load_and_warn(plan.pack)
    troops = plan.troops(database)
    if against:
        matchups = _side_by_side(plan, troops, database, load(against))
        tables, lines = change_tables, figures.change_figures
    else:
        matchups = plan.matchups(database, troops)
        sweep = len(plan.levels) > 1
        tables, lines = (
            (level_tables, figures.level_figures) if sweep else (troop_tables, figures.troop_figures)
        )
    if not all(matchup.setups[0].party.members for matchup in matchups):
        raise typer.BadParameter("there is no starting party, so name one.", param_hint="--party")
    battles = battles or min(max(USUAL_TOTAL // len(matchups), FEWEST_BATTLES), USUAL_BATTLES)
    detail = detail or (len(matchups) == 1 and not output.json)

    work = partial(count, detailed=detail)
    tallies, finished = gather(work, matchups, battles, jobs=output.jobs, share=plan.share, noun="Battles")
    results = [Result(*pair) for pair in zip(matchups, tallies, strict=False)]

    if output.json:
        print_json(lines(results))
    elif results:
        trusted = [result for result in results if stock or not result.tally.unsupported]
        parts = [_heading(plan, database, battles), *tables(results, stock), *causes(results, stock)]
        for result in trusted if detail else ():
            title = words(f"{result.name} at level {result.matchup.level}", "bold underline")
            parts += [title, *close_up(result.tally)]
        print_report(parts + (_replays(plan, trusted) if tables is troop_tables else []))
    ours = results[1::2] if against else results
    done = sum(tally.battles for tally in tallies)
    conclude(finished, done, "battle", (_complaint(result, stock, output) for result in ours))


def _side_by_side(plan: Plan, troops: list[str], database: Database, other: Database) -> list[Matchup]:
    theirs = set(fightable_troops(other))
    missing = [troop for troop in troops if troop not in theirs]
    if missing == troops or (missing and plan.gauntlet):
        fail(f"There is nothing to compare: the other pack has no troop {missing[0]!r}.")
    if missing:
        say(printable(f"Left out, as the other pack lacks them: {', '.join(missing)}."))
    shared = [troop for troop in troops if troop in theirs]
    pairs = zip(plan.matchups(other, shared), plan.matchups(database, shared), strict=True)
    return [matchup for pair in pairs for matchup in pair]


def _bag(text: str, database: Database) -> dict[str, int]:
    bag: dict[str, int] = {}
    for part in filter(str.strip, [] if text.strip().lower() == "none" else text.split(",")):
        found = re.fullmatch(r"([^=:]+)(?:[=:]\s*(\d{1,2})\s*)?", part)
        if not found:
            raise typer.BadParameter(f"{part!r} should be like potion=3, up to 99.", param_hint="--bag")
        item = known(found[1], database.items, "item", "--bag")
        bag[item] = bag.get(item, 0) + int(found[2] or 1)
    return {item: number for item, number in bag.items() if number}


def _heading(plan: Plan, database: Database, battles: int) -> RenderableType:
    each = counted(battles, "attempt" if plan.gauntlet else "battle")
    luck = f"seed {plan.seed}" if plan.roll is None else f"every roll {plan.roll}"
    heading = words(database.system.title or plan.pack, "bold")
    return heading.append(
        f"\n{each} each, policy {plan.policy}, accuracy {plan.accuracy:g}, {luck}", "not bold dim"
    )


def _replays(plan: Plan, results: list[Result]) -> list[RenderableType]:
    """Each from the hardest troop that has one, as that is what a maker will want to see."""
    hardest_first = sorted(results, key=lambda result: (result.tally.win_rate, result.tally.hp_left))
    picks = {
        "a typical win": [(matchup, tally.typical_win) for matchup, tally in hardest_first],
        "the worst loss": [(matchup, tally.worst_loss) for matchup, tally in hardest_first],
    }
    lines = []
    for what, battles in picks.items():
        for matchup, number in battles:
            if number is not None:
                lines += [f"Watch {what}:", *_folded(plan.command(matchup, number))]
                break
    return [Segments(Segment(line + "\n") for line in lines)] if lines else []


def _folded(pieces: list[str]) -> list[str]:
    """Lines that fit the report, and that a shell reads as one command."""
    lines = [" "]
    for piece in map(printable, pieces):
        if cell_len(f"{lines[-1]} {piece} \\") > WIDTH:
            lines[-1] += " \\"
            lines.append("   ")
        lines[-1] += " " + piece
    return lines


def _complaint(result: Result, stock: bool, output: Output) -> str:
    name = f"{result.name} at level {result.matchup.level}"
    if output.expected and result.tally.unsupported and not stock:
        return f"{name}: no win rate without --stock, as it met {min(result.tally.unsupported)}"
    return output.out_of_range(name, result.tally.win_rate)
