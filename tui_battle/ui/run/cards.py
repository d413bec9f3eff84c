"""A choice laid out as cards side by side, each with a picture over its words."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region
from textual.strip import Strip

from tui_battle.database.model.art import Art
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.run.scene import Scenery
from tui_battle.ui.text import Line
from tui_battle.ui.theme import Theme
from tui_battle.ui.windows.base import Window
from tui_battle.ui.windows.menu import Menu
from tui_battle.ui.windows.page import TextWindow

ALONG = {"left": "up", "right": "down"}
"""Cards stand for the entries of a menu that is never shown; this turns their keys into its keys."""


class Card(TextWindow):
    def __init__(self, heading: str, art: Art, tableau: PosedScene) -> None:
        super().__init__(heading)
        self.caption, self.tableau = heading, tableau
        self.picture_rows = 0
        self._scenery = Scenery(art)

    def paint(self, width: int, height: int) -> list[Line]:
        blank: list[Line] = [[]] * self.picture_rows
        return [*blank, *super().paint(width, height - self.picture_rows)]

    def draw(self, theme: Theme) -> list[Strip]:
        strips, width = super().draw(theme), self.box.width
        if not self.picture_rows:
            return strips
        self._scenery.show(self.tableau, Region(0, 0, width - 2, self.picture_rows))
        self._scenery.strips = self._scenery.draw(theme)
        for y, row in enumerate(self._scenery.strips, 1):
            strips[y] = Strip.join([strips[y].crop(0, 1), row, strips[y].crop(width - 1)])
        return strips


def link(windows: Sequence[Window], menu: Menu) -> None:
    """The mouse on each window moves to that entry of the menu, or picks it."""

    def pick(index: int) -> None:
        menu.select(index)
        menu.pick()

    for index, window in enumerate(windows):
        window.set_handler("hover", partial(menu.select, index))
        window.set_handler("click", partial(pick, index))


def card_width(width: int, count: int, most: int) -> int:
    return min((width - width // 60 * (count + 1) * (width > 100)) // count, most)


def deal(cards: Sequence[Card], menu: Menu, box: Region, each: int, picture_rows: int) -> None:
    """Spread the cards over the box. The one under the cursor is lit and marked."""
    gap = min((box.width - each * len(cards)) // max(len(cards) - 1 + 2 * (box.width > 100), 1), 4)
    left = box.x + (box.width - each * len(cards) - gap * (len(cards) - 1)) // 2
    for index, card in enumerate(cards):
        card.active, card.picture_rows = index == menu.index, picture_rows
        card.heading = f"{'▶' if card.active else index + 1} {card.caption}"
        card.place(left + index * (each + gap), box.y, each, box.height)
