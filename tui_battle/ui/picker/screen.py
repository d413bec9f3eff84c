"""The picker: choose a troop, set the battle up, fight it, and come back."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from textual.geometry import Region

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.setup import Opening, Setup
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.seeds import fresh_seed
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import plugin_warning, times
from tui_battle.ui.battle.conductor import Autopilot
from tui_battle.ui.picker.dials import Dials, dial
from tui_battle.ui.picker.draft import Bag, Draft
from tui_battle.ui.picker.finder import Finder
from tui_battle.ui.picker.party import PartyScreen
from tui_battle.ui.picker.preview import draw_battle, figures_table
from tui_battle.ui.picker.rematch import RematchScreen
from tui_battle.ui.picker.trial import TrialScreen
from tui_battle.ui.screen import GameScreen, Press
from tui_battle.ui.text import Line, crop, gap
from tui_battle.ui.windows.base import Gesture
from tui_battle.ui.windows.menu import Entry
from tui_battle.ui.windows.page import TextWindow
from tui_battle.ui.windows.picture import Picture

Choice = TypeVar("Choice")

BAGS: dict[Bag, str] = {"empty": "Empty", "modest": "Modest", "full": "Full"}
OPENINGS: dict[Opening, tuple[str, str]] = {
    "normal": ("Normal", "Neither side has the advantage."),
    "party": ("Party first", "The party catches the enemy off guard."),
    "partner": ("Partner first", "The partner strikes the first blow."),
    "enemy": ("Enemy first", "The enemy catches the party off guard."),
    "random": ("Random", "The dice decide, as in a chance encounter."),
}
SET_UP_ROWS = 7
ROOM_FOR_FIGURES = 84


class PickerScreen(GameScreen):
    """`on_battle` may keep each battle, or give it a bot. Without a `seed`, each battle has new dice."""

    def __init__(
        self,
        database: Database,
        draft: Draft | None = None,
        seed: int | None = None,
        on_battle: Callable[[Battle], Autopilot | None] = lambda battle: None,
    ) -> None:
        super().__init__()
        self.database, self.draft = database, draft or Draft(database)
        self._seed, self._on_battle = seed, on_battle
        self._warning = plugin_warning(database)
        self._battle = Battle(database, self.draft.setup())
        self.picture_window = self.add(Picture(lambda *room: draw_battle(self._battle, *room)))
        self.caption = self.add(TextWindow(framed=False))
        self.figures = self.add(TextWindow("Fighters"))
        self.troops = self.add(Finder(database.system.title or "Troops"))
        self.add(self.troops.search_box).set_handler("click", self._search)
        self.options = self.add(Dials("Battle"))
        self.troops.offer(self.draft.troops, self._troop_entry, self._troop_words)
        self.troops.set_handler("move", self._follow_cursor)
        self.troops.set_handler("ok", self._set_up)
        self.troops.set_handler("right", self._set_up)
        self.troops.set_handler("cancel", self.close)
        self.options.set_handler("start", self._start)
        self.options.set_handler("party", lambda: self.game.open(PartyScreen(self.draft)))
        self.options.set_handler("cancel", lambda: self.activate(self.troops))
        self.options.set_handler("left", lambda: self.activate(self.troops))
        self.activate(self.troops)

    # Troops

    def _troop_entry(self, key: str) -> Entry:
        troop = self.database.troops[key]
        level = f"Lv {troop.level}" if troop.level else ""
        detail = key if self.database.system.rpg_maker else level
        return Entry("ok", wording.troop_name(self.database, key), detail, detail_ink="dim")

    def _troop_words(self, key: str) -> str:
        troop, enemies = self.database.troops[key], self.database.enemies
        return " ".join([key, troop.name, *(enemies[member.enemy].name for member in troop.lineup())])

    def _follow_cursor(self) -> None:
        self.draft.troop = self.troops.key or self.draft.troop

    def _search(self) -> None:
        self.activate(self.troops)
        self.troops.start_typing()

    def _set_up(self) -> None:
        self.troops.search_box.typing = False
        self.options.select(0)
        self.activate(self.options)

    # The rest of the set-up

    def _entries(self) -> list[Entry]:
        draft, heroes = self.draft, self.draft.heroes()
        start = Entry("start", "Start", ink="accent")
        names = ", ".join(hero.name for hero in heroes)
        room = self.options.inner.width - 12
        party = Entry(
            "party",
            "Party",
            "".join(text for text, _ in crop([(names, "")], room)),
            "Members, levels and equipment.",
            "This battle has its own cast." if draft.has_own_cast else "",
        )
        if not heroes:
            return [start._replace(refusal="There is nobody in the party."), party]
        levels = sorted({hero.level for hero in heroes})
        span = f"{levels[0]}–{levels[-1]}" if len(levels) > 1 else str(levels[0])
        stock = [times(self.database.items[key].name, n) for key, n in self._items_in_sight()]
        opening, meaning = OPENINGS[draft.opening]
        return [
            start,
            party,
            dial("Level", span, draft.shift_levels, "Everyone's level. The page keys go in tens."),
            dial("Bag", BAGS[draft.bag], self._turn_bag, ", ".join(stock) or "No items."),
            dial("Opening", opening, self._turn_opening, meaning),
        ]

    def _items_in_sight(self) -> list[tuple[str, int]]:
        stock = self._battle.setup.party.bag.items()
        return [(key, count) for key, count in stock if key in self.database.items][:20]

    def _turn_bag(self, steps: int) -> None:
        self.draft.bag = _turned(list(BAGS), self.draft.bag, steps)

    def _turn_opening(self, steps: int) -> None:
        partnered = any("partner" in hero.actor.tags for hero in self.draft.heroes())
        openings = [each for each in OPENINGS if each != "partner" or partnered or each == self.draft.opening]
        self.draft.opening = _turned(openings, self.draft.opening, steps)

    # Battles

    def _start(self) -> None:
        self._fight(self.draft.setup(fresh_seed() if self._seed is None else self._seed))

    def _fight(self, setup: Setup) -> None:
        self._warning = ""
        battle = Battle(self.database, setup, watched=True)
        screen = TrialScreen(battle, self._on_battle(battle))
        screen.way_out = "Back to the picker", screen.close
        self.game.open(screen, self._offer_rematch)

    def _offer_rematch(self, battle: Battle | None) -> None:
        self.activate(self.troops)
        if battle:
            again = partial(self._fight, battle.setup)
            self.game.open(RematchScreen(battle, self._start, again if self._seed is None else None))

    # Input and layout

    def press(self, press: Press) -> None:
        if self.troops.active and self.troops.take(press):
            return
        if press.action in ("pause", "help"):
            from tui_battle.ui.menus.help import HelpScreen
            from tui_battle.ui.menus.pause import PauseScreen

            self.game.open(PauseScreen() if press.action == "pause" else HelpScreen())
        else:
            super().press(press)

    def point(self, gesture: Gesture, x: int, y: int) -> None:
        self.activate_under((self.troops, self.options), gesture, x, y)
        super().point(gesture, x, y)

    def hints(self) -> Sequence[tuple[str, str]]:
        if self.troops.active:
            return self.troops.hints("Choose", "Back" if self.game.stack[0] is not self else "Quit")
        act = [("←→", "Change")] if self.options.on_dial else [("confirm", "Choose")]
        return [("↑↓", "Move"), *act, ("cancel", "Troops"), ("help", "Help")]

    def arrange_windows(self, width: int, height: int) -> None:
        if (setup := self.draft.setup()) != self._battle.setup:
            self._battle = Battle(self.database, setup)
        side, rest = Region(0, 0, width, height).split_vertical(min(max(width // 4, 28), 44))
        roomy = rest.width >= ROOM_FOR_FIGURES and height >= 30
        stage, below = rest.split_horizontal(-(min(height // 3, 15) if roomy else SET_UP_ROWS))
        self.troops.place(*side)
        if roomy:
            below, table = below.split_vertical(rest.width * 2 // 5)
            below, caption = below.split_horizontal(SET_UP_ROWS)
            self.figures.place(*table)
            sides = self._battle.state.foes, self._battle.state.heroes
            self.figures.paragraphs = figures_table(self.database, sides, table.width - 4)
        self.options.place(*below)
        self.options.set_entries(self._entries())
        self.caption.framed = roomy
        self.caption.paragraphs = [self._caption()]
        if not roomy:
            self.caption.paragraphs = [[gap(1), *crop(self._caption(), rest.width - 2)]]
            stage, caption = stage.split_horizontal(-1)
        self.caption.place(*caption)
        self.picture_window.place(*stage)
        self.picture_window.subject = setup.troop, tuple(hero.key for hero in self._battle.state.heroes)

    def _caption(self) -> Line:
        if self.options.active and self.options.entry.help:
            return [(self.options.entry.help, "dim")]
        if self._warning and self.troops.active and not self.troops.index:
            return [(self._warning, "warn")]
        troop = self.database.troops[self.draft.troop]
        return [(troop.description or wording.troop_roll(self.database, troop.id), "text")]


def _turned(choices: Sequence[Choice], present: Choice, steps: int) -> Choice:
    return choices[(choices.index(present) + (1 if steps > 0 else -1)) % len(choices)]
