import pytest

from tests.stage.kit import art
from tui_battle.database.model.art import POSES, Patch, PoseChanges, Shift, Sprite
from tui_battle.stage.raster.pixels import CLEAR, Image
from tui_battle.stage.raster.scaling import scaled
from tui_battle.stage.sprites.sprite_set import SpriteSet


def sprites(key):
    return SpriteSet.from_sprite(art().sprites[key])


@pytest.mark.parametrize("pose", POSES[1:])
def test_a_pose_that_was_left_out_is_derived(pose):
    slime = sprites("bog_slime")
    assert slime.image(pose, 1).rows != slime.image("idle", 1).rows


def test_a_pose_that_was_drawn_is_used():
    sprite = art().sprites["maren"]
    assert (
        sprites("maren").image("cast", 1).rows == Image.from_grid(sprite.poses["cast"], sprite.palette).rows
    )


@pytest.mark.parametrize("scale", [0.52, 0.76, 1.25, 1.5, 2, 2.5, 3])
def test_scaling_keeps_the_proportions_and_adds_no_colours(scale):
    small, image = (sprites("granny_gulp").image("idle", size) for size in (1, scale))
    assert (image.width, image.height) == (round(small.width * scale), round(small.height * scale))
    assert set().union(*image.rows) <= set().union(*small.rows)


def test_enlarging_smooths_a_diagonal():
    stairs = Image.from_grid("a... aa.. aaa. aaaa", {"a": "#ffffff"})
    lengths = [sum(colour != CLEAR for colour in row) for row in scaled(stairs, 2).rows]
    assert any(length % 2 for length in lengths[2:6])


def test_a_pose_written_as_changes_moves_redraws_and_grows_on_both_sides():
    palette = {"a": "#0000aa", "b": "#0000bb"}
    changes = PoseChanges(
        move=(Shift(at=(1, 0), size=(1, 1), by=(1, -1)),), draw=(Patch(at=(0, 1), pixels="_b"),)
    )
    sprites = SpriteSet.from_sprite(Sprite(palette=palette, pixels="ab aa", poses={"strike": changes}))
    assert sprites.image("strike", 1).rows == Image.from_grid("...b .a.. ..b.", palette).rows
