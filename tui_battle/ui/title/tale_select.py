"""The choice of tale: a card for each."""

import math
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Label

from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.text.rule_sets import GUIDES
from tui_battle.ui.keymap import bind
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.text import Line, spread, wrap
from tui_battle.ui.themes import content
from tui_battle.ui.title.covers import Cover, full_cover, quick_cover
from tui_battle.ui.title.library import Library
from tui_battle.ui.widgets.card import Card, CardRow, Choice, ChoiceGroup
from tui_battle.ui.widgets.lines_panel import LinesPanel
from tui_battle.ui.widgets.scenery import Scenery

_SECONDS_BETWEEN_LOADS = 0.1
_ROOM_FOR_TWO = 36
"""Columns of the terminal for each card."""


class TaleSelectScreen(SceneScreen[str]):
    """Its result is a pack, and the cursor starts on `first`.

    It does not wait for tales that the title has had no time to load: it fills their cards in afterwards.
    """

    AUTO_FOCUS = ""
    BINDINGS = [bind("cancel", "dismiss", "Back"), bind("pause", "pause")]

    def __init__(self, question: str, library: Library, first: str | None = None) -> None:
        self._covers = {
            pack: full_cover(pack, database) if (database := library.loaded(pack)) else quick_cover(pack)
            for pack in library.packs
        }
        super().__init__(self._covers[library.packs[0]].art)
        self.scenery.front = None
        self._question, self._library = question, library
        self._saved = {run.pack for run in library.saved_runs()}
        self._index = library.packs.index(first) if first else 0
        self._portraits = {pack: Scenery(cover.art) for pack, cover in self._covers.items()}
        self._loading = None if all(map(library.loaded, library.packs)) else library.warm_up()
        self._load_at = 0.0

    def compose_panel(self) -> ComposeResult:
        yield Label(content([(self._question, "accent")]))
        yield ChoiceGroup(CardRow(*(self._card(index, pack) for index, pack in enumerate(self._covers))))

    def scene(self) -> PosedScene:
        return PosedScene("title", dim=0.35)

    def on_mount(self) -> None:
        self.query_one(ChoiceGroup).action_select(self._index)
        self._pose()

    def on_resize(self) -> None:
        self._pose()

    def on_choice_highlighted(self, event: Choice.Highlighted) -> None:
        self._index = event.index
        self._pose()

    def on_choice_picked(self, event: Choice.Picked) -> None:
        self.dismiss(self._library.packs[event.index])

    def advance(self, now: float) -> float:
        if self._loading is None:
            return math.inf
        if self._load_at and now >= self._load_at:
            self._loading = self._loading if next(self._loading, False) else None
            self._fill_in()
        if now >= self._load_at:
            self._load_at = self.app.clock() + _SECONDS_BETWEEN_LOADS
        return self._load_at

    def _fill_in(self) -> None:
        for (pack, cover), words in zip(self._covers.items(), self.query(LinesPanel), strict=True):
            if not cover.backdrop and (database := self._library.loaded(pack)):
                self._covers[pack] = full_cover(pack, database)
                self._portraits[pack].art = database.art
                words.rewind()
        self._pose()

    def _card(self, index: int, pack: str) -> Card:
        words = LinesPanel(partial(self._words, pack), classes="bare")
        return Card(index, self._covers[pack].title, self._portraits[pack], words)

    def _pose(self) -> None:
        shown = 2 if self.app.size.width // len(self._covers) > _ROOM_FOR_TWO else 1
        for index, (pack, cover) in enumerate(self._covers.items()):
            chosen = index == self._index
            cast = tuple(
                hero._replace(pose="victory" if chosen else "idle") for hero in cover.heroes[-shown:]
            )
            self._portraits[pack].show(PosedScene(cover.backdrop, (cast,), dim=0 if chosen else 0.3))

    def _words(self, pack: str, width: int) -> list[Line]:
        """Of one length on every card, so that the pictures are of one size."""
        blurbs = {each: _blurb(cover, width) for each, cover in self._covers.items()}
        padding: list[Line] = [[]] * (max(map(len, blurbs.values())) - len(blurbs[pack]))
        cover, is_saved = self._covers[pack], pack in self._saved
        state = ("in progress", "good") if is_saved else (cover.wins, "text")
        return [
            *blurbs[pack],
            *padding,
            [("─" * width, "track")],
            spread([("Bestiary", "dim")], [(cover.bestiary, "text")], width),
            spread([("Achievements", "dim")], [(cover.achievements, "text")], width),
            spread([("Run" if is_saved else "Runs", "dim")], [state], width),
        ]


def _blurb(cover: Cover, width: int) -> list[Line]:
    return [*wrap(cover.blurb, width), *wrap(GUIDES[cover.rules].summary, width, "info")]
