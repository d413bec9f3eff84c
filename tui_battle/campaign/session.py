"""A tale as a player has it open: its run, saved after every decision, and its records."""

import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Self

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Command, IllegalAnswerError
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.state import DifficultyName
from tui_battle.campaign.storage import editions, replays
from tui_battle.campaign.storage.records import RECORDS_FILE, REPLAYS_FOLDER, PastRun, Records
from tui_battle.campaign.storage.save_folder import SaveFolder
from tui_battle.campaign.storage.saves import SAVE_FILE, BattleSoFar, Save, missing_content
from tui_battle.database.loading import BUILT_IN, fingerprint, place_of
from tui_battle.database.model.records import Database

REPLAYS_KEPT = 10
MOST_MISSING_NAMED = 3
ACHIEVEMENT = "Achievement: "
"""How the notice of one begins."""


class RunInProgressError(Exception):
    """Beginning a run would replace one, and the player has not said so."""


class Session:
    """The one way to a saved run, for the screens and for plain text alike."""

    def __init__(self, database: Database, pack: str) -> None:
        """`pack` is the name or path that the database was loaded by."""
        self.database, self.pack, self.tale = database, place_of(pack), wording.tale_of(database)
        self.run: Run | None = None
        self._fingerprint = fingerprint(database)
        self._begun, self._edition, self._current = 0.0, "", database
        self._so_far: BattleSoFar | None = None
        self._battle: Battle | None = None
        self._foes: set[str] = set()
        self._shelf = shelf = SaveFolder(pack)
        self._save_file, self._records_file = shelf.folder / SAVE_FILE, shelf.folder / RECORDS_FILE
        self.records = shelf.fetch(self._records_file, Records, "file of records") or Records()
        if save := shelf.fetch(self._save_file, Save, "saved run"):
            self._resume(save)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def occupied(self) -> bool:
        """A new run would take the place of one in progress, or of a save that can't be used."""
        return (self.run is not None and not self.run.over) or self._save_file in self._shelf.barred

    def notices(self) -> list[str]:
        """What the player should be told, each given once."""
        waiting = self._shelf.notices
        return [waiting.popleft() for _ in range(len(waiting))]

    def begin(
        self,
        seed: int,
        difficulty: DifficultyName = "normal",
        name: str = "",
        daily: bool = False,
        replace: bool = False,
    ) -> Run:
        if self.occupied and not replace:
            raise RunInProgressError(f"A run of {self.tale.title} is in progress.")
        if self.run and not self.run.over and not self.run.won:
            self._note_run(self.run, f"Left unfinished in {self.run.act.name}.")
        self._shelf.clear(self._save_file)
        self._use(self._current, editions.name_of(self._current))
        self.run = Run.begin(self.database, seed, difficulty, name, daily)
        self._begun, self._so_far, self._battle = time.time(), None, None
        self._save(self.run)
        return self.run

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
            self._so_far = BattleSoFar(self._fingerprint, battle.setup, answers, battle.timer_seconds)
            self._meet_foes(battle)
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
        self._shelf.store(self._records_file, records)
        self._keep_up(run)
        replay, stale = self._replay_file(records.battles), self._replay_file(records.battles - REPLAYS_KEPT)
        self._shelf.put({replay: replays.encode(replays.record(self.pack, battle)), stale: None})

    def is_saving(self) -> bool:
        """A decision made now would wait for the last one to reach the disk."""
        return self._shelf.is_behind(self._save_file)

    def flush(self) -> None:
        """Wait until all that has been decided is on disk."""
        self._shelf.flush()

    def close(self) -> None:
        self.save_battle()
        self._shelf.close()

    def _running(self) -> Run:
        if self.run is None:
            raise IllegalAnswerError("No run has been begun.")
        return self.run

    def _use(self, database: Database, edition: str) -> None:
        self.database, self.tale, self._edition = database, wording.tale_of(database), edition

    def _resume(self, save: Save) -> None:
        name = save.edition or (f"{self.pack}-1.0" if self.pack in BUILT_IN else "")
        self._use(editions.read(name, self._current) or self._current, name)
        if missing := missing_content(self.database, self.tale, save.state):
            more = " and more" if len(missing) > MOST_MISSING_NAMED else ""
            self._shelf.bar(
                self._save_file,
                f"The saved run needs {', '.join(missing[:MOST_MISSING_NAMED])}{more}, which the tale "
                "no longer has. The save is untouched, and will work again if that is put back.",
            )
        else:
            self.run, self._begun, self._so_far = Run(self.database, save.state), save.begun, save.battle

    def _resumed(self, watched: bool) -> Battle | None:
        so_far, request = self._so_far, self._running().request
        if so_far is None:
            return None
        same = self._edition in ("", editions.name_of(self._current), *editions.RELEASE_1.values())
        if request and same and so_far.setup == request.setup:
            with suppress(IllegalAnswerError):
                battle = Battle.resumed(self.database, so_far.setup, so_far.answers, watched)
                battle.timer_seconds = so_far.timer_seconds or battle.timer_seconds
                return battle
        self._so_far = None
        self._shelf.tell("The game has changed, so the saved battle starts again. The run goes on.")
        return None

    def _meet_foes(self, battle: Battle) -> None:
        self._foes |= {foe.kind for foe in battle.state.foes if not foe.hidden}
        if not self._foes <= self.records.met:
            self.records.met |= self._foes
            self._shelf.store(self._records_file, self.records)

    def _keep_up(self, run: Run) -> None:
        """Records go first, so that a run's save is never deleted before its history is written."""
        earned = self.records.award(self.database, run.facts(), date.today().isoformat())
        for feat in earned:
            self._shelf.tell(f"{ACHIEVEMENT}{feat.name}. {feat.description}")
        if run.won:
            self._note_run(run, f"Finished {self.tale.title}.")
        elif run.over:
            self._note_run(run, run.downfall())
        elif earned:
            self._shelf.store(self._records_file, self.records)
        self._save(run)

    def _note_run(self, run: Run, result: str) -> None:
        day, name = date.today().isoformat(), run.state.name
        past = PastRun(
            begun=self._begun, day=day, name=name, won=run.won, result=result, summary=run.summary()
        )
        self.records.note_run(past)
        self._shelf.store(self._records_file, self.records)

    def _save(self, run: Run) -> None:
        state = run.state
        save = Save(
            pack=self.pack,
            title=self.tale.title,
            place=f"{state.name}, act {state.act + 1}: {run.act.name}",
            begun=self._begun,
            saved=time.time(),
            state=state,
            battle=self._so_far,
            edition=self._edition,
        )
        self._shelf.catch_up(self._save_file)  # so that a kill loses this decision at most
        self._shelf.store(self._save_file, None if run.over else save)

    def _replay_file(self, number: int) -> Path:
        return self._shelf.folder / REPLAYS_FOLDER / f"battle-{number:04}.json"
