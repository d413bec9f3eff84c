"""Kits, the ladder, the daily run, a friend's code and the debrief, on screen."""

import pytest

from tests.campaign.walking import PACK, fight, long_walk
from tests.ui.kit import play
from tests.ui.run.stops import play_on
from tui_battle.campaign.bot import decide
from tui_battle.campaign.new_run import NewRun, RunChoices
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.state import Fight
from tui_battle.campaign.session import Session
from tui_battle.campaign.start import Start, StartError
from tui_battle.campaign.storage.records import PastRun, Records, read_records
from tui_battle.ui.run.controller import RunController
from tui_battle.ui.run.summary import SummaryScreen
from tui_battle.ui.title.library import Library
from tui_battle.ui.title.title import TitleScreen
from tui_battle.ui.workshop.replay import ReplayScreen


def setting_out(**choices):
    return TitleScreen(
        Library({PACK: long_walk()}), lambda actions: actions.open_tale(PACK, RunChoices(**choices))
    )


async def begun(*keys, **settings):
    async with play(setting_out(), speed="instant", **settings) as player:
        return (await player.press(*keys)).screen.run.state


async def test_a_new_player_has_the_first_kit_and_some_gear_is_locked():
    state = await begun("enter", "enter")
    assert (state.kit, state.locked) == ("plain", ("sword", "banner"))


async def test_a_locked_kit_or_rung_says_what_opens_it():
    async with play(setting_out()) as player:
        assert "earn Royalist" in (await player.press("5", "down", "enter")).text
        assert "opens when you win on Normal" in (await player.press("escape", "6", "enter")).text


async def test_with_everything_open_a_rung_and_a_kit_can_be_picked():
    state = await begun("6", "2", "2", "enter", unlock_all=True)
    assert (state.rung, state.kit, state.name, state.locked) == (2, "rich", "Cy", ())


async def test_the_daily_run_ignores_locks():
    state = await begun("7", "enter")
    assert state.tally["daily"] and not state.locked


async def test_a_friends_lines_can_be_pasted_as_the_seed():
    async with play(setting_out(), speed="instant") as player:
        await player.press("4", "3")
        await player.paste(
            "TUI Battle: The Short Walk, Rich, rung 2\nWon.\ntui-battle play walk --seed=81-N2-K2-1-FB\n"
        )
        state = (await player.press("enter", "enter", "enter")).screen.run.state
    assert (state.seed, state.rung, state.kit, state.locked) == (81, 2, "rich", ("sword",))


def test_a_win_opens_the_next_rung_and_one_from_release_1_counts():
    def may_play(records, rung):
        return NewRun(long_walk(), records).start(RunChoices(difficulty=str(rung))).rung == rung

    with Session(long_walk(), PACK) as session:
        run = session.begin(Start(1, kit="rich", rung=1))
        while not run.over:
            if run.request.setup:
                fight(run)
            else:
                session.answer(decide(run))
    assert may_play(read_records(PACK), 2)
    old = PastRun(begun=0, day="", name="", won=True, result="", summary=(("Difficulty", "Hard"),))
    assert may_play(Records(runs=[old]), 1)
    with pytest.raises(StartError, match="win on rung 1"):
        may_play(Records(runs=[old]), 2)


def lost_run():
    async def play_it(_):
        with Session(long_walk(), PACK) as session:
            state = session.begin(Start(5, kit="rich", rung=3)).state
            state.agenda, state.tally = [Fight("two", "fight"), Fight("doom", "elite")], {"retries": 1}
            state.log.route = [(0, "fight", "Two"), (0, "camp", ""), (0, "elite", "Doom")]
            session.run = Run(long_walk(), state)
            await RunController(screen.app, session).play()

    return (screen := TitleScreen(Library({PACK: long_walk()}), play_it))


async def lose(player):
    await play_on(player, lambda: "GAME OVER" in player.text or "Give up" in player.text)
    await player.click("Give up")


async def test_the_debrief_tells_the_run_and_shows_the_last_fight():
    async with play(lost_run(), speed="instant") as player:
        await lose(player)
        assert "The last blow: Doom's Crush, for " in player.text
        assert "The Hill: Two › Camp › Doom" in (await player.press("right")).text
        assert "Club, Heart Pin" in (await player.press("right")).text
        assert "Best hit" in (await player.press("right")).text
        await player.press("c")
        assert "--seed=5-N3-K2-0-FB" in player.text and "--seed=5-N3-K2-0-FB" in player.app.clipboard
        assert isinstance((await player.press("r")).screen, ReplayScreen)
        assert player.screen.battle.setup.troop == "doom"
        assert isinstance((await player.press("escape")).screen, SummaryScreen)


def test_the_kits_look_the_same(looks_the_same):
    looks_the_same(setting_out(), ["5", "down"])


def test_the_ladder_looks_the_same(looks_the_same):
    looks_the_same(setting_out(), ["6"], unlock_all=True)


@pytest.mark.parametrize("keys", [(), ("4",)], ids=["on the first menu", "on the seed dialog"])
async def test_a_code_can_be_pasted_wherever_the_screen_says_so(keys):
    async with play(setting_out(), speed="instant") as player:
        await (await player.press(*keys)).paste("Won.\ntui-battle play walk --seed=81-N2-K2-1-FB\n")
        assert "Rung 2" in player.text
        assert (await player.press("enter", "enter")).screen.run.state.seed == 81


async def test_a_code_pasted_on_the_title_opens_its_run_or_says_why_not():
    async with play(TitleScreen(Library({PACK: long_walk()}))) as player:
        assert "─ Seed" in (await player.paste("81-N2-K9-1")).text
        await player.press("escape")
        assert "Rung 2" in (await player.paste("tui-battle play walk --seed=81-N2-K2-1-FB")).text
