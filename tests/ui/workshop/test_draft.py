import pytest

from tests.ui.battle.arena import PACK
from tests.ui.workshop.projects import opened, village
from tui_battle.battle.roster import make_party
from tui_battle.database.loading import load
from tui_battle.ui.workshop.draft import Draft


@pytest.fixture
def draft(tmp_path):
    return Draft(opened(village(), tmp_path))


def roll(draft):
    return [(hero.name, hero.level) for hero in draft.heroes()]


def test_troops_with_nobody_in_them_are_left_out(draft):
    assert draft.troops == ["1", "3", "4"]


def test_the_starting_party_is_preselected_at_its_own_levels(draft):
    assert roll(draft) == [("Ansa", 1), ("リード", 4)]


def test_test_battlers_come_first_and_keep_their_equipment_at_another_level(tmp_path):
    project = village()
    project.system["testBattlers"] = [{"actorId": 3, "level": 20, "equips": [1, 0, 0, 0, 0]}]
    draft = Draft(opened(project, tmp_path))
    draft.shift_levels(10)
    assert roll(draft) == [("[b]Imp", 30)]
    assert draft.heroes()[0].equips[0].name == "Hatchet"


def test_a_project_with_no_party_gets_its_first_actors(tmp_path):
    project = village()
    project.system["partyMembers"] = []
    assert [name for name, _ in roll(Draft(opened(project, tmp_path)))] == ["Ansa", "リード", "[b]Imp"]


def test_levels_stay_between_one_and_ninety_nine(draft):
    draft.shift_levels(-10)
    draft.shift_level(1, 500)
    assert roll(draft) == [("Ansa", 1), ("リード", 99)]


def test_members_join_at_the_highest_level_move_up_and_leave_until_a_reset(draft):
    draft.add("3")
    draft.move_up(2)
    draft.remove(0)
    assert roll(draft) == [("[b]Imp", 4), ("リード", 4)]
    draft.reset()
    assert roll(draft) == [("Ansa", 1), ("リード", 4)]


@pytest.mark.parametrize(
    ("bag", "wanted"), [("empty", {}), ("modest", {"Tonic": 3}), ("full", {"Tonic": 99, "Rusty key": 99})]
)
def test_the_bag_is_empty_modest_or_full(draft, bag, wanted):
    draft.bag = bag
    assert {draft.database.items[key].name: n for key, n in draft.setup().party.bag.items()} == wanted


def test_a_changed_party_is_kept_from_troop_to_troop():
    draft = Draft(load(str(PACK)))
    draft.remove(0)
    party = draft.party
    draft.troop = draft.troops[-1]
    assert draft.party == party


def test_a_party_that_levels_as_one_gets_the_kit_and_upgrades_of_its_level():
    draft = Draft(load("duo"), level=1)
    draft.shift_level(1, 5)
    assert draft.party == make_party(draft.database, 6)


def test_a_badge_goes_on_and_comes_off_within_the_partys_points():
    draft = Draft(load("relay"), level=1)
    draft.wear(0, None, None)
    medal, spare = next(p for p in draft.database.equipment.values() if p.points), draft.spare_points()
    draft.wear(0, None, medal)
    assert (draft.party.members[0].badges, draft.spare_points()) == ((medal.id,), spare - medal.points)
    draft.wear(0, None, medal)
    assert draft.spare_points() == spare
