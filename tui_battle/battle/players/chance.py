"""A bot that presses anything legal, to shake faults out of rules and content."""

from tui_battle.battle.hero import Hero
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
LOOK_AGAIN_CHANCE = 0.01
TRIES_FROM_MEMORY = 12
ESCAPE_WEIGHT = 0.03
"""Against 1 for any other entry: if it ran as often as it attacked, few battles would get anywhere."""


class RandomPlayer(Player):
    """Building a menu costs several actions' time, so it mostly tries what it remembers of the last one."""

    def __init__(self, seed: int = 0, accuracy: float = 1.0) -> None:
        super().__init__(seed, accuracy)
        self._remembered: dict[tuple[Hero | None, bool], list[Command]] = {}

    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        roll, hero = self.dice.random, request.actor
        if request.can_cancel and roll() < CANCEL_CHANCE:
            return Cancel()
        if (known := self._remembered.get((hero, request.can_cancel))) and roll() >= LOOK_AGAIN_CHANCE:
            for _ in range(TRIES_FROM_MEMORY):
                command = known[int(roll() * len(known))]
                wanted = command.verb != "escape" or roll() < ESCAPE_WEIGHT
                if wanted and not battle.flow.refusal(hero, command.verb, command.key):
                    return command
        menu = battle.menu()
        leaves = (leaf for entry in menu for leaf in entry.children or [entry] if leaf.children is None)
        self._remembered[hero, request.can_cancel] = [Command(leaf.verb, leaf.key) for leaf in leaves]
        entries = list(open_entries(menu))
        if not entries:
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
