"""A tale as a player has it open: its run, saved after every decision, and its records."""

import time
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from datetime import date
from pathlib import Path
from typing import Self

from msgspec import structs

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command, IllegalAnswerError
from tui_battle.campaign.run import party, wording
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.state import RunState
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage import editions, replays
from tui_battle.campaign.storage.edits import Edits, carried_over
from tui_battle.campaign.storage.moved_packs import folder_for
from tui_battle.campaign.storage.records import RECORDS_FILE, REPLAYS_FOLDER, UNFINISHED, PastRun, Records
from tui_battle.campaign.storage.save_folder import SaveFolder, folder_of, peek
from tui_battle.campaign.storage.saves import SAVE_FILE, BattleSoFar, Save
from tui_battle.campaign.storage.writer import InUseError
from tui_battle.database import loading
from tui_battle.database.faults import ContentError, printable
from tui_battle.database.fingerprint import fingerprint
from tui_battle.database.loading import BUILT_IN, place_of
from tui_battle.database.model.records import Database
from tui_battle.files import path_as_text

REPLAYS_KEPT = 10
ACHIEVEMENT = "Achievement: "
"""How the notice of one begins."""
IN_USE = "This tale is open in another window. Only one window at a time can save its run."


class RunInProgressError(Exception):
    """Beginning a run would replace one, and the player has not said so."""


class Session:
    """The one way to a saved run, for the screens and for plain text alike.

    `database` and `tale` are those of the run's own edition while there is a run, and otherwise today's.
    """

    def __init__(self, database: Database, pack: str, is_current: bool = True) -> None:
        """`pack` is the name or path that the database was loaded by. Check `in_use` before playing."""
        self.database, self.pack, self.tale = database, place_of(pack), wording.tale_of(database)
        self.current = database
        """The content that a new run has. Unless `is_current`, an edition is standing in for it."""
        self.run: Run | None = None
        self.records = Records()
        self.edits: Edits | None = None
        """Set if the author has changed the pack since the run began."""
        self._is_current = is_current
        self._begun, self._edition, self._failing = 0.0, "", False
        self._so_far: BattleSoFar | None = None
        self._battle: Battle | None = None
        self._foes: set[str] = set()
        self._notices: list[str] = []
        self._timing_stored = deepcopy(self.records.timing)
        self._held: SaveFolder | None = None
        self.take_over()

    @classmethod
    def continued(cls, pack: str, load: Callable[[str], Database] = loading.load) -> Self:
        """Open a saved run. It goes on even if its pack is gone or broken; if it can't, this raises why."""
        try:
            return cls(load(pack), pack)
        except ContentError:
            save = peek(folder_of(pack) / SAVE_FILE, Save)
            if not (save and (edition := editions.read(save.edition_name))):
                raise
        session = cls(editions.completed(edition, None), pack, is_current=False)
        session._tell(f"The pack no longer loads from {pack}, so the run goes on as it was begun.")
        return session

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def in_use(self) -> bool:
        """Another window has the tale, so there is nothing to play here until `take_over` succeeds."""
        return self._held is None

    def take_over(self) -> bool:
        """Hold the tale and read its files, unless another window still has it."""
        if self._held is None:
            try:
                self._held = SaveFolder(folder_for(self.current, self.pack), self._tell)
            except InUseError:
                return False
            try:
                self._read()
            except BaseException:
                self.close()  # or the tale would stay locked, with nobody to let it go
                raise
        return True

    @property
    def occupied(self) -> bool:
        """A new run would take the place of one in progress, or of a save that can't be used."""
        return self.in_use or (self.run is not None and not self.run.over) or self._has_unused_save()

    def notices(self) -> list[str]:
        """What the player should be told, each given once."""
        failure = self._held.failure if self._held else ""
        if bool(failure) != self._failing:
            advice = "What was saved before is safe, and the game will keep trying."
            self._tell(f"{failure} {advice}" if failure else "Saving works again.")
            self._failing = bool(failure)
        notices, self._notices = self._notices, []
        return notices

    def take_edits(self) -> Run:
        """Go on with the edited content, for good."""
        if not (self.edits and self.edits.state):
            raise IllegalAnswerError("The run can't go on with the edited content.")
        state = self.edits.state
        if self._battle_would_restart(state):
            self._so_far = None
        state.party = party.settled(self.current, state.party)
        return self._go_on(Run(self.current, state))

    def begin(self, start: Start, name: str = "", replace: bool = False) -> Run:
        run = Run.begin(self.current, start, name)
        if self.occupied and not replace:
            raise RunInProgressError(f"A run of {self.tale.title} is in progress.")
        if self.run and not self.run.over and not self.run.won:
            self._note_run(self.run, f"{UNFINISHED} in {self.run.act.name}.")
        if self._has_unused_save():
            self._folder.clear(self._save_file)
        self._begun, self._so_far = time.time(), None
        return self._go_on(run)

    def answer(self, answer: Command) -> None:
        run = self._running()
        run.answer(answer)
        self._keep_up(run)

    def battle(self, watched: bool = False) -> Battle:
        """The battle that the run asks for, just after the last answer that was saved."""
        request = self._running().request
        if request is None or request.setup is None:
            raise IllegalAnswerError("The run is not waiting for a battle.")
        self._battle = self._resumed(watched) or Battle(self.database, request.setup, watched=watched)
        self._foes = set(self.database.troops[request.setup.troop].in_sight())
        self._meet_foes(self._battle)
        return self._battle

    def save_battle(self) -> None:
        """Does nothing unless the battle has taken an answer since the last call, or its timer has moved."""
        battle, so_far = self._battle, self._so_far
        saved = (len(so_far.answers), so_far.timer_seconds) if so_far else (0, 0)
        if battle and (len(battle.answers), battle.timer_seconds) != saved:
            answers = tuple(battle.answers)
            self._so_far = BattleSoFar(battle.setup, answers, battle.timer_seconds)
            self._meet_foes(battle)
            self._store_timing()
            self._save(self._running())

    def finish_battle(self) -> None:
        run, battle = self._running(), self._battle
        if battle is None:
            raise IllegalAnswerError("No battle has been begun.")
        run.finish_battle(battle)
        self._so_far = self._battle = None
        self._meet_foes(battle)
        records = self.records
        if battle.outcome == "victory":
            records.beaten |= self._foes
        records.battles += 1
        self._store_records()
        self._keep_up(run)
        replay, stale = self._replay_file(records.battles), self._replay_file(records.battles - REPLAYS_KEPT)
        self._folder.put(
            {replay: replays.encode(replays.record(self.pack, battle, self._edition)), stale: None}
        )

    def last_replay(self) -> replays.Replay | None:
        """The latest battle that was finished, if it was kept and is of this edition."""
        self.flush()
        with suppress(ContentError, OSError):
            replay = replays.read_replay(self._replay_file(self.records.battles))
            replays.verify(replay, self.database)
            return replay
        return None

    def is_saving(self) -> bool:
        """A decision made now would wait for the last one to reach the disk."""
        return not self.in_use and self._folder.is_behind(self._save_file)

    def flush(self) -> None:
        """Wait until all that has been decided is on disk."""
        self._folder.flush()

    def close(self) -> None:
        """What can't be written yet is kept, and tried again until the game ends."""
        if self._held:
            self.save_battle()
            self._store_timing()
            self._held.close()

    @property
    def _folder(self) -> SaveFolder:
        if self._held is None:
            raise IllegalAnswerError(IN_USE)
        return self._held

    @property
    def _save_file(self) -> Path:
        return self._folder.folder / SAVE_FILE

    def _tell(self, notice: str) -> None:
        self._notices.append(printable(notice))

    def _running(self) -> Run:
        if self.run is None:
            raise IllegalAnswerError("No run has been begun.")
        return self.run

    def _has_unused_save(self) -> bool:
        return self._folder.is_barred(self._save_file) or (self.run is None and self.edits is not None)

    def _read(self) -> None:
        folder, place = self._folder, path_as_text(self.pack)
        records = folder.fetch(folder.folder / RECORDS_FILE, Records, "file of records")
        save = folder.fetch(self._save_file, Save, "saved run")
        self.records = records or Records()
        self._timing_stored = deepcopy(self.records.timing)
        known_as = self.records.pack, self.records.title
        self.records.pack, self.records.title = place, self.tale.title
        if records and self.pack not in BUILT_IN and known_as != (place, self.tale.title):
            self._store_records()
        if save and save.pack != place:
            self._tell(f"The pack has moved. Its run and records have come with it from {save.pack}.")
            folder.store(self._save_file, save := structs.replace(save, pack=place))
        if save:
            self._resume(save)

    def _resume(self, save: Save) -> None:
        self._begun, self._so_far, today = save.begun, save.battle, self.current
        edition = editions.read(name := save.edition_name)
        edits = carried_over(save.state, edition, today)
        if edition and not carried_over(save.state, edition, edition).losses:
            is_same = self._is_current and editions.is_same(edition, today)
            self._use(Run(today if is_same else editions.completed(edition, today), save.state), name)
            if self._is_current and not is_same and self.pack not in BUILT_IN:
                self._offer(edits)
        elif edits.losses or name not in ("", editions.name_of(today)):
            self._offer(edits._replace(has_edition=False))
        else:  # release 1.0 kept no copy of a maker's pack, or the copy has been lost
            self._go_on(Run(today, save.state))

    def _offer(self, edits: Edits) -> None:
        if edits.state and self._battle_would_restart(edits.state):
            edits.losses.append("the turns of the battle in progress, which starts again")
        self.edits = edits

    def _battle_would_restart(self, edited: RunState) -> bool:
        if self._so_far is None:
            return False
        if self.run is None or fingerprint(self.database) != fingerprint(self.current):
            return True
        request = Run(self.current, edited).request
        return request is None or request.setup != self._so_far.setup

    def _use(self, run: Run, edition: str) -> None:
        self.run, self.database, self.tale, self._edition = run, run.database, run.tale, edition

    def _go_on(self, run: Run) -> Run:
        """Take up a run on today's content, and keep a copy of that before the save that names it."""
        self._use(run, editions.name_of(run.database))
        self.edits = self._battle = None
        copy = editions.file_in(self._folder.folder, self._edition)
        if not editions.contents(copy):
            self._folder.put({copy: editions.compressed(run.database)})
        self._save(run)
        return run

    def _resumed(self, watched: bool) -> Battle | None:
        so_far, request = self._so_far, self._running().request
        if so_far is None:
            return None
        if request and so_far.setup == request.setup:
            with suppress(IllegalAnswerError):
                battle = Battle.resumed(self.database, so_far.setup, so_far.answers, watched)
                battle.timer_seconds = so_far.timer_seconds or battle.timer_seconds
                return battle
        self._so_far = None
        self._tell("The saved battle no longer fits its content, so it starts again. The run goes on.")
        return None

    def _store_records(self) -> None:
        self._timing_stored = deepcopy(self.records.timing)
        self._folder.store(self._folder.folder / RECORDS_FILE, self.records)

    def _store_timing(self) -> None:
        """Keep what the player has learned, and any record, if it has changed."""
        if self.records.timing != self._timing_stored:
            self._store_records()

    def _meet_foes(self, battle: Battle) -> None:
        for foe in (*battle.state.replaced, *battle.state.foes):
            if not foe.hidden:
                self._foes |= {foe.kind, *foe.past_forms}
        if not self._foes <= self.records.met:
            self.records.met |= self._foes
            self._store_records()

    def _keep_up(self, run: Run) -> None:
        """Records go first, so that a run's save is never deleted before its history is written."""
        earned = self.records.award(self.database, run.facts(), date.today().isoformat())
        for feat in earned:
            self._tell(f"{ACHIEVEMENT}{feat.name}. {wording.feat_help(self.database, feat)}")
        if run.won:
            if run.state.difficulty != "story":
                self.records.rungs = max(self.records.rungs, run.state.rung + 1)
            self._note_run(run, f"Finished {self.tale.title}.")
        elif run.over:
            self._note_run(run, run.downfall())
        elif earned:
            self._store_records()
        self._save(run)

    def _note_run(self, run: Run, result: str) -> None:
        day, name = date.today().isoformat(), run.state.name
        past = PastRun(
            begun=self._begun, day=day, name=name, won=run.won, result=result, summary=run.summary()
        )
        self.records.note_run(past)
        self._store_records()

    def _save(self, run: Run) -> None:
        state = run.state
        save = Save(
            pack=path_as_text(self.pack),
            title=self.tale.title,
            place=f"{state.name}, act {state.act + 1}: {run.act.name}",
            begun=self._begun,
            saved=time.time(),
            state=state,
            battle=self._so_far,
            edition=self._edition,
        )
        self._folder.catch_up(self._save_file)  # so that a kill loses this decision at most
        self._folder.store(self._save_file, None if run.over else save)

    def _replay_file(self, number: int) -> Path:
        return self._folder.folder / REPLAYS_FOLDER / f"battle-{number:04}.json"
