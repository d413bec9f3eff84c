"""How duo's chart is walked: which state runs, which tests for an ending, and the endings themselves."""

from math import floor

from tui_battle.battle.actions import rewards
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, BattleState
from tui_battle.battle.protocol.requests import Asking
from tui_battle.battle.rules.flat import FlatFlow
from tui_battle.database.model.tags import MoveTag, TroopTag

TESTS_VICTORY = frozenset({
    "first_strike", "partner_first_strike", "enemy_first_strike", "begin_turn", "begin_player_turn",
    "begin_partner_turn", "end_player_turn", "end_partner_turn", "transfer_turn", "enemy_move",
})  # fmt: skip
TESTS_DEFEAT = frozenset({
    "first_strike", "partner_first_strike", "enemy_first_strike", "begin_player_turn", "begin_partner_turn",
    "player_move", "partner_move", "transfer_turn", "enemy_move",
})  # fmt: skip
_EXCHANGES = {
    "begin_player_turn": "begin_partner_turn",
    "begin_partner_turn": "begin_player_turn",
    "player_menu": "exchanged_player_menu",
    "partner_menu": "exchanged_partner_menu",
}
POINTS_A_LEVEL = 100
_SECOND_WIND_HP = 10


class DuoBase(FlatFlow):
    """Each state is a method of the same name that returns the next state."""

    player: Hero

    def __init__(self, battle: BattleState) -> None:
        super().__init__(battle)
        self.exchanged = TroopTag.EXCHANGED in self.troop.tags
        self.demo = TroopTag.DEMO in self.troop.tags
        self.cancelled = False
        self.state = "start"
        """The method that runs next. One that starts with an underscore is a later part of the same phase."""

    @property
    def partner(self) -> Hero | None:
        members = self.battle.members
        return members[1] if len(members) > 1 and not members[1].hidden else None

    def cancel_turn(self) -> None:
        self.cancelled = True

    def run(self) -> Asking[None]:
        battle, state = self.battle, self.state
        try:
            while True:
                step = getattr(self, state)()
                state = step if isinstance(step, str) else (yield from step)
                if self.exchanged:
                    state = _EXCHANGES.get(state, state)
                self.state = state
                if state[0] != "_":
                    battle.phase = state
                    if battle.reporting:
                        battle.enter(state)
        except BattleOverError as over:
            ending = over.args[0]
        yield from self._end(ending)

    def _test(self) -> None:
        """Test what the present state tests. Defeat comes first, so a double knock-out is a loss."""
        battle = self.battle
        state = battle.phase
        if state in TESTS_DEFEAT and not self.player.alive:
            if self.player.hidden:
                raise BattleOverError("escape")
            battle.enter("player_defeated")
            battle.enter("defeat")
            if not self._second_wind():
                raise BattleOverError("defeat")
            battle.enter(state)
        if state in TESTS_VICTORY and self.troop_is_beaten():
            battle.enter("enemies_defeated")
            raise BattleOverError("victory")

    def _second_wind(self) -> bool:
        battle, items = self.battle, self.battle.database.items
        item = next(
            (items[key] for key in battle.bag if key in items and MoveTag.AUTO_REVIVE in items[key].tags),
            None,
        )
        if item:
            battle.stock(item.id, -1)
            battle.note("second_wind", self.player.name, item.name)
            self.player.gain_hp(_SECOND_WIND_HP)
        return item is not None

    def _after_move(self, following: str) -> Asking[str]:
        yield from self.checkpoint()
        self._test()
        if self.demo:
            raise BattleOverError("demo")
        return following

    # The end

    def _end(self, ending: str) -> Asking[None]:
        battle = self.battle
        outcome = self.decide(ending)
        if state := {"victory": "victory", "training": "end_training", "demo": "end_demo"}.get(ending):
            battle.enter(state)
        self.on_leave_battle(revive=not self.game_over)
        foes = rewards.beaten(battle)
        if ending == "victory" and foes and TroopTag.NO_CELEBRATION not in self.troop.tags:
            battle.enter("celebration")
            points = self._star_points()
            rewards.pay_rewards(battle, foes, points, sum(foe.enemy.gold for foe in foes))
            yield from rewards.advance_party(battle, points, POINTS_A_LEVEL)
        battle.enter("end_battle")
        self.finish(outcome)

    def _star_points(self) -> int:
        size = len(self.troop.members)
        bonus = 1 if size <= 2 else 1.1 if size == 3 else 1.3
        earned = (
            foe.enemy.exp or max(floor((foe.enemy.level - self.player.level) / 2 * bonus + 0.5), 0)
            for foe in rewards.beaten(self.battle)
        )
        return min(sum(earned), POINTS_A_LEVEL)
