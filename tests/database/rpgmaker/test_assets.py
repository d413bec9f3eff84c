import io
import shutil
import unicodedata
from pathlib import Path

import pytest
from PIL import Image

from tui_battle.database.faults import ContentError
from tui_battle.database.loading import load
from tui_battle.database.model.art import Picture
from tui_battle.database.rpgmaker.assets import Assets
from tui_battle.stage.sprites import pictures

KEY = bytes(range(100, 116))
CONTENT = bytes(range(50))


def save(root, path, content=CONTENT):
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_bytes(content)


def encrypted(content):
    scrambled = bytes(byte ^ mask for byte, mask in zip(content[:16], KEY, strict=True))
    return b"RPGMV".ljust(16, b"\0") + scrambled + content[16:]


def zipped(folder, archive):
    archive.parent.mkdir(parents=True, exist_ok=True)
    Path(shutil.make_archive(str(folder), "zip", folder)).rename(archive)


@pytest.mark.parametrize(
    "file", ["img/enemies/A.rpgmvp", "img/enemies/A.png_", "audio/bgm/A.rpgmvo", "audio/bgm/A.ogg_"]
)
def test_an_encrypted_asset_is_read_with_the_projects_key(project, tmp_path, file):
    save(project.write(tmp_path), file, encrypted(CONTENT))
    folder = file.rpartition("/")[0]
    assert Assets(tmp_path).find(folder, "A").read() is None
    project.system["encryptionKey"] = KEY.hex()
    assert Assets(project.write(tmp_path)).find(folder, "A").read() == CONTENT


def test_a_name_is_found_however_its_accents_are_stored(tmp_path):
    save(tmp_path, unicodedata.normalize("NFD", "img/enemies/Boss/ゴブリン É.png"))
    assert Assets(tmp_path).find("img/enemies", "boss/ゴブリン é").read() == CONTENT
    assert Assets(tmp_path).find("img/enemies", "Other") is None


@pytest.mark.parametrize("kind", ["JPEG", "GIF", "WEBP", "BMP"])
def test_a_picture_is_opened_by_its_content(tmp_path, kind):
    Image.new("RGB", (64, 64), "red").save(content := io.BytesIO(), kind)
    save(tmp_path, "img/battlebacks1/Photo.png", content.getvalue())
    assert pictures.scenery_image(tmp_path, [Picture(folder="battlebacks1", name="Photo")], 8, 8)


@pytest.mark.parametrize("inner", ["", "www"])
@pytest.mark.parametrize(
    ("container", "pack", "given"),
    [
        ("Game.app/Contents/Resources/app.nw", shutil.move, ""),
        ("Game.app/Contents/Resources/app.nw", shutil.move, "Game.app"),
        ("Game.app/Contents/Resources/app.nw", zipped, "Game.app"),
        ("package.nw", zipped, ""),
        ("package.nw", zipped, "package.nw"),
        ("package.nw", shutil.move, ""),
    ],
)
def test_a_deployed_game_opens_with_its_assets(project, tmp_path, inner, container, pack, given):
    project.system["encryptionKey"] = KEY.hex()
    save(project.write(tmp_path / "loose" / inner), "img/enemies/Élan.png_", encrypted(CONTENT))
    (tmp_path / "game" / container).parent.mkdir(parents=True)
    pack(tmp_path / "loose", tmp_path / "game" / container)
    database = load(str(tmp_path / "game" / given))
    assert database.troops["1"].name == "One Mudling"
    assert Assets(Path(database.art.root)).find("img/enemies", "Élan").read() == CONTENT


def test_a_damaged_archive_is_named(tmp_path):
    save(tmp_path, "package.nw")
    with pytest.raises(ContentError, match=r"package\.nw.*not a zip file"):
        load(str(tmp_path))
