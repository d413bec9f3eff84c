from tests.campaign.walking import find, run_at
from tui_battle.campaign.run.forecast import Change, best_wearer, forecast
from tui_battle.campaign.run.state import Camp, Spoils


def foreseen(run, option):
    return forecast(run.database, run.state.party, option)


def test_a_badge_shows_the_maximum_that_it_raises_and_the_points_that_it_takes():
    run = run_at(bag={"heart_pin": 1})
    before = run.state.party

    changes = foreseen(run, find(run.party_menu(), "Badges", "Heart Pin", "Bo"))

    assert changes == [Change("Bo", "Max HP", 60, 70), Change("", "Points free", 3, 1)]
    assert run.state.party == before


def test_a_reward_for_everyone_shows_each_member():
    run = run_at(Spoils(("vigour",)))

    assert [change.who for change in foreseen(run, run.request.options[0])] == ["Ada", "Bo"]


def test_resting_at_full_health_changes_nothing():
    run = run_at(Camp(()))

    assert foreseen(run, run.request.options[0]) == []


def test_new_gear_is_first_offered_to_someone_who_gains_from_it():
    run = run_at(bag={"heart_pin": 1})
    wearers = find(run.party_menu(), "Badges", "Heart Pin").children
    sturdiest = max(wearers, key=lambda wearer: foreseen(run, wearer)[0].before)

    assert wearers[best_wearer(run.database, run.state.party, wearers)] is sturdiest
    assert best_wearer(run.database, run.state.party, run.party_menu()) is None
