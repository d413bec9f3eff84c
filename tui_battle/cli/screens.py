"""The ways into the game's screens. Each is imported late, once the terminal has been set up."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, Any

from tui_battle.cli.messages import say

if TYPE_CHECKING:
    from tui_battle.campaign.new_run import RunChoices
    from tui_battle.campaign.storage.replays import Replay
    from tui_battle.cli.options import Speed
    from tui_battle.database.model.records import Database
    from tui_battle.ui.app import GameApp
    from tui_battle.ui.screen import GameScreen


def show(first_screen: Callable[[], GameScreen[Any]], speed: Speed | None = None, mute: bool = False) -> None:
    """Run the app with the player's settings. `first_screen` imports what it needs itself."""
    from msgspec.structs import replace

    from tui_battle.settings import load_settings
    from tui_battle.sound.player import SoundPlayer, open_process
    from tui_battle.ui.terminal import run_app

    settings, mistakes = load_settings()
    settings = replace(settings, speed=speed or settings.speed, sound="off" if mute else settings.sound)
    sound = SoundPlayer(open_process)

    def build() -> GameApp:
        from tui_battle.ui.app import GameApp

        notice = "The settings file has a mistake; it is named when you quit." if mistakes else ""
        return GameApp(first_screen(), settings, notice=notice, sound=sound)

    with closing(sound):
        status = run_app(build)
    for mistake in mistakes:
        say(mistake)
    if status:
        sys.exit(status)


def show_title(mute: bool = False) -> None:
    def screen() -> GameScreen[Any]:
        from tui_battle.ui.title.title import TitleScreen

        return TitleScreen()

    show(screen, mute=mute)


def show_tale(
    database: Database,
    pack: str,
    choices: RunChoices,
    auto: bool,
    speed: Speed | None,
    mute: bool = False,
) -> None:
    def screen() -> GameScreen[Any]:
        from tui_battle.ui.title.library import Library
        from tui_battle.ui.title.title import TitleScreen

        return TitleScreen(
            Library({pack: database}),
            lambda actions: (actions.watch_run if auto else actions.open_tale)(pack, choices),
        )

    show(screen, speed, mute)


def show_practice(database: Database, pack: str, speed: Speed | None, mute: bool) -> None:
    """A pack with no tale keeps no records, so all of its moves are there."""
    from tui_battle.campaign.practice import exercises
    from tui_battle.campaign.storage.timing_record import TimingRecord
    from tui_battle.database.faults import ContentError

    if not (everything := exercises(database)):
        raise ContentError.about(pack, "it has no timed moves to practise")

    def screen() -> GameScreen[Any]:
        from tui_battle.ui.practice.room import PracticeRoomScreen
        from tui_battle.ui.title.library import Library
        from tui_battle.ui.title.title import TitleScreen

        if database.tale is None:
            return PracticeRoomScreen(database, everything, TimingRecord())
        return TitleScreen(Library({pack: database}), lambda actions: actions.practise(pack))

    show(screen, speed, mute)


def watch_replay(database: Database, replay: Replay, speed: Speed | None, mute: bool = False) -> None:
    def screen() -> GameScreen[Any]:
        from tui_battle.battle.manager import Battle
        from tui_battle.ui.workshop.replay import ReplayScreen

        return ReplayScreen(Battle(database, replay.setup, watched=True), replay.answers)

    show(screen, speed, mute)
