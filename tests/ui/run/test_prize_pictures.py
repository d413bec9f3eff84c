import pytest

from tests.database.packs.shelves import TALE, pack
from tui_battle.campaign.run.requests import Option
from tui_battle.database.model.tale import prize_of
from tui_battle.ui.run.scenes import icon

__all__ = ["pack"]

PRIZES = """
[items.bun]
sprite = "a_bun"
[items.tonic]
[equipment.hat]
sprite = "a_hat"
[skills.juggle]
sprite = "a_ball"
[tale.rewards.picnic]
name = "Picnic"
heal = 0.5
sprite = "a_basket"
"""


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("bun", ["a_bun"]),
        ("tonic", ["icon_potion_green"]),
        ("hat", ["a_hat"]),
        ("ada:juggle", ["ada", "a_ball"]),
        ("picnic", ["a_basket"]),
    ],
)
def test_a_prize_is_shown_by_its_own_picture_if_it_has_one(pack, key, shown):
    database = pack.load(TALE + PRIZES)
    option = Option(verb="take", key=key, label=key, gift=prize_of(database, key))
    assert [placed.sprite for placed in icon(database, option)] == shown
