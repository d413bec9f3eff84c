"""How duo's chart is walked: which state runs, which tests for an ending, and the endings themselves."""

from math import floor

from tui_battle.battle.actions import rewards
from tui_battle.battle.model.hero import Hero
from tui_battle.battle.model.state import BattleOverError, Field
from tui_battle.battle.protocol.requests import Asking
from tui_battle.battle.rules.flat import FlatFlow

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


class DuoChart(FlatFlow):
    """Each state is a method of the same name that returns the next state."""

    player: Hero

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.exchanged = "exchanged" in self.troop.tags
        self.demo = "demo" in self.troop.tags
        self.cancelled = False

    @property
    def partner(self) -> Hero | None:
        members = self.field.members
        return members[1] if len(members) > 1 and not members[1].hidden else None

    def cancel_turn(self) -> None:
        self.cancelled = True

    def run(self) -> Asking[None]:
        field, state = self.field, "start"
        try:
            while True:
                if self.exchanged:
                    state = _EXCHANGES.get(state, state)
                field.phase = state
                if field.reporting:
                    field.enter(state)
                step = getattr(self, state)()
                state = step if isinstance(step, str) else (yield from step)
        except BattleOverError as over:
            ending = over.args[0]
        yield from self._end(ending)

    def _test(self) -> None:
        """Test what the present state tests. Defeat comes first, so a double knock-out is a loss."""
        field = self.field
        state = field.phase
        if state in TESTS_DEFEAT and not self.player.alive:
            if self.player.hidden:
                raise BattleOverError("escape")
            field.enter("player_defeated")
            field.enter("defeat")
            if not self._second_wind():
                raise BattleOverError("defeat")
            field.enter(state)
        if state in TESTS_VICTORY and self.troop_is_beaten():
            field.enter("enemies_defeated")
            raise BattleOverError("victory")

    def _second_wind(self) -> bool:
        field, items = self.field, self.field.database.items
        item = next(
            (items[key] for key in field.bag if key in items and "auto_revive" in items[key].tags), None
        )
        if item:
            field.stock(item.id, -1)
            field.note("second_wind", self.player.name, item.name)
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
        field = self.field
        outcome = self.decide(ending)
        if state := {"victory": "victory", "training": "end_training", "demo": "end_demo"}.get(ending):
            field.enter(state)
        self.stand_down(revive=not self.game_over)
        foes = rewards.beaten(field)
        if ending == "victory" and foes and "no_celebration" not in self.troop.tags:
            field.enter("celebration")
            points = self._star_points()
            rewards.pay_spoils(field, foes, points, sum(foe.enemy.gold for foe in foes))
            yield from rewards.advance_party(field, points, POINTS_A_LEVEL)
        field.enter("end_battle")
        self.finish(outcome)

    def _star_points(self) -> int:
        size = len(self.troop.members)
        bonus = 1 if size <= 2 else 1.1 if size == 3 else 1.3
        earned = (
            foe.enemy.exp or max(floor((foe.enemy.level - self.player.level) / 2 * bonus + 0.5), 0)
            for foe in rewards.beaten(self.field)
        )
        return min(sum(earned), POINTS_A_LEVEL)
