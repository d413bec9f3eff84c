"""All that the board shows of a round, as the cursor now stands."""

from typing import NamedTuple

from tui_battle.battle.forecast import Forecast, MoveForecast, Press, forecast_move, forecast_round
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.targeting import AIMED_SCOPES, FOE_SCOPES
from tui_battle.text.plans import ShownOrder, orders_given
from tui_battle.ui.battle.board.orders import Order

_NOT_PLAYED = (Verb.ESCAPE, Verb.FIGHT, Verb.DIP)
_QUICK_PLAYS = 12


class Outlook(NamedTuple):
    orders: dict[str, list[ShownOrder]] = {}
    forecast: Forecast | None = None
    """None where intents are hidden."""
    blocked: Forecast | None = None
    """The same if every block is made, where the player has blocks to make."""
    move: MoveForecast | None = None
    """The one under the cursor, unless it will be stopped."""
    is_whole_round: bool = False


NO_OUTLOOK = Outlook()


class Forecaster:
    """It remembers what it has played until the battle takes another answer."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._answers = -1
        self._outlooks: dict[object, Outlook] = {}
        self._latest = NO_OUTLOOK
        self.is_behind = False
        """The last answer was an old one, and the next will not be."""

    def outlook(
        self, chooser: str, cursor: Order | None, later: list[tuple[str, Order]], press: Press | None
    ) -> Outlook:
        """`press` is None where nothing may be foretold.

        In a round with much chance in it, the cursor moves first and the figures follow once it is drawn.
        """
        if self._answers != len(self._battle.answers):
            self._answers, self._outlooks = len(self._battle.answers), {}
        key = cursor, tuple(later), press
        was_slow = self._latest.forecast is not None and self._latest.forecast.plays > _QUICK_PLAYS
        self.is_behind = was_slow and key not in self._outlooks and not self.is_behind
        if not self.is_behind:
            if key not in self._outlooks:
                self._outlooks[key] = self._work_out(chooser, cursor, later, press)
            self._latest = self._outlooks[key]
        return self._latest

    def forget(self) -> Outlook:
        self._latest, self.is_behind = NO_OUTLOOK, False
        return NO_OUTLOOK

    def _work_out(
        self, chooser: str, cursor: Order | None, later: list[tuple[str, Order]], press: Press | None
    ) -> Outlook:
        battle, shown = self._battle, orders_given(self._battle)
        orders = [(chooser, cursor), *later] if cursor and cursor.command.verb not in _NOT_PLAYED else later
        earlier = len(shown.get(chooser, ()))
        for key, order in orders:
            if order.skill:
                target = order.command.target if order.skill.target in AIMED_SCOPES else ""
                if target and order.skill.target in FOE_SCOPES and not battle.state.battlers[target].alive:
                    target = "".join(battle.candidates(key, order.skill)[:1])
                shown.setdefault(key, []).append(ShownOrder(order.skill, target, order is not cursor))
        if press is None:
            return Outlook(shown)
        if battle.database.system.battle_system != "turns":  # nothing else is certain while time runs
            if not (cursor and cursor.skill):
                return Outlook(shown)
            forecast = forecast_move(battle, chooser, cursor.skill, cursor.command.target, press)
            return Outlook(shown, forecast, move=forecast.moves[0])
        commands = [(key, order.command) for key, order in orders]
        forecast, blocked = forecast_round(battle, commands, press), None
        if battle.state.flow.block and not press.is_automatic:
            blocked = forecast_round(battle, commands, press._replace(blocks=True))
        moves = [move for move in forecast.moves_of(chooser) if cursor and move.skill is cursor.skill]
        return Outlook(shown, forecast, blocked, moves[min(earlier, len(moves) - 1)] if moves else None, True)
