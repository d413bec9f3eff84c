"""`check` for an RPG Maker project: its faults by cause, then what stands between it and figures."""

import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tui_battle.cli.messages import say
from tui_battle.database.faults import Fault, printable
from tui_battle.database.loading import load_project
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import counted, plugin_warning
from tui_battle.database.rpgmaker.assets import Assets
from tui_battle.lab.line_up import LineUp
from tui_battle.lab.reports.caveats import ways_forward
from tui_battle.lab.reports.parts import WIDTH
from tui_battle.lab.trust.causes import Cause, Trust, in_order
from tui_battle.stage.sprites.pictures import picture_fault


class ProjectCheck(NamedTuple):
    database: Database
    faults: list[Fault]
    causes: list[str]
    """The faults in words, those with one cause together."""
    notes: list[str]


def check_project(data_folder: Path) -> ProjectCheck:
    reading = load_project(data_folder)
    database, trust = reading.database, Trust.in_project(reading)
    if warning := plugin_warning(database):
        say(warning)
    faults, notes = _unanswered(reading.faults(), trust), list(_doubts(trust))
    pictures = _picture_faults(database)
    if any(entry.name.lower() == "img" for entry in reading.project.files.folder.entries()):
        faults += pictures
    elif pictures:  # a project that is only its `data/` lacks them on purpose
        notes = ["There is no img folder, so these have stand-ins:", *_by_cause(pictures), *notes]
    return ProjectCheck(database, faults, _by_cause(faults), notes)


def _unanswered(faults: Iterable[Fault], trust: Trust) -> list[Fault]:
    """Without the commands and scripts that the author has vouched for."""
    vouched = tuple(f"`{source}` is never run" for source in trust.harmless)
    vouched += tuple(f"a branch on {source} is never taken" for source in trust.harmless)
    return [fault for fault in faults if not fault.message.endswith(vouched)]


def _picture_faults(database: Database) -> list[Fault]:
    """Of those that battles show: the backgrounds, the actors, and the enemies that are in a troop."""
    art = database.art
    fielded = {member.enemy for troop in database.troops.values() for member in troop.lineup()}
    enemies = [enemy for enemy in database.enemies.values() if enemy.id in fielded]
    users = [(f"enemy {each.id} ({each.name})", each.sprite) for each in enemies]
    if any(picture.folder == "sv_enemies" for picture in art.pictures.values()):  # a front view has no actors
        users += [(f"actor {each.id} ({each.name})", each.sprite) for each in database.actors.values()]
    pictures = [(user, art.pictures[sprite]) for user, sprite in users if sprite in art.pictures]
    pictures += [("the battle test", picture) for picture in art.scenery]
    assets = Assets(Path(art.root))
    return [
        Fault("", user, "", f"the picture img/{picture.folder}/{picture.name}.png {fault}")
        for user, picture in pictures
        if (fault := picture_fault(assets, picture))
    ]


def _by_cause(faults: Iterable[Fault]) -> list[str]:
    """One text for each cause: a line as it stands if it has one place, or else the cause over its places."""
    causes: dict[str, list[Fault]] = {}
    for fault in faults:
        # What is wrong with a whole file is a cause of its own.
        causes.setdefault(fault.message if fault.entry or fault.field else str(fault), []).append(fault)
    texts = []
    for same in causes.values():
        if len(same) == 1:
            texts.append(str(same[0]))
            continue
        fields: dict[str, list[str]] = {}
        for fault in same:
            fields.setdefault(fault.entry or Path(fault.file).name, []).append(fault.field)
        places = (
            f"{entry} x{len(within)}" if len(within) > 1 else ": ".join(filter(None, (entry, within[0])))
            for entry, within in fields.items()
        )
        texts.append(_over(f"{same[0].message} (in {counted(len(same), 'place')})", "; ".join(places)))
    return texts


def _doubts(trust: Trust) -> Iterator[str]:
    """What is no fault, but keeps `sim` from giving figures."""
    database, given = trust.database, LineUp().facts(trust.author_file)
    touched: dict[Cause, list[str]] = {}
    for troop in database.troops.values():
        for cause in trust.unset(trust.reach_of([troop]), given):
            touched.setdefault(cause, []).append(f"troop {troop.id}")
    for kind, moves in ("skill", database.skills), ("item", database.items):
        for move in (move for move in moves.values() if move.in_battle):
            for cause in trust.unset(trust.reach_of([move], basics=False), given):
                touched.setdefault(cause, []).append(f"{kind} {move.id}")
    if trust.of_every_fight or touched:
        yield "sim withholds figures while:"
        yield from (printable(f"- {cause.text}") for cause in trust.of_every_fight)
        for cause in sorted(touched, key=in_order):
            yield _over(f"- {cause.text}", ", ".join(touched[cause]))
        yield from ways_forward([*trust.of_every_fight, *touched])


def _over(heading: str, places: str) -> str:
    lines = textwrap.wrap(printable(places), WIDTH, initial_indent="    ", subsequent_indent="    ")
    return "\n".join([printable(heading) + ":", *lines])
