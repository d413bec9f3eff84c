"""The choices before a run, as far as this player has unlocked them, for every front end."""

from datetime import UTC, date, datetime
from typing import NamedTuple

from tui_battle.campaign.run import wording
from tui_battle.campaign.run.requests import Option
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
from tui_battle.database.phrases import listed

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

    def difficulties(self) -> tuple[Option, ...]:
        """Story, normal and hard, then each rung that is open."""
        rungs = (
            Option(
                "difficulty",
                f"Rung {number}",
                str(number),
                self._database.equipment[key].name,
                wording.sentences(
                    wording.thing_help(self._database, key), "The rungs below hold too" if number > 1 else ""
                ),
            )
            for number, key in enumerate(self._tale.ladder[: self._open_rungs], 1)
        )
        return (*wording.difficulties(self._tale), *rungs)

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
        refusal = self._kit_refusal(start.kit)
        if rung > self._open_rungs:
            refusal = f"Rung {rung} opens when you win on {f'rung {rung - 1}' if rung > 1 else 'normal'}."
        if refusal:
            raise StartError(f"{refusal} The setting unlock_all opens everything.")
        return start

    def in_words(self, start: Start) -> list[str]:
        """What a start comes with: its kit, and each rule that it adds."""
        database, kit = self._database, self._tale.kits.get(start.kit)
        party = listed(database.actors[key].name for key in kit.party) if kit else ""
        return [
            *(
                [wording.sentences(f"{kit.name}: {party}" if party else kit.name, kit.description)]
                if kit
                else []
            ),
            *(
                f"{database.equipment[key].name}: {wording.thing_help(database, key)}"
                for key in challenges(self._tale, start)
            ),
        ]

    def _kit_refusal(self, key: str) -> str:
        feat = self._locks.get(key)
        return f"{self._tale.kits[key].name} opens with {feat.name}: {feat.description}" if feat else ""
