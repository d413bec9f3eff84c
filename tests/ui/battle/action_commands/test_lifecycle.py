import pytest

from tests.ui.battle.action_commands.hands import Attempt
from tui_battle.database.model.prompts import Block, Charge, Mash, Reveal, Sequence, Strike, Sweep

SEVEN = [Strike(beats=3), Block(perfect_ms=100), Sweep(), Charge(), Reveal(), Mash(tiers=(0.5,)), Sequence()]
each_prompt = pytest.mark.parametrize("prompt", SEVEN, ids=lambda prompt: type(prompt).__name__)


@each_prompt
def test_left_alone_a_prompt_is_missed_shows_so_and_is_cleaned_up(prompt):
    attempt = Attempt(prompt)

    assert not attempt.finish().success
    assert "LATE" in attempt.picture() or "TIME UP" in attempt.picture()
    attempt.ms += 401
    assert attempt.picture() == ""


@each_prompt
@pytest.mark.parametrize("size", [(53, 2), (148, 10)])
def test_the_panel_is_always_a_rectangle_that_fits_and_can_be_ascii(prompt, size):
    attempt = Attempt(prompt, ascii=True)
    while attempt.wait(attempt.ms + 150).live.result is None:
        picture = attempt.picture(*size)
        (width,) = {len(line) for line in picture.splitlines()}
        assert width <= size[0]
        assert picture.isascii()


def test_relaxed_timing_widens_the_window_by_half():
    assert not Attempt(Block()).press("space", 710).finish().success
    assert Attempt(Block(), timing="relaxed").press("space", 710).finish().success


def test_latency_is_taken_off_every_press_and_the_window_waits_for_it():
    assert Attempt(Block(), latency_ms=250).press("space", 1240).finish().success
    assert not Attempt(Block(), latency_ms=250).press("space", 990).finish().success


def test_game_speed_changes_no_impact():
    assert (
        Attempt(Strike(), speed="instant").live.impacts
        == Attempt(Strike(), speed="slow").live.impacts
        == (0.9,)
    )


def test_a_press_is_judged_by_its_stamp_not_by_when_it_is_handed_over():
    attempt = Attempt(Strike()).wait(1070)

    attempt.live.press("space", 0.9)

    assert attempt.finish().success


def test_an_early_press_is_shown_at_once_but_the_result_waits_for_the_blow():
    attempt = Attempt(Strike()).press("space", 500).wait(520)

    assert "EARLY" in attempt.picture()
    assert attempt.wait(899).live.result is None
    assert attempt.wait(900).live.result is not None


def test_a_restart_forgets_the_presses_and_keeps_the_rolls():
    attempt = Attempt(Sequence())
    before = attempt.picture()
    attempt.type(attempt.shown_keys()[:2]).wait(1000)

    attempt.live.restart(1.0)

    assert attempt.picture() == before


def test_the_prompt_names_and_obeys_a_remapped_key():
    attempt = Attempt(Strike(), keys={"confirm": ("f",)})

    assert " F " in attempt.picture()
    assert attempt.press("space", 500).press("f", 900).finish().success
