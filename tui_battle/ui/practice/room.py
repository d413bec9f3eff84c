"""The choice of a move to practise."""

from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from tui_battle.campaign.practice import Exercise, home_of, practice_battle
from tui_battle.campaign.run.seeds import fresh_seed
from tui_battle.campaign.storage.timing_record import TimingRecord
from tui_battle.database.model.records import Database
from tui_battle.stage.stills.posed_scene import PosedScene
from tui_battle.stage.stills.still import Placed
from tui_battle.text.explain.entries import command_in_words
from tui_battle.ui import workshop
from tui_battle.ui.keymap import bind
from tui_battle.ui.modals.pause import PausableScreen
from tui_battle.ui.practice.exercise import ExerciseScreen
from tui_battle.ui.text import Line
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry
from tui_battle.ui.widgets.scenery import Scenery
from tui_battle.ui.widgets.search_list import SearchList
from tui_battle.ui.widgets.text_panel import TextPanel


class PracticeRoomScreen(PausableScreen[None]):
    """There must be at least one exercise. What the player learns goes into `record`."""

    CSS_PATH = Path(workshop.__file__).with_name("workshop.tcss")
    AUTO_FOCUS = "SearchList Menu"
    BINDINGS = [bind("cancel", "dismiss", "Back"), bind("pause", "pause")]

    def __init__(self, database: Database, exercises: list[Exercise], record: TimingRecord) -> None:
        super().__init__()
        self._database, self._record = database, record
        self._exercises = {" ".join(exercise): exercise for exercise in exercises}
        self._chosen = exercises[0]
        self.moves = SearchList("Practice", ok=self._practise)
        self.preview = Scenery(database.art)
        self.about = TextPanel()

    def compose(self) -> ComposeResult:
        yield self.moves
        yield Vertical(self.preview, self.about)
        yield HintBar()

    def on_mount(self) -> None:
        self.moves.offer(list(self._exercises), self._entry, lambda key: " ".join(self._names(key)))

    def on_screen_resume(self) -> None:
        self.app.sound.use(self._database)
        self.app.sound.music("title")
        self.on_menu_highlighted()

    def on_menu_highlighted(self) -> None:
        if key := self.moves.key:
            self._chosen = self._exercises[key]
            self.preview.show(self._scene(self._chosen))
            self.about.set_title(": ".join(reversed(self._names(key))))
            self.about.update(self._described(self._chosen))

    def hint_for(self, binding: Binding) -> str:
        return "Practise" if binding.id == "confirm" else binding.description

    def _names(self, key: str) -> tuple[str, str]:
        """The move's, and its user's."""
        database, (skill, hero, enemy) = self._database, self._exercises[key]
        return database.skills[skill].name, (database.actors[hero] if hero else database.enemies[enemy]).name

    def _entry(self, key: str) -> Entry:
        return Entry("ok", *self._names(key), detail_colour="info" if self._exercises[key].hero else "warn")

    def _scene(self, exercise: Exercise) -> PosedScene:
        database = self._database
        if exercise.hero:
            hero = database.actors[exercise.hero]
            user = Placed(hero.sprite, name=hero.name, pose="attack", side="party")
        else:
            enemy = database.enemies[exercise.enemy]
            user = Placed(enemy.sprite, name=enemy.name, facing_left=True)
        return PosedScene(home_of(database, exercise).backdrop or database.system.backdrop, ((user,),))

    def _described(self, exercise: Exercise) -> list[str | Line]:
        skill, best = self._database.skills[exercise.skill], self._record.chains.get(exercise.skill, 0)
        lines: list[str | Line] = [skill.description, [(command_in_words(skill.command), "info")]]
        if best and exercise.hero:
            lines.append([(f"Your record is {best} in a row.", "gold")])
        return list(filter(None, lines))

    @work
    async def _practise(self) -> None:
        battle = practice_battle(self._database, self._chosen, fresh_seed())
        await self.app.ask(ExerciseScreen(battle, self._record))
