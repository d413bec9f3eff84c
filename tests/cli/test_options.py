from typing import get_args

from tui_battle import settings
from tui_battle.battle import players
from tui_battle.battle.protocol import setup
from tui_battle.campaign.run import state
from tui_battle.cli import options
from tui_battle.database.model import base


def test_the_commands_offer_exactly_what_the_game_knows():
    assert (options.Speed, options.Opening) == (settings.Speed, setup.Opening)
    assert (options.Difficulty, options.TOP_LEVEL) == (state.DifficultyName, base.TOP_LEVEL)
    assert get_args(options.Policy) == tuple(players.POLICIES)
