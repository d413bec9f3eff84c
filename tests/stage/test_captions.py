import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tui_battle.stage.raster.captions import Captions, shortened
from tui_battle.stage.raster.encoder import Encoder
from tui_battle.stage.raster.modes import Display
from tui_battle.stage.raster.pixels import Box, Canvas


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Slime", "Slime"),
        ("Cinder Newt", "Cinder…"),
        ("Cinder Newt B", "Cinder…B"),
        ("おおこうもりＢ", "おお…Ｂ"),
    ],
)
def test_a_shortened_name_keeps_the_letter_that_tells_twins_apart(name, short):
    assert shortened(name, 8) == short


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.tuples(st.integers(-3, 12), st.text("a竜龍\u0301\n", max_size=6), st.booleans()), max_size=6)
)
def test_wide_characters_that_are_cut_or_covered_never_change_a_rows_width(writings):
    captions = Captions(11, 1)
    for column, text, erasing in writings:
        if erasing:
            captions.erase(Box(column, 0, len(text), 1))
        else:
            captions.write(column, 0, text, 0xFFFFFF, None)
    assert cell_len(Encoder(Display()).encode(Canvas.filled(11, 2, 0), captions).text()) == 11


def test_erasing_whole_leaves_no_stump_of_a_word():
    captions = Captions(12, 1)
    captions.write(0, 0, "Wobble", 0xFFFFFF, None)
    captions.write(8, 0, "Nip", 0xFFFFFF, None)
    captions.erase_whole(Box(2, 0, 2, 1))
    assert sorted(captions.rows[0]) == [8, 9, 10]
