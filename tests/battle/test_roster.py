import pytest
from msgspec.structs import replace

from tests.battle.kit import pack
from tui_battle.battle import roster
from tui_battle.battle.model.badges import total_points
from tui_battle.battle.protocol.requests import IllegalAnswerError

GOODS = """
items.tonic = { effects = [{ do = "recover", amount = 20 }] }
items.bomb = { target = "one_foe", damage = 5 }
equipment.heart.kind = "badge"
equipment.heart.stats.mhp = 5
equipment.heart.traits = [{ kind = "pool_max", of = "fp", value = 2 }]
system.kits = [{ level = 3, wears = { hero = ["heart"] }, bag = { tonic = 2, bomb = 1 } }]
troops.fight.level = 4
"""


@pytest.fixture
def database():
    return pack(GOODS, rules="duo")


def hurt(party, hp):
    return replace(party, members=(replace(party.members[0], hp=hp),), pools={"fp": 0})


def test_a_troop_meets_the_party_that_the_pack_expects_at_its_level(database):
    party = roster.make_setup(database, "fight").party

    assert (party.members[0].level, party.members[0].badges, party.bag["tonic"]) == (4, ("heart",), 2)
    assert roster.heroes(database, party)[0].stats.mhp == 110
    assert (total_points(database, party), roster.pool_sizes(database, party)["fp"]) == (6, 12)


def test_below_its_level_a_kit_is_not_given(database):
    assert roster.make_party(database, 2).bag == {}


def test_resting_restores_a_share_and_raises_the_fallen(database):
    party = roster.rested(database, hurt(roster.make_party(database, 1), 0), 0.5)

    assert (party.members[0].hp, party.pools["fp"]) == (50, 3)


def test_an_item_works_between_battles_and_is_spent(database):
    party = roster.use_item(database, hurt(roster.make_party(database, 3), 10), "tonic", "hero")

    assert (party.members[0].hp, party.bag["tonic"]) == (30, 1)


@pytest.mark.parametrize(
    ("level", "item", "reason"),
    [(3, "tonic", "no effect"), (3, "bomb", "only for battle"), (1, "tonic", "none left")],
)
def test_an_item_is_not_wasted(database, level, item, reason):
    with pytest.raises(IllegalAnswerError, match=reason):
        roster.use_item(database, roster.make_party(database, level), item, "hero")
