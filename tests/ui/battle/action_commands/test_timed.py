import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ui.battle.action_commands.hands import Attempt
from tui_battle.battle.protocol.requests import Timing
from tui_battle.database.model.prompts import Block, Charge, Reveal, Strike, Sweep

RELAY_BLOCK = Block(window_ms=317, perfect_ms=100, lockout_ms=600)


@pytest.mark.parametrize(("at", "word"), [(790, "early"), (800, "good"), (1050, "good"), (1060, "late")])
def test_a_strike_is_good_around_its_impact_and_a_little_after(at, word):
    attempt = Attempt(Strike(lead_ms=900, window_ms=200)).press("space", at)

    assert attempt.finish().success == (word == "good")
    assert attempt.words == [word]


def test_an_early_press_spoils_a_strike():
    assert not Attempt(Strike()).press("space", 400, 900).finish().success


def test_the_key_that_chose_the_move_does_not_spoil_it():
    assert Attempt(Strike()).press("enter", 100, 900).finish().success


def test_each_beat_of_a_strike_is_graded_alone():
    attempt = Attempt(Strike(beats=3)).press("z", 900, 1700 + 50, 2234)

    assert attempt.finish() == Timing("miss", 2 / 3, 2)
    assert attempt.words == ["good", "late", "good"]


def test_a_chain_stops_at_its_first_miss():
    attempt = Attempt(Strike(beats=5, stop_on_miss=True)).press("z", 900)

    assert attempt.finish().count == 1
    assert attempt.words == ["good", "late"]


def test_later_windows_shrink():
    assert Attempt(Strike(beats=2, shrink_ms=100)).press("z", 900 - 90, 1567 - 90).finish().count == 1


@pytest.mark.parametrize(("at", "grade"), [(680, "miss"), (690, "good"), (910, "perfect"), (1060, "miss")])
def test_a_block_window_ends_at_the_impact_with_its_perfect_part_last(at, grade):
    assert Attempt(RELAY_BLOCK).press("space", at).finish().grade == grade


def test_an_early_block_shuts_out_the_next_only_for_a_while():
    assert Attempt(RELAY_BLOCK).press("space", 400, 950).finish().grade == "miss"
    assert Attempt(RELAY_BLOCK).press("space", 300, 950).finish().grade == "perfect"


def test_a_charge_is_timed_from_the_wind_up_and_left_may_be_held():
    assert Attempt(Charge()).press("left", 300, 800, 830, 1890).press("space", 1950).finish().success


def test_a_charge_winds_up_unaided():
    assert Attempt(Charge()).press("space", 1200 + 1700).finish().success


def test_an_early_charge_keeps_its_fill_and_a_late_one_none():
    assert Attempt(Charge()).press("left", 300).press("space", 1100).finish() == Timing("miss", 0.5)
    assert Attempt(Charge()).press("left", 300).finish() == Timing("miss", 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_sweep_is_won_on_either_pass_where_the_cursor_is_drawn_in_the_zone(seed):
    watcher, inside = Attempt(Sweep(), seed), []
    while watcher.wait(watcher.ms + 20).live.result is None:
        band = watcher.picture().splitlines()[1]
        if 0 < band.find("[") < band.find("█") < band.find("]"):
            inside.append(watcher.ms)

    assert inside[0] < 1200 < inside[-1]
    assert all(Attempt(Sweep(), seed).press("space", at).finish().success for at in (inside[0], inside[-1]))
    assert not Attempt(Sweep(), seed).press("space", inside[0] - 100).finish().success


def test_a_reveal_wants_the_key_that_it_shows_and_ignores_guesses_made_well_before():
    (key,) = Attempt(Reveal()).wait(1700).shown_keys()
    other = "left" if key == "right" else "right"

    assert Attempt(Reveal()).press(other, 600).press(key, 2000).finish().success
    assert Attempt(Reveal()).press(other, 2000).wait(3000).words == ["wrong"]


TIMED = [Strike(), Strike(lead_ms=417, window_ms=500), Strike(beats=3), Block(), RELAY_BLOCK]
TIMED += [Charge(), Sweep(), Reveal(pool=1)]


@given(
    st.sampled_from(TIMED), st.integers(0, 240), st.integers(20, 280), st.sampled_from(["normal", "relaxed"])
)
@settings(derandomize=True, database=None, deadline=None)
def test_mashing_never_wins(prompt, first, every, timing):
    assert Attempt(prompt, timing=timing).press("z", *range(first, 4000, every)).finish().count == 0


@given(st.sampled_from(TIMED), st.integers(-300, 240), st.integers(200, 700), st.integers(25, 90))
@settings(derandomize=True, database=None, deadline=None)
def test_holding_never_wins_however_the_key_repeats(prompt, down, delay, every):
    assert Attempt(prompt).press("z", down, *range(down + delay, 4000, every)).finish().count == 0
