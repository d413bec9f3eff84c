"""One of three rewards, as cards."""

from textual.geometry import Region

from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.cards import ALONG, Card, card_width, deal, link
from tui_battle.ui.run.details import summary_lines
from tui_battle.ui.run.stop import StopScreen
from tui_battle.ui.text import Line, wrap
from tui_battle.ui.windows.page import TextWindow

_ROOM_FOR_THE_PARTY = 11


class RewardScreen(StopScreen):
    def begin(self) -> None:
        super().begin()
        database, (*offers, self._refusing) = self.run.database, self.request.options
        self.cards = [
            self.add(Card(offer.label, database.art, PosedScene(groups=(tableaux.icon(database, offer),))))
            for offer in offers
        ]
        self.button = self.add(TextWindow(centred=True, framed=False))
        self.story.framed, self.story.centred = False, True
        link([*self.cards, self.button], self.menu)

    def reload(self) -> None:
        super().reload()
        self._words: dict[int, list[list[Line]]] = {}

    def act(self, action: str) -> None:
        super().act(ALONG.get(action, action))

    def own_hints(self) -> list[tuple[str, str]]:
        return [("←→", "Move"), ("confirm", "Take"), ("inspect", "Inspect")]

    def arrange_windows(self, width: int, height: int) -> None:
        each = card_width(width, 3, 44)
        for card, words in zip(self.cards, self._worded(each - 4), strict=True):
            card.paragraphs = words
        picture = 8 if height < 44 else 14
        rows = min(max(len(card.paragraphs) for card in self.cards) + picture + 2, height - 4)
        spare = height - rows - 4
        has_party = spare >= _ROOM_FOR_THE_PARTY
        top = height - rows - 2 - height // 40 if has_party else 3 + spare // 2
        cheering = (tableaux.party(self.run, "victory"),) * has_party
        scene = PosedScene(tableaux.backdrop(self.run), cheering, dim=0 if has_party else 0.3)
        self.scenery.show(scene, Region(0, 1, width, height - 1), (height - top + 1) * has_party)
        self.bar.place(0, 0, width, 1)
        deal(self.cards, self.menu, Region(0, top, width, rows), each, picture)
        self.story.paragraphs = [[(self.request.title, "accent"), (f"  {self.request.text}", "dim")]]
        wide = min(len(self.request.title + self.request.text) + 6, width)
        self.story.place((width - wide) // 2, top - 1, wide, 1)
        refusing = self.menu.index == len(self.cards)
        label = f" {'▶' if refusing else len(self.cards) + 1} {self._refusing.label} "
        self.button.paragraphs = [[(label, "title on cursor" if refusing else "dim")]]
        self.button.place((width - len(label)) // 2, top + rows, len(label), 1)

    def _worded(self, width: int) -> list[list[Line]]:
        if width not in self._words:
            self._words[width] = [
                [
                    *(wrap(offer.detail, width, "magic") if offer.detail else []),
                    *summary_lines(self.run, offer, width),
                ]
                for offer in self.request.options[:-1]
            ]
        return self._words[width]
