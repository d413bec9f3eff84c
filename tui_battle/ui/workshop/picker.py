"""The picker: choose a troop, set the battle up, fight it, and come back."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.setup import Opening
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.seeds import fresh_seed
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import plugin_warning, times
from tui_battle.ui.battle.controller import Autopilot
from tui_battle.ui.keymap import bind
from tui_battle.ui.modals.pause import PausableScreen
from tui_battle.ui.text import Line, crop, wrap
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.lines_panel import LinesPanel
from tui_battle.ui.widgets.menu import Entry, Menu
from tui_battle.ui.widgets.picture import Picture
from tui_battle.ui.widgets.search_list import SearchList
from tui_battle.ui.widgets.setting_rows import SettingRows, setting
from tui_battle.ui.workshop.draft import AS_MET, Bag, Draft
from tui_battle.ui.workshop.party_editor import PartyEditorScreen
from tui_battle.ui.workshop.preview import draw_battle, figures_table
from tui_battle.ui.workshop.rematch import RematchScreen
from tui_battle.ui.workshop.test_battle import TestBattleScreen

Choice = TypeVar("Choice")

BAGS: dict[Bag, str] = {"empty": "Empty", "modest": "Modest", "full": "Full"}
OPENINGS: dict[Opening, tuple[str, str]] = {
    "normal": ("Normal", "Neither side has the advantage."),
    "party": ("Party first", "The party catches the enemy off guard."),
    "partner": ("Partner first", "The partner strikes the first blow."),
    "enemy": ("Enemy first", "The enemy catches the party off guard."),
    "random": ("Random", "The dice decide, as in a chance encounter."),
}


class PickerScreen(PausableScreen[None]):
    """`on_battle` may keep each battle, or give it a bot. Without a `seed`, each battle has new dice."""

    CSS_PATH = "workshop.tcss"
    AUTO_FOCUS = "SearchList Menu"
    BINDINGS = [bind("cancel", "dismiss", "Back"), bind("pause", "pause")]

    def __init__(
        self,
        database: Database,
        draft: Draft | None = None,
        seed: int | None = None,
        on_battle: Callable[[Battle], Autopilot | None] = lambda battle: None,
        way_back: str = "Quit",
    ) -> None:
        super().__init__()
        self.database, self.draft = database, draft or Draft(database)
        self._seed, self._on_battle, self._way_back = seed, on_battle, way_back
        self._warning = plugin_warning(database)
        self._battle = Battle(database, self.draft.setup())
        self.preview = Picture(lambda *room: draw_battle(self._battle, *room))
        self.caption = LinesPanel(self._caption_lines, id="caption")
        self.fighters = LinesPanel(self._fighter_lines, "Fighters", id="fighters")
        self.troops = SearchList(database.system.title or "Troops", ok=self._set_up, right=self._set_up)
        back = self.troops.menu.focus
        self.options = SettingRows(
            "Battle", start=self._fight, party=self._edit_party, cancel=back, left=back
        )

    def compose(self) -> ComposeResult:
        yield self.troops
        with Vertical():
            yield self.preview
            yield Horizontal(Vertical(self.options, self.caption, id="set-up"), self.fighters, id="below")
        yield HintBar()

    def on_mount(self) -> None:
        self.troops.offer(self.draft.troops, self._troop_entry, self._troop_words)
        self.troops.menu.select(self.draft.troops.index(self.draft.troop))
        self.set_class(bool(self.draft.guide.chapters), "-chapters")
        self._show_draft()

    def on_screen_resume(self) -> None:
        self.app.sound.use(self.database)
        self.app.sound.music("title")

    def on_menu_highlighted(self, event: Menu.Highlighted) -> None:
        if event.menu is self.troops.menu:
            self.draft.troop = self.troops.key or self.draft.troop
            self._show_draft()
        else:
            self.caption.rewind()

    def on_descendant_focus(self) -> None:
        self.caption.rewind()

    def hint_for(self, binding: Binding) -> str:
        if self.focused is self.options:
            return self.options.hint_for(
                binding.id, "Troops" if binding.id == "cancel" else binding.description
            )
        return self._way_back if binding.action == "dismiss" else binding.description

    @on(SettingRows.Changed)
    def _show_draft(self) -> None:
        if (setup := self.draft.setup()) != self._battle.setup:
            self._battle = Battle(self.database, setup)
        self.preview.show((setup.troop, tuple(hero.key for hero in self._battle.state.heroes)))
        self.options.set_entries(self._entries())
        self.fighters.rewind()
        self.caption.rewind()

    # Troops

    def _troop_entry(self, key: str) -> Entry:
        troop = self.database.troops[key]
        level = f"Lv {troop.level}" if troop.level else ""
        detail = key if self.database.system.rpg_maker else level
        return Entry("ok", wording.troop_name(self.database, key), detail, detail_colour="dim")

    def _troop_words(self, key: str) -> str:
        troop, enemies = self.database.troops[key], self.database.enemies
        places = self.draft.guide.places.get(key, ())
        return " ".join(
            [key, troop.name, *places, *(enemies[member.enemy].name for member in troop.lineup())]
        )

    def _set_up(self) -> None:
        self.options.select(0)
        self.options.focus()

    # The rest of the set-up

    def _entries(self) -> list[Entry]:
        draft, heroes = self.draft, self.draft.heroes()
        start = Entry("start", "Start", colour="accent")
        names = ", ".join(hero.name for hero in heroes)
        party = Entry(
            "party",
            "Party",
            names,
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
            setting(
                "Level", span, draft.shift_levels, "Everyone's level. The page keys go in tens.", in_tens=True
            ),
            setting("Bag", BAGS[draft.bag], self._turn_bag, ", ".join(stock) or "No items."),
            setting("Opening", opening, self._turn_opening, meaning),
            *self._chapter_entry(),
        ]

    def _chapter_entry(self) -> list[Entry]:
        draft, names = self.draft, self.draft.guide.chapters
        if not names:
            return []
        key = draft.chapter_in_force
        shown = {"": "None", AS_MET: "Where it is met"}.get(draft.chapter, key)
        meaning = f"The party of chapter {key}: {names[key]}." if key else "The usual party for a test."
        return [setting("Chapter", shown, self._turn_chapter, meaning)]

    def _turn_chapter(self, steps: int) -> None:
        self.draft.take_chapter(_turned(["", AS_MET, *self.draft.guide.chapters], self.draft.chapter, steps))

    def _items_in_sight(self) -> list[tuple[str, int]]:
        stock = self._battle.setup.party.bag.items()
        return [(key, count) for key, count in stock if key in self.database.items][:20]

    def _turn_bag(self, steps: int) -> None:
        self.draft.bag = _turned(list(BAGS), self.draft.bag, steps)

    def _turn_opening(self, steps: int) -> None:
        partnered = any("partner" in hero.actor.tags for hero in self.draft.heroes())
        openings = [each for each in OPENINGS if each != "partner" or partnered or each == self.draft.opening]
        self.draft.opening = _turned(openings, self.draft.opening, steps)

    def _edit_party(self) -> None:
        self.app.push_screen(PartyEditorScreen(self.draft), lambda _: self._show_draft())

    # Battles

    @work
    async def _fight(self) -> None:
        self._warning = ""
        rematch: str | None = "new dice"
        while rematch:
            if rematch == "new dice":
                setup = self.draft.setup(fresh_seed() if self._seed is None else self._seed)
            battle = Battle(self.database, setup, watched=True)
            screen = TestBattleScreen(battle, self._on_battle(battle))
            screen.way_out = "Back to the picker", screen.dismiss
            ended = await self.app.ask(screen)
            self.set_focus(self.troops.menu)
            rematch = await self.app.ask(RematchScreen(battle, self._seed is None)) if ended else None

    # Words

    def _fighter_lines(self, width: int) -> list[Line]:
        return figures_table(self.database, (self._battle.state.foes, self._battle.state.heroes), width)

    def _caption_lines(self, width: int) -> list[Line]:
        return (
            wrap(self._caption(), width) if self.caption.size.height > 1 else [crop(self._caption(), width)]
        )

    def _caption(self) -> Line:
        setting_up = self.focused is self.options
        if setting_up and self.options.entry.help:
            return [(self.options.entry.help, "dim")]
        if self._warning and not (setting_up or self.troops.menu.index):
            return [(self._warning, "warn")]
        troop = self.database.troops[self.draft.troop]
        about = troop.description or wording.troop_roll(self.database, troop.id)
        if not (places := self.draft.guide.places.get(troop.id)):
            return [(about, "text")]
        where = places[0] + f" and {len(places) - 1} more" * (len(places) > 1)
        flags = ", no escape" * (not troop.can_escape) + ", may be lost" * troop.can_lose
        return [(f"{where}{flags}. ", "accent"), (about, "text")]


def _turned(choices: Sequence[Choice], present: Choice, steps: int) -> Choice:
    return choices[(choices.index(present) + (1 if steps > 0 else -1)) % len(choices)]
