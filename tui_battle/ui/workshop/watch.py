"""For makers: a battle that starts again whenever a file of its pack is saved."""

import math
from collections.abc import Callable
from pathlib import Path

from textual import work
from textual.app import ComposeResult

from tui_battle.battle.manager import Battle
from tui_battle.database.faults import ContentError
from tui_battle.database.loading import Location
from tui_battle.database.packs.files import find_sources
from tui_battle.database.phrases import plugin_warning
from tui_battle.ui.battle.controller import Autopilot
from tui_battle.ui.keymap import bind
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.text_panel import TextPanel
from tui_battle.ui.workshop.test_battle import TestBattleScreen

POLL_SECONDS = 0.4


class Watcher:
    def __init__(self, location: Location) -> None:
        self._location = location
        self._seen = self._stamps()
        self.due = 0.0
        """When the files should next be looked at."""

    def has_changed(self, now: float) -> bool:
        """Since it last said so."""
        if now < self.due:
            return False
        self.due, before, self._seen = now + POLL_SECONDS, self._seen, self._stamps()
        return self._seen != before

    def _stamps(self) -> object:
        folder, shown_as, is_project = self._location
        try:
            paths: list[Path] = (
                sorted(folder.iterdir())
                if is_project
                else [each.path for each in find_sources(folder, shown_as)]
            )
            return [(path, (stat := path.stat()).st_mtime_ns, stat.st_size) for path in paths]
        except (OSError, ContentError) as error:
            return str(error)  # caught in the middle of a save, or gone: loading will say which


class WatchedBattleScreen(TestBattleScreen):
    def __init__(self, watcher: Watcher, battle: Battle, player: Autopilot | None) -> None:
        super().__init__(battle, player, plugin_warning(battle.database))
        self._watcher = watcher

    def on_mount(self) -> None:
        self.say("Watching the files: saving one starts the battle again.", "info")

    def advance(self, now: float) -> float:
        if self._watcher.has_changed(now):
            self.dismiss()
            return math.inf
        return min(super().advance(now), self._watcher.due)


class WatchScreen(GameScreen[None]):
    """It lies under the battle, and shows the faults that `make_battle` finds on reading the content."""

    BINDINGS = [bind("quit", "app.quit", "Quit", priority=True)]

    def __init__(
        self, location: Location, make_battle: Callable[[], tuple[Battle, Autopilot | None]]
    ) -> None:
        super().__init__()
        self._watcher, self._make_battle = Watcher(location), make_battle
        self.faults = TextPanel("The content has a fault", can_focus=True)

    def compose(self) -> ComposeResult:
        yield self.faults
        yield HintBar()

    def on_mount(self) -> None:
        self._fight()

    def advance(self, now: float) -> float:
        if self._watcher.has_changed(now):
            self._fight()
        return self._watcher.due

    @work
    async def _fight(self) -> None:
        try:
            while True:
                await self.app.ask(WatchedBattleScreen(self._watcher, *self._make_battle()))
        except ContentError as error:
            advice = [("Fix it and save, and the battle will start.", "dim")]
            self.faults.update([advice, "", *str(error).splitlines()])
