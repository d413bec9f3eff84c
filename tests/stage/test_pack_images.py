import pytest
from PIL import Image

from tests.database.packs.shelves import pack
from tests.stage.kit import count_colour
from tui_battle.database.checks import check
from tui_battle.stage.sprites.library import SpriteLibrary
from tui_battle.stage.stage import Stage

__all__ = ["pack"]
RED, BLUE = 0xFF0000, 0x0000FF


def sheet(pack, name, *colours, zoom=1, mode="RGBA"):
    """Frames of 10 by 10, each with a 6 by 8 body whose right column is white."""
    image = Image.new("RGBA", (10 * len(colours), 10))
    for number, colour in enumerate(colours):
        image.paste(colour, (10 * number + 2, 2, 10 * number + 7, 10))
        image.paste("white", (10 * number + 7, 2, 10 * number + 8, 10))
    image = image.resize((image.width * zoom, 10 * zoom), Image.Resampling.NEAREST)
    image.convert(mode).save(pack.folder / name, "PNG")


def heron(pack, fields):
    return SpriteLibrary(pack.load(f"[sprites.heron]\n{fields}").art).sprites_for("heron", "", "enemy")


@pytest.mark.parametrize(("zoom", "mode", "height"), [(1, "RGBA", 0), (1, "P", 0), (8, "RGBA", 8)])
def test_pixel_art_is_used_as_drawn_with_a_pose_from_each_frame(pack, zoom, mode, height):
    sheet(pack, "Heron.PNG", "red", "blue", zoom=zoom, mode=mode)
    sprites = heron(pack, f'image = "./heron.png"\nframes = ["idle", "strike"]\nheight = {height}')
    assert sprites.image("idle", 1).rows == [[RED] * 5 + [0xFFFFFF]] * 8
    assert sprites.image("strike", 1).rows[0][0] == BLUE


def test_a_pose_can_be_a_file_of_its_own_or_changes(pack):
    sheet(pack, "a.png", "red")
    sheet(pack, "b.png", "blue")
    sprites = heron(
        pack, 'image = "a.png"\nfaces_left = true\nposes.hurt.image = "b.png"\nposes.windup.crouch = 2'
    )
    assert sprites.image("hurt", 1).rows[0] == [0xFFFFFF] + [BLUE] * 5
    assert sprites.image("windup", 1).height == 6


def test_a_large_picture_is_made_small(pack):
    sheet(pack, "a.png", "red", zoom=51)
    sprites = heron(pack, 'image = "a.png"')
    assert (sprites.width, sprites.height, sprites.image("idle", 2).height) == (12, 16, 32)


def test_a_backdrop_can_be_a_picture(pack):
    Image.new("RGB", (640, 480), "#102030").save(pack.folder / "bay.png")
    stage = Stage(pack.load('[backdrops.bay]\nimage = "bay.png"').art, backdrop="bay")
    assert count_colour(stage.draw(0), "#102030") == 80 * 15


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.png", "is not in the pack's folder"),
        ("../outside.png", "is not in the pack's folder"),
        ("link.png", "outside"),
        ("text.png", "is not a PNG"),
        ("cut.png", "is damaged"),
        ("vast.png", "the most is 2048 a side"),
        ("blank.png", "nothing drawn"),
    ],
)
def test_a_picture_that_cannot_be_shown_gets_a_stand_in_and_check_says_why(pack, name, cause):
    sheet(pack, "../outside.png", "red")
    (pack.folder / "link.png").symlink_to(pack.root / "outside.png")
    (pack.folder / "text.png").write_text("a heron")
    (pack.folder / "cut.png").write_bytes((pack.root / "outside.png").read_bytes()[:50])
    Image.new("1", (4000, 10)).save(pack.folder / "vast.png")
    Image.new("RGBA", (4, 4)).save(pack.folder / "blank.png")
    assert RED not in heron(pack, f'image = "{name}"').image("idle", 1).rows[0]
    (fault,) = (fault for fault in check("pack").faults if fault.entry == "sprites.heron")
    assert (fault.field, cause in fault.message) == ("image", True)
