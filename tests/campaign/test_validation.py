import pytest

from tui_battle.battle.protocol.setup import Member, Party, Setup
from tui_battle.campaign.run.state import RunState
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


def test_a_battle_or_a_run_under_rules_that_never_were_is_refused():
    party = Party(members=(Member(actor="bo", level=1),))
    run = RunState(seed=1, difficulty="normal", name="Bo", party=party, revision=-1)
    for stored in (Setup(troop="rats", party=party, revision=-1), run):
        assert impossibility(stored) == "its rules have no such `revision`"
