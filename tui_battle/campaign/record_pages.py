"""A tale's records as lists to read: the bestiary, past runs, the last battles and achievements."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tui_battle.campaign.run import wording
from tui_battle.campaign.storage import editions
from tui_battle.campaign.storage.records import REPLAYS_FOLDER, UNFINISHED, Records
from tui_battle.campaign.storage.replays import read_replay
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.database.faults import ContentError
from tui_battle.database.model.base import PARAMS
from tui_battle.database.model.records import Database, Enemy
from tui_battle.database.packs.defaults import name_from

UNKNOWN = "???"


class Line(NamedTuple):
    """A row of a list of records, and the text to show beside it."""

    key: str
    label: str
    detail: str
    text: str
    sprite: str = ""
    known: bool = True
    """False for an enemy not yet met, or an achievement not yet earned."""


def bestiary(database: Database, records: Records) -> list[Line]:
    """Meeting an enemy shows who it is; beating it shows its figures and moves."""
    lines = []
    for key, enemy in database.enemies.items():
        if key in records.beaten:
            lines.append(Line(key, enemy.name, "Beaten", _enemy_facts(database, enemy), enemy.sprite))
        elif key in records.met:
            text = wording.sentences(enemy.description, "Beat it to learn more")
            lines.append(Line(key, enemy.name, "Met", text, enemy.sprite))
        else:
            lines.append(Line(key, UNKNOWN, "", "Not met yet.", enemy.sprite, known=False))
    return lines


def _enemy_facts(database: Database, enemy: Enemy) -> str:
    rates = {
        database.system.elements.get(trait.of, trait.of): float(trait.value)
        for trait in enemy.traits
        if trait.kind == "element_rate" and not trait.when
    }
    figures = [f"{database.terms.word(p)} {enemy.stats[p]}" for p in PARAMS if enemy.stats.get(p)]
    lists = {
        "Weak to": [element for element, rate in rates.items() if rate > 1],
        "Resists": [element for element, rate in rates.items() if rate < 1],
        "Moves": list(dict.fromkeys(database.skills[action.skill].name for action in enemy.actions)),
    }
    facts = [", ".join(figures), *(f"{label}: {', '.join(names)}" for label, names in lists.items() if names)]
    return "\n\n".join(part for part in (enemy.description, "\n".join(facts)) if part)


def history(records: Records) -> list[Line]:
    """The latest first."""
    return [
        Line(
            str(run.begun),
            f"{run.day} {run.name}",
            "Won" if run.won else "Left" if run.result.startswith(UNFINISHED) else "Lost",
            "\n".join((run.result, "", *(f"{label}: {value}" for label, value in run.summary))),
        )
        for run in reversed(records.runs)
    ]


def last_battles(database: Database, pack: str) -> list[Line]:
    """The latest first. A line's key is its file, and its sprite is its troop's key, if that still exists."""
    lines, edition_of = [], cache(editions.read)
    for path in sorted((folder_of(pack) / REPLAYS_FOLDER).glob("*.json"), reverse=True):
        with suppress(ContentError, OSError):
            replay = read_replay(path)
            troop, edition = replay.setup.troop, edition_of(replay.edition_name) or database
            if troop in edition.troops:
                text = f"{wording.troop_roll(edition, troop)}\nResult: {replay.ending}\nFile: {path}"
                name, outcome = wording.troop_name(edition, troop), (replay.ending.outcome or "").capitalize()
                lines.append(Line(str(path), name, outcome, text, troop if troop in database.troops else ""))
    return lines


def achievements(database: Database, records: Records) -> list[Line]:
    """One that was earned stays, even if the tale no longer has it."""
    earned, feats = records.achievements, wording.tale_of(database).achievements
    lines = [
        Line(
            key, feat.name, earned.get(key, "Not yet"), wording.feat_help(database, feat), known=key in earned
        )
        for key, feat in feats.items()
    ]
    return lines + [
        Line(key, name_from(key), day, "Earned in an earlier edition of the tale.")
        for key, day in earned.items()
        if key not in feats
    ]
