"""The choice of tale: a card for each."""

from collections.abc import Collection, Mapping
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Label

from tui_battle.campaign.run.wording import tale_of
from tui_battle.campaign.storage.records import read_records
from tui_battle.database.model.records import Database
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.text.rule_sets import guide_to
from tui_battle.ui.keymap import bind
from tui_battle.ui.run import scenes
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.text import Line, spread, wrap
from tui_battle.ui.themes import content
from tui_battle.ui.widgets.card import Card, CardRow, Choice, ChoiceGroup
from tui_battle.ui.widgets.lines_panel import LinesPanel
from tui_battle.ui.widgets.scenery import Scenery

_ROOM_FOR_TWO = 36
"""Columns of the terminal for each card."""


class TaleSelectScreen(SceneScreen[str]):
    """Its result is a pack. `saved` has those with a run in progress, and the cursor starts on `first`."""

    AUTO_FOCUS = ""
    BINDINGS = [bind("cancel", "dismiss", "Back"), bind("pause", "pause")]

    def __init__(
        self, question: str, tales: Mapping[str, Database], saved: Collection[str], first: str | None = None
    ) -> None:
        super().__init__(next(iter(tales.values())).art)
        self.scenery.front = None
        self._question, self._tales, self._saved = question, tales, saved
        self._index = list(tales).index(first) if first else 0
        self._records = {pack: read_records(pack) for pack in tales}
        self._portraits = {pack: Scenery(database.art) for pack, database in tales.items()}

    def compose_panel(self) -> ComposeResult:
        yield Label(content([(self._question, "accent")]))
        yield ChoiceGroup(CardRow(*(self._card(index, pack) for index, pack in enumerate(self._tales))))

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
        self.dismiss(list(self._tales)[event.index])

    def _card(self, index: int, pack: str) -> Card:
        words = LinesPanel(partial(self._words, pack), classes="bare")
        return Card(index, tale_of(self._tales[pack]).title, self._portraits[pack], words)

    def _pose(self) -> None:
        shown = 2 if self.app.size.width // len(self._tales) > _ROOM_FOR_TWO else 1
        for index, (pack, database) in enumerate(self._tales.items()):
            chosen = index == self._index
            cast = scenes.first_party(database, "victory" if chosen else "idle")[-shown:]
            scene = PosedScene(scenes.first_backdrop(database), (cast,), dim=0 if chosen else 0.3)
            self._portraits[pack].show(scene)

    def _words(self, pack: str, width: int) -> list[Line]:
        """Of one length on every card, so that the pictures are of one size."""
        blurbs = {each: _blurb(database, width) for each, database in self._tales.items()}
        padding: list[Line] = [[]] * (max(map(len, blurbs.values())) - len(blurbs[pack]))
        return [*blurbs[pack], *padding, *self._progress(pack, self._tales[pack], width)]

    def _progress(self, pack: str, database: Database, width: int) -> list[Line]:
        tale, records = tale_of(database), self._records[pack]
        beaten = len(records.beaten & database.enemies.keys())
        earned = len(records.achievements.keys() & tale.achievements.keys())
        wins = sum(run.won for run in records.runs)
        state: Line = [("in progress", "good")] if pack in self._saved else [(f"{wins} won", "text")]
        return [
            [("─" * width, "track")],
            spread([("Bestiary", "dim")], [(f"{beaten}/{len(database.enemies)}", "text")], width),
            spread([("Achievements", "dim")], [(f"{earned}/{len(tale.achievements)}", "text")], width),
            spread([("Run" if pack in self._saved else "Runs", "dim")], state, width),
        ]


def _blurb(database: Database, width: int) -> list[Line]:
    return [
        *wrap(tale_of(database).blurb, width),
        *wrap(guide_to(database).summary, width, "info"),
    ]
