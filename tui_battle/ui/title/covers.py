"""What the choice of tale shows of each."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from tui_battle.database.model.art import Art
from tui_battle.database.title_art import tale_heading, title_art
from tui_battle.stage.stills.still import Placed

if TYPE_CHECKING:
    from tui_battle.database.model.records import Database


class Cover(NamedTuple):
    title: str
    blurb: str
    rules: str
    art: Art
    heroes: tuple[Placed, ...]
    """The leader is last."""
    backdrop: str = ""
    bestiary: str = ""
    achievements: str = ""
    wins: str = ""


def quick_cover(pack: str) -> Cover:
    """Of a built-in tale that has not been loaded yet: without its backdrop or the player's figures."""
    from tui_battle.database.loading import BUILT_IN

    art, casts = title_art()
    heroes = tuple(Placed(sprite, side="party") for sprite in reversed(casts[BUILT_IN.index(pack)]))
    return Cover(*tale_heading(pack), art, heroes)


def full_cover(pack: str, database: Database) -> Cover:
    from tui_battle.campaign.run.wording import tale_of
    from tui_battle.campaign.storage.records import read_records
    from tui_battle.ui.run import scenes

    tale, records = tale_of(database), read_records(pack)
    return Cover(
        tale.title,
        tale.blurb,
        database.system.rules,
        database.art,
        scenes.first_party(database),
        scenes.first_backdrop(database),
        f"{len(records.beaten & database.enemies.keys())}/{len(database.enemies)}",
        f"{len(records.achievements.keys() & tale.achievements.keys())}/{len(tale.achievements)}",
        f"{sum(run.won for run in records.runs)} won",
    )
