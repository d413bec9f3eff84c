"""A tale's records: the bestiary, achievements, past runs and the last battles' replays."""

from collections.abc import Sequence
from pathlib import Path

from textual.geometry import Region

from tui_battle.battle.manager import Battle
from tui_battle.campaign.run.wording import tale_of
from tui_battle.campaign.storage import records, replays
from tui_battle.database.faults import ContentError
from tui_battle.database.loading import fingerprint
from tui_battle.database.model.records import Database
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.stage.stills.still import Placed
from tui_battle.ui.battle.replay import ReplayScreen
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.scene import SceneScreen
from tui_battle.ui.text import Line, gap, on
from tui_battle.ui.windows.base import Gesture, Window
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow

_EMPTY = {"History": "No run has ended yet", "Replays": "No battle fought yet"}
_TROPHY_WIDTH = 22


class Tabs(Window):
    """Handler: `move`."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(framed=False)
        self.labels, self.index = labels, 0

    def select(self, index: int) -> None:
        self.index = index % len(self.labels)
        self.call_handler("move")

    def paint(self, width: int, height: int) -> list[Line]:
        tabs = [
            (f"  {label}  ", "accent on cursor" if index == self.index else "dim")
            for index, label in enumerate(self.labels)
        ]
        return [on([*tabs, gap(width - sum(len(text) for text, _ in tabs))], "screen")]

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        for index, label in enumerate(self.labels):
            if gesture == "click" and 0 <= x < len(label) + 4:
                self.select(index)
            x -= len(label) + 4


class RecordsScreen(SceneScreen):
    def __init__(self, database: Database, pack: str) -> None:
        super().__init__(database.art)
        self._database, kept = database, records.read_records(pack)
        self._pages = {
            "Bestiary": records.bestiary(database, kept),
            "Achievements": records.achievements(database, kept),
            "History": records.history(kept),
            "Replays": records.last_battles(database, pack),
        }
        self._is_long = False
        self._homes = _homes(database)
        self.tabs = self.add(Tabs(list(self._pages)))
        self.menu = self.add(Menu(digits=False))
        self.page = self.add(TextWindow())
        self.tabs.set_handler("move", self._list_entries)
        self.menu.set_handler("left", lambda: self.tabs.select(self.tabs.index - 1))
        self.menu.set_handler("right", lambda: self.tabs.select(self.tabs.index + 1))
        self.menu.set_handler("move", lambda: self.page.press("first"))
        self.menu.set_handler("Replays", self._watch)
        self.menu.set_handler("cancel", self.close)
        self._list_entries()
        self.activate(self.menu)

    @property
    def _tab(self) -> str:
        return self.tabs.labels[self.tabs.index]

    def act(self, action: str) -> None:
        """The page keys are the text's while it is too long to show, and otherwise the list's."""
        scrolls_text = action in ("page_up", "page_down") and self._is_long
        (self.page if scrolls_text else self.menu).press(action)

    def hints(self) -> Sequence[tuple[str, str]]:
        watch = [("confirm", "Watch")] if self._tab == "Replays" and self.menu.entries else []
        return [
            ("↑↓", "Move"),
            ("←→", "Page"),
            *watch,
            *[("page_down", "Read on")] * self._is_long,
            ("cancel", "Back"),
            ("help", "Help"),
        ]

    def arrange_windows(self, width: int, height: int) -> None:
        line: records.Line | None = self.menu.entry.value
        side = max(width // 4, 34)
        self.tabs.place(0, 0, width, 1)
        self.menu.place(0, 1, side, height - 1)
        self.page.heading = line.label if line else ""
        self.page.paragraphs = [_inked(part) for part in line.text.split("\n")] if line else []
        rows = min(
            max(len(self.page.wrapped(width - side - 4)) + 2, 7 + (self._tab == "Bestiary") * 2), height - 10
        )
        self._is_long = len(self.page.wrapped(width - side - 4)) > rows - 2
        self.page.place(side, height - rows, width - side, rows)
        self.scenery.show(self._illustration(line), Region(side, 1, width - side, height - 1 - rows))

    def _list_entries(self) -> None:
        lines, tab = self._pages[self._tab], self._tab
        self.menu.heading, self.menu.empty = tale_of(self._database).title, _EMPTY.get(tab, "Nothing here")
        known = sum(line.known for line in lines)
        self.menu.corner = [] if tab in _EMPTY else [(f"{known}/{len(lines)}", "gold")]
        entries = [
            Entry(tab, line.label, line.detail, value=line, ink="text" if line.known else "dim",
                  detail_ink="info" if line.known else "faint")
            for line in lines
        ]  # fmt: skip
        self.menu.set_entries(entries, 0)

    def _illustration(self, line: records.Line | None) -> PosedScene:
        database, place = self._database, tableaux.first_backdrop(self._database)
        if line is None:
            return PosedScene(place, (tableaux.first_party(database),), dim=0.3)
        if self._tab == "Bestiary":
            enemy = Placed(
                line.sprite, name=database.enemies[line.key].name, facing_left=True, silhouette=not line.known
            )
            return (
                PosedScene(self._homes.get(line.key, place), ((enemy,),))
                if line.known
                else PosedScene(groups=((enemy,),))
            )
        if self._tab == "Achievements":
            return self._trophy_shelf()
        if self._tab == "Replays":
            enemy_key = database.troops[line.sprite].lineup()[0].enemy
            return PosedScene(self._homes.get(enemy_key, place), (tableaux.foes(database, line.sprite),))
        won = line.detail == "Won"
        return PosedScene(
            place, (tableaux.first_party(database, "victory" if won else "down"),), dim=0 if won else 0.6
        )

    def _trophy_shelf(self) -> PosedScene:
        """The one under the cursor, among as many of its neighbours as fit."""
        room = max(self.page.box.width // _TROPHY_WIDTH, 1)
        shelf, place = divmod(self.menu.index, room)
        feats = self._pages["Achievements"][shelf * room :][:room]
        trophies = tuple((Placed("prop_trophy" if feat.known else "prop_trophy_unwon"),) for feat in feats)
        return PosedScene(
            "title", trophies, dim=0.3, labels=tuple(feat.label for feat in feats), chosen=place
        )

    def _watch(self) -> None:
        database, line = self._database, self.menu.entry.value
        try:
            replay = replays.read_replay(Path(line.key))
            if replay.fingerprint != fingerprint(database):
                self.say("The tale has changed since this battle, so it can't be played again.")
                return
            replays.verify(replay, database)
        except (ContentError, OSError) as error:
            self.say(str(error))
            return
        backdrop, settings = self._illustration(line).backdrop, self.game.settings
        screen = ReplayScreen(Battle(database, replay.setup, watched=True), replay.answers, backdrop)
        self.game.open(screen, lambda _: self.game.apply_settings(settings))


def _inked(text: str) -> str | Line:
    """A short label before a colon stands out."""
    label, colon, rest = text.partition(": ")
    return [(label + colon, "info"), (rest, "text")] if colon and len(label) < 18 else text


def _homes(database: Database) -> dict[str, str]:
    """The backdrop of the first act in which each enemy is met."""
    return {
        member.enemy: act.backdrop
        for act in reversed(tale_of(database).acts.values())
        for troop in (*act.early, *act.late, *act.elites, *act.bosses)
        for member in database.troops[troop].lineup()
        if act.backdrop
    }
