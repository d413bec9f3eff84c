"""The choices before a run, as far as this player has unlocked them, for every front end."""

from collections import Counter
from datetime import UTC, date, datetime
from typing import NamedTuple

from tui_battle.campaign.run import wording
from tui_battle.campaign.run.requests import Option
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.seeds import daily_seed, fresh_seed, parse_seed
from tui_battle.campaign.run.state import DIFFICULTIES
from tui_battle.campaign.start import (
    Start,
    StartError,
    challenges,
    checked,
    daily_start,
    locks,
    read_run_code,
)
from tui_battle.campaign.storage.records import Records
from tui_battle.database.model.records import Database
from tui_battle.database.phrases import listed, times

DAILY = "daily"
"""The seed that stands for the day's run."""


class RunChoices(NamedTuple):
    """What the player has said so far. Whatever is left empty is still to be asked, or is the usual."""

    seed: str = ""
    """A number, any words, `daily`, or text with a friend's code in it."""
    kit: str = ""
    difficulty: str = ""
    """A difficulty's name, or the number of a rung."""


def today() -> date:
    """By UTC, so that everyone has the same daily run."""
    return datetime.now(UTC).date()


def bot_run(database: Database, choices: RunChoices) -> Run:
    """Nothing is locked for a bot."""
    return Run.begin(database, NewRun(database, Records(), unlock_all=True).start(choices))


class NewRun:
    def __init__(self, database: Database, records: Records, unlock_all: bool = False) -> None:
        self._database, self._tale = database, wording.tale_of(database)
        self._locks = {} if unlock_all else locks(self._tale, records.achievements)
        self._open_rungs = len(self._tale.ladder) if unlock_all else records.open_rungs()

    def kits(self) -> tuple[Option, ...]:
        return tuple(
            Option(
                "kit",
                kit.name,
                key,
                "Locked" if key in self._locks else "",
                kit.description,
                self._kit_refusal(key),
            )
            for key, kit in self._tale.kits.items()
        )

    def rungs(self) -> tuple[Option, ...]:
        return tuple(
            Option(
                "difficulty",
                f"Rung {number}",
                str(number),
                self._database.equipment[key].name,
                wording.sentences(
                    wording.thing_help(self._database, key), "The rungs below hold too" if number > 1 else ""
                ),
                self._rung_refusal(number),
            )
            for number, key in enumerate(self._tale.ladder, 1)
        )

    def difficulties(self) -> tuple[Option, ...]:
        """Story, normal and hard, then each rung that is open."""
        return (*wording.difficulties(self._tale), *(rung for rung in self.rungs() if not rung.refusal))

    def fixed_start(self, seed: str) -> Start | None:
        """The day's run or a friend's, which leave nothing to choose and ignore locks."""
        if seed.strip().casefold() == DAILY:
            return daily_start(self._tale, daily_seed(today()))
        return read_run_code(self._tale, seed)

    def start(self, choices: RunChoices) -> Start:
        """Raises `StartError` if the tale has no such start, or it is locked."""
        if fixed := self.fixed_start(choices.seed):
            return fixed
        rung = int(choices.difficulty) if choices.difficulty.isdecimal() else 0
        start = Start(
            parse_seed(choices.seed) if choices.seed.strip() else fresh_seed(),
            next((name for name in DIFFICULTIES if name == choices.difficulty), "normal"),
            kit=choices.kit,
            rung=rung,
            locked=tuple(key for key in self._locks if key not in self._tale.kits),
        )
        start = checked(self._tale, start)
        if refusal := self._kit_refusal(start.kit) or self._rung_refusal(rung):
            raise StartError(f"{refusal} The setting unlock_all opens everything.")
        return start

    def facts(self, start: Start) -> list[tuple[str, str]]:
        """What a start comes with, as labels and words: its kit, and each rule that it adds."""
        database, kit = self._database, self._tale.kits.get(start.kit)
        rules = (database.equipment[key] for key in challenges(self._tale, start))
        return [
            *([("Kit", wording.sentences(kit.name, kit.description))] if kit else []),
            *((rule.name, wording.thing_help(database, rule.id)) for rule in rules),
        ]

    def kit_facts(self, key: str) -> list[tuple[str, str]]:
        database, kit = self._database, self._tale.kits[key]
        party = wording.starting_party(database, key)
        brought = Counter(piece for pieces in kit.wears.values() for piece in pieces) + Counter(kit.bag)
        things = ", ".join(times(wording.thing(database, key).name, count) for key, count in brought.items())
        return [
            ("Party", listed(database.actors[actor].name for actor in party)),
            *[("Brings", things)] * bool(things),
        ]

    def _rung_refusal(self, rung: int) -> str:
        below = f"rung {rung - 1}" if rung > 1 else "Normal"
        return f"Rung {rung} opens when you win on {below}." if rung > self._open_rungs else ""

    def _kit_refusal(self, key: str) -> str:
        feat = self._locks.get(key)
        return f"To unlock {self._tale.kits[key].name}, earn {feat.name}. {feat.description}" if feat else ""
