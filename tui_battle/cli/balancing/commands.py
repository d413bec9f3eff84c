"""The options of `tune` and `report`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from tui_battle.cli.line_up import options
from tui_battle.cli.line_up.options import flag, joined, option
from tui_battle.cli.options import TOP_LEVEL, Pack


def tune(
    pack: Pack,
    troop: Annotated[str, option("The troop to tune.", "ID")],
    vary: Annotated[list[str], option("mhp, mmp, atk, def, mat, mdf, agi or luk.", "STAT,STAT")],
    wins: Annotated[str, option("The win rate wanted, such as 0.7 or 70%.", "RATE")],
    turns: Annotated[float | None, option("The mean length wanted.", "N", min=1, max=1000)] = None,
    enemy: Annotated[str | None, option("Whose stats may vary.  [default: the whole troop]", "ID,ID")] = None,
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
    options.check_accuracy(accuracy)
    if turns != turns:
        raise typer.BadParameter("give a number.", param_hint="--turns")

    from tui_battle.cli.balancing.tune import Request, tune_troop
    from tui_battle.cli.line_up.plan import Plan

    plan = Plan(
        pack=pack,
        chapter=chapter,
        troop=troop,
        levels=(level,),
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
        max_turns=max_turns,
    )
    request = Request(joined(vary) or "", enemy, _rate(wins), turns, battles, stock)
    tune_troop(plan, request, json, jobs or os.cpu_count() or 1)


def _rate(text: str) -> float:
    try:
        rate = float(text.strip().removesuffix("%"))
    except ValueError:
        rate = -1
    rate /= 100 if "%" in text or rate > 1 else 1
    if not 0 <= rate <= 1:
        raise typer.BadParameter("give a win rate, such as 0.7 or 70%.", param_hint="--wins")
    return rate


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
    options.check_accuracy(accuracy)

    from tui_battle.cli.balancing.report import report_game
    from tui_battle.cli.line_up.plan import USUAL_ACCURACY
    from tui_battle.lab.game.trials import Method

    skill = USUAL_ACCURACY if accuracy is None else accuracy
    method = Method(pack, battles, skill, seed, stock, jobs or os.cpu_count() or 1)
    report_game(method, chapter, accuracy is not None, save_chapters, html, json)
