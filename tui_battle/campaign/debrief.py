"""A finished run, looked back on: its route, its build, its damage, and a few lines to send to a friend."""

import re
from pathlib import PurePath
from typing import NamedTuple

from tui_battle.campaign.run import wording
from tui_battle.campaign.run.relics import relics_of
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.state import Blow, PlaceKind
from tui_battle.campaign.run.status import score_of
from tui_battle.campaign.start import run_code
from tui_battle.database.phrases import counted

_PLAIN_NAME = re.compile(r"\w[\w.-]*")


class Leg(NamedTuple):
    """The way through one act."""

    act: str
    places: tuple[tuple[PlaceKind, str], ...]


class Share(NamedTuple):
    """One fighter's part of the party's damage."""

    who: str
    amount: int
    best_move: str


class Debrief(NamedTuple):
    route: tuple[Leg, ...]
    build: tuple[tuple[str, str], ...]
    """Each member with its gear and forks, then the relics."""
    damage: tuple[Share, ...]
    """The largest first."""
    best_hit: str
    last_blow: str
    """Empty unless the run was lost."""
    to_paste: tuple[str, ...]


def debrief_of(run: Run, pack: str) -> Debrief:
    """`pack` is the name or path that the tale was loaded by."""
    log = run.state.log
    route = (
        Leg(act.name, tuple((kind, name) for place, kind, name in log.route if place == number))
        for number, act in enumerate(run.tale.acts.values())
    )
    damage = (
        Share(who or "Other effects", sum(moves.values()), max(moves, key=moves.__getitem__) if who else "")
        for who, moves in log.dealt.items()
    )
    return Debrief(
        tuple(leg for leg in route if leg.places),
        _build(run),
        tuple(sorted(damage, key=lambda share: -share.amount)),
        _in_words(log.best_hit),
        "" if run.won else _in_words(log.last_blow),
        _to_paste(run, pack),
    )


def _build(run: Run) -> tuple[tuple[str, str], ...]:
    database, party = run.database, run.state.party
    rows = []
    for member, status in zip(party.members, run.status().members, strict=True):
        forks = [skill.name for key in member.skills if (skill := database.skills[key]).replaces]
        rows.append((status.name, ", ".join((*status.wears, *forks))))
    rows.append(
        ("Relics", ", ".join(each.name for each in relics_of(database, party) if each.kind == "relic"))
    )
    return tuple(row for row in rows if row[1])


def _in_words(blow: Blow | None) -> str:
    if blow is None:
        return ""
    cause = f"{blow.who}'s {blow.move}" if blow.who and blow.move else blow.who or "A lasting effect"
    return f"{cause}, for {blow.amount} on {blow.whom}"


def _to_paste(run: Run, pack: str) -> tuple[str, ...]:
    state, facts = run.state, run.facts()
    kit = run.tale.kits.get(state.kit)
    mode = "daily run" if facts["daily"] else f"rung {state.rung}" if state.rung else state.difficulty
    result = f"Won in {counted(facts['turns'], 'turn')}." if run.won else run.downfall()
    # A friend keeps the pack somewhere else, and no name of a folder may become part of a command.
    name = PurePath(pack).name
    place = name if _PLAIN_NAME.fullmatch(name) else "PACK"
    return (
        f"TUI Battle: {run.tale.title}, {kit.name + ', ' if kit else ''}{mode}",
        wording.sentences(result, f"Score {score_of(facts)}"),
        f"tui-battle play {place} --seed={run_code(run.tale, state)}",
    )
