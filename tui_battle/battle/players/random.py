"""A bot that presses anything legal, to shake faults out of rules and content."""

from tui_battle.battle.manager import Battle
from tui_battle.battle.players.player import Player, open_places
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Choose,
    Command,
    CommandRequest,
    Target,
    TargetRequest,
)
from tui_battle.battle.protocol.verbs import Verb

CANCEL_CHANCE = 0.05
ESCAPE_WEIGHT = 0.03
"""Against 1 for any other entry: if it ran as often as it attacked, few battles would get anywhere."""


class RandomPlayer(Player):
    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        """Draws until one is taken, since a menu that says why each is not costs several actions' time."""
        roll = self.dice.random
        if request.can_cancel and roll() < CANCEL_CHANCE:
            return Cancel()
        untried = battle.state.flow.commands(battle.chooser())
        while untried:
            command = Command(*untried.pop(int(roll() * len(untried))))
            shuns = command.verb == Verb.ESCAPE and roll() >= ESCAPE_WEIGHT
            if not shuns and not battle.refusal(command):
                return command
        return Cancel()

    def aim(self, battle: Battle, request: TargetRequest) -> Answer:
        if self.dice.random() < CANCEL_CHANCE:
            return Cancel()
        return Target(self.dice.choice(request.candidates))

    def choose(self, battle: Battle, request: ChoiceRequest) -> Answer:
        places = open_places(request)
        return Choose(self.dice.choice(places)) if places else Cancel()
