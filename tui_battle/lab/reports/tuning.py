"""What `tune` found, in words and as JSON."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from tui_battle.database.model.records import Database
from tui_battle.database.phrases import counted, listed
from tui_battle.lab.matchup import public_id
from tui_battle.lab.measuring import Result, troop_name
from tui_battle.lab.reports.figures import main_figures
from tui_battle.lab.reports.parts import name_cell, percent, span, table, words
from tui_battle.lab.tally import Tally
from tui_battle.lab.tuning.knobs import Knob, Setting
from tui_battle.lab.tuning.search import Goal, Tuning

EDITORS_NAMES = {
    "mhp": "Max HP", "mmp": "Max MP", "atk": "Attack", "def": "Defense", "mat": "M.Attack",
    "mdf": "M.Defense", "agi": "Agility", "luk": "Luck",
}  # fmt: skip


def changes_in(setting: Setting) -> dict[Knob, int]:
    return {knob: value for knob, value in setting.items() if value != knob.start}


def tuning_report(database: Database, goal: Goal, tuning: Tuning) -> Iterator[RenderableType]:
    changes, is_project = changes_in(tuning.best.setting), database.system.rpg_maker
    yield Text(f"As it is: {_outcome(tuning.before)}.")
    if tuning.obstacle:
        return
    if not changes:
        yield Text(f"It needs no change to be won about {percent(goal.wins)} of the time.", "bold green")
        return
    made = table("Type these into the editor" if is_project else "Set these", "Enemy", "Stat", "From", "To")
    for knob, value in changes.items():
        enemy = database.enemies[knob.enemy]
        made.add_row(
            name_cell(f"{enemy.id} {enemy.name}" if is_project else enemy.id),
            EDITORS_NAMES[knob.stat] if is_project else knob.stat,
            str(knob.start),
            Text(str(value), "bold green"),
        )
    made.min_width = 30
    yield made
    yield Text(f"Confirmed on fresh dice: {_outcome(tuning.best.tally)}.", "bold")


def shared_with(database: Database, tuning: Tuning, troop: str) -> list[RenderableType]:
    changed = set() if tuning.obstacle else {knob.enemy for knob in changes_in(tuning.best.setting)}
    others = [
        troop_name(database, other)
        for other in database.troops.values()
        if other.id != troop and any(member.enemy in changed for member in other.lineup())
    ]
    text = f"This also changes {'troop' if len(others) == 1 else 'troops'} {listed(others)}."
    return [words(f"{text} --enemy varies only those that it names.", "yellow")] if others else []


def why_none_will_do(database: Database, goal: Goal, tuning: Tuning) -> str:
    def in_words(setting: Setting) -> str:
        several = len({knob.enemy for knob in setting}) > 1
        owners = (f"{database.enemies[knob.enemy].name}'s " * several for knob in setting)
        return listed(
            f"{owner}{knob.stat} {value}"
            for owner, (knob, value) in zip(owners, setting.items(), strict=True)
        )

    best, other = tuning.best, tuning.other_side
    found = f"{in_words(best.setting)} the party {_outcome(best.tally)}"
    beyond = f", and with {in_words(other.setting)} it wins {percent(other.tally.win_rate)}" if other else ""
    reasons = {
        "limit": f"even with {found}. Vary another stat, or change the party.",
        "step": f"no whole number is near enough. With {found}{beyond}. Vary another stat too, such as mhp.",
        "time-outs": f"with {found}, and many battles never end. Vary a stat that makes the enemy stronger.",
        "length": f"with {found}. To set both, vary mhp for the length and atk or mat for the rate.",
        "noise": f"the rate does not follow these stats steadily. The nearest: with {found}.",
    }
    wanted = percent(goal.wins) + (f" in {goal.turns:g} turns" if goal.turns else "")
    return f"No values give {wanted}: {reasons[tuning.obstacle]}"


def _outcome(tally: Tally) -> str:
    rate = f"{percent(tally.win_rate)} ({span(*tally.win_interval)})"
    return f"wins {rate} of {counted(tally.battles, 'battle')}, in {tally.length.mean:.1f} turns"


def tuning_figures(result: Result, goal: Goal, tuning: Tuning | None) -> dict[str, Any]:
    """Without a tuning, the figures are withheld."""
    database = result.matchup.database

    def changes(setting: Setting) -> list[dict[str, Any]]:
        return [
            {
                "enemy": public_id(database, database.enemies[knob.enemy]),
                "stat": knob.stat,
                "from": knob.start,
                "to": to,
            }
            for knob, to in changes_in(setting).items()
        ]

    def measured(tally: Tally | None) -> dict[str, Any]:
        figures = main_figures(tally) if tally else {}
        return {key: figures.get(key) for key in ("win_rate", "win_interval", "turns_mean", "battles")}

    found = tuning.best if tuning and not tuning.obstacle else None
    missed = tuning if tuning and tuning.obstacle else None
    return {
        "troop": public_id(database, result.matchup.troops[0]),
        "wanted": {"win_rate": goal.wins, "turns": goal.turns},
        "changes": changes(found.setting) if found else [],
        **measured(found.tally if found else None),
        "before": measured(tuning.before) if tuning else None,
        "reason": why_none_will_do(database, goal, missed) if missed else None,
        "nearest": {"changes": changes(missed.best.setting), **measured(missed.best.tally)}
        if missed
        else None,
    }
