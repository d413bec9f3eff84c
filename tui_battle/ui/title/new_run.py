"""Setting out: the difficulty, the seed and the hero's name."""

from datetime import date

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal

from tui_battle.campaign.run import wording
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.seeds import MOST_DIGITS, daily_seed, fresh_seed, parse_seed
from tui_battle.campaign.session import Session
from tui_battle.database.model.records import Database
from tui_battle.database.model.tale import Difficulty
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.text.explain import Fact
from tui_battle.ui.keymap import bind
from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.run import scenes
from tui_battle.ui.run.scene_screen import SceneScreen
from tui_battle.ui.text import Line, wrap
from tui_battle.ui.title.name_entry import NameEntryScreen
from tui_battle.ui.widgets.facts import fact_lines
from tui_battle.ui.widgets.lines_panel import LinesPanel
from tui_battle.ui.widgets.menu import Entry, Menu

_SEED_HELP = (
    "The seed decides the maps, the rewards and the dice. Give yours to a friend, and they get the same run. "
    "The daily seed is the same for everyone today."
)


class NewRunScreen(SceneScreen[Run]):
    """Its result is the run that it has begun. Nothing is replaced until then."""

    BINDINGS = [bind("cancel", "dismiss", "Back"), bind("pause", "pause")]

    def __init__(self, session: Session, database: Database, seed: int | None = None) -> None:
        super().__init__(database.art)
        self._session, self._database, self._tale = session, database, wording.tale_of(database)
        self._seed, self._daily = seed, False
        self.menu = Menu(self._tale.title, difficulty=self._ask_name, seed=self._ask_seed)
        self.page = LinesPanel(self._about)

    def compose_panel(self) -> ComposeResult:
        yield Horizontal(self.menu, self.page)

    def scene(self) -> PosedScene:
        return PosedScene(
            scenes.first_backdrop(self._database), (scenes.first_party(self._database, "ready"),)
        )

    def on_mount(self) -> None:
        self._list_entries()

    def on_menu_highlighted(self) -> None:
        self.page.set_title(self.menu.entry.label)
        self.page.rewind()

    def _list_entries(self) -> None:
        levels = wording.difficulties(self._tale)
        seed = "Daily" if self._daily else "Random" if self._seed is None else str(self._seed)
        entries = [Entry("difficulty", level.label, help=level.help, value=level.key) for level in levels]
        self.menu.set_entries([*entries, Entry("seed", "Seed", seed, _SEED_HELP)], 1)
        self.on_menu_highlighted()

    def _about(self, width: int) -> list[Line]:
        entry = self.menu.entry
        figures = _figures(getattr(self._tale, entry.value), width) if entry.value else []
        return [*wrap(entry.help, width), *figures]

    @work
    async def _ask_seed(self) -> None:
        today = date.today()
        choices = {
            "A random seed": "random",
            f"The daily seed, for {today.isoformat()}": "daily",
            "Type a seed": "typed",
        }
        if not (choice := await self.app.ask(Dialog("Seed", [_SEED_HELP], choices))):
            return
        text = (
            await self._ask_text("Seed", "A number, or any words.", MOST_DIGITS) if choice == "typed" else ""
        )
        if text is not None:
            self._daily = choice == "daily"
            self._seed = daily_seed(today) if self._daily else parse_seed(text) if text else None
            self._list_entries()

    @work
    async def _ask_name(self) -> None:
        difficulty, suggestion = self.menu.entry.value, wording.default_name(self._database)
        name = await self._ask_text("Name", "What is your hero called?", self._tale.name_length, suggestion)
        if name is not None:
            seed = fresh_seed() if self._seed is None else self._seed
            self.dismiss(self._session.begin(seed, difficulty, name, self._daily, replace=True))

    async def _ask_text(self, title: str, question: str, longest: int, suggestion: str = "") -> str | None:
        database, named = self._database, self._tale.named
        hero = scenes.actors(database, [named]) if named else scenes.first_party(database)[-1:]
        scene = PosedScene(scenes.first_backdrop(database), (hero,))
        return await self.app.ask(NameEntryScreen(database.art, scene, title, question, longest, suggestion))


def _figures(level: Difficulty, width: int) -> list[Line]:
    facts = [
        Fact("Enemy HP", f"{level.enemy_hp:.0%}"),
        Fact("Enemy damage", f"{level.enemy_damage:.0%}"),
        Fact("After a fight", f"recover {level.healing:.0%}"),
        Fact("At a camp", f"recover {level.rest:.0%}"),
    ]
    return fact_lines(facts, width)
