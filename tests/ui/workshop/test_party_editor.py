import pytest

from tests.ui.kit import play
from tests.ui.run.stops import click
from tests.ui.workshop.projects import opened, village
from tui_battle.ui.workshop.draft import Draft
from tui_battle.ui.workshop.party_editor import PartyEditorScreen


@pytest.fixture
def editor(tmp_path):
    return PartyEditorScreen(Draft(opened(village(), tmp_path)))


def names(editor):
    return [hero.name for hero in editor.draft.heroes()]


def test_it_looks_the_same_on_a_large_terminal(editor, looks_the_same):
    looks_the_same(editor, ["enter", "down"], (160, 48), colours="16")


def test_choosing_a_weapon_looks_the_same(editor, looks_the_same):
    looks_the_same(editor, ["enter", "down", "enter", "down"])


async def test_only_what_can_be_worn_is_offered_with_what_it_would_change(editor):
    async with play(editor) as player:
        text = (await player.press("enter", "down", "enter", "down")).text
        assert "20 → 27" in text and "Sharp." in text and "Halberd" not in text
        await player.press("enter")
        assert editor.draft.heroes()[0].stats.atk == 27
        await player.press("enter", "up", "enter")
        assert editor.draft.heroes()[0].stats.atk == 20


async def test_the_wheel_on_the_members_closes_a_list_that_was_for_another(editor):
    async with play(editor) as player:
        await player.press("enter", "down", "enter")
        await player.point("wheel_down", *player.find("Reset"))
        assert "Hatchet" not in player.text and editor.members.index == 1


async def test_one_members_level_changes_alone(editor):
    async with play(editor) as player:
        await player.press("down", "enter", "right", "pagedown")
    assert [hero.level for hero in editor.draft.heroes()] == [1, 15]


async def test_a_member_can_join_and_move_up_by_mouse(editor):
    async with play(editor) as player:
        await click(player, "Add a member", "[b]Imp", "Move up")
    assert names(editor) == ["Ansa", "[b]Imp", "リード"]


async def test_the_last_member_cannot_leave(editor):
    async with play(editor) as player:
        await click(player, "Leave the party", "Leave the party")
        assert names(editor) == ["リード"] and "Someone must fight." in player.text
        await player.click("Reset")
    assert names(editor) == ["Ansa", "リード"]
