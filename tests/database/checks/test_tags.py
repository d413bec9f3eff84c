import pytest

from tui_battle.database.checks import check

PACK = """
[system]
rules = "duo"
[actors.ann]
[classes.ann]
stats = { mhp = 10, atk = 2 }
[skills.jab]
damage = "FORMULA"
tags = [MOVE]
[enemies.ogre]
stats = { mhp = 9 }
actions = ["jab"]
tags = [BATTLER]
[troops.ogre]
members = ["ogre"]
"""


def warnings(folder, move="", battler="", formula="2"):
    text = PACK.replace("MOVE", move).replace("BATTLER", battler).replace("FORMULA", formula)
    (folder / "pack.toml").write_text(text, encoding="utf-8")
    return [str(fault) for fault in check(str(folder)).faults if "tag" in fault.message]


@pytest.mark.parametrize("slip", ["peirce", "pierc", "piercee", "pierse", "Pierce"])
def test_a_slip_in_a_tag_that_the_engine_reads_is_named_with_the_right_word(tmp_path, slip):
    [warning] = warnings(tmp_path, move=f'"{slip}"')

    assert "skills.jab" in warning and slip in warning and "did you mean 'pierce'?" in warning


def test_so_is_a_slip_in_a_tag_that_the_common_content_reads(tmp_path):
    [warning] = warnings(tmp_path, battler='"spiked top"')

    assert "did you mean 'spiked_top'?" in warning


def test_a_word_of_the_packs_own_is_left_alone(tmp_path):
    assert warnings(tmp_path, move='"pierce", "showy"', battler='"beast", "wood"') == []


def test_a_near_miss_that_a_formula_reads_is_left_alone(tmp_path):
    assert warnings(tmp_path, move='"fierce"', formula="tagged('fierce') ? 3 : 2") == []
