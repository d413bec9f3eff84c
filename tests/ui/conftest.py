import pytest

from tests.ui.kit import Player, make_app


@pytest.fixture
def looks_the_same(snap_compare):
    """Compare a screen with its SVG snapshot, after some keys or after `await script(player)`."""

    def compare(screen, script=(), size=(80, 24), **settings):
        async def run(pilot):
            player = await Player(pilot).settle()
            await (script(player) if callable(script) else player.press(*script))

        assert snap_compare(make_app(screen, **settings), terminal_size=size, run_before=run)

    return compare
