"""The options of `sim`, `tune` and `report`, and which of them go together."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from tui_battle.cli.balancing import options
from tui_battle.cli.balancing.options import flag, option
from tui_battle.cli.options import TOP_LEVEL, Difficulty, Pack

CLASHES = {
    "runs": "chapter troop level party equip bag switch variable gauntlet opening battles roll max_turns "
    "against trace detail replay stock",
    "trace": "json against expect detail replay",
    "against": "replay detail",
    "replay": "json expect detail",
}
NEEDS = {
    "difficulty": "runs",
    "kit": "runs",
    "rung": "runs",
    "record": "replay",
    "replay": "troop",
}


def sim(
    pack: Pack,
    troop: Annotated[list[str] | None, option("Which troops to fight.  [default: all]", "ID,ID|all")] = None,
    chapter: options.Chapter = None,
    level: Annotated[str | None, option("The party's level, or a range of them to sweep.", "N|A..B")] = None,
    party: options.Party = None,
    equip: options.Equip = None,
    bag: options.Bag = None,
    switch: options.Switch = None,
    variable: options.Variable = None,
    gauntlet: Annotated[bool, flag("--gauntlet", "Carry HP, MP and items from troop to troop.")] = False,
    opening: options.Opening = None,
    battles: Annotated[int | None, option("For each troop.  [default: 20 to 200]", "N", min=1)] = None,
    policy: options.Policy = None,
    accuracy: options.Accuracy = None,
    seed: options.Seed = 0,
    roll: options.Roll = None,
    max_turns: options.MaxTurns = None,
    runs: Annotated[int | None, option("Play whole runs of the pack's tale.", "N", min=1)] = None,
    difficulty: Annotated[Difficulty | None, option("Of the runs.")] = None,
    kit: Annotated[str | None, option("The runs' starting kit.  [default: the first]", "ID")] = None,
    rung: Annotated[int | None, option("The runs' rung of the ladder.", "N", min=0)] = None,
    without: options.Without = None,
    against: Annotated[
        str | None, option("Show what has changed since a git revision, or a copy.", "REV|PACK")
    ] = None,
    expect: Annotated[
        str | None, option("Exit with 1 unless each win rate is in this range.", "0.5..0.9")
    ] = None,
    stock: options.Stock = False,
    json: Annotated[bool, flag("--json", "Write a line of JSON for each troop.")] = False,
    detail: Annotated[bool, flag("--detail", "Add damage by skill and battler, as for one troop.")] = False,
    trace: Annotated[bool, flag("--trace", "Write a line of JSON for each battle, turn by turn.")] = False,
    replay: Annotated[int | None, option("Watch the battle of this number.", "N", min=0)] = None,
    record: Annotated[Path | None, option("With --replay: save that battle instead.", "FILE")] = None,
    jobs: options.Jobs = None,
) -> None:
    """Play battles headless, and report how fair they are."""
    given = _given(locals())
    _check_combinations(set(given))
    if roll is not None and not 0 <= roll < 1:
        raise typer.BadParameter("a roll is from 0 up to, but not including, 1.", param_hint="--roll")
    levels, expected = _levels(level), _rates(expect)
    if len(levels) > 1 and (against or replay is not None):
        raise typer.BadParameter("--against and --replay take one level, not a range.", param_hint="--level")

    from tui_battle.cli.balancing.battles import replay_battle, report_battles, trace_battles
    from tui_battle.cli.balancing.output import Output
    from tui_battle.cli.balancing.plan import Plan
    from tui_battle.lab.line_up import USUAL_ACCURACY

    output = Output(json, expected, _processes(jobs))
    if runs:
        from tui_battle.campaign.start import Start
        from tui_battle.cli.balancing.runs import report_runs

        skill = USUAL_ACCURACY if accuracy is None else accuracy
        start = Start(seed, difficulty or "normal", kit=kit or "", rung=rung or 0)
        report_runs(pack, runs, start, given.get("without", ""), policy or "smart", skill, output)
        return
    plan = Plan.of(given, levels)
    if replay is not None:
        replay_battle(plan, replay, record)
    elif trace:
        trace_battles(plan, battles or 1, output.jobs)
    else:
        report_battles(plan, battles, against, stock, detail, output)


def tune(
    pack: Pack,
    troop: Annotated[str, option("The troop to tune.", "ID")],
    vary: Annotated[list[str], option("mhp, mmp, atk, def, mat, mdf, agi or luk.", "STAT,STAT")],
    wins: Annotated[str, option("The win rate wanted, such as 0.7 or 70%.", "RATE")],
    turns: Annotated[
        float | None, option("The mean length wanted.", "N", min=1, max=1000, callback=options.refuse_nan)
    ] = None,
    enemy: Annotated[list[str] | None, option("Whose stats may vary.  [default: all]", "ID,ID")] = None,
    chapter: options.Chapter = None,
    level: Annotated[int | None, option("The party's level.", "N", min=1, max=TOP_LEVEL)] = None,
    party: options.Party = None,
    equip: options.Equip = None,
    bag: options.Bag = None,
    switch: options.Switch = None,
    variable: options.Variable = None,
    without: options.Without = None,
    opening: options.Opening = None,
    battles: Annotated[int | None, option("To confirm with.  [default: 120 to 1,000]", "N", min=20)] = None,
    policy: options.Policy = None,
    accuracy: options.Accuracy = None,
    seed: options.Seed = 0,
    max_turns: options.MaxTurns = None,
    stock: options.Stock = False,
    json: Annotated[bool, flag("--json", "Write one line of JSON.")] = False,
    jobs: options.Jobs = None,
) -> None:
    """Find the enemy stats that give a win rate. No file is changed."""
    given = _given(locals())

    from tui_battle.cli.balancing.plan import Plan
    from tui_battle.cli.balancing.tune import Request, tune_troop

    request = Request(given["vary"], given.get("enemy"), _rate(wins), turns, battles, stock)
    tune_troop(Plan.of(given, [level]), request, json, _processes(jobs))


def report(
    pack: Pack,
    html: Annotated[Path | None, option("Also write a page with charts and every table.", "FILE")] = None,
    chapter: Annotated[str | None, option("Cover only this chapter or act.", "ID")] = None,
    save_chapters: Annotated[
        bool, flag("--save-chapters", "Add the drafted chapters to tui-battle.toml without asking.")
    ] = False,
    battles: Annotated[int | None, option("For each troop and bot.  [default: up to 40]", "N", min=1)] = None,
    accuracy: options.Accuracy = None,
    seed: options.Seed = 0,
    stock: options.Stock = False,
    json: Annotated[bool, flag("--json", "Write one object of JSON.")] = False,
    jobs: options.Jobs = None,
) -> None:
    """Play a whole game, and say where it is unfair."""

    from tui_battle.cli.balancing.report import report_game
    from tui_battle.lab.game.trials import Method
    from tui_battle.lab.line_up import USUAL_ACCURACY

    skill = USUAL_ACCURACY if accuracy is None else accuracy
    method = Method(pack, battles, skill, seed, stock, _processes(jobs))
    report_game(method, chapter, accuracy is not None, save_chapters, html, json)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    """Those that are not left out. One that is given twice means both."""
    return {
        name: ",".join(value) if isinstance(value, list) else value
        for name, value in options.items()
        if value is not None and value is not False
    }


def _processes(jobs: int | None) -> int:
    return jobs or os.cpu_count() or 1


def _check_combinations(given: set[str]) -> None:
    def spelt(name: str) -> str:
        return "--" + name.replace("_", "-")

    for name, others in CLASHES.items():
        for other in others.split():
            if {name, other} <= given:
                raise typer.BadParameter(f"{spelt(name)} and {spelt(other)} can't be used together.")
    if "gauntlet" in given and not given & {"troop", "chapter"}:
        raise typer.BadParameter("--gauntlet needs --troop or --chapter.")
    for name, other in NEEDS.items():
        if name in given and other not in given:
            raise typer.BadParameter(f"{spelt(name)} needs {spelt(other)}.")


def _levels(text: str | None) -> list[int | None]:
    """None stands for the level that each troop was made for."""
    if text is None:
        return [None]
    if found := re.fullmatch(r"\s*(\d{1,4})\s*(?:\.\.\s*(\d{1,4})\s*)?", text):
        first, last = int(found[1]), int(found[2] or found[1])
        if 1 <= first <= min(last, TOP_LEVEL):
            return list(range(first, min(last, TOP_LEVEL) + 1))
    advice = f"give a level from 1 to {TOP_LEVEL}, or a rising range such as 5..30."
    raise typer.BadParameter(advice, param_hint="--level")


def _rates(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    scale = 100 if "%" in text else 1
    try:
        low, high = (float(end) / scale for end in text.replace("%", "").split(".."))
        if 0 <= low <= high <= 1:
            return low, high
    except ValueError:
        pass
    raise typer.BadParameter("give a range of win rates, such as 0.5..0.9 or 50..90%.", param_hint="--expect")


def _rate(text: str) -> float:
    try:
        rate = float(text.strip().removesuffix("%"))
    except ValueError:
        rate = -1
    rate /= 100 if "%" in text or rate > 1 else 1
    if not 0 <= rate <= 1:
        raise typer.BadParameter("give a win rate, such as 0.7 or 70%.", param_hint="--wins")
    return rate
