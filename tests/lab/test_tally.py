from statistics import fmean, median_low, pvariance

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tests.lab.rats import matchup
from tui_battle.lab.detail import Fighter, Source
from tui_battle.lab.tally import count


def battles(troop, number):
    return [matchup(troop).attempt(each)[0] for each in range(number)]


def test_a_tally_agrees_with_the_battles_played_one_by_one():
    tally, played = count(matchup("rat"), range(40)), battles("rat", 40)
    wins = [battle for battle in played if battle.outcome == "victory"]
    turns = [battle.turn for battle in played]

    assert 0 < tally.wins == len(wins) < 40
    assert tally.length == approx((40, fmean(turns), pvariance(turns)))
    assert tally.hp_left_mean == approx(fmean(battle.state.heroes[0].hp / 100 for battle in wins))
    assert tally.knockouts == 40 - len(wins)


def test_the_typical_win_takes_the_median_turns_and_the_worst_loss_leaves_most_of_the_enemy():
    tally, played = count(matchup("rat"), range(40)), battles("rat", 40)

    typical, worst = played[tally.typical_win], played[tally.worst_loss]

    assert typical.outcome == "victory"
    assert typical.turn == median_low(battle.turn for battle in played if battle.outcome == "victory")
    assert worst.state.foes[0].hp == max(battle.state.foes[0].hp for battle in played)


@settings(derandomize=True, database=None, max_examples=10, deadline=None)
@given(st.integers(1, 11))
def test_where_the_work_is_split_makes_no_difference(cut):
    row = matchup("mouse", "rat")
    assert count(row, range(cut), True) + count(row, range(cut, 12), True) == count(row, range(12), True)


def test_a_time_out_is_neither_a_win_nor_a_loss():
    tally = count(matchup("wall"), range(3))
    assert (tally.outcomes, tally.typical_win, tally.worst_loss) == ({"timeout": 3}, None, None)


def test_a_gauntlet_carries_wounds_on_and_stops_at_the_first_defeat():
    first, second = matchup("mouse", "king", "mouse").attempt(0)
    assert second.setup.party.members[0].hp == first.state.heroes[0].hp < 100


def test_another_seed_gives_other_battles():
    assert count(matchup("rat", seed=1), range(20)) != count(matchup("rat"), range(20))


def test_detail_credits_damage_and_killing_blows_to_the_move_that_dealt_them():
    tally = count(matchup("king"), range(5), detailed=True)
    bite = Source(False, "King", "Bite")

    assert tally.detail.kills == {bite: 5}
    assert tally.detail.damage[bite] == tally.detail.taken[Fighter(True, "Ada")] >= 500
    assert tally.detail.uses.total() == tally.actions
