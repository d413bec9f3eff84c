"""`sim` for single battles: reports, traces or replays them."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import typer
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.segment import Segment, Segments

from tui_battle.battle.roster import fightable_troops
from tui_battle.cli.balancing.output import Output, conclude, explain_withholding, print_json, print_report
from tui_battle.cli.balancing.plan import Plan
from tui_battle.cli.balancing.questions import ask_the_author
from tui_battle.cli.chapters import read_outline, with_chapters
from tui_battle.cli.messages import fail, say, say_passed_over
from tui_battle.cli.screens import watch_replay
from tui_battle.database.faults import printable
from tui_battle.database.loading import BUILT_IN
from tui_battle.database.phrases import counted, plugin_warning
from tui_battle.lab.game.outline import chapter_faults
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.measuring import Result, measure, share_for
from tui_battle.lab.reports import figures
from tui_battle.lab.reports.caveats import (
    assumed,
    by_cause,
    causes,
    idle_enemies,
    troops_in_words,
)
from tui_battle.lab.reports.changes import change_tables, edit_figures, edit_table
from tui_battle.lab.reports.close_up import close_up
from tui_battle.lab.reports.levels import level_tables
from tui_battle.lab.reports.parts import WIDTH, words
from tui_battle.lab.reports.troops import troop_tables
from tui_battle.lab.traces import trace_lines
from tui_battle.lab.trust.author_file import merged
from tui_battle.lab.trust.causes import Trust
from tui_battle.lab.versions.edits import Edit, edits_between
from tui_battle.lab.workers import spread
from tui_battle.shell import CAN_FOLD

USUAL_BATTLES, FEWEST_BATTLES, USUAL_TOTAL = 200, 20, 4000
"""Unless told how many, it plays fewer against each troop the more troops there are."""


def prepare(plan: Plan, ask: bool) -> tuple[Trust, list[Matchup]]:
    """Opens the content, checks the options against it and, if need be, questions its author."""
    trust = Trust.of(plan.pack)
    if plan.chapter is not None:
        trust = with_chapters(trust, read_outline(trust), plan.chapter)
    troops = plan.troops(trust)
    matchups = plan.matchups(trust, troops)
    if not all(matchup.setups[0].party.members for matchup in matchups):
        raise typer.BadParameter("there is no starting party, so name one.", param_hint="--party")
    plan.refuse_idle_options(trust.database, matchups)
    say_passed_over(trust.survey.damaged)
    if ask and (answered := ask_the_author(trust, matchups)) is not trust:
        trust, matchups = answered, plan.matchups(answered, troops)
    if any(cause.is_engine_edit for cause in trust.of_every_fight):
        say("The engine's own files differ from stock, and are not run: play may differ.")
    if not all(cause.is_engine_edit for cause in trust.of_every_fight):
        say(plugin_warning(trust.database) or "The plugins are unknown, and are not run: play may differ.")
    return trust, matchups


def trace_battles(plan: Plan, battles: int, jobs: int) -> None:
    _, matchups = prepare(plan, ask=False)
    for _, _, lines in spread(trace_lines, matchups, battles, jobs, share_for(matchups[0].policy)):
        print(*lines, sep="\n")


def replay_battle(plan: Plan, number: int, file: Path | None) -> None:
    from tui_battle.campaign.storage.replays import record, save_recording

    _, matchups = prepare(plan, ask=False)
    if len(matchups) > 1:
        raise typer.BadParameter("--replay takes one troop, or a gauntlet.", param_hint="--troop")
    battle = matchups[0].attempt(number)[-1]
    replay = record(plan.pack, battle)
    if file:
        save_recording(file, plan.pack, battle)
        say(f"Recorded in {file}: {replay.ending}.")
        return
    watch_replay(battle.database, replay, None)


def report_battles(
    plan: Plan, battles: int | None, against: str | None, stock: bool, detail: bool, output: Output
) -> None:
    trust, matchups = prepare(plan, ask=not stock)
    trusts, edits = [trust], list[Edit]()
    tables, lines = troop_tables, figures.troop_figures
    if against:
        trusts.append(_earlier_version(against, plan, trust))
        edits = edits_between(trusts[1].database, trust.database)
        matchups = _side_by_side(plan, trust, trusts[1])
        tables, lines = change_tables, figures.change_figures
    elif len(plan.levels) > 1:
        tables, lines = level_tables, figures.level_figures
    battles = battles or min(max(USUAL_TOTAL // len(matchups), FEWEST_BATTLES), USUAL_BATTLES)
    detail = detail or (len(matchups) == 1 and not output.json)

    results, finished = measure(matchups, trusts, battles, jobs=output.jobs, stock=stock, detailed=detail)
    ours = results[1::2] if against else results

    if output.json:
        print_json(line | ({"edits": edit_figures(edits)} if against else {}) for line in lines(results))
        explain_withholding(results)
    elif ours:
        given = [result for result in results if not result.withheld]
        parts = [_heading(plan, ours[0], battles), *_assumed(results, ours)]
        parts += [*([edit_table(edits)] if against else []), *tables(results)]
        parts += [*idle_enemies(ours), *causes(results)]
        for result in given if detail else ():
            title = words(f"{result.name} at level {result.matchup.level}", "bold underline")
            parts += [title, *close_up(result.tally)]
        print_report(parts + (_replays(plan, given) if tables is troop_tables else []))
    done = sum(result.tally.battles for result in results)
    conclude(finished, done, "battle", _complaints(ours, output))


def _earlier_version(version: str, plan: Plan, ours: Trust) -> Trust:
    """The project's maps, and what its author says, hold for its copy too, so that the two start alike."""
    if version in BUILT_IN or Path(version).exists():
        theirs = Trust.of(version)
    else:
        from tui_battle.lab.versions.git import checked_out

        with checked_out(plan.pack, version) as folder:
            theirs = Trust.of(str(folder))
    for field, fault in (
        chapter_faults(theirs.database, ours.author_file.chapters[plan.chapter]) if plan.chapter else ()
    ):
        if field in ("party", "bag"):
            fail(f"Chapter {plan.chapter} does not fit the other version: {fault}")
    return replace(theirs, author_file=merged(theirs.author_file, ours.author_file), atlas=ours.atlas)


def _side_by_side(plan: Plan, ours: Trust, theirs: Trust) -> list[Matchup]:
    troops, fightable = plan.troops(ours), set(fightable_troops(theirs.database))
    missing = [troop for troop in troops if troop not in fightable]
    if missing == troops or (missing and plan.gauntlet):
        fail(f"There is nothing to compare: the other pack has no troop {missing[0]!r}.")
    if missing:
        say(f"Left out, as the other pack lacks them: {', '.join(missing)}.")
    shared = [troop for troop in troops if troop in fightable]
    same_bot = plan._replace(policy=plan.policy or plan.usual_policy(ours.database))
    pairs = zip(same_bot.matchups(theirs, shared), same_bot.matchups(ours, shared), strict=True)
    return [matchup for pair in pairs for matchup in pair]


def _heading(plan: Plan, result: Result, battles: int) -> RenderableType:
    matchup, system = result.matchup, result.matchup.database.system
    facts = [f"{counted(battles, 'attempt' if plan.gauntlet else 'battle')} each", f"policy {matchup.policy}"]
    if not system.rpg_maker:
        facts.append(f"accuracy {matchup.accuracy:g}")
    facts.append(f"seed {plan.seed}" if plan.roll is None else f"every roll {plan.roll}")
    if result.assumptions.stock and system.rpg_maker:
        facts.append("stock engine")
    return words(system.title or plan.pack, "bold").append("\n" + ", ".join(facts), "not bold dim")


def _assumed(results: list[Result], ours: list[Result]) -> list[RenderableType]:
    """With `--against`, the other version's too if they differ."""
    theirs = results[::2] if results is not ours else ours
    if all(one.assumptions == other.assumptions for one, other in zip(ours, theirs, strict=False)):
        return [assumed(ours)]
    return [Group(words("Was", "bold"), assumed(theirs)), Group(words("Now", "bold"), assumed(ours))]


def _replays(plan: Plan, results: list[Result]) -> list[RenderableType]:
    """Each from the hardest troop that has one, as that is what a maker will want to see."""
    hardest_first = sorted(results, key=lambda result: (result.tally.win_rate, result.tally.hp_left))
    picks = {
        "a typical win": [(each.matchup, each.tally.typical_win) for each in hardest_first],
        "the worst loss": [(each.matchup, each.tally.worst_loss) for each in hardest_first],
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
        if CAN_FOLD and cell_len(f"{lines[-1]} {piece} \\") > WIDTH:
            lines[-1] += " \\"
            lines.append("   ")
        lines[-1] += " " + piece
    return lines


def _complaints(results: list[Result], output: Output) -> Iterator[str]:
    if not output.expected:
        return
    for result in results:
        if not result.withheld:
            yield output.out_of_range(f"{result.name} at level {result.matchup.level}", result.tally.win_rate)
    for cause, some in by_cause(result for result in results if result.withheld).items():
        troops = troops_in_words(some, (result.matchup for result in results))
        yield f"No win rate without --stock for {troops}: {cause.text}."
