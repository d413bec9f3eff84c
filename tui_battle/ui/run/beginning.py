"""Setting out: the difficulty, the seed and the hero's name."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import cast

from tui_battle.campaign.run import wording
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.seeds import MOST_DIGITS, daily_seed, fresh_seed, parse_seed
from tui_battle.campaign.run.state import DifficultyName
from tui_battle.campaign.session import Session
from tui_battle.database.model.tale import Difficulty
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.text.explain import Fact
from tui_battle.ui.menus.facts import fact_lines
from tui_battle.ui.run import tableaux
from tui_battle.ui.run.dialog import Dialog
from tui_battle.ui.run.scene import SceneScreen
from tui_battle.ui.run.text_entry import Slate, TextEntry
from tui_battle.ui.text import Line
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow

_SEED_HELP = (
    "The seed decides the maps, the rewards and the dice. Give yours to a friend, and they get the same run. "
    "The daily seed is the same for everyone today."
)
_MENU_WIDTH = 32


class BeginningScreen(SceneScreen):
    """It closes with the run that it has begun, or with None. Nothing is replaced until then."""

    def __init__(self, session: Session, seed: int | None = None) -> None:
        super().__init__(session.database.art)
        self._session, self._seed, self._daily = session, seed, False
        self.menu = self.add(Menu(session.tale.title))
        self.page = self.add(TextWindow())
        self.menu.set_handler("ok", self._ask_name)
        self.menu.set_handler("seed", self._ask_seed)
        self.menu.set_handler("cancel", self.close)
        self._list_entries()
        self.menu.select(1)
        self.activate(self.menu)

    def hints(self) -> Sequence[tuple[str, str]]:
        return [*super().hints(), ("help", "Help")]

    def arrange_windows(self, width: int, height: int) -> None:
        database, entry = self._session.database, self.menu.entry
        scene = PosedScene(tableaux.first_backdrop(database), (tableaux.first_party(database, "ready"),))
        panel = self.set_scene(scene, width, height, 8)
        self.menu.place(panel.x, panel.y, _MENU_WIDTH, panel.height)
        self.page.place(panel.x + _MENU_WIDTH, panel.y, panel.width - _MENU_WIDTH, panel.height)
        figures = (
            _figures(getattr(self._session.tale, entry.value), self.page.inner.width) if entry.value else []
        )
        self.page.heading, self.page.paragraphs = entry.label, [entry.help, *figures]

    def _list_entries(self) -> None:
        levels = wording.difficulties(self._session.tale)
        seed = "Daily" if self._daily else "Random" if self._seed is None else str(self._seed)
        entries = [Entry("ok", level.label, help=level.help, value=level.key) for level in levels]
        self.menu.set_entries([*entries, Entry("seed", "Seed", seed, _SEED_HELP)])

    def _ask_seed(self) -> None:
        today = date.today()
        choices: dict[str, Callable[[], object]] = {
            "A random seed": partial(self._set_seed, None),
            f"The daily seed, for {today.isoformat()}": partial(self._set_seed, daily_seed(today), True),
            "Type a seed": self._type_seed,
        }
        self.game.open(Dialog("Seed", [_SEED_HELP], choices))

    def _type_seed(self) -> None:
        def accept(text: str) -> None:
            self.game.top.close()
            self._set_seed(parse_seed(text) if text else None)

        slate = Slate("Seed", "A number, or any words.", "", MOST_DIGITS)
        self.game.open(TextEntry(self.scenery.art, self._hero(), slate, accept))

    def _set_seed(self, seed: int | None, daily: bool = False) -> None:
        self._seed, self._daily = seed, daily
        self._list_entries()
        self.menu.select(1)

    def _ask_name(self) -> None:
        database, tale = self._session.database, self._session.tale
        slate = Slate("Name", "What is your hero called?", wording.default_name(database), tale.name_length)
        self.game.open(TextEntry(database.art, self._hero(), slate, self._begin_run))

    def _begin_run(self, name: str) -> None:
        seed = fresh_seed() if self._seed is None else self._seed
        difficulty = cast(DifficultyName, self.menu.entry.value)
        run: Run = self._session.begin(seed, difficulty, name, self._daily, replace=True)
        self.close(run)

    def _hero(self) -> PosedScene:
        database, tale = self._session.database, self._session.tale
        hero = tableaux.actors(database, [tale.named]) if tale.named else tableaux.first_party(database)[-1:]
        return PosedScene(tableaux.first_backdrop(database), (hero,))


def _figures(level: Difficulty, width: int) -> list[Line]:
    facts = [
        Fact("Enemy HP", f"{level.enemy_hp:.0%}"),
        Fact("Enemy damage", f"{level.enemy_damage:.0%}"),
        Fact("After a fight", f"recover {level.healing:.0%}"),
        Fact("At a camp", f"recover {level.rest:.0%}"),
    ]
    return fact_lines(facts, width)
