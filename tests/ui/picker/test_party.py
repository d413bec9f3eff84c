import pytest

from tests.ui.kit import Seat
from tests.ui.picker.projects import opened, village
from tui_battle.ui.picker.draft import Draft
from tui_battle.ui.picker.party import PartyScreen


@pytest.fixture
def seat(tmp_path):
    return Seat(PartyScreen(Draft(opened(village(), tmp_path))))


def names(seat):
    return [hero.name for hero in seat.screen.draft.heroes()]


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["small", "large"])
def test_the_party_screen_looks_the_same(seat, size, looks_the_same):
    looks_the_same(seat.resize(*size).press("enter", "down"))


def test_only_what_can_be_worn_is_offered_with_what_it_would_change(seat, looks_the_same):
    seat.press("enter", "down", "enter", "down")
    assert "20 → 27" in seat.text and "Sharp." in seat.text and "Halberd" not in seat.text
    looks_the_same(seat)
    assert seat.press("enter").screen.draft.heroes()[0].stats.atk == 27
    assert seat.press("enter", "up", "enter").screen.draft.heroes()[0].stats.atk == 20


def test_one_members_level_changes_alone(seat):
    seat.press("down", "enter", "right", "pagedown")
    assert [hero.level for hero in seat.screen.draft.heroes()] == [1, 15]


def test_a_member_can_join_and_move_up_by_mouse(seat):
    seat.click("Add a member").click("[b]Imp").click("Move up")
    assert names(seat) == ["Ansa", "[b]Imp", "リード"]


def test_the_last_member_cannot_leave(seat):
    seat.click("Leave the party").click("Leave the party")
    assert names(seat) == ["リード"] and "Someone must fight." in seat.text
    assert names(seat.click("Reset")) == ["Ansa", "リード"]
