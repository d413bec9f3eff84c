"""`--plain`: the game on standard input and output."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tui_battle.cli.messages import say

if TYPE_CHECKING:
    from tui_battle.battle.players import Player
    from tui_battle.plain.game import PlainGame


@contextmanager
def plain_game(
    bot: Callable[[int], "Player"] | None = None, record: Path | None = None
) -> Iterator["PlainGame"]:
    """Quitting, or the end of the input, leaves the block quietly."""
    from tui_battle.plain.dialogue import Dialogue, PlayerLeftError
    from tui_battle.plain.game import PlainGame
    from tui_battle.settings import load_settings

    settings, mistakes = load_settings()
    for mistake in mistakes:
        say(mistake)
    with suppress(PlayerLeftError):
        yield PlainGame(Dialogue(sys.stdin or io.StringIO(), sys.stdout), settings, bot, record)
