from PIL import Image

from tests.docs.reference import DOCS
from tests.docs.test_makers_manual import examples, new_pack
from tui_battle.database.checks import check
from tui_battle.database.loading import load_art

PAGE = DOCS / "motions.md"


def test_the_examples_make_a_pack_whose_only_faults_are_that_nothing_uses_them(tmp_path):
    folder = new_pack(tmp_path / "pool", "relay", [text for _, text in examples(PAGE)])
    assert any("heron.png" in str(fault) for fault in check(str(folder)).faults)
    (folder / "art").mkdir()
    for name in ("heron", "heron-hurt", "estuary"):
        Image.new("RGB", (30, 10), "grey").save(folder / "art" / f"{name}.png")

    faults = check(str(folder)).faults

    assert {fault.entry for fault in faults} == {"enemies.crab", "enemies.crab_king", "states.crab_in_tow"}
    assert not any(fault.field for fault in faults)


def test_every_common_motion_is_named():
    assert [key for key in load_art("common").motions if f"`{key}`" not in PAGE.read_text("utf-8")] == []
