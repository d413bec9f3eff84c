"""All that the board shows of a round, as the cursor now stands."""

from typing import NamedTuple

from tui_battle.battle.forecast import Forecast, MoveForecast, Press, forecast_move, forecast_round
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.action import BLANK
from tui_battle.battle.protocol.verbs import Verb
from tui_battle.battle.targeting import AIMED_SCOPES, FOE_SCOPES
from tui_battle.database.model.records import Skill
from tui_battle.ui.battle.board.orders import Order

_NOT_PLAYED = (Verb.ESCAPE, Verb.FIGHT, Verb.DIP)


class ShownOrder(NamedTuple):
    skill: Skill
    target: str
    is_given: bool
    """False for the one under the cursor."""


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

    def outlook(
        self, chooser: str, cursor: Order | None, later: list[tuple[str, Order]], press: Press | None
    ) -> Outlook:
        """`press` is None where nothing may be foretold."""
        if self._answers != len(self._battle.answers):
            self._answers, self._outlooks = len(self._battle.answers), {}
        key = cursor, tuple(later), press
        if key not in self._outlooks:
            self._outlooks[key] = self._work_out(chooser, cursor, later, press)
        return self._outlooks[key]

    def _work_out(
        self, chooser: str, cursor: Order | None, later: list[tuple[str, Order]], press: Press | None
    ) -> Outlook:
        battle, shown = self._battle, self._given()
        orders = [(chooser, cursor), *later] if cursor and cursor.command.verb not in _NOT_PLAYED else later
        earlier = len(shown.get(chooser, ()))
        for key, order in orders:
            if order.skill:
                target = order.command.target if order.skill.target in AIMED_SCOPES else ""
                if target and not (
                    battle.state.battlers[target].alive or order.skill.target not in FOE_SCOPES
                ):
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

    def _given(self) -> dict[str, list[ShownOrder]]:
        """The orders that the battle already holds."""
        given: dict[str, list[ShownOrder]] = {}
        for hero in self._battle.state.heroes:
            for action in hero.actions:
                if action is not BLANK:
                    side = hero.side.other if action.skill.target in FOE_SCOPES else hero.side
                    target = "".join([each.key for each in side.members if each.place == action.aim])
                    given.setdefault(hero.key, []).append(ShownOrder(action.skill, target, True))
        return given
