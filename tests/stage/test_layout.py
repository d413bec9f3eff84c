from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.stage.kit import foe, hero, staged
from tui_battle.stage.layout import arrange
from tui_battle.stage.sprites.figure import Badge, Plan

SIZES = st.tuples(st.integers(6, 44), st.integers(6, 26))


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.sampled_from(["ranks", "line"]),
    st.integers(1, 4),
    st.lists(SIZES, min_size=1, max_size=8),
    st.sampled_from([(80, 30), (100, 36), (120, 50), (160, 68), (200, 80)]),
)
def test_labels_never_touch_and_the_sides_keep_apart(layout, heroes, enemies, stage):
    spots = arrange(layout, [(12, 12)] * heroes, enemies, *stage)
    assert max(spot.x for spot in spots[:heroes]) < min(spot.x for spot in spots[heroes:])
    for spot in spots:
        assert 0 <= spot.label_left <= stage[0] - spot.label_width
        assert 0 < spot.label_row < stage[1] // 2
    for a, b in combinations(sorted(spots, key=lambda spot: spot.label_left), 2):
        assert a.label_row != b.label_row or a.label_left + a.label_width < b.label_left


def test_eight_enemies_keep_their_size_names_and_places_on_the_smallest_stage():
    stage = staged(*map(hero, range(4)), *(foe(letter, name=f"Slime {letter}") for letter in "ABCDEFGH"))
    for letter in "ABCDEFGH":
        box = stage.locate(letter, 0)
        assert box.width == 13
        assert f"Slime {letter}" in stage.draw(0).text()
        assert stage.figure_at(*box.centre, 0) == letter


@pytest.mark.parametrize(
    ("size", "width"), [((80, 15), 12), ((120, 25), 18), ((160, 34), 24), ((200, 40), 30)]
)
def test_a_larger_stage_has_larger_sprites(size, width):
    assert staged(size=size).locate("hero", 0).width == width


def test_in_a_line_the_front_of_each_side_is_nearest_the_middle():
    spots = arrange("line", [(11, 13)] * 3, [(12, 14)] * 3, 80, 30)
    assert sorted(range(6), key=lambda index: spots[index].x) == [2, 1, 0, 3, 4, 5]


def test_an_intent_in_the_front_rank_stays_below_the_name_of_the_enemy_behind():
    stage = staged(hero(), foe(0, name="Behind"), foe(1, plans=(Plan("Bite"),)), *map(foe, range(2, 6)))
    text = stage.draw(0).text()
    assert text.index("Behind") < text.index("Bite")


def row_of(stage, words):
    return next(y for y, line in enumerate(stage.draw(0).text().splitlines()) if words in line)


def test_badges_keep_off_their_figures_where_there_is_room():
    party = [hero(n, badges=(Badge(f"{n}!"),)) for n in range(4)]
    stage = staged(*party, foe(badges=(Badge("foe!"),)))
    for key in (0, 1, 2, 3, "foe"):
        assert row_of(stage, f"{key}!") >= stage.locate(key, 0).bottom - 1
    assert row_of(stage, "foe!") > row_of(stage, "Slime")


def test_the_intent_of_an_enemy_on_the_ceiling_goes_under_it():
    stage = staged(hero(), foe(elevation="ceiling", plans=(Plan("Bite"),)))
    assert row_of(stage, "Bite") == stage.locate("foe", 0).bottom


def test_the_last_of_a_crowded_line_is_not_cut_off():
    last = arrange("line", [(11, 13)] * 2, [(15, 14)] * 4, 80, 30)[-1]
    assert last.x - 15 // 2 + 15 <= 80


@pytest.mark.parametrize(("outlook", "shown"), [("takes 100-125", []), ("1000→875-900", ["→875-900"])])
def test_a_forecast_too_long_for_its_gauge_is_never_cut_to_another_number(outlook, shown):
    text = staged(hero(), foe(outlook=outlook)).draw(0).text()
    assert [word for word in text.replace("▀", " ").split() if word != "Slime"] == shown
