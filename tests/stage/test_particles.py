import math
from itertools import pairwise

import pytest

from tui_battle.database.model.art import Art, Backdrop
from tui_battle.database.packs.validation.art_faults import art_faults
from tui_battle.stage.stage import Stage

FRAME = 1 / 60


def frames(stage, seconds):
    for number in range(round(seconds / FRAME)):
        stage.stir(number * FRAME)
        yield stage.draw(number * FRAME)


def test_stirred_air_changes_a_few_rows_in_every_frame():
    changed = [len(frame.dirty) for frame in frames(Stage(Art()), 3)][20:]

    assert sum(map(bool, changed)) >= 0.98 * len(changed)
    assert max(changed) <= 8


def test_the_air_settles_and_leaves_the_stage_as_it_was():
    stage = Stage(Art())
    before = stage.draw(0).rows
    *_, stirred = frames(stage, 1)

    assert stirred.rows != before
    assert stage.next_change(1) == 1
    assert not stage.is_effecting(1)
    assert stage.draw(2).rows == before
    assert stage.next_change(2) == math.inf


@pytest.mark.parametrize(
    "options", [{"reduced_motion": True}, {"speed": math.inf}, {"colours": "16"}, {"ascii_only": True}]
)
def test_the_air_is_still_where_motes_are_unwanted_or_would_be_clutter(options):
    assert all(one.rows == other.rows for one, other in pairwise(frames(Stage(Art(), **options), 0.5)))


@pytest.mark.parametrize("size", [(1, 1), (80, 15), (200, 40)])
def test_a_gale_keeps_every_row_whole(size):
    stage = Stage(Art(backdrops={"plain": Backdrop(wind=(-100, 100))}))
    stage.resize(*size)

    assert {len(line) for frame in frames(stage, 0.5) for line in frame.text().split("\n")} == {size[0]}


def test_a_mote_must_be_a_colour():
    art = Art(backdrops={"hall": Backdrop(motes=("red",))})

    assert [fault[:3] for fault in art_faults(art)] == [("backdrops", "hall", "motes")]
