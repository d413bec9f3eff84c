"""A tale's records: the bestiary, achievements, past runs and the last battles' replays."""

from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from tui_battle.battle.manager import Battle
from tui_battle.campaign import record_pages
from tui_battle.campaign.run.wording import tale_of
from tui_battle.campaign.storage import records, replays
from tui_battle.database.faults import ContentError
from tui_battle.database.model.records import Database
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.stage.stills.still import Placed
from tui_battle.ui.keymap import bind, bind_paging
from tui_battle.ui.run import scenes
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.text import Line
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.page_tabs import PageTabs
from tui_battle.ui.widgets.text_panel import TextPanel

_EMPTY = {"History": "No run has ended yet", "Replays": "No battle fought yet"}
_TROPHY_WIDTH = 22


class RecordsScreen(SceneScreen[None]):
    BINDINGS = [
        bind("left", "turn(-1)", "Page"),
        bind("right", "turn(1)"),
        *bind_paging("Read on"),
        bind("cancel", "dismiss", "Back"),
        bind("pause", "pause"),
    ]

    def __init__(self, database: Database, pack: str) -> None:
        super().__init__(database.art)
        self._database, self._pack, kept = database, pack, records.read_records(pack)
        self._pages = {
            "Bestiary": record_pages.bestiary(database, kept),
            "Achievements": record_pages.achievements(database, kept),
            "History": record_pages.history(kept),
            "Replays": record_pages.last_battles(database, pack),
        }
        self._homes = _homes(database)
        self.scenery.front = None
        self.tabs = PageTabs(list(self._pages))
        self.menu = Menu(digits=False, Replays=self._watch)
        self.page = TextPanel()

    def compose(self) -> ComposeResult:
        yield self.tabs
        yield self.menu
        yield Vertical(self.scenery, self.page)
        yield HintBar()

    def scene(self) -> PosedScene:
        return self._illustration(self.menu.entry.value)

    @property
    def _tab(self) -> str:
        return self.tabs.labels[self.tabs.index]

    def on_mount(self) -> None:
        self.on_page_tabs_turned()

    def on_screen_resume(self) -> None:
        self.app.sound.music("title")  # a replay has its own

    def on_page_tabs_turned(self) -> None:
        lines, tab = self._pages[self._tab], self._tab
        known = "" if tab in _EMPTY else f"  {sum(line.known for line in lines)}/{len(lines)}"
        self.menu.set_title([(tale_of(self._database).title, "accent"), (known, "gold")])
        self.menu.empty = _EMPTY.get(tab, "Nothing here")
        entries = [
            Entry(tab, line.label, line.detail, value=line, colour="text" if line.known else "dim",
                  detail_colour="info" if line.known else "faint")
            for line in lines
        ]  # fmt: skip
        self.menu.set_entries(entries, 0)
        self.on_menu_highlighted()

    def on_menu_highlighted(self) -> None:
        line: record_pages.Line | None = self.menu.entry.value
        self.page.set_title(line.label if line else "")
        self.page.update([_labelled(part) for part in line.text.split("\n")] if line else [])
        self.show_scene()
        self.call_after_refresh(self.refresh_bindings)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The page keys are the text's while it is too long to show, and otherwise the list's."""
        return action != "scroll_text" or self.page.is_long

    def hint_for(self, binding: Binding) -> str:
        if binding.id == "confirm":
            return "Watch" if self._tab == "Replays" and self.menu.entries else ""
        return binding.description

    def action_turn(self, pages: int) -> None:
        self.tabs.index += pages

    def _illustration(self, line: record_pages.Line | None) -> PosedScene:
        database, place = self._database, scenes.first_backdrop(self._database)
        if line is None:
            return PosedScene(place, (scenes.first_party(database),), dim=0.3)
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
        if self._tab == "Replays" and not line.sprite:
            return PosedScene(place, (scenes.first_party(database),))
        if self._tab == "Replays":
            enemy_key = database.troops[line.sprite].lineup()[0].enemy
            return PosedScene(self._homes.get(enemy_key, place), (scenes.foes(database, line.sprite),))
        won = line.detail == "Won"
        return PosedScene(
            place, (scenes.first_party(database, "victory" if won else "down"),), dim=0 if won else 0.6
        )

    def _trophy_shelf(self) -> PosedScene:
        """The one under the cursor, among as many of its neighbours as fit."""
        room = max(self.scenery.size.width // _TROPHY_WIDTH, 1)
        shelf, place = divmod(self.menu.index, room)
        feats = self._pages["Achievements"][shelf * room :][:room]
        trophies = tuple((Placed("prop_trophy" if feat.known else "prop_trophy_unwon"),) for feat in feats)
        return PosedScene(
            "title", trophies, dim=0.3, labels=tuple(feat.label for feat in feats), chosen=place
        )

    @work
    async def _watch(self) -> None:
        from tui_battle.ui.workshop.replay import ReplayScreen

        try:
            replay = replays.read_replay(Path(self.menu.entry.value.key))
            database = replays.content_for(replay, self._pack)
            replays.verify(replay, database)
        except (ContentError, OSError) as error:
            self.say(str(error))
            return
        battle = Battle(database, replay.setup, watched=True)
        await self.app.ask(ReplayScreen(battle, replay.answers, self.scene().backdrop))


def _labelled(text: str) -> str | Line:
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
