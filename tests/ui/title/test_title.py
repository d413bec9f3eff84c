import math
import shutil
import subprocess
import sys
from datetime import date

import pytest

from tests.campaign.walking import PACK, short_walk
from tests.ui.kit import play
from tests.ui.run.stops import at_title, click, leave, title
from tui_battle.campaign.new_run import today
from tui_battle.campaign.run.seeds import daily_seed, parse_seed
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.campaign.storage.saves import saved_runs
from tui_battle.database.loading import load
from tui_battle.ui.run.bot_battle import BotBattleScreen
from tui_battle.ui.title.covers import quick_cover
from tui_battle.ui.title.library import Library
from tui_battle.ui.title.tale_select import TaleSelectScreen
from tui_battle.ui.title.title import TitleScreen
from tui_battle.ui.workshop.picker import PickerScreen


async def begun(*keys):
    async with at_title() as player:
        return (await player.press("enter", *keys)).screen.run.state


def saved(seed=5, pack=PACK):
    with Session(load(pack), pack) as session:
        session.begin(Start(seed), name="Old")
    return folder_of(pack)


async def test_the_title_offers_to_continue_first_and_only_when_there_is_a_run():
    async with at_title() as player:
        assert player.screen.menu.entry.label == "New run"
    saved()

    async with at_title() as player:
        assert player.screen.menu.entry.label == "Continue"
        assert "Old, act 1: The Hill" in (await player.wait(0.1)).lines[-1]
        assert (await player.press("enter")).screen.run.state.seed == 5


async def test_reading_the_saves_leaves_the_cursor_where_a_quick_player_put_it():
    saved()
    async with at_title() as player:
        await player.press("down")

        assert (await player.wait(0.1)).screen.menu.entry.label == "New run"


def test_the_title_imports_no_battle_and_reads_no_pack():
    imports = "import sys, tui_battle.cli.screens, tui_battle.ui.title.title as t"
    script = f"{imports}; t.TitleScreen(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()

    assert "tui_battle.ui.title.title" in modules
    assert not {"tui_battle.battle.manager", "tui_battle.database.loading", "typer"} & set(modules)


async def test_the_title_wants_no_frames_once_it_has_loaded_what_comes_next():
    async with at_title() as player:
        await player.wait(1)

        assert player.screen.advance(player.clock.now) == math.inf


async def test_escape_on_the_title_only_points_at_quit():
    async with at_title() as player:
        assert not (await player.press("escape")).has_quit
        assert (await player.press("enter")).has_quit


async def test_each_built_in_tale_has_a_card_that_the_mouse_can_pick_and_the_cursor_comes_back_to():
    name = load("relay").tale.title
    async with play(TitleScreen()) as player:
        await click(await player.press("enter"), name)
        assert player.screen.menu.border_title == name

        assert f"▶ {name}" in (await player.press("escape")).text


async def test_a_single_battle_opens_the_picker_and_comes_back():
    async with at_title() as player:
        assert isinstance((await player.click("Single battle")).screen, PickerScreen)
        assert isinstance((await player.press("escape")).screen, TitleScreen)


async def test_the_demo_plays_one_battle_after_another_until_it_is_stopped():
    async with at_title() as player:
        first = (await player.click("Demo")).screen

        await player.until(lambda: player.screen is not first, limit=300, step=1)

        assert first.battle.over and isinstance(player.screen, BotBattleScreen)
        assert isinstance((await player.press("escape")).screen, TitleScreen)
    assert saved_runs() == []


async def test_a_new_run_takes_its_difficulty_and_a_name_of_limited_length():
    state = await begun("down", "enter", *"Jack pix long", "enter")

    assert (state.difficulty, state.name) == ("hard", "Jack pix")


@pytest.mark.parametrize(
    ("keys", "name"),
    [((), "Ada"), (["right", "backspace"], "Ad"), (["space"], "Ada"), ("[/", "[/"), ("Яzx", "Яzx")],
)
async def test_the_suggested_name_can_be_kept_edited_or_typed_over(keys, name):
    assert (await begun("enter", *keys, "enter")).name == name


@pytest.mark.parametrize(
    ("pasted", "name"),
    [("Bo", "Bo"), ("\r\n Bo\tLee \r\n", "Bo Lee"), ("Bartholomew", "Bartholo"), ("B\x1bo", "Bo")],
)
async def test_a_name_can_be_pasted(pasted, name):
    async with at_title() as player:
        await player.press("enter", "enter")
        await player.paste(pasted)

        assert (await player.press("enter")).screen.run.state.name == name


async def test_a_name_can_be_entered_by_mouse_alone():
    async with at_title() as player:
        await click(player, "New run", "Story", "B C", "o p", "z", "←", "Accept")

        assert player.screen.run.state.name == "Bo"


async def test_any_words_can_be_typed_as_a_seed():
    assert (await begun("4", "3", *"red fox", "enter", "enter", "enter")).seed == parse_seed("red fox")


async def test_a_seed_can_be_pasted_and_typed_on():
    async with at_title() as player:
        await player.press("enter", "4", "3")
        await player.paste("48213")

        assert (await player.press("7", "enter", "enter", "enter")).screen.run.state.seed == 482137


async def test_the_daily_seed_is_todays_and_counts_as_daily():
    state = await begun("4", "2", "enter", "enter")

    assert (state.seed, state.tally) == (daily_seed(today()), {"daily": 1})


async def test_a_held_enter_begins_no_run():
    async with at_title() as player:
        await player.hold("enter", 1)

    assert saved_runs() == []


async def test_a_run_is_replaced_only_after_asking_and_only_once_the_new_one_begins():
    saved()
    async with at_title() as player:
        assert "A run is in progress: Old" in (await player.click("New run")).text

        await player.click("Replace it")
        await player.press("enter", "escape", "escape")
        assert "Old" in saved_runs()[0].place

        await click(player, "New run", "Replace it")
        await leave(await player.press("enter", *"New", "enter"))
        assert "New" in saved_runs()[0].place


@pytest.mark.parametrize("keys", [["2", "escape"], ["2", "2", "escape"]])
async def test_backing_out_leaves_the_tale_unlocked(keys):
    saved()
    async with at_title() as player:
        assert isinstance((await player.press(*keys)).screen, TitleScreen)
        with Session(short_walk(), PACK) as session:
            assert session.notices() == [] and session.run


async def test_a_damaged_save_is_reported_and_the_last_good_one_offered():
    (saved() / "run.json").write_text("{")
    async with at_title() as player:
        assert "The saved run is damaged" in (await player.press("enter")).text
        assert (await player.click("Continue from there")).screen.run.state.seed == 5


async def test_a_run_whose_pack_has_gone_says_so_and_is_kept(tmp_path):
    pack = str(shutil.copytree(PACK, tmp_path / "moved"))
    saved(pack=pack)
    shutil.rmtree(pack)

    async with play(TitleScreen()) as player:
        assert "no longer loads" in (await player.press("enter")).text
    assert len(saved_runs()) == 1


async def test_with_several_runs_continue_asks_which(tmp_path):
    saved(6, str(shutil.copytree(PACK, tmp_path / "another")))
    with Session(short_walk(), PACK) as session:
        session.begin(Start(5), name="Zed")

    async with play(TitleScreen()) as player:
        await click(await player.press("enter"), "Zed")

        assert player.screen.run.state.seed == 5


@pytest.mark.parametrize(
    "keys", [["enter"], ["enter", "enter"], ["enter", "4"]], ids=["level", "name", "seed"]
)
def test_setting_out_looks_the_same(looks_the_same, monkeypatch, keys):
    monkeypatch.setattr("tui_battle.ui.title.new_run.today", lambda: date(2030, 1, 2))
    looks_the_same(title(), keys)


@pytest.mark.parametrize("keys", ["", "2"], ids=["title", "replacing"])
def test_the_title_looks_the_same(looks_the_same, monkeypatch, keys):
    casts = [["any_swordsman", "any_wizard"], ["any_cleric", "any_ranger"]]
    monkeypatch.setattr("tui_battle.ui.title.title.title_art", lambda: (short_walk().art, casts))
    saved()

    async def script(player):
        await (await player.wait(0.1)).press(*keys)

    looks_the_same(title(), script)


def test_the_choice_of_tale_looks_the_same(looks_the_same):
    library = Library(dict.fromkeys(("a", PACK, "c"), short_walk()))
    saved()

    looks_the_same(TaleSelectScreen("Choose a tale", library), ["right"])


async def test_the_choice_of_tale_comes_before_any_tale_is_loaded_and_is_then_filled_in():
    library = Library()
    async with play(TitleScreen(library)) as player:
        text = (await player.press("enter")).text
        assert not any(map(library.loaded, library.packs))

        await player.until(lambda: player.text.count("0 won") == len(library.packs))

    for pack in library.packs:
        database = library.database(pack)
        assert database.tale.title in text
        assert quick_cover(pack)[:3] == (database.tale.title, database.tale.blurb, database.system.rules)


async def test_practice_starts_on_a_tale_that_has_timing():
    library = Library({pack: load(pack) for pack in ("classic", "duo")})
    async with play(TitleScreen(library, lambda actions: actions.practice())) as player:
        assert "Practise" in (await player.press("enter")).lines[-1]
