"""Any battler, state, skill, item or badge of a battle, with its real numbers."""

from collections.abc import Sequence

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.views import BattleView
from tui_battle.database.model.records import Skill
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.sprites.figure import Side
from tui_battle.stage.stills.still import Placed, draw_portrait
from tui_battle.text.explain.topics import Inspector, Topic
from tui_battle.text.narration import side_of
from tui_battle.ui.menus.facts import fact_lines
from tui_battle.ui.menus.sheet import Sheet, centred
from tui_battle.ui.screen import Press
from tui_battle.ui.text import Line, wrap
from tui_battle.ui.theme import Theme
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow
from tui_battle.ui.windows.picture import Picture

PORTRAIT_GROUND = "#3a3260"
"""Flat, since a sprite is lost in scenery at this size, and light enough to show its outline."""


class InspectScreen(Sheet):
    """It opens on the battler with this key, or on that battler's skill, or on an item in the bag."""

    def __init__(
        self, battle: Battle, key: str = "", skill: Skill | None = None, view: BattleView | None = None
    ) -> None:
        super().__init__()
        self._battle, self._key, self._skill, self._view = battle, key, skill, view
        self._topics: list[Topic] = []
        self._opened: Topic | None = None
        self.portrait = self.add(Picture(self._draw_portrait))
        self.menu = self.add(Menu(digits=False))
        self.page = self.add(TextWindow())
        self.menu.set_handler("ok", self._open)
        self.menu.set_handler("right", self._open)
        self.menu.set_handler("left", self._back)
        self.menu.set_handler("cancel", self._cancel)
        self.menu.set_handler("move", lambda: self.page.press("first"))
        self.activate(self.menu)

    def begin(self) -> None:
        foresight = self.game.settings.shows_intents(self._battle.database.system.show_intents)
        self._topics = Inspector(self._battle, foresight).topics(self._view)
        self._show(self._topics, self._key)
        if self._skill:
            for owner in (self._topic, *self._topics):
                if any(child.subject is self._skill for child in owner.children()):
                    self._opened = owner
                    self._show(owner.children(), self._skill)
                    break

    def arrange_windows(self, width: int, height: int) -> None:
        box = centred(width, height, 112, 30)
        side = max(box.width * 3 // 10, 28)
        figure = (self._opened or self._topic).figure
        rows = box.height * 2 // 5 if figure else 0
        self.portrait.subject = figure
        self.portrait.place(box.x, box.y, side, rows)
        self.menu.heading = self._opened.name if self._opened else "Inspect"
        self.menu.place(box.x, box.y + rows, side, box.height - rows)
        self.page.heading = self._topic.name
        self.page.place(box.x + side, box.y, box.width - side, box.height)
        self.page.paragraphs = self._lines(self._topic, self.page.inner.width)

    def hints(self) -> Sequence[tuple[str, str]]:
        deeper = [("confirm", "Look closer")] if self._topic.children() else []
        return [("↑↓", "Move"), *deeper, ("page_down", "Scroll"), ("inspect", "Close"), ("cancel", "Back")]

    def press(self, press: Press) -> None:
        if press.action == "inspect":
            self.close()
        elif press.action in ("page_up", "page_down"):
            self.page.press(press.action)
        else:
            super().press(press)

    @property
    def _topic(self) -> Topic:
        topic: Topic = self.menu.entry.value
        return topic

    def _show(self, topics: list[Topic], subject: object = None) -> None:
        place = next((place for place, topic in enumerate(topics) if topic.subject == subject), 0)
        self.menu.set_entries([Entry("ok", topic.name, topic.detail, value=topic) for topic in topics], place)
        self.page.top = 0

    def _open(self) -> None:
        if children := self._topic.children():
            self._opened = self._topic
            self._show(children)

    def _back(self) -> None:
        if self._opened:
            self._show(self._topics, self._opened.subject)
        self._opened = self._skill = None

    def _cancel(self) -> None:
        """Back to wherever the player came from."""
        if self._opened and not self._skill:
            self._back()
        else:
            self.close()

    def _lines(self, topic: Topic, width: int) -> list[Line]:
        described = [*wrap(topic.description, width, "dim"), []] if topic.description else []
        return [*described, *fact_lines(topic.facts(), width)] or [[("It does nothing by itself.", "dim")]]

    def _draw_portrait(self, columns: int, rows: int, look: Theme) -> Frame:
        database, figure = self._battle.database, (self._opened or self._topic).figure
        side: Side = "party" if figure and side_of(figure.key) == "actor" else "enemy"
        sprites = [Placed(figure.sprite, name=figure.name, side=side)] if figure else []
        return draw_portrait(
            database.art,
            columns,
            rows,
            sprites,
            background=PORTRAIT_GROUND,
            display=look.display,
        )
