"""The player who thinks for one round, and then leans on the Repeat key."""

from tui_battle.battle.manager import Battle
from tui_battle.battle.players.reference import AttackPlayer
from tui_battle.battle.players.smart import SmartPlayer
from tui_battle.battle.protocol.requests import Answer, Command, CommandRequest
from tui_battle.battle.protocol.verbs import REPEATABLE


class RepeatPlayer(SmartPlayer):
    """Each hero's first order is `smart`'s. It is given again while it is allowed, and Attack while not."""

    def __init__(self, seed: int = 0, accuracy: float = 1.0) -> None:
        super().__init__(seed, accuracy)
        self._orders: dict[str, Command] = {}

    def command(self, battle: Battle, request: CommandRequest) -> Answer:
        if order := self._orders.get(request.actor):
            return battle.aimed(order) or AttackPlayer().command(battle, request)
        answer = super().command(battle, request)
        if isinstance(answer, Command) and answer.verb in REPEATABLE:
            self._orders[request.actor] = answer
        return answer
