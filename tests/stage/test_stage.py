import math
import random
import subprocess
import sys

import pytest

from tests.stage.kit import LATER, art, count_colour, foe, hero, staged, widths
from tui_battle.database.model.art import POSES, Art, Sprite
from tui_battle.stage.raster.captions import OverlayLine, Run
from tui_battle.stage.raster.colour import TONES
from tui_battle.stage.sprites.figure import Badge, Figure, Plan
from tui_battle.stage.stage import Stage


def test_a_frame_that_has_not_changed_has_no_dirty_rows():
    stage = staged()
    first, second = stage.draw(0.1), stage.draw(0.2)
    assert second.dirty == ()
    assert all(a is b for a, b in zip(first.rows, second.rows, strict=True))


def test_only_the_rows_that_changed_are_dirty():
    stage = staged()
    stage.set_overlay([OverlayLine((Run("Now!"),), row=-2)])
    assert stage.draw(0).dirty == (13,)


def test_a_stage_at_rest_breathes_twice_a_second():
    stage = staged()
    assert stage.next_change(0.1) == 0.5
    assert stage.draw(0.5).dirty
    assert stage.next_change(0.5) == 1.0


def test_the_frame_after_a_motion_ends_is_still_asked_for():
    stage = staged(reduced_motion=True)
    stage.lunge("hero", 0)
    stage.draw(0.1)
    assert stage.next_change(5) == 5
    stage.draw(5)
    assert stage.next_change(5) == math.inf


def test_reduced_motion_neither_shakes_nor_flashes():
    stage = staged(reduced_motion=True)
    stage.shake(0)
    stage.flash(0)
    assert stage.draw(0.02).dirty == ()


@pytest.mark.parametrize("happening", [Stage.shake, Stage.flash])
def test_a_shake_or_a_flash_changes_the_picture_and_then_restores_it(happening):
    stage = staged()
    before = stage.draw(0).rows
    happening(stage, 0)
    assert stage.draw(0.01).rows != before
    assert stage.draw(LATER).rows == before


def test_a_tint_stays_until_it_is_cleared():
    stage = staged()
    before = stage.draw(0).rows
    stage.tint(0, "#ff0000", 0.5)
    assert stage.draw(LATER).rows != before
    stage.tint(LATER)
    assert stage.draw(2 * LATER).rows == before


def test_closing_the_stage_leaves_it_black():
    stage = staged()
    stage.transition("out", 0)
    assert stage.is_effecting(0.1)
    assert count_colour(stage.draw(LATER), "#000000") == 80 * 15


def test_a_strike_ends_beside_its_target_and_then_goes_home():
    stage = staged()
    home = stage.locate("hero", 0)
    stage.begin_motion("hero", "strike")
    stage.blow("hero", ["foe"], 0)
    assert stage.is_moving(0.1)
    assert abs(stage.locate("hero", 1).right - stage.locate("foe", 1).x) <= 2
    stage.end_motion("hero", 1)
    assert stage.locate("hero", 2) == home


def test_an_exact_leap_lands_on_time_despite_speed_and_hit_stop():
    stage = staged(speed=4, layout="line")
    stage.begin_motion("hero", "leap")
    stage.blow("hero", ["foe"], 0, seconds=1)
    stage.hit_stop(0.5, 1)
    assert stage.is_moving(0.99)
    assert not stage.is_moving(1.001)
    assert stage.locate("hero", 1).centre[0] == stage.locate("foe", 1).centre[0]


def test_a_hit_stop_holds_a_movement_and_then_lets_it_go_on():
    stage = staged()
    stage.update("foe", 0, elevation="ceiling")
    stage.hit_stop(0.1, 0.5)
    assert stage.locate("foe", 0.1) == stage.locate("foe", 0.55) != stage.locate("foe", 0.7)


def test_at_instant_speed_nothing_is_waited_for():
    stage = staged(speed=math.inf)
    stage.play_motion("hero", "strike", ["foe"], 0)
    stage.animate("fire", ["foe"], 0)
    stage.collapse("foe", 0)
    assert not stage.is_moving(0)
    assert not stage.is_effecting(0)


@pytest.mark.parametrize("leave", [Stage.collapse, Stage.flee])
def test_an_enemy_that_leaves_is_gone_and_the_others_keep_their_places(leave):
    stage = staged(foe("a", name="Alpha"), foe("b", name="Beta"))
    gone, kept = stage.locate("a", 0), stage.locate("b", 0)
    leave(stage, "a", 0)
    assert "Alpha" not in stage.draw(LATER).text()
    assert stage.figure_at(*gone.centre, LATER) is None
    assert stage.locate("b", LATER) == kept


def test_a_click_finds_a_figure_by_its_sprite_or_its_name():
    stage = staged()
    row, line = next((y, line) for y, line in enumerate(stage.draw(0).text().split("\n")) if "Slime" in line)
    assert stage.figure_at(line.index("Slime"), row, 0) == "foe"
    assert stage.figure_at(*stage.locate("hero", 0).centre, 0) == "hero"


def test_elevations_go_from_the_ceiling_down_to_underground():
    heights = "ceiling", "air", "ground", "underground"
    stage = staged(*(foe(height, elevation=height) for height in heights), layout="line")
    tops = [stage.locate(height, 0).y for height in heights]
    assert tops == sorted(set(tops))
    assert tops[0] == 0


def test_a_gauge_that_drops_leaves_a_trail_that_drains():
    stage = staged(foe(), colours="none", ascii_only=True)
    stage.update("foe", 0, hp=4)
    assert "====~~~~~~" in stage.draw(0.1).text()
    assert "====......" in stage.draw(LATER).text()


def test_names_badges_and_intents_are_written_as_they_are():
    text = staged(foe(name="[b]Imp\x1b", badges=(Badge("[/"),), plans=(Plan("Bite 12"),))).draw(0).text()
    assert all(part in text for part in ("[b]Imp", "[/", "Bite 12"))
    assert "\x1b" not in text


def test_the_cursor_shows_without_colour():
    stage = staged(colours="none")
    stage.set_cursor(["foe"])
    assert {"▼", "▶"} & set(stage.draw(0).text())


@pytest.mark.parametrize(("word", "colours"), [("Victory", "none"), ("勝利", "true")])
def test_a_banner_is_plain_text_where_big_letters_may_not_be_read(word, colours):
    stage = staged()
    stage.set_colours(colours)
    stage.set_banner(word, 0)
    assert word in stage.draw(1).text()


def test_pop_ups_never_cover_each_other():
    stage = staged()
    words = [f"word{letter}" for letter in "ABCDEFGHIJKL"]
    for word in words:
        stage.popup("foe", word, 0)
    assert all(word in stage.draw(0.3).text() for word in words)
    assert "word" not in stage.draw(LATER).text()


def test_every_animation_has_its_own_shape_and_leaves_nothing_behind():
    films = set()
    for key, animation in art().animations.items():
        stage = staged(colours="none", reduced_motion=True)
        before = stage.draw(0).text()
        stage.animate(key, ["foe"], 0, "hero")
        film = tuple(stage.draw(animation.seconds * part / 5).text() for part in range(1, 5))
        assert set(film) != {before}
        assert stage.draw(LATER).text() == before
        films.add(film)
    assert len(films) == len(art().animations) >= 23


def test_a_stage_with_no_art_at_all_still_draws():
    stage = Stage(Art())
    stage.set_figures([hero(), foe()], 0)
    stage.animate("fire", ["foe"], 0)
    assert "Slime" in stage.draw(0).text()


def test_pillow_is_not_imported_without_pictures():
    script = (
        "import sys, tui_battle.stage.stage, tui_battle.stage.stills.still; sys.exit('PIL' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_every_row_fills_the_stage(seed):
    dice = random.Random(seed)
    sprites = [*art().sprites, "unknown"]
    names = "", "Slime A", "おおこうもりＢ", "e\u0301" * 40, "[/"
    keys = range(dice.randint(5, 12))
    cast = [
        (hero if key < 4 else foe)(key, sprite=dice.choice(sprites), name=dice.choice(names), numbers=key % 2)
        for key in keys
    ]
    stage, size, now = staged(*cast, layout=("ranks", "line")[seed % 2]), (80, 15), 0.0
    solo = (
        Stage.lunge, Stage.dodge, Stage.flee, Stage.hurt,
        Stage.collapse, Stage.appear,
    )  # fmt: skip
    for step in range(100):
        key, other = dice.sample(keys, 2)
        if step % 10 == 9:
            size = dice.choice([(1, 1), (2, 40), (7, 3), (33, 8), (80, 15), (121, 25)])
            stage.resize(*size)
            stage.set_colours(dice.choice(["true", "256", "16", "none"]), dice.random() < 0.3)
            stage.transform(key, dice.choice(sprites), now)
            stage.set_banner(dice.choice(["Victory", *names]), now)
        dice.choice(solo)(stage, key, now)
        stage.begin_motion(key, dice.choice(list(art().motions)), helpers=[other])
        stage.blow(key, [other], now)
        if dice.random() < 0.8:
            stage.end_motion(key, now)
        stage.animate(dice.choice(list(art().animations)), [other], now, key)
        stage.popup(other, dice.choice(["7", "+1234", *names]), now)
        stage.set_cursor([other])
        stage.set_active(key)
        stage.update(
            other,
            now,
            hp=dice.randint(-1, 11),
            pose=dice.choice(POSES),
            plans=(Plan(dice.choice(names)),),
            spent=dice.random() < 0.2,
            badges=tuple(map(Badge, dice.sample(names, 3))),
            elevation=dice.choice(["ground", "air", "ceiling", "underground"]),
            visibility=dice.choice(["visible", "translucent"]),
        )
        now += dice.random() / 5
        frame = stage.draw(now)
        assert (widths(frame), len(frame.rows)) == ({size[0]}, size[1])


def test_no_room_is_kept_for_a_figure_that_has_not_yet_been_seen():
    stage, present = staged(), [Figure("hero", "party", ""), Figure("foe", "enemy", "")]
    stage.set_figures(present, 0)
    before = stage.locate(present[-1].key, 0)
    stage.set_figures([*present, Figure("late", "enemy", "", visibility="hidden")], 0)
    assert stage.locate(present[-1].key, 1) == before
    stage.appear("late", 1)
    assert stage.locate(present[-1].key, 2) != before


def test_a_blank_sprite_can_be_shrunk():
    stage = Stage(Art(sprites={"unseen": Sprite(pixels=" ".join(["." * 40] * 40))}))
    stage.set_figures([foe(sprite="unseen")], 0)
    assert "Slime" in stage.draw(0).text()


@pytest.mark.parametrize("tone", TONES)
def test_at_instant_speed_a_number_of_any_tone_is_seen_and_soon_gone(tone):
    stage = staged(speed=math.inf, reduced_motion=True)
    before = stage.draw(0).rows
    stage.popup("foe", "12", 0, tone)
    assert stage.draw(0).rows != before
    assert stage.next_change(0.4) == 0.4
    assert stage.draw(0.4).rows == before
