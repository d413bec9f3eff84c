import pytest

from tests.ui.battle.arena import asked, battle, fight, told
from tests.ui.kit import play
from tui_battle.ui.workshop.replay import ReplayScreen


@pytest.fixture
async def two_rounds():
    async with fight() as player:
        await asked(player, *["enter"] * 5)
        await asked(player, "r")
        return player.screen.battle, told(player)


def replay_of(original, speed="instant"):
    return play(ReplayScreen(battle(original.setup.troop), original.answers), speed=speed)


def test_a_replay_looks_the_same(looks_the_same):
    looks_the_same(
        ReplayScreen(battle(), ()), lambda player: player.wait(2, 0.5), speed="instant", colours="16"
    )


async def test_a_replay_tells_the_same_story_and_says_where_the_recording_ends(two_rounds):
    original, story = two_rounds
    async with replay_of(original) as player:
        assert told(await player.until("recording ends")) == story


async def test_a_paused_replay_steps_one_action_at_a_time(two_rounds):
    async with replay_of(two_rounds[0], "fast") as player:
        await player.press("enter")
        assert "Maren attacks!" not in told(await player.wait(5, step=0.5))
        await player.press("right")
        await player.wait(5, step=0.2)
        assert "Maren attacks!" in told(player) and "Pim attacks!" not in told(player)


async def test_a_replay_changes_speed(two_rounds):
    async with replay_of(two_rounds[0], "normal") as player:
        assert "Speed: fast" in (await player.press("up")).text


async def test_a_replay_runs_out_of_time_where_the_battle_did():
    async with fight("timed") as player:
        await player.press("enter")
        original = (await player.wait(21, step=1)).screen.battle
    async with replay_of(original) as player:
        assert (await asked(player)).screen.battle.outcome == "abort"


async def test_a_replays_speed_is_its_own(two_rounds):
    async with replay_of(two_rounds[0], "normal") as player:
        assert (await player.press("up")).app.settings.speed == "normal"
