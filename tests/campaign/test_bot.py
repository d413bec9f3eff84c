from pathlib import Path

import pytest
from msgspec.structs import replace

from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.campaign.bot import decide
from tui_battle.campaign.run import party
from tui_battle.campaign.run.run import Run
from tui_battle.campaign.run.state import Camp, GameOver, Shop
from tui_battle.campaign.start import Start
from tui_battle.database.loading import load


@pytest.fixture(scope="module")
def database():
    return load(str(Path(__file__).parent / "short_walk"))


def standing_at(database, stop=None, hp=None, gold=0, **bag):
    state = Run.begin(database, Start(1)).state
    state.agenda = [stop] if stop else []
    members = tuple(replace(member, hp=hp) for member in state.party.members)
    state.party = replace(state.party, members=members, bag=bag, gold=gold)
    return Run(database, state)


@pytest.mark.parametrize("seed", range(3))
def test_the_bot_takes_a_run_to_its_end_with_legal_answers(database, seed):
    run = Run.begin(database, Start(seed))
    for _ in range(500):
        if run.over:
            break
        if run.request.setup:
            battle = Battle(database, run.request.setup, reporting=False)
            play_out(battle, make_player("smart"))
            run.finish_battle(battle)
        else:
            run.answer(decide(run))
    assert run.over and run.won


def test_it_rests_when_hurt_and_trains_when_well(database):
    assert decide(standing_at(database, Camp(("vigour",)), hp=1)).verb == "rest"
    assert decide(standing_at(database, Camp(("vigour",)))).verb == "take"


def test_it_buys_what_it_can_afford_and_then_leaves(database):
    assert decide(standing_at(database, Shop(("sword",)), gold=9999)).verb == "buy"
    assert decide(standing_at(database, Shop(("sword",)))).verb == "leave"


def test_it_puts_on_what_is_in_the_bag_before_going_on(database):
    run = standing_at(database, sword=1)
    while (answer := decide(run)).verb != "go":
        run.answer(answer)
    assert any("sword" in party.worn_by(member) for member in run.state.party.members)


def test_it_patches_up_the_party_before_a_fight(database):
    assert decide(standing_at(database, hp=1, tonic=1)).verb == "use"
    assert decide(standing_at(database, tonic=1)).verb == "go"


def test_it_never_retries(database):
    assert decide(standing_at(database, GameOver())).verb == "give_up"
