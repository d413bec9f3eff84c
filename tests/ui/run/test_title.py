import math
import shutil
import subprocess
import sys
from datetime import date

import pytest

from tests.campaign.walking import PACK, short_walk
from tests.ui.kit import Seat
from tests.ui.run.seating import at_stop, at_title, leave
from tui_battle.campaign.run.seeds import daily_seed, parse_seed
from tui_battle.campaign.session import Session
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.campaign.storage.saves import saved_runs
from tui_battle.database.loading import load
from tui_battle.ui.picker.screen import PickerScreen
from tui_battle.ui.run.tales import TaleChoice
from tui_battle.ui.run.title import TitleScreen
from tui_battle.ui.run.watching import BotBattleScreen


def begun(*keys):
    return at_title().press("enter", *keys).screen.run.state


def saved(seed=5, pack=PACK):
    with Session(load(pack), pack) as session:
        session.begin(seed, name="Old")
    return folder_of(pack)


def test_the_title_offers_to_continue_first_and_only_when_there_is_a_run():
    assert at_title().screen.menu.entry.label == "New run"
    saved()

    seat = at_title()

    assert seat.screen.menu.entry.label == "Continue"
    assert "Old, act 1: The Hill" in seat.lines[-1]
    assert seat.press("enter").screen.run.state.seed == 5


def test_the_title_imports_no_battle_and_reads_no_pack():
    script = "import sys, tui_battle.ui.run.title as t; t.TitleScreen(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()

    assert "tui_battle.ui.run.title" in modules
    assert not {"tui_battle.battle.manager", "tui_battle.database.loading"} & set(modules)


def test_the_title_wants_no_frames_once_it_has_loaded_what_comes_next():
    assert at_title().wait(1).app.frame() == math.inf


def test_escape_on_the_title_only_points_at_quit():
    seat = at_title().press("escape")

    assert not seat.has_quit
    assert seat.press("enter").has_quit


def test_each_built_in_tale_has_a_card_that_the_mouse_can_pick():
    seat = Seat(TitleScreen()).press("enter")

    seat.click(load("relay").tale.title)

    assert seat.screen.menu.heading == load("relay").tale.title


def test_a_single_battle_opens_the_picker_and_comes_back():
    seat = at_title().click("Single battle")

    assert isinstance(seat.screen, PickerScreen)
    assert isinstance(seat.press("escape").screen, TitleScreen)


def test_the_demo_plays_one_battle_after_another_until_it_is_stopped():
    seat = at_title().click("Demo")
    first = seat.screen

    seat.until(lambda: seat.screen is not first)

    assert first.battle.over and isinstance(seat.screen, BotBattleScreen)
    assert isinstance(seat.press("escape").screen, TitleScreen)
    assert saved_runs() == []


def test_a_new_run_takes_its_difficulty_and_a_name_of_limited_length():
    state = begun("down", "enter", *"Jack pix long", "enter")

    assert (state.difficulty, state.name) == ("hard", "Jack pix")


@pytest.mark.parametrize(
    ("keys", "name"), [((), "Ada"), (["backspace"], "Ad"), (["space"], "Ada"), ("[/", "[/")]
)
def test_the_suggested_name_can_be_kept_edited_or_typed_over(keys, name):
    assert begun("enter", *keys, "enter").name == name


def test_a_name_can_be_entered_by_mouse_alone():
    seat = at_title().click("New run").click("Story").click("B C").click("o p").click("z").click("←")

    assert seat.click("Accept").screen.run.state.name == "Bo"


def test_any_words_can_be_typed_as_a_seed():
    assert begun("4", "3", *"red fox", "enter", "enter", "enter").seed == parse_seed("red fox")


def test_the_daily_seed_is_todays_and_counts_as_daily():
    state = begun("4", "2", "enter", "enter")

    assert (state.seed, state.tally) == (daily_seed(date.today()), {"daily": 1})


def test_a_run_is_replaced_only_after_asking_and_only_once_the_new_one_begins():
    saved()
    seat = at_title().click("New run")
    assert "A run is in progress: Old" in seat.text

    seat.click("Replace it").press("enter", "escape", "escape")
    assert "Old" in saved_runs()[0].place

    leave(seat.click("New run").click("Replace it").press("enter", *"New", "enter"))
    assert "New" in saved_runs()[0].place


@pytest.mark.parametrize("keys", [["2", "escape"], ["2", "2", "escape"]])
def test_backing_out_leaves_the_tale_unlocked(keys):
    saved()

    seat = at_title().press(*keys)

    assert isinstance(seat.screen, TitleScreen)
    with Session(short_walk(), PACK) as session:
        assert session.notices() == []


def test_a_damaged_save_is_reported_and_the_last_good_one_offered():
    (saved() / "run.json").write_text("{")

    seat = at_title().press("enter")

    assert "The saved run is damaged" in seat.text
    assert seat.click("Continue from there").screen.run.state.seed == 5


def test_a_save_with_no_good_copy_is_still_reported():
    for copy in saved(pack="duo").glob("run*"):
        copy.write_text("{")

    seat = Seat(TitleScreen()).press("enter")

    assert "damaged" in seat.text
    assert seat.press("enter").screen.menu.entry.label == "New run"


def test_a_run_whose_pack_has_gone_says_so_and_is_kept(tmp_path):
    pack = str(shutil.copytree(PACK, tmp_path / "moved"))
    saved(pack=pack)
    shutil.rmtree(pack)

    seat = Seat(TitleScreen()).press("enter")

    assert "can't be opened" in seat.text
    assert len(saved_runs()) == 1


def test_with_several_runs_continue_asks_which():
    saved()
    saved(6, "duo")

    assert Seat(TitleScreen()).press("enter").click("The Short Walk").screen.run.state.seed == 5


def test_a_second_copy_of_the_game_is_told_that_it_saves_nothing():
    playing = at_stop()

    assert "another window" in at_title(lambda lobby: lobby.open_tale(PACK)).text
    leave(playing)


@pytest.mark.parametrize(
    "keys", [["enter"], ["enter", "enter"], ["enter", "4"]], ids=["level", "name", "seed"]
)
def test_setting_out_looks_the_same(looks_the_same, monkeypatch, keys):
    monkeypatch.setattr(
        "tui_battle.ui.run.beginning.date", type("Day", (), {"today": lambda: date(2030, 1, 2)})
    )
    looks_the_same(at_title().press(*keys))


@pytest.mark.parametrize("keys", ["", "2"], ids=["title", "replacing"])
def test_the_title_looks_the_same(looks_the_same, monkeypatch, keys):
    casts = [["any_swordsman", "any_wizard"], ["any_cleric", "any_ranger"]]
    monkeypatch.setattr("tui_battle.ui.run.title.title_art", lambda: (short_walk().art, casts))
    saved()

    looks_the_same(at_title().press(*keys))


def test_the_choice_of_tale_looks_the_same(looks_the_same):
    tales = dict.fromkeys(("a", "b", "c"), short_walk())

    looks_the_same(Seat(TaleChoice("Choose a tale", tales, {"b"}, print)).press("right"))
