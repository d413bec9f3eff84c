from tests.campaign.walking import PACK
from tests.ui.kit import play
from tests.ui.run.stops import at, at_title, click, leave, play_on, run_in, run_of, title
from tui_battle.campaign.new_run import RunChoices
from tui_battle.campaign.run.state import Fight
from tui_battle.campaign.storage.records import read_records
from tui_battle.campaign.storage.saves import saved_runs
from tui_battle.ui.run.summary import SummaryScreen
from tui_battle.ui.title.title import TitleScreen
from tui_battle.ui.workshop.replay import ReplayScreen


async def test_a_tale_can_be_played_from_title_to_ending_and_is_then_in_the_records():
    async with at_title(lambda actions: actions.open_tale(PACK, RunChoices("3"))) as player:
        await player.press("up")

        await play_on(player, lambda: isinstance(player.screen, SummaryScreen))
        await player.press("enter")

        assert isinstance(player.screen, TitleScreen) and saved_runs() == []
        assert read_records(PACK).runs[0].won
        assert "Beaten" in (await player.click("Records")).text
        assert "Finished The Short Walk" in (await player.click("History")).text
        assert isinstance((await player.press("right", "enter")).screen, ReplayScreen)


async def test_a_bot_plays_a_whole_run_and_saves_nothing():
    async with at_title(lambda actions: actions.watch_run(PACK, RunChoices("3"))) as player:
        await player.until(lambda: isinstance(player.screen, SummaryScreen), limit=300, step=1)

        assert "The tale is told" in player.text
    assert saved_runs() == [] and not read_records(PACK).met


async def test_a_watcher_can_hurry_the_bot_or_stop_watching():
    async with play(title(lambda actions: actions.watch_run(PACK, RunChoices("3")))) as player:
        assert (await player.press("enter")).screen.request.kind != "opening"
        assert isinstance((await player.press("escape")).screen, TitleScreen)


async def test_a_battle_left_half_fought_resumes_after_its_last_answer():
    async with play(run_of(Fight("king", "boss")), speed="instant") as player:
        battle = player.screen.battle
        await play_on(player, lambda: battle.turn >= 1 and len(battle.answers) > 6)

        await leave(player)
        resumed = (await player.press("enter")).screen.battle

        assert resumed is not battle and not battle.over
        assert resumed.answers == battle.answers


async def test_the_run_can_be_left_from_the_party_menu():
    async with at("map") as player:
        await leave(await player.press("escape"))

        assert player.screen.menu.entry.label == "Continue"


async def test_a_game_over_retries_at_once_but_asks_before_giving_up():
    async with at("game_over") as player:
        await player.click("Give up")
        await player.press("enter")
        assert not run_in(player).over

        await player.click("Retry")
        await play_on(player, lambda: getattr(player.screen, "request", None))
        await click(player, "Give up", "End the run")

        assert "Fell to Doom in The Hill" in player.text


async def test_an_achievement_is_announced():
    async with play(run_of(Fight("king", "elite")), speed="instant") as player:
        await play_on(player, lambda: player.screen.is_modal)

        assert "Achievement" in player.text and "Regicide" in player.text


async def test_keys_typed_ahead_reach_the_screens_that_they_were_meant_for():
    async with at_title() as player:
        await player.burst("enter", "down", "enter", *"Zed", "enter")

        assert (player.screen.run.state.difficulty, player.screen.run.state.name) == ("hard", "Zed")
