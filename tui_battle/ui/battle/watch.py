"""For makers: a battle that starts again whenever a file of its pack is saved."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tui_battle.battle.manager import Battle
from tui_battle.database.faults import ContentError
from tui_battle.database.loading import Location
from tui_battle.database.packs.files import find_sources
from tui_battle.database.phrases import plugin_warning
from tui_battle.ui.battle.conductor import Autopilot
from tui_battle.ui.picker.trial import TrialScreen
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.windows.page import TextWindow

POLL_SECONDS = 0.4


class Watcher:
    """`make_battle` reads the content afresh, and may raise `ContentError`."""

    def __init__(
        self, location: Location, make_battle: Callable[[], tuple[Battle, Autopilot | None]]
    ) -> None:
        self._location, self._make_battle = location, make_battle
        self._seen: object = None
        self._due = 0.0

    def screen(self) -> GameScreen:
        self._seen = self._stamps()
        try:
            return WatchedBattleScreen(self, *self._make_battle())
        except ContentError as error:
            return FaultScreen(self, str(error))

    def poll(self, screen: GameScreen, now: float) -> float:
        """Replace the screen if a file has changed. Returns when to look again."""
        if now >= self._due:
            self._due = now + POLL_SECONDS
            if self._stamps() != self._seen:
                screen.game.replace(screen, self.screen())
        return self._due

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


class WatchedBattleScreen(TrialScreen):
    def __init__(self, watcher: Watcher, battle: Battle, player: Autopilot | None) -> None:
        super().__init__(battle, player, plugin_warning(battle.database))
        self._watcher = watcher

    def begin(self) -> None:
        super().begin()
        self.say("Watching the files: saving one starts the battle again.", "info")

    def advance(self, now: float) -> float:
        due = super().advance(now)
        return min(due, self._watcher.poll(self, now)) if self.game.top is self else due

    def close(self, result: object = None) -> None:
        self.game.replace(self, self._watcher.screen())


class FaultScreen(GameScreen):
    def __init__(self, watcher: Watcher, faults: str) -> None:
        super().__init__()
        self._watcher = watcher
        advice = [("Fix it and save, and the battle will start.", "dim")]
        self.page = self.add(TextWindow("The content has a fault", [advice, "", *faults.splitlines()]))
        self.activate(self.page)

    def advance(self, now: float) -> float:
        return self._watcher.poll(self, now)

    def arrange_windows(self, width: int, height: int) -> None:
        self.page.place(0, 0, width, height)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("↑↓", "Scroll"), ("quit", "Quit")]
