import pytest

from tests.ui.battle.action_commands.hands import Attempt
from tui_battle.battle.protocol.timing import passed
from tui_battle.database.model.prompts import Mash, Sequence

FLEE = Mash(time_ms=2000, start=0.4, contest=True)


def test_alternating_fills_the_meter_and_ends_it_at_once():
    mash = Mash(tiers=(0.35, 0.8))
    attempt = Attempt(mash).type(["left", "right"] * 10, every=100)

    assert attempt.finish() == passed(mash)
    assert attempt.ms < 2000


def test_a_held_key_counts_once():
    assert Attempt(Mash(drain=0)).type(["left"] * 60, every=30).finish().fill == 0.1


def test_the_meter_drains_and_the_count_is_the_tiers_reached():
    result = Attempt(Mash(time_ms=1000, tiers=(0.3, 0.5))).type("hlhlhl", start=400, every=0).finish()

    assert (result.grade, result.fill, result.count) == ("miss", 0.4, 1)


def test_a_mash_with_no_limit_waits():
    attempt = Attempt(Mash(time_ms=-1))

    assert attempt.finish() is None
    assert attempt.type("hl" * 6, start=attempt.ms, every=50).finish().success


@pytest.mark.parametrize(("presses", "fill"), [(0, 0.4), (4, 0.485), (60, 0.65)])
def test_effort_adds_at_most_a_quarter_to_a_contest(presses, fill):
    assert Attempt(FLEE).type("hl" * (presses // 2), every=20).finish().fill == fill


def test_a_sequence_is_won_by_its_keys_and_forgives_a_doubled_one():
    attempt = Attempt(Sequence())
    keys = attempt.shown_keys()

    assert attempt.type([keys[0], *keys]).finish() == passed(Sequence())


@pytest.mark.parametrize(("on_wrong", "count"), [("fail", 2), ("restart", 1), ("lock", 2)])
def test_a_wrong_key_fails_restarts_or_locks(on_wrong, count):
    attempt = Attempt(Sequence(on_wrong=on_wrong, pool=3))
    first, second, third = attempt.shown_keys()[:3]
    (wrong,) = {"left", "right", "up"} - {second, third}

    assert (
        attempt.type([first, second, wrong, first if on_wrong == "restart" else third]).finish().count
        == count
    )


@pytest.mark.parametrize(("pool", "keys"), [(2, {"space", "escape"}), (4, {"left", "right", "up", "down"})])
def test_a_sequence_asks_for_keys_that_are_the_same_in_every_layout(pool, keys):
    assert set(Attempt(Sequence(pool=pool, length=12)).shown_keys()) == keys


def test_a_sequence_names_and_obeys_remapped_keys():
    attempt = Attempt(
        Sequence(pool=2, length=2, on_wrong="restart"), keys={"confirm": ("f",), "cancel": ("g",)}
    )

    assert {"F", "G"} <= set(attempt.picture().splitlines()[1])
    assert attempt.type("fgfg").finish().success


def test_hidden_keys_show_one_at_a_time():
    attempt = Attempt(Sequence(hidden=True, length=14))
    for place in range(14):
        (key,) = attempt.shown_keys()
        attempt.press(key, 500 + place * 200)

    assert attempt.finish().count == 14


@pytest.mark.parametrize("mash", [Mash(tiers=(0.5, 0.9)), Mash(time_ms=-1), FLEE])
def test_sequential_keys_give_what_a_full_mash_gives(mash):
    attempt = Attempt(mash, sequential_keys=True)

    assert attempt.type(attempt.shown_keys(), every=600).finish() == passed(mash)


def test_half_the_sequential_keys_give_half_the_meter():
    attempt = Attempt(Mash(), sequential_keys=True)

    assert attempt.type(attempt.shown_keys()[:3]).finish().fill == 0.5
