import pytest

from tests.database.project_builder import ProjectBuilder, command, member
from tests.ui.run.stops import click
from tests.ui.workshop.projects import opened, picker, village
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.workshop.picker import PickerScreen


@pytest.fixture
def picking(tmp_path):
    return picker(village(), tmp_path, seed=1)


def listed(player):
    return [entry.label for entry in player.screen.troops.menu.entries]


async def win(player, *keys):
    await player.press(*keys)
    while isinstance(player.screen, BattleScreen):
        await player.press("enter")
        await player.wait(0.5, 0.5)
    return player


@pytest.mark.parametrize(("size", "colours"), [((80, 24), "true"), ((160, 48), "16")], ids=["small", "large"])
def test_the_picker_looks_the_same(tmp_path, size, colours, looks_the_same):
    keys = ["down", "enter", "down", "down", "down"]
    looks_the_same(PickerScreen(opened(village(), tmp_path)), keys, size, colours=colours)


def test_what_was_not_followed_is_listed_after_the_battle(tmp_path, looks_the_same):
    async def fight(player):
        assert "script `meteor()`" in (await win(player, "enter", "enter")).text

    project = village()
    project.page(command(355, "meteor()"), command(356, "Weather rain"))
    looks_the_same(PickerScreen(opened(project, tmp_path), seed=1), fight, speed="instant")


@pytest.mark.parametrize(
    ("typed", "found"),
    [("/LOUP gate", ["The pack"]), ("ゴ", ["The pack", "[/"]), ("4", ["[/"]), ("/[/", ["[/"]), ("/zx", [])],
)
async def test_a_search_finds_troops_by_number_name_or_enemy_whatever_the_case_and_accents(
    picking, typed, found
):
    async with picking as player:
        assert listed(await player.burst(*typed)) == found


async def test_a_search_can_be_pasted(picking):
    async with picking as player:
        assert listed(await player.paste("the pack\n")) == ["The pack"]


async def test_a_number_typed_whole_comes_first_among_thousands(tmp_path):
    project = ProjectBuilder()
    for number in range(2, 2001):
        project.add("Troops", name=f"Band {2001 - number}")
    async with picker(project, tmp_path) as player:
        assert listed(await player.press(*"1500")) == ["Band 501", "Band 1500"]
        assert (await player.press("down", "up", "enter", "enter")).screen.battle.setup.troop == "1500"


async def test_a_search_with_no_match_chooses_nothing_and_can_be_taken_back(picking):
    async with picking as player:
        assert "Nothing matches" in (await player.press(*"/packx", "enter")).text
        assert listed(await player.press("backspace")) == ["The pack"]
        await player.press("escape")
        assert (len(listed(player)), player.screen.troops.menu.entry.label) == (3, "The pack")
        assert (await player.press("escape")).has_quit


async def test_the_battle_is_the_one_that_was_set_up(picking):
    async with picking as player:
        await player.press("down", "enter", "down", "down", "pagedown", "down", "left", "down", "right", "1")
        setup = player.screen.battle.setup
    assert (setup.troop, setup.opening, setup.party.bag, setup.seed) == ("3", "party", {}, 1)
    assert [member.level for member in setup.party.members] == [11, 14]


async def test_the_mouse_can_do_the_same(picking):
    async with picking as player:
        await player.click("The pack")
        await player.point("hover", 5, 2)
        await click(player, "◂ Modest", "Opening", "Start")
        setup = player.screen.battle.setup
    assert (setup.troop, setup.opening, setup.party.bag) == ("3", "party", {})


async def test_after_a_battle_it_can_be_fought_again_with_new_dice_or_the_same(tmp_path):
    battles = []
    async with picker(village(), tmp_path, on_battle=battles.append) as player:
        assert "Victory after" in (await win(player, "enter", "enter")).text
        await win(player, "2")
        assert isinstance((await player.press("3")).screen, PickerScreen)
    assert len(battles) == 2 and battles[0].setup == battles[1].setup


async def test_the_pause_menu_leads_back_to_the_picker(picking):
    async with picking as player:
        await player.press("enter", "enter", "p")
        assert isinstance((await player.click("Back to the picker")).screen, PickerScreen)


async def test_plugins_are_mentioned_once(tmp_path):
    (tmp_path / "js").mkdir()
    (tmp_path / "js" / "plugins.js").write_text(
        'var $plugins = [{"name":"Meteor","status":true},{"name":"Rain","status":true}];'
    )
    async with picker(village(), tmp_path) as player:
        assert "2 plugins enabled" in player.text
        await player.press("enter", "enter")
        assert "plugin" not in (await player.until("Fight")).text
        await win(player)
        assert "plugin" not in (await player.press("escape")).text


async def test_a_project_with_no_actors_opens_and_says_why_it_cannot_start(tmp_path):
    project = ProjectBuilder()
    project.tables["Actors"] = [None]
    async with picker(project, tmp_path, size=(160, 48)) as player:
        assert "nobody in the party" in (await player.press("enter", "enter")).text
        assert "nobody else" in (await player.press("2", "enter")).text


async def test_eight_enemies_are_all_named_in_the_smallest_preview(tmp_path):
    project, names = ProjectBuilder(), ["Slime", "Bat", "Orc", "Golem", "Wolf", "Crow", "Eel", "Imp"]
    project.row("Troops")["members"] = [member(project.add("Enemies", name=name)) for name in names]
    async with picker(project, tmp_path) as player:
        picture = "\n".join(player.lines[:15])
    assert all(name in picture for name in names)
