"""Classic with gauges that fill, as in RPG Maker MZ."""

from collections import Counter
from random import Random

import pytest

from tests.battle.casts import knows
from tests.battle.kit import Fight, pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Command, CommandRequest, RefusedError, Wait
from tui_battle.battle.roster import make_setup
from tui_battle.database.faults import ContentError

NIPS = 'skills.nip.damage = 1\nenemies.foe.actions = ["nip"]\nclasses.hero.stats.agi = 16'
SLEEPS = 'states.sleep = { restriction = "cannot_move", turns = 2, persists = "%1 snores." }'


def timed(system, *texts, agility=16, **options):
    return Fight(
        pack(NIPS, f'system.battle_system = "{system}"\nenemies.foe.stats.agi = {agility}', *texts), **options
    )


@pytest.mark.parametrize("system", ["active", "wait"])
def test_twice_the_speed_gives_twice_the_actions(system):
    fight = timed(system, agility=81)  # speed is the root of agility, plus 1
    for _ in range(10):
        fight.do("guard")
    assert Counter(user for user, _ in fight.moves()) == {"ahero": 10, "e0": pytest.approx(21, abs=1)}


def test_the_party_is_asked_once_and_again_on_going_back():
    fight = timed("wait")
    assert fight.request.actor == ""
    assert fight.do("guard").request.actor == "ahero"
    fight.answer(Cancel())
    assert fight.request.actor == ""


def test_a_slow_skill_takes_time_to_cast():
    def foes_moves_before(speed):
        moves = timed("wait", knows(f"speed = {speed}")).do("skill", "trick").moves()
        return moves.index(("ahero", "trick"))

    assert (foes_moves_before(0), foes_moves_before(-225)) == (0, 3)


def test_in_active_time_enemies_act_while_the_player_waits():
    fight = timed("active", agility=1)
    fight.answer(Command("fight"))
    fight.answer(Command("attack"))
    asked = fight.request
    fight.answer(Wait(fight.battle.ticks_to_spare()))
    assert (fight.moves(), fight.request) == ([], asked)
    fight.answer(Wait(200))
    assert (fight.moves(), fight.request) == ([("e0", "nip")], asked)


def test_in_wait_time_no_time_can_pass():
    fight = timed("wait")
    assert fight.battle.ticks_to_spare() is None
    with pytest.raises(RefusedError):
        fight.answer(Wait(1))


def test_a_sleeper_loses_its_charge_and_wakes_by_its_own_turns():
    fight = timed("wait", SLEEPS, knows('effects = [{ do = "add_state", state = "sleep" }]'), agility=9)
    fight.do("skill", "trick")
    assert fight.battle.view().gauges["e0"].charge == 0
    for _ in range(4):
        fight.do("guard")
    assert [each.change for each in fight.events(events.StateChanged) if each.target == "e0"] == [
        "added", "persists", "persists", "removed",
    ]  # fmt: skip


def test_a_failed_escape_costs_a_whole_gauge():
    fight = timed("wait", roll=0.9)
    fight.do("escape")
    assert ("e0", "nip") in fight.moves() and fight.request.actor == "ahero"


def test_a_battle_stored_by_release_1_is_still_played_by_turns():
    assert timed("wait").battle.view().gauges
    assert not timed("wait", revision=0).battle.view().gauges


def test_only_classic_has_time_progress():
    with pytest.raises(ContentError, match="battle_system"):
        pack('system.battle_system = "wait"', rules="duo")


@pytest.mark.parametrize("seed", range(12))
def test_waits_replay_and_fork_exactly(seed):
    two = 'actors.pal.class = "hero"\ntroops.fight.members = ["foe", "foe"]\nenemies.foe.stats.mhp = 30'
    database = timed("active", two, SLEEPS, knows('effects = [{ do = "add_state", state = "sleep" }]'))
    database, dice, player = database.battle.database, Random(seed), make_player("random", seed)
    battle = Battle(database, make_setup(database, "fight", seed=seed, max_turns=15, can_escape=False))
    battle.advance()
    while not battle.over:
        answer = Wait(dice.randint(1, 400)) if dice.random() < 0.4 else player.decide(battle)
        twin = battle.fork()
        for each in (battle, twin):
            each.answer(answer)
            each.advance()
        assert (twin.view(), twin.request) == (battle.view(), battle.request)
        if isinstance(battle.request, CommandRequest) and battle.request.actor:
            assert battle.view().gauges[battle.request.actor].mode == "charged"
    again = Battle(database, battle.setup, reporting=False)
    again.follow(battle.answers)
    again.advance()
    assert (again.view().party, again.view().gauges) == (battle.view().party, battle.view().gauges)


def test_a_formula_can_read_and_empty_a_gauge():
    delay = knows(
        'damage = "x = b.tpbChargeTime(); b.clearTpbChargeTime(); this.isDamage() && x > 0 ? 7 : 1"'
    )
    fight = timed("wait", delay, agility=1).do("skill", "trick")
    assert fight.damage_to("foe") == [7] and ("e0", "nip") not in fight.moves()
