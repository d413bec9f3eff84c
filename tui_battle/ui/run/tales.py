"""The choice of tale: a card for each."""

from collections.abc import Callable, Collection, Mapping, Sequence

from textual.geometry import Region

from tui_battle.campaign.run.wording import tale_of
from tui_battle.campaign.storage.records import read_records
from tui_battle.database.model.records import Database
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.text.rule_sets import guide_to
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.cards import ALONG, Card, card_width, deal, link
from tui_battle.ui.run.scene import SceneScreen
from tui_battle.ui.text import Line, spread, wrap
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow

_ROOM_FOR_TWO = 33


class TaleChoice(SceneScreen):
    """`choose` is given the pack. `saved` has those with a run in progress."""

    def __init__(
        self,
        question: str,
        tales: Mapping[str, Database],
        saved: Collection[str],
        choose: Callable[[str], object],
    ) -> None:
        super().__init__(next(iter(tales.values())).art)
        self._tales, self._saved = tales, saved
        self._records = {pack: read_records(pack) for pack in tales}
        self.banner = self.add(TextWindow(paragraphs=[[(question, "accent")]], centred=True, framed=False))
        self.cards = [self.add(Card(tale_of(each).title, each.art, PosedScene())) for each in tales.values()]
        self.menu = self.add(Menu(entries=[Entry("ok", pack) for pack in tales]))
        self.menu.set_handler("ok", lambda: choose(self.menu.entry.label))
        self.menu.set_handler("cancel", self.close)
        link(self.cards, self.menu)
        self.activate(self.menu)

    def act(self, action: str) -> None:
        super().act(ALONG.get(action, action))

    def hints(self) -> Sequence[tuple[str, str]]:
        return [("←→", "Move"), ("confirm", "Choose"), ("cancel", "Back"), ("help", "Help")]

    def arrange_windows(self, width: int, height: int) -> None:
        each, margin = card_width(width, len(self.cards), 70), (height - 23) // 8
        blurbs = [_blurb(database, each - 4) for database in self._tales.values()]
        told = max(map(len, blurbs))
        for index, (pack, database) in enumerate(self._tales.items()):
            card, chosen = self.cards[index], index == self.menu.index
            cast = tableaux.first_party(database, "victory" if chosen else "idle")[
                -1 - (each > _ROOM_FOR_TWO) :
            ]
            card.tableau = PosedScene(tableaux.first_backdrop(database), (cast,), dim=0 if chosen else 0.3)
            padding = [""] * (told - len(blurbs[index]))
            card.paragraphs = [*blurbs[index], *padding, *self._progress(pack, database, each - 4)]
        box, words = Region(0, 1 + margin, width, height - 1 - 2 * margin), len(self.cards[0].paragraphs)
        deal(self.cards, self.menu, box, each, max(box.height - 2 - words, 9))
        self.scenery.show(PosedScene("title", dim=0.35), Region(0, 0, width, height))
        self.banner.place(0, 0, width, 1)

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
