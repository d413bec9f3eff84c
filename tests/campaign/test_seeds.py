from datetime import date

from tui_battle.campaign.run.seeds import daily_seed, fresh_seed, parse_seed


def test_a_seed_that_is_shown_can_be_typed_back():
    for seed in (fresh_seed(), daily_seed(date(2027, 1, 2)), -3):
        assert parse_seed(f" {seed} ") == seed


def test_the_daily_seed_is_the_date():
    assert daily_seed(date(2027, 1, 2)) == 20270102


def test_words_make_a_seed_whatever_their_case_and_spacing():
    assert parse_seed("Low  Tide") == parse_seed("low tide") != parse_seed("high tide")
    assert 0 <= parse_seed("9" * 9000) < 1_000_000
