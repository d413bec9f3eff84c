"""The bots that try their moves on forks. They differ only in how hard they think."""

from tui_battle.battle.manager import Battle
from tui_battle.battle.players.player import Player, open_places
from tui_battle.battle.players.search import Budget, Search
from tui_battle.battle.protocol.requests import Answer, ChoiceRequest, Choose, Command, CommandRequest
from tui_battle.battle.protocol.verbs import Verb


class SmartPlayer(Player):
    budget = Budget(retrials=3, lines=2, slack=0, turns=1, shortlist=4, repertoire=1)

    def __init__(self, seed: int = 0, accuracy: float = 1.0) -> None:
        super().__init__(seed, accuracy)
        self._search: Search | None = None

    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        if not request.actor:
            return Command(Verb.FIGHT)
        if self._search is None or self._search.battle is not battle:
            self._search = Search(battle, self.budget, self)
        return self._search.decide()

    def choose(self, battle: Battle, request: ChoiceRequest) -> Answer:
        """It spreads its upgrades about evenly."""
        places = open_places(request)
        if request.kind != "upgrade" or not places:
            return super().choose(battle, request)

        def reluctance(place: int) -> float:
            taken = battle.state.upgrades.get(request.options[place].key, 0)
            return taken + place * 0.3 + self.dice.random() * 0.5

        return Choose(min(places, key=reluctance))


class ExpertPlayer(SmartPlayer):
    budget = Budget(retrials=12, lines=6, slack=1.2, turns=2, shortlist=0, repertoire=3)
