import pytest

from tui_battle.battle.protocol.setup import Member, Party
from tui_battle.campaign.storage.validation import impossibility


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"equips": ("", "cap"), "badges": ("pin",)}, ""),
        ({"badges": ("pin", "")}, "a badge has no key"),
        ({"growth": (1,)}, "a `growth` does not have 8 numbers"),
    ],
)
def test_a_member_that_no_game_could_have_saved_is_refused(fields, cause):
    assert impossibility(Party(members=(Member(actor="bo", level=1, **fields),))) == cause
