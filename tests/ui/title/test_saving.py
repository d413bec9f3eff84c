"""The screens when saves fail, when another window has the tale, and when the pack has changed."""

import asyncio
import os
import shutil

import pytest

from tests.campaign.walking import PACK, Walker, short_walk
from tests.ui.kit import play
from tui_battle.campaign.record_pages import last_battles
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start
from tui_battle.campaign.storage import writer
from tui_battle.campaign.storage.save_folder import folder_of
from tui_battle.database.loading import load
from tui_battle.ui.title.library import Library
from tui_battle.ui.title.title import TitleScreen


def save_on_the_map(pack=PACK):
    with Session(load(str(pack)), str(pack)) as session:
        session.begin(Start(7))
        Walker(session).until(lambda: session.records.battles and session.run.request.kind == "map")


def title():
    return TitleScreen(Library({PACK: short_walk()}))


def full(_):
    raise OSError(28, "No space left on device")


@pytest.fixture
def pack(tmp_path):
    save_on_the_map(shutil.copytree(PACK, tmp_path / "mine"))
    return tmp_path / "mine"


def edit(pack, old, new):
    for file in pack.iterdir():
        file.write_text(file.read_text().replace(old, new))


async def fail_a_save(player, patch):
    patch.setattr(os, "fsync", full)
    await player.press("enter", "enter")
    writer.try_saving()
    await player.until("NOT SAVED")


async def test_failing_saves_mark_every_screen_until_they_work_again(monkeypatch):
    save_on_the_map()
    async with play(title(), speed="instant") as player:
        with monkeypatch.context() as patch:
            await fail_a_save(player, patch)
            assert {"space", "left"} <= set((await player.press("f2")).text.replace("│", " ").split())
            assert "NOT SAVED" in (await player.press("escape", "p")).text
        writer.try_saving()
        assert "NOT SAVED" not in (await player.settle()).text


@pytest.mark.parametrize("sure", [["ctrl+c"], ["down", "enter"]])
async def test_quitting_unsaved_asks_once(monkeypatch, sure):
    save_on_the_map()
    async with play(title(), speed="instant") as player:
        await fail_a_save(player, monkeypatch)
        assert "Quit anyway" in (await player.press("ctrl+c")).text
        assert "Quit anyway" not in (await player.press("enter")).text
        assert (await player.press("ctrl+c", *sure)).has_quit


async def test_a_second_window_goes_back_or_waits_and_then_takes_the_run_over():
    save_on_the_map()
    with Session(short_walk(), PACK) as first:
        async with play(title()) as player:
            assert "another window" in (await player.press("enter")).text
            assert isinstance((await player.click("Go back")).screen, TitleScreen)
            assert "Waiting" in (await player.press("enter", "enter")).text
            first.close()
            for _ in range(200):
                if "The Hill" not in (await player.settle()).text:
                    await asyncio.sleep(0.05)
            assert "The Hill" in player.text and Session(short_walk(), PACK).in_use


@pytest.mark.parametrize(("way", "item"), [("as it was begun", "tonic"), ("Continue on the", "potion")])
async def test_continue_offers_an_edited_pack_both_ways(pack, way, item):
    edit(pack, "tonic", "potion")
    async with play(TitleScreen()) as player:
        assert "the item Tonic" in (await player.press("enter")).text
        assert player.screen.focused.entry.label == "Continue as it was begun"
        assert item in (await player.click(way)).screen.run.database.items


async def test_continue_plays_a_run_whose_pack_has_gone(pack):
    shutil.rmtree(pack)
    async with play(TitleScreen()) as player:
        assert "no longer loads" in (await player.press("enter")).text
        assert (await player.press("enter")).screen.run.state.seed == 7


async def test_a_save_that_cannot_go_on_is_explained_in_place_of_continue(pack):
    for copy in folder_of(str(pack)).glob("run*"):
        copy.write_text("{")
    async with play(TitleScreen()) as player:
        assert "Continue" not in (await player.wait(0.1)).text
        assert "damaged" in (await player.click("Stuck saves")).text


async def test_a_kept_replay_can_be_watched_after_its_troop_has_gone(pack):
    fought = last_battles(short_walk(), str(pack))[0]
    edit(pack, f'"{fought.sprite}"', '"other"')
    edit(pack, f"\n{fought.sprite} = ", "\nother = ")
    async with play(TitleScreen(Library({str(pack): load(str(pack))}))) as player:
        await player.click("Records")
        await player.click("Replays")
        assert fought.label in player.text
        assert fought.sprite in (await player.press("enter")).screen.battle.database.troops
