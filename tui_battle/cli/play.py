"""The `play` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, NoReturn

import typer

from tui_battle.cli.messages import fail, say
from tui_battle.cli.options import TOP_LEVEL, Mute, Opening, Pack, Plain, Speed
from tui_battle.cli.plain import plain_game
from tui_battle.cli.screens import show, show_practice, show_tale

if TYPE_CHECKING:
    from tui_battle.battle.manager import Battle
    from tui_battle.battle.players import Player
    from tui_battle.battle.protocol.setup import Setup
    from tui_battle.campaign.new_run import RunChoices
    from tui_battle.cli.chapters import Game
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
    chapter: Annotated[
        str | None, typer.Option(metavar="ID", help="Fight with the party of this chapter or act.")
    ] = None,
    opening: Annotated[Opening, typer.Option(help="Who has the advantage.")] = "normal",
    seed: Annotated[
        str | None,
        typer.Option(metavar="N|CODE", help="The same seed gives the same dice; or a friend's code."),
    ] = None,
    kit: Annotated[str | None, typer.Option(metavar="ID", help="The run's starting kit.")] = None,
    rung: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The run's rung of the ladder.")
    ] = None,
    daily: Annotated[bool, typer.Option("--daily", help="Play the day's run.")] = False,
    practice: Annotated[bool, typer.Option("--practice", help="Repeat any timed move you have met.")] = False,
    speed: Annotated[Speed | None, typer.Option(help="In place of the saved setting.")] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Watch a bot play.")] = False,
    mute: Mute = False,
    plain: Plain = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Save the battle, for `replay`.")
    ] = None,
    watch: Annotated[
        bool, typer.Option("--watch", help="Start the battle again when a file is saved.")
    ] = False,
) -> None:
    """Play a tale, or one battle."""
    from tui_battle.database.faults import ContentError
    from tui_battle.database.loading import load

    number = _seed_number(seed)
    options = PlayOptions(pack, troop, level, party, opening, number, speed, auto, record, mute, chapter)
    choices = _run_choices(seed, kit, rung, daily)
    is_for_a_run = daily or kit or rung is not None or (seed and number is None)
    if is_for_a_run and (
        troop or level or party or chapter or watch or (not plain and (record or opening != "normal"))
    ):
        raise typer.BadParameter(
            "--kit, --rung, --daily and a friend's code start a run, not a single battle."
        )
    if practice:
        if is_for_a_run or troop or level or party or chapter or seed or auto or plain or record or watch:
            raise typer.BadParameter("it can be used only with --speed and --mute.", param_hint="--practice")
        show_practice(load(pack), pack, speed, mute)
        return
    if watch:
        if record or plain:
            raise typer.BadParameter("it can't be used with --record or --plain.", param_hint="--watch")
        _watch(options)
        return
    try:
        database, game = options.content()
    except ContentError as error:
        if troop or level or party or chapter or auto or is_for_a_run:
            raise
        _fall_back_on_the_saved_run(pack, str(error), plain)
    if is_for_a_run:
        _check_start(database, pack, choices, auto)
    if plain:
        _play_plain(database, game, options, choices)
    elif troop is not None:
        _play_troop(options.battle(database, game), options)
    elif options.wants_tale(database) and not record and opening == "normal":
        show_tale(database, pack, choices, auto, speed, mute)
    else:
        _pick_troop(game or options.game(), options)


class PlayOptions(NamedTuple):
    pack: str
    troop: str | None
    level: int | None
    party: str | None
    opening: Opening
    seed: int | None
    speed: Speed | None
    auto: bool
    record: Path | None
    mute: bool
    chapter: str | None = None

    def wants_tale(self, database: "Database") -> bool:
        return bool(self.troop is None and database.tale and not (self.level or self.party or self.chapter))

    def content(self) -> tuple["Database", "Game | None"]:
        """A `Game` takes a while to import, and only a project or a chapter needs one for every battle."""
        from tui_battle.database.loading import load, locate

        if self.chapter is None and not locate(self.pack).is_project:
            return load(self.pack), None
        game = self.game()
        return game.database, game

    def setup(self, database: "Database", game: "Game | None", troop: str | None = None) -> "Setup":
        """For this troop, or the one asked for, or the first."""
        from tui_battle.battle.roster import make_setup
        from tui_battle.campaign.run.seeds import fresh_seed
        from tui_battle.cli.ids import actors_named, troops_named

        named = self.troop if troop is None else troop
        key = troops_named(database, None if named is None else [named])[0]
        actors, seed = actors_named(database, self.party), fresh_seed() if self.seed is None else self.seed
        setup = make_setup(database, key, self.level, actors, seed=seed, opening=self.opening, can_retry=True)
        if game is None or self.chapter is None:
            return setup
        from msgspec.structs import replace

        return replace(setup, party=game.party_in(self.chapter, key, self.level, actors))

    def game(self) -> "Game":
        from tui_battle.cli.chapters import Game

        return Game(self.pack, self.chapter)

    def battle(self, database: "Database", game: "Game | None") -> "Battle":
        from tui_battle.battle.manager import Battle

        return Battle(database, self.setup(database, game), watched=True)

    def player(self, battle: "Battle") -> "Player | None":
        return _bot(battle.setup.seed) if self.auto else None

    def keep(self, battle: "Battle") -> None:
        if self.record:
            from tui_battle.campaign.storage.replays import save_recording

            save_recording(self.record, self.pack, battle)


def _seed_number(seed: str | None) -> int | None:
    """None for no seed, or for a friend's code."""
    from tui_battle.campaign.run.seeds import MOST_DIGITS
    from tui_battle.campaign.start import is_run_code

    if seed is None or is_run_code(seed):
        return None
    if not (seed.strip().isdecimal() and len(seed.strip()) <= MOST_DIGITS):
        raise typer.BadParameter("give a whole number from 0, or a friend's code.", param_hint="--seed")
    return int(seed)


def _run_choices(seed: str | None, kit: str | None, rung: int | None, daily: bool) -> "RunChoices":
    from tui_battle.campaign.new_run import DAILY, RunChoices
    from tui_battle.campaign.start import is_run_code

    if (daily and seed) or ((daily or is_run_code(seed or "")) and (kit or rung is not None)):
        raise typer.BadParameter("the day's run and a friend's code each have their own seed, kit and rung.")
    return RunChoices(DAILY if daily else seed or "", kit or "", "" if rung is None else str(rung))


def _check_start(database: "Database", pack: str, choices: "RunChoices", auto: bool) -> None:
    from tui_battle.campaign.new_run import NewRun
    from tui_battle.campaign.start import StartError
    from tui_battle.campaign.storage.records import read_records
    from tui_battle.settings import load_settings

    try:
        NewRun(database, read_records(pack), auto or load_settings()[0].unlock_all).start(choices)
    except StartError as error:
        raise typer.BadParameter(str(error)) from None


def _bot(seed: int) -> "Player":
    from tui_battle.battle.players import watched_bot

    return watched_bot(seed)


def _fall_back_on_the_saved_run(pack: str, faults: str, plain: bool) -> NoReturn:
    """A run has its own copy of the content, so a half-made edit need not stop it."""
    from tui_battle.campaign.storage.saves import saved_runs
    from tui_battle.database.loading import place_of

    if all(run.pack != place_of(pack) for run in saved_runs()):
        fail(faults)
    if not plain:  # a screen would hide the faults
        fail(f"{faults}\nYour run is safe. To go on with it, start tui-battle alone and choose Continue.")
    say(faults)
    with plain_game() as game:
        game.offer_to_continue(pack)
    raise typer.Exit(1)


def _play_plain(
    database: "Database", game: "Game | None", options: PlayOptions, choices: "RunChoices"
) -> None:
    from tui_battle.database.phrases import plugin_warning

    if warning := plugin_warning(database):
        say(warning)
    with plain_game(_bot if options.auto else None, options.record) as plain:
        if options.wants_tale(database):
            plain.tale(database, options.pack, choices)
        elif options.troop is None:
            plain.pick_troops(database, options.pack, lambda key: options.setup(database, game, key))
        else:
            plain.battle(database, options.pack, options.setup(database, game))


def _play_troop(battle: "Battle", options: PlayOptions) -> None:
    def screen() -> "GameScreen[Any]":
        from tui_battle.database.phrases import plugin_warning
        from tui_battle.ui.workshop.test_battle import TestBattleScreen

        return TestBattleScreen(battle, options.player(battle), plugin_warning(battle.database))

    options.keep(battle)  # a path that can't be written is better found now
    try:
        show(screen, options.speed, options.mute)
    finally:
        options.keep(battle)


def _pick_troop(game: "Game", options: PlayOptions) -> None:
    database, latest = game.database, options.battle(game.database, None)

    def begin(chosen: "Battle") -> "Player | None":
        nonlocal latest
        latest = chosen
        return options.player(chosen)

    def screen() -> "GameScreen[Any]":
        from tui_battle.cli.ids import actors_named
        from tui_battle.ui.workshop.draft import Draft
        from tui_battle.ui.workshop.picker import PickerScreen

        actors = actors_named(database, options.party)
        draft = Draft(database, options.level, actors, options.opening, game.guide(), options.chapter or "")
        return PickerScreen(database, draft, options.seed, begin)

    options.keep(latest)
    try:
        show(screen, options.speed, options.mute)
    finally:
        options.keep(latest)


def _watch(options: PlayOptions) -> None:
    from tui_battle.database.faults import ContentError
    from tui_battle.database.loading import locate

    location = locate(options.pack)

    def afresh() -> tuple["Battle", "Player | None"]:
        try:
            battle = options.battle(*options.content())
        except typer.BadParameter as error:  # an edit may take away what an option names
            raise ContentError.about("", error.format_message()) from None
        return battle, options.player(battle)

    def screen() -> "GameScreen[Any]":
        from tui_battle.ui.workshop.watch import WatchScreen

        return WatchScreen(location, afresh)

    show(screen, options.speed, options.mute)
