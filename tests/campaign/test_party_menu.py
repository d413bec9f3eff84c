import pytest

from tests.campaign.walking import find, manage, pick, retold, run_at
from tui_battle.battle.protocol.requests import IllegalAnswerError
from tui_battle.battle.protocol.setup import Member
from tui_battle.campaign.run.state import Camp, Spoils


def test_an_item_is_used_up_and_the_request_still_waits():
    run = run_at(Camp(()), members=(Member(actor="ada", hp=5),))

    manage(run, "Items", "Tonic", "Ada")

    assert (run.status().members[0].hp, run.state.party.bag, run.request.kind) == (25, {"tonic": 1}, "camp")


def test_new_equipment_shows_its_difference_and_sends_the_old_to_the_bag():
    run = run_at(Spoils(("sword",)))
    pick(run, "Sword")

    assert [option.detail for option in run.request.options] == ["Attack +3", "Attack +4", ""]
    pick(run, "Ada")

    assert run.status().members[0].wears == ("Sword",)
    assert run.state.party.bag == {"tonic": 2, "stick": 1}


def test_a_piece_put_on_from_the_party_menu_is_not_asked_about_again():
    run = run_at(Spoils(("sword",)))
    pick(run, "Sword")

    manage(run, "Equipment", "Bo", "Weapon", "Sword")

    assert run.request.kind == "map"


def test_badges_are_worn_within_the_budget_which_an_upgrade_raises():
    run = run_at(Spoils(("pins",)), bag={"heart_pin": 1, "iron_pin": 1})
    manage(run, "Badges", "Heart Pin", "Bo")

    with pytest.raises(IllegalAnswerError, match="it takes 2, and you have 1 free"):
        manage(run, "Badges", "Iron Pin", "Ada")
    pick(run, "Pincushion")
    manage(run, "Badges", "Iron Pin", "Ada")

    assert find(run.party_menu(), "Badges").detail == "Points 4/5"


def test_taking_a_badge_off_and_putting_it_back_does_not_heal():
    run = run_at(members=(Member(actor="ada", hp=60, badges=("heart_pin",)),))

    manage(run, "Badges", "Heart Pin")
    manage(run, "Badges", "Heart Pin", "Ada")

    assert (run.status().members[0].hp, run.status().members[0].mhp) == (60, 70)


def test_members_change_places():
    run = run_at()

    manage(run, "Order", "Bo", "Change places with Ada")

    assert [member.name for member in run.status().members] == ["Bo", "Ada"]


def test_a_lone_lead_keeps_its_place_and_alone_wears_badges():
    run = run_at(database=retold(lone_lead=True, party=("ada", "bo", "cy")), bag={"iron_pin": 1})

    assert [option.label for option in find(run.party_menu(), "Order").children] == ["Bo", "Cy"]
    assert find(run.party_menu(), "Badges", "Iron Pin").target == "ada"
