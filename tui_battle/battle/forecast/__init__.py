"""What a move or a round will do, found by playing it on forks with every chance steered each way."""

from tui_battle.battle.forecast.playing import Press, being_aimed, forecast_move, forecast_round
from tui_battle.battle.forecast.results import Forecast, Impact, MoveForecast, Span

__all__ = [
    "Forecast",
    "Impact",
    "MoveForecast",
    "Press",
    "Span",
    "being_aimed",
    "forecast_move",
    "forecast_round",
]
