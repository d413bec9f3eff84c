import pytest
from rich.console import Console

from tests.stage.kit import art, count_colour, styles, widths
from tui_battle.database.packs.validation.art_faults import art_faults
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.stills.still import Placed, draw_portrait, draw_title


@pytest.mark.parametrize("tale", ["classic", "duo", "relay"])
def test_every_tale_has_three_backdrops_of_its_own_that_paint_at_any_size(tale):
    own = art(tale).backdrops.keys() - {"plain", "title"}
    assert list(art_faults(art(tale))) == []
    assert len({str(draw_portrait(art(tale), 80, 15, [], key).rows) for key in own}) == 3
    for key in own:
        for columns, rows in ((1, 1), (9, 2), (160, 34)):
            assert widths(draw_portrait(art(tale), columns, rows, [], key)) == {columns}


def test_an_unknown_backdrop_is_the_plain_one():
    assert draw_portrait(art(), 40, 8, [], "nowhere").rows == draw_portrait(art(), 40, 8, [], "plain").rows


def test_a_portrait_grows_to_fill_its_room():
    def covered(columns, rows):
        return len(
            "".join(
                draw_portrait(art(), columns, rows, [Placed("bog_slime")], display=Display("none"))
                .text()
                .split()
            )
        )

    assert covered(30, 15) > 3 * covered(30, 8) > 0


def test_a_silhouette_gives_no_colours_away():
    frame = draw_portrait(art(), 20, 8, [Placed("bog_slime", silhouette=True)])
    assert len({style.bgcolor for style in styles(frame)}) == 2


def test_the_title_has_the_logo_and_prints_with_rich():
    frame = draw_title(art(), 80, 24)
    console = Console(width=80, color_system=None)
    with console.capture() as capture:
        console.print(frame)
    assert len(capture.get().splitlines()) == 24
    assert count_colour(frame, "#fffbe0") > 20
