"""Where each entry of the title screen leads."""

from collections.abc import Callable, Mapping
from functools import partial

from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.seeds import fresh_seed
from tui_battle.campaign.run.wording import tale_of
from tui_battle.campaign.session import Session
from tui_battle.database.faults import ContentError
from tui_battle.database.model.records import Database
from tui_battle.ui.app import GameApp
from tui_battle.ui.menus.settings import SettingsScreen
from tui_battle.ui.picker.screen import PickerScreen
from tui_battle.ui.run.beginning import BeginningScreen
from tui_battle.ui.run.dialog import Dialog
from tui_battle.ui.run.journey import Journey
from tui_battle.ui.run.library import Library
from tui_battle.ui.run.records import RecordsScreen
from tui_battle.ui.run.tales import TaleChoice
from tui_battle.ui.run.watching import Unsaved, show_demo
from tui_battle.ui.text import spaced


class Lobby:
    """A session that it opens is handed to a journey or closed, so that no tale is left locked."""

    def __init__(self, game: GameApp, library: Library) -> None:
        self._game, self._library = game, library

    def resume(self) -> None:
        runs = self._library.saved_runs()
        if len(runs) == 1:
            self._resume(runs[0].pack)
        elif runs:
            choices = {f"{run.title}: {run.place}": partial(self._resume, run.pack) for run in runs}
            self._game.open(Dialog("Continue", ["Which run?"], choices))

    def new_run(self) -> None:
        self._with_a_tale("Choose a tale", self.open_tale)

    def single_battle(self) -> None:
        self._with_a_tale("A single battle, from which tale?", self._pick_battle)

    def demo(self) -> None:
        if tales := self._tales():
            show_demo(self._game, list(tales.values()), fresh_seed())

    def records(self) -> None:
        def show(pack: str) -> None:
            self._game.open(RecordsScreen(self._library.database(pack), pack))

        self._with_a_tale("The records of which tale?", show)

    def settings(self) -> None:
        self._game.open(SettingsScreen())

    def open_tale(self, pack: str, seed: int | None = None) -> None:
        """Begin a run, but ask first if that would replace one."""
        session = Session(self._library.database(pack), pack)
        words, run = session.notices(), session.run
        begin = partial(self._begin, session, seed)
        if run:
            words.append(
                f"A run is in progress: {run.state.name}, in act {run.state.act + 1}, {run.act.name}."
            )
            choices = {
                "Continue that run": partial(self._set_out, session),
                "Replace it with a new run": begin,
            }
            self._ask(session, words, choices)
        elif session.occupied:
            self._ask(session, words, {"Leave it as it is": None, "Put it aside and begin a new run": begin})
        elif words:
            self._ask(session, words, {"Begin a new run": begin, "Back": None})
        else:
            begin()

    def watch_run(self, pack: str, seed: int | None = None) -> None:
        run = Run.begin(self._library.database(pack), fresh_seed() if seed is None else seed)
        Journey(self._game, Unsaved(run)).go_on()

    def _resume(self, pack: str) -> None:
        if not (database := self._database(pack)):
            return
        session = Session(database, pack)
        words = session.notices()
        if session.run and not words:
            self._set_out(session)
        else:
            go_on = {"Continue from there": partial(self._set_out, session)} if session.run else {}
            self._ask(session, words or ["That run has ended."], {**go_on, "Back to the title": None})

    def _ask(
        self, session: Session, words: list[str], choices: Mapping[str, Callable[[], object] | None]
    ) -> None:
        dialog = Dialog(session.tale.title, spaced(words), choices)
        self._game.open(dialog, lambda chosen: None if chosen else session.close())

    def _begin(self, session: Session, seed: int | None) -> None:
        self._game.open(
            BeginningScreen(session, seed), lambda run: self._set_out(session) if run else session.close()
        )

    def _set_out(self, session: Session) -> None:
        """A run lies straight over the title, which is where leaving it leads."""
        if above := self._game.stack[1:]:
            above[0].close()
        Journey(self._game, session).go_on()

    def _pick_battle(self, pack: str) -> None:
        self._game.open(PickerScreen(self._library.database(pack)))

    def _with_a_tale(self, question: str, then: Callable[[str], object]) -> None:
        if len(self._library.packs) == 1:
            then(self._library.packs[0])
        elif tales := self._tales():
            saved = {run.pack for run in self._library.saved_runs()}
            self._game.open(TaleChoice(question, tales, saved, then))

    def _tales(self) -> dict[str, Database]:
        """None of them, if one is at fault."""
        tales = {}
        for pack in self._library.packs:
            if not (database := self._database(pack)):
                return {}
            tales[pack] = database
        return tales

    def _database(self, pack: str) -> Database | None:
        """A saved run may name a pack that has since been moved, broken or left without a tale."""
        try:
            database = self._library.database(pack)
            tale_of(database)
        except ContentError as error:
            self._game.open(Dialog("This tale can't be opened", [str(error)]))
            return None
        return database
