"""A bot at play: in a whole run that is never saved, or in the demo's battles."""

import math
from collections.abc import Sequence
from itertools import count
from random import Random

from tui_battle.battle.manager import Battle
from tui_battle.battle.players import watched_bot
from tui_battle.battle.protocol.requests import Command
from tui_battle.battle.roster import make_setup
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.wording import tale_of
from tui_battle.campaign.storage.records import Records
from tui_battle.database.model.records import Database
from tui_battle.ui.app import GameApp
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.screen import Press

SECONDS_ON_THE_ENDING = 2.0


class Unsaved:
    """Stands in for a session, so that the player's own run and records are untouched."""

    def __init__(self, run: Run) -> None:
        self.run, self.records = run, Records()

    def answer(self, answer: Command) -> None:
        self.run.answer(answer)

    def battle(self, watched: bool = False) -> Battle:
        assert self.run.request is not None and self.run.request.setup is not None
        self._battle = Battle(self.run.database, self.run.request.setup, watched=watched)
        return self._battle

    def finish_battle(self) -> None:
        self.run.finish_battle(self._battle)

    def notices(self) -> list[str]:
        return []


class BotBattleScreen(BattleScreen):
    """It closes by itself with the battle, or with None if the watcher has had enough."""

    def __init__(self, battle: Battle, backdrop: str = "") -> None:
        super().__init__(battle, watched_bot(battle.setup.seed), backdrop=backdrop)
        self._leave_at = math.inf

    def advance(self, now: float) -> float:
        due = super().advance(now)
        if not self.conductor.finished or self._leaving or self.is_reading:
            return due
        self._leave_at = min(self._leave_at, now + SECONDS_ON_THE_ENDING / self.game.settings.speed_factor)
        if now >= self._leave_at:
            self._leave()
        return min(due, self._leave_at)

    def press(self, press: Press) -> None:
        if press.action == "cancel" and not self.is_reading:
            self.close()
        else:
            super().press(press)

    def hints(self) -> Sequence[tuple[str, str]]:
        usual = super().hints()
        return usual if self.is_reading else [("cancel", "Stop watching"), *usual]


def show_demo(game: GameApp, tales: Sequence[Database], seed: int) -> None:
    """Battle after battle, from each tale in turn."""
    dice, numbers = Random(seed), count(seed)

    def next_battle() -> None:
        database = tales[next(numbers) % len(tales)]
        act = dice.choice(list(tale_of(database).acts.values()))
        troop = dice.choice([*(act.late or act.early), *act.elites, *act.bosses])
        battle = Battle(database, make_setup(database, troop, seed=dice.getrandbits(31)), watched=True)
        game.open(BotBattleScreen(battle, act.backdrop), lambda ended: next_battle() if ended else None)

    next_battle()
