"""Results as JSON objects, for scripts."""

from collections import Counter
from math import sqrt
from typing import Any

import msgspec

from tui_battle.lab.detail import Detail, Fighter, Source
from tui_battle.lab.matchup import public_id
from tui_battle.lab.measuring import Result
from tui_battle.lab.reports.changes import paired
from tui_battle.lab.reports.levels import by_troop, fair_level
from tui_battle.lab.tally import Tally

Figures = dict[str, Any]


def troop_figures(results: list[Result]) -> list[Figures]:
    return [_figures(result) for result in results]


def level_figures(results: list[Result]) -> list[Figures]:
    return [
        _figures(result) | {"fair_level": fair_level(sweep)}
        for sweep in by_troop(results)
        for result in sweep
    ]


def change_figures(results: list[Result]) -> list[Figures]:
    return [
        _figures(change.after)
        | {
            "against": _figures(change.before),
            "moved": None if change.withheld else change.moved,
            "beyond_noise": None if change.withheld else change.beyond_noise,
        }
        for change in paired(results)
    ]


def caveat_figures(result: Result) -> Figures:
    return {
        "unsupported": [cause.text for cause in result.causes],
        "assumptions": msgspec.to_builtins(result.assumptions),
    }


def main_figures(tally: Tally) -> Figures:
    return {
        "battles": tally.battles,
        "win_rate": tally.win_rate,
        "win_interval": [round(end, 4) for end in tally.win_interval],
        "turns_mean": round(tally.length.mean, 4),
        "hp_left_mean": tally.hp_left_mean and round(tally.hp_left_mean, 4),
    }


def _figures(result: Result) -> Figures:
    matchup, tally = result.matchup, result.tally
    troops = [public_id(matchup.database, troop) for troop in matchup.troops]
    figures = {
        "troop": troops if tally.stages else troops[0],
        "level": matchup.level,
        "policy": matchup.policy,
        "max_turns": matchup.setups[0].max_turns,
        "accuracy": matchup.accuracy,
        "seed": matchup.seed,
        **_measured(tally, result.withheld),
        **caveat_figures(result),
    }
    if tally.stages:
        stages = zip(troops, tally.stages, strict=True)
        figures["fights"] = [{"troop": troop, **_measured(stage, result.withheld)} for troop, stage in stages]
    if tally.detail.uses:
        figures["detail"] = None if result.withheld else _detail(tally.detail)
    return figures


def _measured(tally: Tally, withheld: bool) -> Figures:
    if not tally.battles:
        return {"battles": None if withheld else 0}
    figures = main_figures(tally) | {
        "outcomes": dict(sorted(tally.outcomes.items())),
        "turns_sd": round(sqrt(tally.length.variance), 4),
        "turns": dict(sorted(tally.turns.items())),
        "actions_mean": round(tally.actions / tally.battles, 4),
        "knockouts_mean": round(tally.knockouts / tally.battles, 4),
        "typical_win": tally.typical_win,
        "worst_loss": tally.worst_loss,
        "never_attacked": tally.never_attacked,
    }
    return dict.fromkeys(figures) if withheld else figures


def _detail(detail: Detail) -> Figures:
    return {
        "moves": _rows(
            uses=detail.uses,
            damage=detail.damage,
            overkill=detail.overkill,
            healing=detail.healing,
            overheal=detail.overheal,
            kills=detail.kills,
        ),
        "battlers": _rows(taken=detail.taken, falls=detail.falls),
    }


def _rows(**columns: Counter[Source] | Counter[Fighter]) -> list[Figures]:
    rows: dict[Source | Fighter, Figures] = {}
    for name, counts in columns.items():
        for key, total in counts.items():
            rows.setdefault(key, key._asdict() | dict.fromkeys(columns, 0))[name] = total
    return [rows[key] for key in sorted(rows)]
