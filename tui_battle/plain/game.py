"""Where plain play starts: the title menu, a tale, and the troop picker."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from tui_battle.battle.manager import Battle
from tui_battle.battle.players import Player
from tui_battle.battle.protocol.requests import MenuEntry
from tui_battle.battle.protocol.setup import Setup
from tui_battle.battle.roster import fightable_troops, make_setup
from tui_battle.campaign import record_pages
from tui_battle.campaign.new_run import NewRun, RunChoices, bot_run
from tui_battle.campaign.run import wording
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.seeds import fresh_seed
from tui_battle.campaign.session import IN_USE, Session
from tui_battle.campaign.start import StartError
from tui_battle.campaign.storage import records
from tui_battle.campaign.storage.edits import AS_BEGUN, AS_EDITED
from tui_battle.campaign.storage.replays import save_recording
from tui_battle.campaign.storage.saves import saved_runs, stranded_runs
from tui_battle.database.faults import ContentError
from tui_battle.database.loading import BUILT_IN, load, load_header
from tui_battle.database.model.base import TOP_LEVEL
from tui_battle.database.model.records import Database
from tui_battle.plain.battle import PlainBattle
from tui_battle.plain.dialogue import Dialogue
from tui_battle.plain.run import PlainRun, watch_run
from tui_battle.settings import Settings

WAIT_SECONDS = 0.25

RunOption: TypeAlias = tuple[MenuEntry, Callable[[], Run | None]]
"""An entry of a tale's menu, and what gives the run to play."""


class PlainGame:
    """Any of its methods raises PlayerLeftError when the player leaves.

    `bot` makes a battle's player from its seed. The latest battle is recorded in `replay_path`.
    """

    def __init__(
        self,
        dialogue: Dialogue,
        settings: Settings,
        bot: Callable[[int], Player] | None = None,
        replay_path: Path | None = None,
    ) -> None:
        self._dialogue, self._settings, self._bot, self._replay_path = dialogue, settings, bot, replay_path

    def title(self) -> None:
        self._dialogue.say(*stranded_runs())
        while True:
            choices: list[tuple[MenuEntry, Callable[[], object]]] = [
                (
                    MenuEntry("continue", "Continue", detail=f"{run.title}, {run.place}"),
                    partial(self._continue, run.pack),
                )
                for run in saved_runs()
            ]
            choices += [
                (MenuEntry("new", "New run"), partial(self._pick_tale, self._new_run)),
                (MenuEntry("battle", "Single battle"), partial(self._pick_tale, self.pick_troops)),
                (MenuEntry("records", "Records"), partial(self._pick_tale, self._records)),
                (MenuEntry("quit", "Quit"), self._dialogue.leave),
            ]
            self._dialogue.say("")
            try:
                choices[self._dialogue.choose("TUI Battle", [entry for entry, _ in choices]) or 0][1]()
            except ContentError as error:  # a pack may have been broken since the menu was listed
                self._dialogue.say(str(error))

    def battle(self, database: Database, pack: str, setup: Setup) -> None:
        self._fight(pack, Battle(database, setup, watched=True))

    def pick_troops(
        self, database: Database, pack: str, set_up: Callable[[str], Setup] | None = None
    ) -> None:
        """Battles, until the player goes back. Without `set_up`, the level is asked for too."""
        troops = [
            MenuEntry("troop", wording.troop_name(database, key), key, help=wording.troop_roll(database, key))
            for key in fightable_troops(database)
        ]
        while troop := self._dialogue.pick("Fight which troop?", troops, can_go_back=True):
            setup = set_up(troop.key) if set_up else self._ask_set_up(database, troop.key)
            self.battle(database, pack, setup)
            self._dialogue.say("")

    def tale(self, database: Database, pack: str, choices: RunChoices) -> None:
        """Continue its run, or begin one. A bot always begins its own."""
        if self._bot:
            watch_run(self._dialogue, bot_run(database, choices), pack, partial(self._fight, pack))
            return
        with Session(database, pack) as session:
            if self._take_over(session):
                new = (MenuEntry("new", "New run"), partial(self._begin, session, choices))
                self._choose_and_play(session, [*self._continuations(session), new])

    def offer_to_continue(self, pack: str) -> None:
        """For a pack that no longer loads, and so can begin no new run."""
        entries = [MenuEntry("continue", "Continue the saved run"), MenuEntry("quit", "Quit")]
        if not self._dialogue.choose("The pack has faults.", entries):
            self._continue(pack)

    def _continue(self, pack: str) -> None:
        with Session.continued(pack) as session:
            if self._take_over(session):
                self._choose_and_play(session, self._continuations(session), can_go_back=True)

    def _pick_tale(self, then: Callable[[Database, str], object]) -> None:
        tales = [
            MenuEntry("tale", tale.title, pack, detail=pack, help=tale.blurb)
            for pack in BUILT_IN
            if (tale := load_header(pack).tale)
        ]
        if chosen := self._dialogue.pick("Which tale?", tales, can_go_back=True):
            then(load(chosen.key), chosen.key)

    def _new_run(self, database: Database, pack: str) -> None:
        with Session(database, pack) as session:
            if self._take_over(session) and (run := self._begin(session, RunChoices())):
                self._play(session, run)

    def _take_over(self, session: Session) -> bool:
        """False if another window has the tale and the player will not wait."""
        if session.in_use:
            if self._dialogue.choose(IN_USE, [MenuEntry("wait", "Wait"), MenuEntry("back", "Go back")]):
                return False
            self._dialogue.say("Waiting for the other window. Ctrl+C quits.")
            while not session.take_over():
                time.sleep(WAIT_SECONDS)
        self._dialogue.say(*session.notices())
        return True

    def _continuations(self, session: Session) -> list[RunOption]:
        options: list[RunOption] = []
        if session.run:
            options.append(
                (MenuEntry("continue", AS_BEGUN if session.edits else "Continue"), lambda: session.run)
            )
        if session.edits:
            self._dialogue.say(*session.edits.words)
            options += [(MenuEntry("edited", AS_EDITED), session.take_edits)] * session.edits.fits
        return options

    def _choose_and_play(self, session: Session, options: list[RunOption], can_go_back: bool = False) -> None:
        if not options:
            self._dialogue.say("That run can't go on.")
            return
        entries = [entry for entry, _ in options]
        must_ask = len(options) > 1 or session.edits
        place = self._dialogue.choose(session.tale.title, entries, can_go_back) if must_ask else 0
        if place is not None and (run := options[place][1]()):
            self._play(session, run)

    def _begin(self, session: Session, choices: RunChoices) -> Run | None:
        dialogue, database, tale = self._dialogue, session.current, wording.tale_of(session.current)
        options = [MenuEntry("keep", "Keep it"), MenuEntry("replace", "Replace it")]
        if session.occupied and dialogue.choose(f"{tale.title} has a saved run.", options) == 0:
            return None
        new_run = NewRun(database, session.records, self._settings.unlock_all)
        if not new_run.fixed_start(choices.seed):
            if not choices.difficulty:
                difficulty = dialogue.pick("How hard?", new_run.difficulties(), can_go_back=True)
                if difficulty is None:
                    return None
                choices = choices._replace(difficulty=difficulty.key)
            if not choices.kit and sum(not kit.refusal for kit in new_run.kits()) > 1:
                kit = dialogue.pick("Which kit?", new_run.kits(), can_go_back=True)
                if kit is None:
                    return None
                choices = choices._replace(kit=kit.key)
        name = dialogue.ask(f"Your name (Enter for {wording.default_name(database, choices.kit)})")
        seed = choices.seed or dialogue.ask("A seed, a friend's code, or daily (Enter for a fresh one)")
        try:
            start = new_run.start(choices._replace(seed=seed))
        except StartError as error:
            dialogue.say(str(error))
            return None
        dialogue.say(*(f"{label}: {words}" for label, words in new_run.facts(start)))
        return session.begin(start, name, replace=True)

    def _play(self, session: Session, run: Run) -> None:
        PlainRun(self._dialogue, session, run, partial(self._fight, session.pack)).play()

    def _fight(self, pack: str, battle: Battle, answered: Callable[[], object] = lambda: None) -> None:
        bot = self._bot(battle.setup.seed) if self._bot else None
        self._record(pack, battle)  # a path that can't be written is better found now
        try:
            PlainBattle(self._dialogue, battle, self._settings, bot).play(answered)
        finally:
            self._record(pack, battle)

    def _record(self, pack: str, battle: Battle) -> None:
        if self._replay_path:
            save_recording(self._replay_path, pack, battle)

    def _ask_set_up(self, database: Database, troop: str) -> Setup:
        members = make_setup(database, troop).party.members
        usual = members[0].level if members else 1
        level = self._dialogue.ask_number("The party's level", 1, TOP_LEVEL, usual)
        return make_setup(
            database, troop, None if level == usual else level, seed=fresh_seed(), can_retry=True
        )

    def _records(self, database: Database, pack: str) -> None:
        kept = records.read_records(pack)
        pages: dict[str, list[record_pages.Line]] = {
            "Bestiary": record_pages.bestiary(database, kept),
            "History": record_pages.history(kept),
            "Achievements": record_pages.achievements(database, kept),
        }
        while page := self._dialogue.pick("Records", [MenuEntry("page", name) for name in pages], True):
            lines = [wording.sentences(line.label, line.detail, line.text) for line in pages[page.label]]
            self._dialogue.say(*lines or ["Nothing yet."])
