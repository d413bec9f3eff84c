from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tui_battle.lab.confidence import Sample, interval, means_differ, rates_differ


def test_the_interval_is_wilsons():
    assert interval(50, 100) == approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == approx((0, 0.2775), abs=1e-4)


@settings(derandomize=True, database=None, max_examples=50)
@given(st.integers(0, 10**6), st.integers(0, 10**6))
def test_the_interval_holds_the_rate_and_is_never_empty(wins, losses):
    low, high = interval(wins, wins + losses + 1)
    assert 0 <= low < high <= 1
    assert low - 1e-12 <= wins / (wins + losses + 1) <= high


def test_the_same_gap_is_noise_in_a_small_sample_and_real_in_a_large_one():
    assert not rates_differ(10, 20, 12, 20)
    assert rates_differ(1000, 2000, 1200, 2000)
    assert not rates_differ(20, 20, 20, 20)
    assert not means_differ(Sample(20, 5, 4), Sample(20, 5.5, 4))
    assert means_differ(Sample(2000, 5, 4), Sample(2000, 5.5, 4))
    assert not means_differ(Sample(1, 5, 0), Sample(1, 6, 0))
