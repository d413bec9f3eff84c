"""The tales on offer, each loaded only when wanted."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING

from tui_battle.database.faults import ContentError
from tui_battle.files import tales_folder

if TYPE_CHECKING:
    from tui_battle.campaign.storage.saves import SavedRun
    from tui_battle.database.model.records import Database

_LATER_SCREENS = (
    "ui.title.actions",
    "ui.title.tale_select",
    "campaign.session",
    "ui.title.new_run",
    "ui.run.controller",
    "ui.run.map",
    "ui.battle.screen",
    "ui.run.reward",
    "ui.run.summary",
    "ui.run.bot_battle",
    "ui.workshop.picker",
)


class Library:
    """The built-in tales; or only `tales`, by the name or path that each was loaded by."""

    def __init__(self, tales: dict[str, Database] | None = None) -> None:
        self._only, self._loaded = tuple(tales or ()), dict(tales or {})
        self._cached = set(self._only)

    @property
    def packs(self) -> tuple[str, ...]:
        from tui_battle.database.loading import BUILT_IN

        return self._only or BUILT_IN

    def database(self, pack: str) -> Database:
        """Raises ContentError."""
        from tui_battle.database.loading import load

        if pack not in self._loaded:
            self._loaded[pack] = load(pack)
            self._cached.add(pack)
        return self._loaded[pack]

    def loaded(self, pack: str) -> Database | None:
        """None if it would keep the player waiting."""
        with suppress(ContentError):
            return self.database(pack) if pack in self._cached else None
        return None

    def unload(self) -> None:
        """Each built-in tale takes megabytes, and comes back from the cache in a moment."""
        if not self._only:
            self._loaded.clear()

    def may_have_runs(self) -> bool:
        """A guess at `saved_runs`, which needs none of the code that reads a save."""
        return any(tales_folder().glob("*/run.json"))

    def saved_runs(self) -> list[SavedRun]:
        from tui_battle.campaign.storage.saves import saved_runs
        from tui_battle.database.loading import place_of

        if not self._only:
            return saved_runs()
        packs = {place_of(pack): pack for pack in self._only}
        return [run._replace(pack=packs[run.pack]) for run in saved_runs() if run.pack in packs]

    def stranded_runs(self) -> list[str]:
        """A tale that was named on the command line explains its own save as it opens."""
        from tui_battle.campaign.storage.saves import stranded_runs

        return [] if self._only else stranded_runs()

    def warm_up(self) -> Iterator[bool]:
        """Load what later screens need, a short step at a time. A fault is reported when it matters."""
        for pack in self.packs:
            with suppress(ContentError):
                self.database(pack)
            yield True
        for module in _LATER_SCREENS:
            import_module(f"tui_battle.{module}")
            yield True
