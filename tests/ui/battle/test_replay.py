from tests.ui.battle.arena import asked, battle, fight, told
from tests.ui.kit import Seat
from tui_battle.ui.battle.replay import ReplayScreen


def two_rounds():
    return asked(asked(fight().press(*["enter"] * 5)).press("r"))


def replay_of(seat, speed="instant"):
    original = seat.screen.battle
    return Seat(ReplayScreen(battle(original.setup.troop), original.answers), speed=speed)


def test_a_replay_tells_the_same_story_and_says_where_the_recording_ends():
    original = two_rounds()
    assert told(replay_of(original).until("recording ends")) == told(original)


def test_a_paused_replay_steps_one_action_at_a_time():
    seat = replay_of(two_rounds(), "fast").press("enter").wait(5, step=0.5)
    assert "Maren attacks!" not in told(seat)
    seat.press("right").wait(5, step=0.2)
    assert "Maren attacks!" in told(seat) and "Pim attacks!" not in told(seat)


def test_a_replay_changes_speed():
    assert "Speed: fast" in replay_of(two_rounds(), "normal").press("up").text


def test_a_replay_runs_out_of_time_where_the_battle_did():
    original = fight("timed").press("enter").wait(21, step=1)
    assert asked(replay_of(original)).screen.battle.outcome == "abort"
