from collections import Counter
from pathlib import Path

from pytest import approx

from tui_battle.database.loading import load
from tui_battle.lab.runs import Outing, Place, RunTally, count_runs

SHORT_WALK = Path(__file__).parents[1] / "campaign" / "short_walk"
EARLY, LATE = Place(0, 1), Place(2, 5)


def test_a_late_reward_is_not_credited_with_the_fights_that_its_takers_had_survived():
    tally = RunTally(
        reached=Counter({(EARLY, True): 40, (EARLY, False): 60, (LATE, True): 40, (LATE, False): 10}),
        taken=Counter({
            ("crown", LATE, True): 20, ("crown", LATE, False): 5,
            ("sword", EARLY, True): 30, ("sword", EARLY, False): 20,
        }),
    )  # fmt: skip

    sword, crown = tally.effects()

    assert (crown.wins / crown.taken, crown.change) == approx((0.8, 0))
    assert (sword.wins / sword.taken, sword.change) == approx((0.6, 0.2))
    assert sword.change > sword.noise


def test_runs_add_up_the_same_however_they_are_shared_out():
    outing = Outing(load(str(SHORT_WALK)), policy="attack")
    whole = count_runs(outing, range(3))

    assert count_runs(outing, range(1)) + count_runs(outing, range(1, 3)) == whole + RunTally()
    assert whole.runs.total() == 3 == whole.runs[True] + whole.ended.total()
