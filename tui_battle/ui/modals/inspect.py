"""Any battler, state, skill, item or badge of a battle, with its real numbers."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from tui_battle.database.model.art import Art
from tui_battle.database.model.records import Skill
from tui_battle.stage.raster.encoder import Frame
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.sprites.figure import Side
from tui_battle.stage.stills.still import Placed, draw_portrait
from tui_battle.text.explain import Fact
from tui_battle.text.explain.topics import Topic
from tui_battle.text.narration import side_of
from tui_battle.ui.keymap import bind, bind_paging
from tui_battle.ui.screen import GameModal
from tui_battle.ui.text import Line, wrap
from tui_battle.ui.widgets.facts import fact_lines
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.picture import Picture
from tui_battle.ui.widgets.text_panel import TextPanel

PORTRAIT_BACKGROUND = "#3a3260"
"""Flat, since a sprite is lost in scenery at this size, and light enough to show its outline."""


class TopicPanel(TextPanel):
    topic: Topic | None = None
    _facts: Sequence[Fact] = ()

    def show(self, topic: Topic) -> None:
        self.topic, self._facts = topic, topic.facts()  # some take a forecast to work out
        self.set_title(topic.name)
        self.rewind()

    def wrapped(self, width: int) -> list[Line]:
        if (topic := self.topic) is None:
            return []
        described = [*wrap(topic.description, width, "dim"), []] if topic.description else []
        return [*described, *fact_lines(self._facts, width)] or [[("It does nothing by itself.", "dim")]]


class InspectScreen(GameModal[None]):
    """It is installed once."""

    BINDINGS = [*bind_paging("Scroll"), bind("inspect", "dismiss", "Close")]

    def __init__(self) -> None:
        super().__init__()
        self._art: Art | None = None
        self._topics: list[Topic] = []
        self._skill: Skill | None = None
        self._opened: Topic | None = None
        self.portrait = Picture(self._draw_portrait)
        self.menu = Menu(digits=False, ok=self._open, right=self._open, left=self._back, cancel=self._cancel)
        self.page = TopicPanel()

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Vertical(self.portrait, self.menu)
            yield self.page
        yield HintBar()

    def offer(self, art: Art, topics: list[Topic], key: str = "", skill: Skill | None = None) -> None:
        """It opens on the battler with this key, or on that battler's skill, or on an item in the bag."""
        self._art, self._topics, self._skill, self._opened = art, topics, skill, None
        first = next((topic for topic in topics if topic.subject == key), topics[0])
        for owner in (first, *topics) if skill else ():
            if any(child.subject is skill for child in owner.children()):
                self._opened = owner
                self._list(owner.children(), skill)
                return
        self._list(topics, key)

    def on_screen_suspend(self) -> None:
        if self not in self.app.screen_stack:  # its topics would keep the battle and its tale alive
            self._art = self._opened = self._skill = self.page.topic = self.portrait.subject = None
            self._topics, self.menu.entries = [], []

    def on_menu_highlighted(self) -> None:
        self._show_topic()

    def hint_for(self, binding: Binding) -> str:
        if binding.id == "confirm":
            return "Look closer" if self._topic.children() else ""
        return binding.description

    @property
    def _topic(self) -> Topic:
        topic: Topic = self.menu.entry.value
        return topic

    def _list(self, topics: list[Topic], subject: object = None) -> None:
        place = next((place for place, topic in enumerate(topics) if topic.subject == subject), 0)
        self.menu.set_title(self._opened.name if self._opened else "Inspect")
        self.menu.set_entries([Entry("ok", topic.name, topic.detail, value=topic) for topic in topics], place)
        self._show_topic()

    def _show_topic(self) -> None:
        figure = (self._opened or self._topic).figure
        self.portrait.display = figure is not None
        self.portrait.show(figure)
        self.page.show(self._topic)
        if self.is_mounted:
            self.refresh_bindings()

    def _open(self) -> None:
        if children := self._topic.children():
            self._opened = self._topic
            self._list(children)

    def _back(self) -> None:
        opened, self._opened, self._skill = self._opened, None, None
        if opened:
            self._list(self._topics, opened.subject)

    def _cancel(self) -> None:
        """Back to wherever the player came from."""
        if self._opened and not self._skill:
            self._back()
        else:
            self.dismiss()

    def _draw_portrait(self, columns: int, rows: int, display: Display) -> Frame:
        assert self._art is not None
        figure = (self._opened or self._topic).figure
        side: Side = "party" if figure and side_of(figure.key) == "actor" else "enemy"
        sprites = [Placed(figure.sprite, name=figure.name, side=side)] if figure else []
        return draw_portrait(
            self._art, columns, rows, sprites, background=PORTRAIT_BACKGROUND, display=display
        )
