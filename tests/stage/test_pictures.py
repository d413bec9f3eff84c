import pytest
from msgspec.structs import replace
from PIL import Image as Pillow

from tests.stage.kit import art, styles
from tui_battle.database.model.art import Picture
from tui_battle.stage.raster.colour import hsv
from tui_battle.stage.sprites.library import SpriteLibrary
from tui_battle.stage.sprites.pictures import picture_sprites
from tui_battle.stage.stage import Stage

IMP = Picture(folder="enemies", name="Imp")


def save(root, path="img/enemies/Imp.png", image=None):
    file = root / path
    file.parent.mkdir(parents=True, exist_ok=True)
    (image or Pillow.new("RGBA", (100, 120), "#c00000")).save(file, "PNG")
    return file


def middle_hue(image):
    return round(hsv(image.rows[image.height // 2][image.width // 2])[0])


def test_a_picture_is_found_in_any_letter_case_and_scaled_to_the_stage(tmp_path):
    save(tmp_path, "IMG/Enemies/imp.PNG")
    sprites = picture_sprites(tmp_path, IMP)
    assert 12 <= sprites.height <= 20
    assert sprites.image("idle", 2).height == 2 * sprites.height


def test_a_pictures_hue_is_turned(tmp_path):
    save(tmp_path)
    assert middle_hue(picture_sprites(tmp_path, replace(IMP, hue=120)).image("idle", 1)) == 120


def test_a_side_view_sheet_gives_its_poses(tmp_path):
    sheet = Pillow.new("RGBA", (576, 384))
    sheet.paste("#ff0000", (80, 10, 112, 60))
    sheet.paste("#0000ff", (464, 74, 496, 124))
    save(tmp_path, image=sheet)
    sprites = picture_sprites(tmp_path, replace(IMP, sheet=True))
    assert [middle_hue(sprites.image(pose, 1)) for pose in ("idle", "victory", "hurt")] == [0, 240, 0]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b"RPGMV" + bytes(99)),
        lambda file: file.write_bytes(b"some text"),
        lambda file: file.write_bytes(file.read_bytes()[:70]),
        lambda file: file.write_bytes(b""),
        lambda file: Pillow.new("RGBA", (9, 9)).save(file),
        lambda file: Pillow.new("1", (5000, 5000), 1).save(file),
    ],
    ids=["missing", "encrypted with no key", "not a picture", "cut short", "empty", "blank", "huge"],
)
def test_a_picture_that_cannot_be_used_gives_a_stand_in(tmp_path, spoil):
    spoil(save(tmp_path))
    library = SpriteLibrary(replace(art(), pictures={"enemy_1": IMP}, root=str(tmp_path)))
    assert picture_sprites(tmp_path, IMP) is None
    assert (
        library.sprites_for("enemy_1", "Zzyx", "enemy").width
        == library.sprites_for("any_goblin", "", "enemy").width
    )


def test_nothing_outside_the_project_is_read(tmp_path):
    outside, root = save(tmp_path, "outside.png"), tmp_path / "project"
    save(root, "img/enemies/Other.png").with_name("Imp.png").symlink_to(outside)
    for name in ("Imp", "../../../outside", str(tmp_path / "outside")):
        assert picture_sprites(root, replace(IMP, name=name)) is None


def test_a_projects_background_comes_before_the_backdrop_if_it_can_be_read(tmp_path):
    project = replace(art(), scenery=(Picture(folder="battlebacks1", name="Cave"),), root=str(tmp_path))
    assert Stage(project).draw(0).rows == Stage(art()).draw(0).rows
    save(tmp_path, "img/battlebacks1/Cave.png")
    assert len(styles(Stage(project).draw(0))) == 1
