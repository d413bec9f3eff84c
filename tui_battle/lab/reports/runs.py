"""Where runs end, and what each reward does for them."""

from collections.abc import Iterator
from typing import Any

import msgspec
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from tui_battle.battle.protocol.setup import Setup
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.wording import tale_of
from tui_battle.database.model.tale import Act
from tui_battle.database.phrases import counted
from tui_battle.lab.confidence import interval
from tui_battle.lab.matchup import Matchup
from tui_battle.lab.measuring import Result
from tui_battle.lab.reports.caveats import assumed
from tui_battle.lab.reports.parts import bar, name_cell, percent, rate_cell, span, table, words
from tui_battle.lab.runs import Encounter, Outing, RunTally
from tui_battle.lab.trust.causes import Trust

MOVES_SHOWN = 8
FEWEST_TAKERS = 5
"""With fewer, a reward's effect is never marked as beyond noise."""


def run_report(outing: Outing, tally: RunTally) -> list[RenderableType]:
    runs, noun = tally.runs.total(), "prize"
    settings = (
        f"{counted(runs, 'run')} on {f'rung {outing.rung}' if outing.rung else outing.difficulty}, "
        f"{f'kit {outing.kit}, ' if outing.kit else ''}policy {outing.policy}, "
        f"accuracy {outing.accuracy:g}, seed {outing.seed}, no retries"
        f"{f', without {counted(len(outing.without), noun)}' if outing.without else ''}"
    )
    summary = Text.assemble(
        "Won: ",
        rate_cell(tally.win_rate),
        f" (95% range {span(*interval(tally.runs[True], runs))}). ",
        f"{tally.battles_mean:.1f} battles a run, {tally.turns_per_battle:.1f} turns a battle.",
    )
    parts: list[RenderableType] = [
        Text.assemble(words(tale_of(outing.database).title, "bold"), "\n", words(settings, "dim")),
        assumed([_setting_out(outing)]),
        summary,
        _acts(outing, tally),
        _troops(outing, tally),
        Text("Level and HP are the party's as the fight begins.", "dim"),
        _moves(tally),
    ]
    if tally.taken:
        legend = (
            "Effect: points of win rate, against all runs that had come as far.\n"
            "* marks one beyond noise; luck alone marks about 1 reward in 20."
        )
        parts += [_rewards(tally), Text(legend, "dim")]
    return parts


def _setting_out(outing: Outing) -> Result:
    """A run assumes what its first battle would, before any choice is made."""
    database = outing.database
    party = Run.begin(database, outing.start(outing.seed)).state.party
    setup = Setup(troop=next(iter(database.troops)), party=party)
    matchup = Matchup(database, (setup,), outing.policy, party_from="the tale's opening")
    return Result.unplayed(matchup, Trust(database))


def run_figures(outing: Outing, tally: RunTally) -> dict[str, Any]:
    runs, acts = tally.runs.total(), list(tale_of(outing.database).acts)
    return {
        "runs": runs,
        "difficulty": outing.difficulty,
        "kit": outing.kit or None,
        "rung": outing.rung,
        "without": list(outing.without),
        "policy": outing.policy,
        "accuracy": outing.accuracy,
        "seed": outing.seed,
        "assumptions": msgspec.to_builtins(_setting_out(outing).assumptions),
        "win_rate": tally.win_rate,
        "win_interval": [round(end, 4) for end in interval(tally.runs[True], runs)],
        "battles_mean": round(tally.battles_mean, 4),
        "turns_per_battle": round(tally.turns_per_battle, 4),
        "gold_left_mean": round(tally.gold_left.total() / runs, 1),
        "moves": [{"move": move, "damage_share": round(share, 4)} for move, share in _shares(tally)],
        "ended_by_act": {key: _ended_in(tally, place) for place, key in enumerate(acts)},
        "troops": [
            {
                "act": acts[encounter.act],
                "troop": encounter.troop,
                "kind": kind,
                "fought": tally.fought[encounter],
                "ended": tally.ended[encounter],
                "ended_share": round(tally.ended[encounter] / runs, 4),
                "timeouts": tally.timeouts[encounter],
                "turns_mean": round(tally.turns[encounter] / tally.fought[encounter], 2),
                "level_mean": round(tally.levels[encounter] / tally.fought[encounter], 2),
                "hp_before_mean": round(tally.hp_before[encounter] / tally.fought[encounter] / 100, 2),
            }
            for encounter, kind in _encounters(outing, tally)
        ],
        "rewards": [
            {
                "reward": prize,
                "taken": taken,
                "wins": wins,
                "effect": round(change, 4),
                "noise": round(noise, 4),
            }
            for prize, taken, wins, change, noise in tally.effects()
        ],
    }


def _ended_in(tally: RunTally, act: int) -> int:
    return sum(count for encounter, count in tally.ended.items() if encounter.act == act)


def _kinds(act: Act) -> dict[str, str]:
    pools = {"early": act.early, "late": act.late, "elite": act.elites, "boss": act.bosses}
    return {troop: kind for kind, troops in pools.items() for troop in troops}


def _encounters(outing: Outing, tally: RunTally) -> Iterator[tuple[Encounter, str]]:
    """Each fight that was met, in the tale's order, with its kind."""
    for place, act in enumerate(tale_of(outing.database).acts.values()):
        others = sorted(encounter.troop for encounter in tally.fought if encounter.act == place)
        kinds = _kinds(act)
        for troop, kind in ({troop: "story" for troop in others if troop not in kinds} | kinds).items():
            if Encounter(place, troop) in tally.fought:
                yield Encounter(place, troop), kind


def _acts(outing: Outing, tally: RunTally) -> Table:
    made = table("Where runs end", "Act", "Reached", "Ended", "Of all runs", "")
    runs = left = tally.runs.total()
    for place, act in enumerate(tale_of(outing.database).acts.values()):
        ended = _ended_in(tally, place)
        made.add_row(name_cell(act.name), f"{left:,}", f"{ended:,}", percent(ended / runs), bar(ended / runs))
        left -= ended
    return made


def _troops(outing: Outing, tally: RunTally) -> Table:
    made = table("", "Troop", "Act", "Kind", "Fought", "Level", "HP", "Turns", "Ended", "Of all runs")
    for encounter, kind in _encounters(outing, tally):
        fought, ended, timeouts = tally.fought[encounter], tally.ended[encounter], tally.timeouts[encounter]
        made.add_row(
            name_cell(encounter.troop + (f" ({counted(timeouts, 'time-out')})" if timeouts else "")),
            str(encounter.act + 1),
            kind,
            f"{fought:,}",
            f"{tally.levels[encounter] / fought:.1f}",
            f"{tally.hp_before[encounter] / fought:.0f}%",
            f"{tally.turns[encounter] / fought:.1f}",
            f"{ended:,}" if ended else "-",
            percent(ended / tally.runs.total()) if ended else "-",
            end_section=kind == "boss",
        )
    return made


def _shares(tally: RunTally) -> list[tuple[str, float]]:
    total = tally.dealt.total()
    return [
        (move or "Other effects", amount / total) for move, amount in tally.dealt.most_common(MOVES_SHOWN)
    ]


def _moves(tally: RunTally) -> Table:
    made = table("What deals the party's damage", "Move", "Share", "")
    for move, share in _shares(tally):
        made.add_row(name_cell(move), percent(share), bar(share))
    return made


def _rewards(tally: RunTally) -> Table:
    made = table("What rewards do", "Reward", "Taken", "Won", "Effect", "Noise", "")
    for prize, taken, wins, change, noise in tally.effects():
        real = abs(change) > noise and taken >= FEWEST_TAKERS
        figures = f"{taken:,}", percent(wins / taken), f"{round(change * 100):+d}", f"{noise * 100:.0f}"
        made.add_row(name_cell(prize), *figures, "*" * real, style="bold" if real else "")
    return made
