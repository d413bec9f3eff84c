from statistics import fmean
from typing import get_args, get_type_hints

import pytest
from msgspec.structs import replace

from tests.stage.kit import LATER, art, columns_of, count_colour, foe, hero, staged
from tui_battle.database.model.art import Backdrop, Transition
from tui_battle.stage.stage import Stage

KINDS = get_args(get_type_hints(Transition)["kind"])
COIN, PLATE = "#6b3a12", "#c42238"


def test_each_transition_draws_back_in_its_own_way_from_covered_to_clear():
    halfway = set()
    for kind in KINDS:
        backdrop = Backdrop(transition=Transition(kind=kind, colours=("#ff00fe", "#01ff02")))
        stage = Stage(replace(art(), backdrops={"plain": backdrop}))
        stage.transition("in", 0, 1)
        frames = [stage.draw(step / 4) for step in range(5)]
        covered = [count_colour(frame, "#ff00fe") for frame in frames]
        assert covered == sorted(covered, reverse=True), kind
        assert (covered[0], covered[-1]) == (80 * 15, 0), kind
        assert count_colour(frames[2], "#01ff02"), kind
        halfway.add(str(frames[2].rows))
    assert len(halfway) == len(KINDS)


@pytest.mark.parametrize("reduced", [False, True])
def test_coins_fly_from_the_fallen_unless_motion_is_reduced(reduced):
    stage = staged(hero(), foe(fallen=True), reduced_motion=reduced)
    stage.spill("gold", 40, 0)
    assert stage.is_effecting(1) == bool(count_colour(stage.draw(0.5), COIN)) == (not reduced)
    assert not count_colour(stage.draw(LATER), COIN)


def test_numbers_on_one_fighter_never_cover_each_other():
    stage = staged()
    stage.popup("foe", "88", 0)
    alone = count_colour(stage.draw(0.5), PLATE)
    for _ in range(4):
        stage.popup("foe", "88", 0)
    assert count_colour(stage.draw(0.5), PLATE) == 5 * alone


@pytest.mark.parametrize("motion", ["swing", "hop", "bounce", "pounce"])
@pytest.mark.parametrize("owner", ["foe0", "hero"])
def test_a_number_lies_over_its_own_fighter_however_crowded_the_stage(motion, owner):
    figures = hero(), *(foe(f"foe{n}") for n in range(4))
    stage = staged(*figures, layout="line")
    homes = {figure.key: stage.locate(figure.key, 0).centre[0] for figure in figures}
    stage.begin_motion("hero", motion)
    contact = stage.blow("hero", ["foe0"], 0).contact
    stage.popup(owner, "2", contact)
    column = fmean(columns_of(stage.draw(contact), PLATE))
    assert min(homes, key=lambda key: abs(homes[key] - column)) == owner


@pytest.mark.parametrize("motion", ["hop", "bounce"])
@pytest.mark.parametrize("size", [(80, 15), (160, 30)])
def test_a_number_keeps_away_from_where_the_attacker_will_land(motion, size):
    stage = Stage(art("duo"), "line")
    stage.resize(*size)
    party = hero(sprite="tib"), hero("partner", sprite="kettle")
    stage.set_figures([*party, *(foe(f"foe{n}", sprite="pothole") for n in range(4))], 0)
    stage.draw(0)
    home, target = (stage.locate(key, 0).centre[0] for key in ("hero", "foe0"))
    stage.begin_motion("hero", motion)
    contact = stage.blow("hero", ["foe0"], 0).contact
    stage.popup("foe0", "2", contact)
    column = fmean(columns_of(stage.draw(contact), PLATE))
    assert abs(column - target) <= abs(column - home)


def test_a_press_is_answered_with_a_freeze_and_a_word():
    stage = staged()
    stage.land_press("foe", "Great!", 0)
    assert stage.is_effecting(0.05)
    assert "Great!" in stage.draw(0).text()


def test_a_fade_darkens_everything_but_the_banner():
    stage = staged()
    stage.set_banner("Defeat", 0, "bad", subtitle="The lamp is out")
    stage.fade(0, 1)
    gloom = [count_colour(stage.draw(now), "#140610") for now in (1, 2)]
    assert gloom[0] == 0
    assert 80 * 10 < gloom[1] < 80 * 15
    assert "The lamp is out" in stage.draw(2).text()
