"""Windows around a contact, and the harder presses."""

import pytest

from tests.ui.battle.action_commands.hands import Attempt
from tui_battle.battle.protocol.requests import Timing
from tui_battle.database.model.prompts import (
    Block,
    Chain,
    Charge,
    Flourish,
    Mash,
    Reveal,
    Sequence,
    Strike,
    Sweep,
)

PARRY, MISSED_PARRY = Timing("perfect", 1, 1, parry=True), Timing(parry=True)
GOOD = Timing("good", 1, 1)
TIERED = Mash(gain=0.07, drain=0.1, goal=0.4, tiers=(0.4, 0.7, 1))
TAPPING = Mash(changes_ms=1000, gain=0.08, time_ms=3600)


def blow(**settings):
    """One that is seen to land after 1,000 ms."""
    return Attempt(Block(), harder_ms=90, rhythm=(1000,), **settings)


@pytest.mark.parametrize(("at", "blocks"), [(870, False), (885, True), (1125, True), (1140, False)])
def test_a_blocks_window_lies_around_the_contact_that_is_seen(at, blocks):
    assert blow().press("space", at).finish().success == blocks


@pytest.mark.parametrize(
    ("at", "result"), [(945, MISSED_PARRY), (960, PARRY), (1040, PARRY), (1055, MISSED_PARRY)]
)
def test_a_parry_is_tight_and_is_no_block_if_it_misses(at, result):
    assert blow().press("c", at).finish() == result


def test_there_is_no_blocking_after_a_missed_parry_and_no_risk_after_a_block():
    assert blow().press("c", 400).press("space", 1000).finish() == MISSED_PARRY
    assert blow().press("space", 890).press("c", 995).finish() == GOOD


def test_the_parry_key_blocks_a_blow_that_cannot_be_parried():
    assert Attempt(Block(), rhythm=(1000,)).press("c", 1000).finish() == GOOD


def test_the_parry_key_can_be_changed():
    attempt = blow(keys={"parry": ("f",)})

    assert " F " in attempt.picture()
    assert attempt.press("c", 600).press("f", 1000).finish() == PARRY


def test_relaxed_timing_widens_a_parry():
    assert blow(timing="relaxed").press("c", 940).finish() == PARRY


def test_a_press_is_answered_on_the_frame_that_it_is_made():
    assert blow().press("space", 1010).wait(1011).live.result == GOOD


def test_the_beats_of_a_strike_keep_an_uneven_rhythm():
    assert Attempt(Strike(beats=3), rhythm=(800, 420, 900)).live.impacts == (0.8, 1.22, 2.12)


@pytest.mark.parametrize("prompt", [Strike(), Strike(beats=2), Sweep(), Charge()])
@pytest.mark.parametrize(("off", "grade"), [(0, "perfect"), (30, "perfect"), (60, "good")])
def test_a_well_centred_press_is_perfect(prompt, off, grade):
    attempt = Attempt(prompt, harder_ms=70)
    aims = attempt.live.aims[: getattr(prompt, "beats", 1)]

    assert attempt.press("space", *(1000 * aim + off for aim in aims)).finish().grade == grade


@pytest.mark.parametrize(("every", "grade"), [(200, "perfect"), (700, "good")])
def test_a_quick_sequence_is_perfect(every, grade):
    attempt = Attempt(Sequence(), harder_ms=70)

    assert attempt.type(attempt.shown_keys(), every=every).finish().grade == grade


@pytest.mark.parametrize(("after", "grade"), [(400, "perfect"), (600, "good")])
def test_a_quick_reveal_is_perfect(after, grade):
    assert Attempt(Reveal(pool=1), harder_ms=70).press("space", 1668 + after).finish().grade == grade


@pytest.mark.parametrize(("off", "passes"), [(-35, False), (-25, True), (25, True), (35, False)])
def test_a_late_link_of_a_chain_is_as_tight_as_it_says(off, passes):
    attempt = Attempt(Chain(window_ms=60), rhythm=(630,), follows_on=True)

    assert attempt.press("space", 630 + off).finish().success == passes


def test_a_flourish_is_made_as_its_ring_closes():
    assert [Attempt(Flourish()).press("space", at).finish().success for at in (500, 620)] == [False, True]


def test_a_mash_gives_more_for_each_bit_more_effort():
    results = [
        Attempt(TIERED).type(["left", "right"] * 15, 300, 1000 / rate).finish() for rate in range(2, 8)
    ]

    assert [result.fill for result in results] == sorted({result.fill for result in results})
    assert {result.count for result in results} == {0, 1, 2, 3}


def tapped(every, follows=True):
    attempt, key = Attempt(TAPPING), ""
    for at in range(500, 4000, every):
        heading = attempt.wait(at).picture(110).partition("\n")[0]
        shown = next((name for name in ("left", "right", "up", "down") if name.upper() in heading), key)
        attempt.press(key := shown if follows or not key else key, at)
    return attempt.finish()


def test_tapping_fills_the_meter_only_with_the_key_that_is_shown_and_never_by_holding():
    assert tapped(140).success
    assert tapped(140, follows=False).fill < 0.3
    assert tapped(33).fill < 0.1


@pytest.mark.parametrize(("at", "report"), [(1040, "40 ms late"), (1002, "Dead on"), (700, "300 ms early")])
def test_a_press_is_told_how_far_off_it_was(at, report):
    attempt = blow().press("space", at)
    attempt.finish()

    assert attempt.live.report() == report


def test_a_press_after_the_window_has_closed_is_still_told_how_late_it_was():
    attempt = blow()
    attempt.finish()

    attempt.live.press("space", 1.25)

    assert (attempt.live.result, attempt.live.report()) == (Timing(), "250 ms late")
