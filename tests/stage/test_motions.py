import math

import pytest
from msgspec.structs import replace

from tests.stage.kit import LATER, count_colour, foe, hero, widths
from tui_battle.database.loading import load_art
from tui_battle.database.model.art import Backdrop, Layer, Sprite
from tui_battle.database.model.motions import Motion, MotionStep, phrases_of, resolve_motion
from tui_battle.stage.stage import Stage

COMMON = load_art("common")
PINK, LIME = "#ff00fe", "#01ff02"


def block(colour, width, height):
    return Sprite(palette={"a": colour}, pixels=" ".join(["a" * width] * height))


def staged(*steps, foes=1, size=(80, 15), **options):
    sprites = {"hero": block(LIME, 12, 16), "foe": block("#405060", 14, 14), "ball": block(PINK, 4, 4)}
    own = Motion(steps=steps, props={"ball": "ball"})
    art = replace(COMMON, sprites=COMMON.sprites | sprites, motions=COMMON.motions | {"own": own})
    stage = Stage(art, "line", **options)
    stage.resize(*size)
    party = [hero(sprite="hero"), hero("mate", sprite="foe")]
    stage.set_figures([*party, *(foe(f"foe{n}", sprite="foe") for n in range(foes))], 0)
    return stage


def touching(stage, now):
    return stage.locate("hero", now).overlaps(stage.locate("foe0", now))


@pytest.mark.parametrize("size", [(80, 15), (160, 34)])
def test_contact_is_seen_when_the_cue_says(size):
    stage = staged(size=size)
    stage.begin_motion("hero", "feint")
    cue = stage.blow("hero", ["foe0"], 1)
    assert cue == pytest.approx((1, 2.08, 2.36))
    assert not any(touching(stage, 1 + frame / 60) for frame in range(76))
    assert touching(stage, cue.contact)


def test_speed_shortens_a_blow_unless_it_is_exact():
    for exact, contact in ((False, 0.37), (True, 0.74)):
        stage = staged(speed=2)
        stage.begin_motion("hero", "jab")
        assert stage.blow("hero", ["foe0"], 0, exact=exact).contact == pytest.approx(contact)


@pytest.mark.parametrize("seconds", [0, 0.2, 0.74, 3])
def test_a_blow_can_be_fitted_to_a_time_and_its_strike_stays_brisk(seconds):
    stage = staged()
    stage.begin_motion("hero", "jab")
    cue = stage.blow("hero", ["foe0"], 5, seconds=seconds)
    assert cue.contact == pytest.approx(5 + seconds)
    assert cue.contact - cue.commit <= 0.5501
    assert touching(stage, cue.contact)


def test_a_bounce_goes_on_for_as_long_as_it_is_asked_and_waits_for_a_freeze():
    stage, now, gaps = staged(), 0, []
    stage.begin_motion("hero", "bounce")
    for _ in range(12):
        contact = stage.blow("hero", ["foe0"], now, exact=True).contact
        gaps, now = [*gaps, contact - now], contact
        stage.land_press("foe0", "Nice!", now)
    assert gaps == pytest.approx([0.96] + [0.67] * 11)


def test_a_poised_fighter_waits_and_then_plays_only_the_rest():
    stage = staged()
    stage.begin_motion("hero", "charge")
    stage.wind_up("hero", ["foe0"], 0)
    assert not stage.is_moving(1)
    assert not touching(stage, 9)
    assert stage.blow("hero", ["foe0"], 10).contact == pytest.approx(10.42)


def test_the_camera_makes_room_for_a_jump_unless_motion_is_reduced():
    def least_seen(**options):
        stage = staged(**options)
        stage.begin_motion("hero", "bounce")
        contact = stage.blow("hero", ["foe0"], 0).contact
        return count_colour(stage.draw(contact), LIME)

    assert least_seen() >= 12 * 8 > least_seen(reduced_motion=True)


def test_a_prop_has_a_copy_for_each_target_and_goes_when_its_step_ends():
    stage = staged(MotionStep(who="ball", start="sky", to="target", ms=400, beat=True), foes=3)
    stage.begin_motion("hero", "own")
    stage.blow("hero", ["foe0", "foe1", "foe2"], 0)
    assert count_colour(stage.draw(0.399), PINK) >= 3 * 8
    assert count_colour(stage.draw(0.41), PINK) == 0


def test_what_is_below_the_ground_is_hidden():
    stage = staged(MotionStep(y=-8), MotionStep(y=-16))
    stage.play_motion("hero", "own", [], 0)
    assert [count_colour(stage.draw(now), LIME) for now in (0, 0.2, 0.4)] == [96, 48, 0]


def test_a_counter_finds_the_attacker_where_it_stands():
    stage = staged()
    stage.begin_motion("hero", "strike")
    now = stage.blow("hero", ["foe0"], 0).contact
    stage.begin_motion("foe0", "strike")
    assert touching(stage, stage.blow("foe0", ["hero"], now).contact)


@pytest.mark.parametrize("key", COMMON.motions)
def test_every_common_motion_ends_with_the_stage_as_it_was(key):
    stage, now = staged(foes=2), 0
    before = stage.draw(0).rows
    stage.begin_motion("hero", key, helpers=["mate"])
    for _ in range(len(phrases_of(resolve_motion(COMMON.motions, key)).blows) + 1):
        cue = stage.blow("hero", ["foe0", "foe1"], now)
        assert widths(stage.draw((cue.commit + cue.contact) / 2)) == {80}
        now = cue.contact
    stage.end_motion("hero", now)
    assert stage.draw(LATER).rows == before
    assert not stage.is_moving(LATER)


@pytest.mark.parametrize("key", ["slam", "die_flying", "invoke", "no_such_motion"])
def test_at_instant_speed_a_motion_takes_no_time(key):
    stage = staged(speed=math.inf)
    before = stage.draw(0).rows
    stage.play_motion("hero", key, ["foe0"], 0)
    assert not stage.is_moving(0)
    assert stage.draw(0).rows == before


@pytest.mark.parametrize("key", ["shoot", "spell", "lob", "throw", "lash"])
def test_a_missile_touches_its_target_only_as_the_beat_falls(key):
    stage = staged()
    stage.begin_motion("hero", key, missile="ball")
    contact = stage.blow("hero", ["foe0"], 0).contact
    whole = count_colour(stage.draw(0), "#405060")
    assert count_colour(stage.draw(contact - 0.08), "#405060") == whole
    assert count_colour(stage.draw(contact - 0.001), "#405060") < whole


def test_the_lights_come_back_up_if_the_user_leaves_in_mid_motion():
    stage, others = staged(), [hero("mate", sprite="foe"), foe("foe0", sprite="foe")]
    sky = stage.draw(0).rows[0]
    stage.begin_motion("hero", "invoke")
    stage.wind_up("hero", ["foe0"], 0)
    assert stage.draw(1).rows[0] != sky
    stage.set_figures(others, 1)
    assert stage.draw(LATER).rows[0] == sky


@pytest.mark.parametrize(("pose", "face"), [("idle", 0.9), ("duck", 0.1)])
def test_a_close_up_finds_the_face_of_a_tall_figure_in_any_pose(pose, face):
    body, head = ["a" * 12] * 22, ["b" * 12] * 4
    duck = " ".join(["." * 12] * 16 + head + body[:6])
    giant = Sprite(
        palette={"a": LIME, "b": PINK}, pixels=" ".join(body + head), poses={"duck": duck}, face=face
    )
    look = Motion(steps=(MotionStep(ms=500, pose=pose, close_up=True),))
    stage = Stage(replace(COMMON, sprites={"giant": giant}, motions={"look": look}), "line")
    stage.set_figures([hero(), foe(sprite="giant")], 0)
    stage.play_motion("foe", "look", ["hero"], 0)
    assert count_colour(stage.draw(0.25), PINK) == 24 * 4


def test_the_camera_tilts_up_into_more_of_the_backdrop():
    sun = Backdrop(layers=(Layer(kind="oval", colours=(PINK,), at=((0.9, 0),), width=5, height=5),))
    jump = Motion(steps=(MotionStep(ms=2000, arc=30),))
    stage = Stage(replace(COMMON, backdrops={"sun": sun}, motions={"jump": jump}), "line", "sun")
    stage.set_figures([hero(), foe()], 0)
    half = count_colour(stage.draw(0), PINK)
    stage.play_motion("hero", "jump", ["foe"], 0)
    assert count_colour(stage.draw(1), PINK) >= 1.9 * half > 0
