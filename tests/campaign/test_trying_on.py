"""Trying gear on neither hurts nor heals."""

import pytest
from msgspec.structs import replace

from tests.campaign.walking import run_at, short_walk
from tui_battle.battle.protocol.requests import Command
from tui_battle.battle.protocol.setup import Member
from tui_battle.database.model.system import Pool
from tui_battle.database.model.traits import Trait

OFF, ON = Command("remove", "heart_pin", "ada"), Command("wear", "heart_pin", "ada")


def wearing_the_pin(hp=None):
    walk = short_walk()
    pin = replace(
        walk.equipment["heart_pin"],
        stats={"mhp": 10, "mmp": 5},
        traits=(Trait(kind="pool_max", of="pluck", value=3),),
    )
    database = replace(
        walk,
        equipment=walk.equipment | {"heart_pin": pin},
        system=replace(walk.system, pools={"pluck": Pool(name="Pluck", size=5)}),
    )
    members = (Member(actor="ada", badges=("heart_pin",), hp=hp), Member(actor="bo", hp=1))
    return run_at(database=database, members=members, pools={"pluck": 8})


def figures(run):
    status = run.status()
    return status.members[0].hp, status.members[0].mp, status.pools[0].value


@pytest.mark.parametrize("hp", [70, 65, 60, 20])
def test_taking_a_piece_off_and_putting_it_back_changes_nothing(hp):
    run = wearing_the_pin(hp)

    run.answer(OFF)
    assert figures(run) == (min(hp, 60), 10, 5)
    run.answer(Command("use", "tonic", "bo"))
    run.answer(ON)

    assert figures(run) == (hp, 15, 8)


def test_what_was_cut_off_is_gone_once_the_party_moves_on():
    run = wearing_the_pin()

    run.answer(OFF)
    run.answer(run.request.options[0].answer)

    assert run.state.party.members[0].hp is None and run.state.party.pools == {"pluck": 5}
