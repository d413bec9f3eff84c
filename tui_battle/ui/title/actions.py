"""Where each entry of the title screen leads.

Each is a coroutine for a worker, and returns when the player is back at the title. Screens are imported
only when they are wanted, so that no choice waits for what another needs.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING

from tui_battle.campaign.run.seeds import fresh_seed
from tui_battle.database.faults import ContentError
from tui_battle.ui.modals.dialog import Dialog
from tui_battle.ui.screen import Result
from tui_battle.ui.text import spaced

if TYPE_CHECKING:
    from tui_battle.campaign.new_run import RunChoices
    from tui_battle.campaign.session import Session
    from tui_battle.database.model.records import Database
    from tui_battle.ui.app import GameApp
    from tui_battle.ui.title.library import Library


class TitleActions:
    def __init__(self, app: GameApp, library: Library) -> None:
        self._app, self._library = app, library

    async def resume(self) -> None:
        from tui_battle.campaign.session import Session

        runs = {f"{run.title}: {run.place}": run.pack for run in self._library.saved_runs()}
        pack = (
            await self._app.ask(Dialog("Continue", ["Which run?"], runs))
            if len(runs) > 1
            else next(iter(runs.values()), None)
        )
        if not pack:
            return
        try:
            session = Session.continued(pack, self._library.database)
        except ContentError as error:
            await self._explain(error)
            return
        with session:
            if await self._take_session(session) and await self._confirm_resume(session):
                await self._play(session)

    async def new_run(self) -> None:
        await self._with_a_tale("Choose a tale", self.open_tale)

    async def pasted_run(self, text: str) -> None:
        """A friend's lines name their tale, and the cursor starts on it."""
        from tui_battle.campaign.new_run import RunChoices
        from tui_battle.campaign.run.wording import tale_of
        from tui_battle.campaign.start import StartError, read_run_code
        from tui_battle.ui.title.new_run import seed_in

        async def begin(pack: str) -> bool:
            try:
                read_run_code(tale_of(self._library.database(pack)), seed)
            except StartError as error:
                await self._app.ask(Dialog("Seed", [str(error)]))
                return False
            return await self.open_tale(pack, RunChoices(seed))

        seed = seed_in(text)
        named = next((pack for pack in self._library.packs if f"play {pack} " in text), "")
        await self._with_a_tale("Which tale is this seed for?", begin, named)

    async def single_battle(self) -> None:
        async def pick(pack: str) -> None:
            from tui_battle.ui.workshop.picker import PickerScreen

            await self._app.ask(PickerScreen(self._library.database(pack), way_back="Back"))

        await self._with_a_tale("A single battle, from which tale?", pick)

    async def practice(self) -> None:
        from tui_battle.campaign.practice import exercises

        library = self._library
        timed = (pack for pack in library.packs if (tale := library.loaded(pack)) and exercises(tale, None))
        await self._with_a_tale("Practise the moves of which tale?", self.practise, next(timed, ""))

    async def practise(self, pack: str) -> None:
        """Another window may have the tale. Then nothing that is learned here is kept."""
        from tui_battle.campaign.practice import exercises
        from tui_battle.campaign.session import Session
        from tui_battle.campaign.storage.records import read_records
        from tui_battle.ui.practice.room import PracticeRoomScreen

        database = self._library.database(pack)
        with Session(database, pack) as session:
            records = read_records(pack) if session.in_use else session.records
            if found := exercises(database, None if self._app.settings.unlock_all else records):
                await self._app.ask(PracticeRoomScreen(database, found, records.timing))
            else:
                await self._app.ask(
                    Dialog("Practice", ["Nothing that you have met in this tale needs timing."])
                )

    async def demo(self) -> None:
        from tui_battle.ui.title.demo import show_demo

        if tales := await self._tales():
            await show_demo(self._app, list(tales.values()), fresh_seed())

    async def records(self) -> None:
        async def show(pack: str) -> None:
            from tui_battle.ui.title.records import RecordsScreen

            await self._app.ask(RecordsScreen(self._library.database(pack), pack))

        await self._with_a_tale("The records of which tale?", show)

    async def settings(self) -> None:
        from tui_battle.ui.modals.settings import SettingsScreen

        await self._app.ask(SettingsScreen())

    async def stranded(self) -> None:
        await self._app.ask(Dialog("Saved games", spaced(self._library.stranded_runs())))

    async def open_tale(self, pack: str, choices: RunChoices | None = None) -> bool:
        """Begin a run, but ask first if that would replace one. Returns whether one was played."""
        from tui_battle.campaign.new_run import RunChoices
        from tui_battle.campaign.session import Session
        from tui_battle.ui.title.new_run import NewRunScreen

        database = self._library.database(pack)
        with Session(database, pack) as session:
            had_to_wait = session.in_use
            if not await self._take_session(session):
                return False
            if had_to_wait and session.run:
                wanted = "old" if await self._confirm_resume(session) else None
            else:
                wanted = await self._new_or_old(session)
            if wanted is None:
                return False
            if wanted == "new":
                screen = NewRunScreen(
                    session, database, choices or RunChoices(), self._app.settings.unlock_all
                )
                if await self._app.ask(screen) is None:
                    return False
            await self._play(session)
        return True

    async def watch_run(self, pack: str, choices: RunChoices) -> None:
        from tui_battle.campaign.new_run import bot_run
        from tui_battle.ui.run.controller import RunController, UnsavedRun

        run = bot_run(self._library.database(pack), choices)
        self._library.unload()
        await RunController(self._app, UnsavedRun(run, pack)).play()

    async def _take_session(self, session: Session) -> bool:
        """False if another window has the tale and the player will not wait for it."""
        from tui_battle.campaign.session import IN_USE
        from tui_battle.ui.modals.saving import WaitingDialog

        if not session.in_use:
            return True
        waits = await self._ask(session, [IN_USE], {"Wait, and take the run over": True, "Go back": False})
        return bool(waits and await self._app.ask(WaitingDialog(session)))

    async def _confirm_resume(self, session: Session) -> bool:
        words = session.notices()
        if session.run and not (words or session.edits):
            return True
        ways = {"Continue from there": "old"} if session.run else {}
        words = words if words or session.edits else ["That run has ended."]
        return bool(await self._choose_way(session, words, ways, {"Back to the title": None}))

    async def _new_or_old(self, session: Session) -> str | None:
        words, run = session.notices(), session.run
        if run:
            words.append(
                f"A run is in progress: {run.state.name}, in act {run.state.act + 1}, {run.act.name}."
            )
            return await self._choose_way(
                session, words, {"Continue that run": "old"}, {"Replace it with a new run": "new"}
            )
        if session.occupied:
            others = {"Leave it as it is": None, "Put it aside and begin a new run": "new"}
            return await self._choose_way(session, words, {}, others)
        return await self._ask(session, words, {"Begin a new run": "new", "Back": None}) if words else "new"

    async def _choose_way(
        self, session: Session, words: list[str], ways_on: dict[str, str], others: Mapping[str, str | None]
    ) -> str | None:
        """If the pack has been edited, the ways on are the run as it was begun and as it would be now."""
        from tui_battle.campaign.storage.edits import AS_BEGUN, AS_EDITED

        if edits := session.edits:
            words = [*words, *edits.words]
            ways_on = ({AS_BEGUN: "old"} if session.run else {}) | (
                {AS_EDITED: "edited"} if edits.fits else {}
            )
        chosen = await self._ask(session, words, {**ways_on, **others})
        if chosen == "edited":
            session.take_edits()
        return chosen

    async def _ask(
        self, session: Session, words: list[str], choices: Mapping[str, Result | None]
    ) -> Result | None:
        return await self._app.ask(Dialog(session.tale.title, spaced(words), choices))

    async def _play(self, session: Session) -> None:
        from tui_battle.ui.run.controller import RunController

        self._library.unload()
        await RunController(self._app, session).play()
        session.save_battle()
        session.flush()
        if notices := session.notices():
            await self._app.ask(Dialog("Saved games", spaced(notices)))

    async def _with_a_tale(
        self, question: str, then: Callable[[str], Awaitable[bool | None]], first: str = ""
    ) -> None:
        """The question is asked again, until the player goes back or `then` says that it is done."""
        from tui_battle.ui.title.tale_select import TaleSelectScreen

        pack: str | None = first or self._library.packs[0]
        if pack and len(self._library.packs) == 1:
            await then(pack)
            return
        while pack := await self._app.ask(TaleSelectScreen(question, self._library, pack)):
            if await self._database(pack) and await then(pack):
                return

    async def _tales(self) -> dict[str, Database]:
        """None of them, if one is at fault."""
        tales = {}
        for pack in self._library.packs:
            if not (database := await self._database(pack)):
                return {}
            tales[pack] = database
        return tales

    async def _database(self, pack: str) -> Database | None:
        from tui_battle.campaign.run.wording import tale_of

        try:
            database = self._library.database(pack)
            tale_of(database)
        except ContentError as error:
            await self._explain(error)
            return None
        return database

    async def _explain(self, error: ContentError) -> None:
        await self._app.ask(Dialog("This tale can't be opened", [str(error)]))
