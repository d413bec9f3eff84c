"""The `sim` command: its options, and which of them go together."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from tui_battle.cli.line_up.options import (
    Accuracy,
    Bag,
    Chapter,
    Equip,
    Jobs,
    MaxTurns,
    Opening,
    Party,
    Policy,
    Roll,
    Seed,
    Stock,
    Switch,
    Variable,
    Without,
    check_accuracy,
    flag,
    joined,
    option,
)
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
    troop: Annotated[str | None, option("Which troops to fight.  [default: all]", "ID,ID|all")] = None,
    chapter: Chapter = None,
    level: Annotated[str | None, option("The party's level, or a range of them to sweep.", "N|A..B")] = None,
    party: Party = None,
    equip: Equip = None,
    bag: Bag = None,
    switch: Switch = None,
    variable: Variable = None,
    gauntlet: Annotated[bool, flag("--gauntlet", "Carry HP, MP and items from troop to troop.")] = False,
    opening: Opening = None,
    battles: Annotated[int | None, option("For each troop.  [default: 20 to 200]", "N", min=1)] = None,
    policy: Policy = None,
    accuracy: Accuracy = None,
    seed: Seed = 0,
    roll: Roll = None,
    max_turns: MaxTurns = None,
    runs: Annotated[int | None, option("Play whole runs of the pack's tale.", "N", min=1)] = None,
    difficulty: Annotated[Difficulty | None, option("Of the runs.")] = None,
    kit: Annotated[str | None, option("The runs' starting kit.  [default: the first]", "ID")] = None,
    rung: Annotated[int | None, option("The runs' rung of the ladder.", "N", min=0)] = None,
    without: Without = None,
    against: Annotated[
        str | None, option("Show what has changed since a git revision, or a copy.", "REV|PACK")
    ] = None,
    expect: Annotated[
        str | None, option("Exit with 1 unless each win rate is in this range.", "0.5..0.9")
    ] = None,
    stock: Stock = False,
    json: Annotated[bool, flag("--json", "Write a line of JSON for each troop.")] = False,
    detail: Annotated[bool, flag("--detail", "Add damage by skill and battler, as for one troop.")] = False,
    trace: Annotated[bool, flag("--trace", "Write a line of JSON for each battle, turn by turn.")] = False,
    replay: Annotated[int | None, option("Watch the battle of this number.", "N", min=0)] = None,
    record: Annotated[Path | None, option("With --replay: save that battle instead.", "FILE")] = None,
    jobs: Jobs = None,
) -> None:
    """Play battles headless, and report how fair they are."""
    _check_company({name for name, value in locals().items() if value is not None and value is not False})
    if roll is not None and not 0 <= roll < 1:
        raise typer.BadParameter("a roll is from 0 up to, but not including, 1.", param_hint="--roll")
    check_accuracy(accuracy)
    levels, expected = _levels(level), _rates(expect)
    if len(levels) > 1 and (against or replay is not None):
        raise typer.BadParameter("--against and --replay take one level, not a range.", param_hint="--level")

    from tui_battle.cli import sim_battles
    from tui_battle.cli.line_up.plan import USUAL_ACCURACY, Plan
    from tui_battle.cli.sim_output import Output

    output = Output(json, expected, jobs or os.cpu_count() or 1)
    if runs:
        from tui_battle.campaign.start import Start
        from tui_battle.cli.sim_runs import report_runs

        skill = USUAL_ACCURACY if accuracy is None else accuracy
        start = Start(seed, difficulty or "normal", kit=kit or "", rung=rung or 0)
        report_runs(pack, runs, start, joined(without) or "", policy or "smart", skill, output)
        return
    plan = Plan(
        pack=pack,
        chapter=chapter,
        troop=troop or "all",
        gauntlet=gauntlet,
        levels=tuple(levels),
        party=party,
        equip=joined(equip),
        bag=bag,
        switch=joined(switch),
        variable=joined(variable),
        without=joined(without),
        opening=opening,
        policy=policy,
        accuracy=accuracy,
        seed=seed,
        roll=roll,
        max_turns=max_turns,
    )
    if replay is not None:
        sim_battles.replay_battle(plan, replay, record)
    elif trace:
        sim_battles.trace_battles(plan, battles or 1, output.jobs)
    else:
        sim_battles.report_battles(plan, battles, against, stock, detail, output)


def _check_company(given: set[str]) -> None:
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
