"""A bot that presses anything legal, to shake faults out of rules and content."""

from tui_battle.battle.manager import Battle
from tui_battle.battle.players.player import Player, open_entries, open_options
from tui_battle.battle.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Choose,
    Command,
    CommandRequest,
    Target,
    TargetRequest,
)

CANCEL_CHANCE = 0.05
ESCAPE_WEIGHT = 0.03
"""Against 1 for any other entry: if it ran as often as it attacked, few battles would get anywhere."""


class RandomPlayer(Player):
    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        entries = list(open_entries(battle.menu()))
        if request.can_cancel and (not entries or self.dice.random() < CANCEL_CHANCE):
            return Cancel()
        weights = [ESCAPE_WEIGHT if entry.verb == "escape" else 1 for entry in entries]
        (entry,) = self.dice.choices(entries, weights)
        return Command(entry.verb, entry.key)

    def aim(self, battle: Battle, request: TargetRequest) -> Answer:
        if self.dice.random() < CANCEL_CHANCE:
            return Cancel()
        return Target(self.dice.choice(request.candidates).key)

    def choose(self, battle: Battle, request: ChoiceRequest) -> Answer:
        places = open_options(request)
        return Choose(self.dice.choice(places)) if places else Cancel()
