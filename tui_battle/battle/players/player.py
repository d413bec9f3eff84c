"""What every bot does alike: it sorts requests by kind, and fumbles timing prompts at a set rate."""

from functools import cached_property
from random import Random

from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import (
    Answer,
    Cancel,
    ChoiceRequest,
    Choose,
    CommandRequest,
    NumberRequest,
    Target,
    TargetRequest,
    Timing,
    TimingRequest,
)
from tui_battle.battle.protocol.timing import failed, has_higher_grade, passed, perfected


class Player:
    """A bot. Policies differ in `command`, and may have their own taste in targets and choices."""

    def __init__(self, seed: int = 0, accuracy: float = 1.0) -> None:
        self.seed = seed
        self.accuracy = accuracy

    @cached_property
    def dice(self) -> Random:
        """Seeded apart from the battle's, so that they neither move nor mirror the rules' luck."""
        return Random(f"player {self.seed}")

    def decide(self, battle: Battle) -> Answer:
        """Answer the request that is waiting."""
        request = battle.request
        if isinstance(request, CommandRequest):
            return self.command(battle, request)
        if isinstance(request, TimingRequest):
            return self.press(request)
        if isinstance(request, TargetRequest):
            return self.aim(battle, request)
        if isinstance(request, ChoiceRequest):
            return self.choose(battle, request)
        assert isinstance(request, NumberRequest), "no request is waiting"
        return Choose(request.current)

    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        raise NotImplementedError

    def press(self, request: TimingRequest) -> Timing:
        """It passes with chance `accuracy`. Where a pass can be perfect, it is so with that chance again."""
        prompt, roll = request.prompt, self.dice.random
        if roll() >= self.accuracy:
            return failed(prompt)
        if has_higher_grade(request) and roll() < self.accuracy:
            return perfected(request)
        return passed(prompt)

    def aim(self, battle: Battle, request: TargetRequest) -> Answer:
        return Target(request.candidates[0])

    def choose(self, battle: Battle, request: ChoiceRequest) -> Answer:
        places = open_places(request)
        return Choose(places[0]) if places else Cancel()


def open_places(request: ChoiceRequest) -> list[int]:
    """The places that a bot may pick. It never retries: giving up is that menu's last option."""
    places = [place for place, option in enumerate(request.options) if not option.refusal]
    return places[-1:] if request.kind == "retry" else places


def play_out(battle: Battle, player: Player) -> None:
    """Play a battle to its end, dropping its events."""
    battle.advance()
    while not battle.over:
        if battle.request:
            battle.answer(player.decide(battle))
        battle.update()
