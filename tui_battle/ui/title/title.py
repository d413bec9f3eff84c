"""The title screen. It imports little, so that it is soon on screen."""

from __future__ import annotations

import math
from collections.abc import Awaitable, Callable, Iterator
from itertools import zip_longest
from typing import TYPE_CHECKING, TypeAlias

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding

from tui_battle.database.title_art import title_art
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.stills.still import Placed, draw_title
from tui_battle.ui.keymap import bind
from tui_battle.ui.modals.pause import PausableScreen
from tui_battle.ui.run.help import RUN_HELP
from tui_battle.ui.title.library import Library
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.picture import Picture

if TYPE_CHECKING:
    from tui_battle.ui.title.actions import TitleActions

Action: TypeAlias = Callable[["TitleActions"], Awaitable[object]]

MENU_WIDTH = 22
WARM_UP_AFTER = 0.05
_HERO_WIDTH = 13

_ENTRIES = (
    Entry("new_run", "New run", help="Choose a tale"),
    Entry("single_battle", "Single battle", help="Pick any fight"),
    Entry("practice", "Practice", help="Repeat any timed move that you have met"),
    Entry("demo", "Demo", help="Watch a bot play"),
    Entry("records", "Records", help="Bestiary, achievements and past runs"),
    Entry("settings", "Settings", help="Speed, sound, colours and keys"),
    Entry("quit", "Quit", help="Leave the game"),
)
_CONTINUE = Entry("resume", "Continue")
_STRANDED = Entry("stranded", "Stuck saves", help="Why a saved run can't go on", colour="warn")


class TitleScreen(PausableScreen[None]):
    """`first` is where to go straight away, if anywhere."""

    BINDINGS = [bind("cancel", "point_at_quit"), bind("pause", "pause"), bind("mute", "app.mute", "Mute")]
    HELP_PAGE = "A run", RUN_HELP

    def __init__(self, library: Library | None = None, first: Action | None = None) -> None:
        super().__init__()
        self._library, self._first = library or Library(), first
        self._art, self._casts = title_art()
        self._warming, self._warm_at = self._warm_up(), 0.0
        self._is_away = False
        self.menu = Menu(ok=self._take_entry, quit=lambda: self.app.call_later(self.app.run_action, "quit"))

    def compose(self) -> ComposeResult:
        yield Picture(self._draw_poster)
        yield self.menu
        yield HintBar()

    def on_mount(self) -> None:
        self.menu.set_entries([*[_CONTINUE] * self._library.may_have_runs(), *_ENTRIES])
        self._play_theme()
        if self._first:
            self._take(self._first)

    def on_menu_highlighted(self) -> None:
        self.refresh_bindings()

    def advance(self, now: float) -> float:
        self._warm_at = self._warm_at or now + WARM_UP_AFTER
        if now >= self._warm_at:
            self._warm_at = now + 0.01 if next(self._warming, False) else math.inf
        return self._warm_at

    def _warm_up(self) -> Iterator[bool]:
        self._list_entries(keep_cursor=True)
        yield True
        yield from self._library.warm_up()
        self._library.unload()
        while self._is_away:  # the title is on top for an instant between the screens of a run
            yield True
        self.app.freeze_heap()
        for pack in self._library.packs:  # after the freeze, so that a run can let them go
            yield True
            self._library.loaded(pack)

    def hint_for(self, binding: Binding) -> str:
        if binding.id == "mute" and self.app.is_muted:
            return "Unmute"
        return self.menu.entry.help if binding.id == "confirm" else binding.description

    def action_point_at_quit(self) -> None:
        self.menu.action_last()

    def on_paste(self, event: events.Paste) -> None:
        self._take(lambda actions: actions.pasted_run(event.text))

    def _take_entry(self) -> None:
        symbol = self.menu.entry.symbol
        self._take(lambda actions: getattr(actions, symbol)())

    @work
    async def _take(self, action: Action) -> None:
        from tui_battle.ui.title.actions import TitleActions

        self._is_away = True
        await action(TitleActions(self.app, self._library))
        self._is_away = False
        self._list_entries()
        self._play_theme()

    def _play_theme(self) -> None:
        self.app.sound.use(None)
        self.app.sound.music("title")

    def _list_entries(self, keep_cursor: bool = False) -> None:
        runs = self._library.saved_runs()
        where = (
            f"{len(runs)} runs in progress" if runs[1:] else "".join(f"{r.title}: {r.place}" for r in runs)
        )
        entries = [*[_CONTINUE._replace(help=where)] * bool(runs), *_ENTRIES]
        if self._library.stranded_runs():
            entries.insert(-1, _STRANDED)
        if entries != self.menu.entries:
            symbols = [entry.symbol for entry in entries]
            stays = keep_cursor and self.menu.index and self.menu.entry.symbol in symbols
            self.menu.set_entries(entries, symbols.index(self.menu.entry.symbol) if stays else 0)
            self.refresh_bindings()

    def _draw_poster(self, columns: int, rows: int, display: Display) -> Frame:
        """As many heroes as fit stand on each side of the menu, the leaders nearest."""
        side = (columns - MENU_WIDTH) / 2
        scale = max(int(min(side / 32, rows / 23) * 2) / 2, 1)
        abreast = int(side / (_HERO_WIDTH * scale) + 0.5)
        step = min(side / (abreast + 0.15), (_HERO_WIDTH + 1) * scale)
        heroes = [key for rank in zip_longest(*self._casts) for key in rank if key]
        front = 1 - (rows - 20) / 7 / rows
        places = [(n + 0.6, front) for n in range(abreast)]
        if scale >= 2:
            places += [(n + 1.1, front - 4.6 * scale / rows) for n in range(abreast - 1)]
        sprites = [
            Placed(
                key,
                0.5 + sign * (MENU_WIDTH / 2 + out * step) / columns,
                y,
                facing_left=sign > 0,
                scale=scale,
            )
            for key, (out, y, sign) in zip(heroes, ((*p, s) for p in places for s in (-1, 1)), strict=False)
        ]
        return draw_title(self._art, columns, rows, sprites, display=display)
