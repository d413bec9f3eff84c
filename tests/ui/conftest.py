import pytest
from textual.css.stylesheet import Stylesheet

from tests.ui.kit import Player, make_app


@pytest.fixture(autouse=True, scope="package")
def stylesheets_parsed_once():
    """Each app would parse them afresh, which is a fifth of what these tests cost."""
    parse, parsed = Stylesheet._parse_rules, {}

    def remembered(sheet, *source, **options):
        key = source, tuple(options.items()), tuple(sheet._variables.items())
        if key not in parsed:
            parsed[key] = parse(sheet, *source, **options)
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Stylesheet, "_parse_rules", remembered)
        yield


@pytest.fixture
def looks_the_same(snap_compare):
    """Compare a screen with its SVG snapshot, after some keys or after `await script(player)`."""

    def compare(screen, script=(), size=(80, 24), **settings):
        async def run(pilot):
            player = await Player(pilot).settle()
            await (script(player) if callable(script) else player.press(*script))

        assert snap_compare(make_app(screen, **settings), terminal_size=size, run_before=run)

    return compare
