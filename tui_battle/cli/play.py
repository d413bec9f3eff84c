"""The `play` command."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tui_battle.cli.mistakes import say
from tui_battle.cli.options import TOP_LEVEL, Opening, Pack, Plain, Speed
from tui_battle.cli.plain import plain_game
from tui_battle.cli.screens import show, show_tale

if TYPE_CHECKING:
    from tui_battle.battle.manager import Battle
    from tui_battle.battle.players import Player
    from tui_battle.battle.protocol.setup import Setup
    from tui_battle.database.model.records import Database
    from tui_battle.ui.screen import GameScreen


def play(
    pack: Pack,
    troop: Annotated[str | None, typer.Option(metavar="ID", help="Go straight into this battle.")] = None,
    level: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=TOP_LEVEL,
            help="The party's level.  [default: what the troop is made for]",
        ),
    ] = None,
    party: Annotated[str | None, typer.Option(metavar="ID,ID", help="The actors who fight.")] = None,
    opening: Annotated[Opening, typer.Option(help="Who has the advantage.")] = "normal",
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The same seed gives the same dice.")
    ] = None,
    speed: Annotated[Speed | None, typer.Option(help="In place of the saved setting.")] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Watch a bot play.")] = False,
    plain: Plain = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save the battle, for `replay`.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Start the battle again when a file is saved.")
    ] = False,
) -> None:
    """Play a tale, or one battle."""
    from tui_battle.battle.manager import Battle
    from tui_battle.campaign.run.seeds import fresh_seed
    from tui_battle.database.loading import load
    from tui_battle.database.phrases import plugin_warning

    def set_up(database: "Database", key: str | None) -> "Setup":
        return _set_up(database, key, level, party, opening, fresh_seed() if seed is None else seed)

    if watch:
        if record or plain:
            raise typer.BadParameter("it can't be used with --record or --plain.", param_hint="--watch")
        _watch(pack, lambda database: set_up(database, troop), auto, speed)
        return
    database = load(pack)
    if plain:
        if warning := plugin_warning(database):
            say(warning)
        with plain_game(_bot if auto else None, record) as game:
            if troop is None and database.tale and not (level or party):
                game.tale(database, pack, seed)
            elif troop is None:
                game.pick_troops(database, pack, lambda key: set_up(database, key))
            else:
                game.battle(database, pack, set_up(database, troop))
        return
    if troop is None and database.tale and not (level or party or record) and opening == "normal":
        show_tale(database, pack, seed, auto, speed)
        return
    battle = Battle(database, set_up(database, troop), watched=True)
    _keep(record, pack, battle)  # a path that can't be written is better found now

    def begin(chosen: Battle) -> "Player | None":
        nonlocal battle
        battle = chosen
        return _bot(battle.setup.seed) if auto else None

    def first_screen() -> "GameScreen[Any]":
        if troop is not None:
            from tui_battle.ui.workshop.test_battle import TestBattleScreen

            return TestBattleScreen(battle, begin(battle), plugin_warning(database))

        from tui_battle.cli.ids import actors_named
        from tui_battle.ui.workshop.draft import Draft
        from tui_battle.ui.workshop.picker import PickerScreen

        actors = actors_named(database, party)
        return PickerScreen(database, Draft(database, level, actors, opening), seed, begin)

    try:
        show(first_screen, speed)
    finally:
        _keep(record, pack, battle)


def _set_up(
    database: "Database", troop: str | None, level: int | None, party: str | None, opening: Opening, seed: int
) -> "Setup":
    from tui_battle.battle.roster import make_setup
    from tui_battle.cli.ids import actors_named, troops_named

    troop = troops_named(database, None if troop is None else [troop])[0]
    actors = actors_named(database, party)
    return make_setup(database, troop, level, actors, seed=seed, opening=opening, can_retry=True)


def _bot(seed: int) -> "Player":
    from tui_battle.battle.players import watched_bot

    return watched_bot(seed)


def _watch(pack: str, set_up: Callable[["Database"], "Setup"], auto: bool, speed: Speed | None) -> None:
    from tui_battle.battle.manager import Battle
    from tui_battle.database.faults import ContentError
    from tui_battle.database.loading import load, locate

    location = locate(pack)

    def afresh() -> tuple[Battle, "Player | None"]:
        database = load(pack)
        try:
            setup = set_up(database)
        except typer.BadParameter as error:  # an edit may take away what an option names
            raise ContentError.about("", error.format_message()) from None
        return Battle(database, setup, watched=True), _bot(setup.seed) if auto else None

    def screen() -> "GameScreen[Any]":
        from tui_battle.ui.workshop.watch import WatchScreen

        return WatchScreen(location, afresh)

    show(screen, speed)


def _keep(path: Path | None, pack: str, battle: "Battle") -> None:
    if path:
        from tui_battle.campaign.storage.replays import save_recording

        save_recording(path, pack, battle)
