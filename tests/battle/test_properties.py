import pytest

from tests.battle.generated import generated_pack
from tests.battle.invariants import random_battle
from tui_battle.battle.forecast import forecast_move
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import Cancel, Command, CommandRequest, TargetRequest, open_entries
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import BUILT_IN, load
from tui_battle.database.packs.built_in import rule_sets

each_rule_set = pytest.mark.parametrize("rules", rule_sets())


@each_rule_set
def test_a_random_player_ends_every_battle_of_generated_content(rules):
    outcomes = {random_battle(generated_pack(seed, rules), "fight", seed).outcome for seed in range(120)}

    assert {"victory", "defeat", "escape"} <= outcomes


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_random_player_ends_every_battle_of_our_own(name):
    database = load(name)

    assert all(random_battle(database, troop, seed).over for troop in database.troops for seed in range(3))


@each_rule_set
def test_the_same_answers_give_the_same_battle_whether_or_not_it_is_reported(rules):
    for seed in range(25):
        database = generated_pack(seed, rules)
        original = random_battle(database, "fight", seed)
        resumed = Battle.resumed(database, original.setup, original.answers)
        resumed.advance()
        quiet = Battle(database, original.setup, reporting=False)
        for answer in original.answers:
            quiet.advance()
            quiet.answer(answer)
        quiet.advance()

        assert resumed.view() == original.view(), seed
        for copy in (resumed, quiet):
            assert (copy.outcome, copy.party_after()) == (original.outcome, original.party_after()), seed


@each_rule_set
def test_looking_thinking_and_going_back_leave_no_mark(rules):
    for seed in range(15):
        database = generated_pack(seed, rules)
        setup = make_setup(database, "fight", seed=seed, max_turns=4)
        plain, fidgety = Battle(database, setup), Battle(database, setup)
        player = make_player("random", seed)
        plain.advance(), fidgety.advance()
        while not plain.over:
            if isinstance(fidgety.request, CommandRequest) and fidgety.request.actor:
                fidget(fidgety)
            answer = player.decide(plain)
            for battle in (plain, fidgety):
                battle.answer(answer)
                battle.advance()

            assert fidgety.view() == plain.view(), seed


def fidget(battle):
    hero = battle.request.actor
    make_player("smart").decide(battle)
    for entry in open_entries(battle.menu()):
        targets = battle.candidates(hero, entry.skill) if entry.skill else []
        for target in targets:
            forecast_move(battle, hero, entry.skill, target)
        if targets and entry.verb == "attack" and entry.skill.target == "one_foe":
            battle.answer(Command("attack"))
            battle.advance()
            assert isinstance(battle.request, TargetRequest)
            battle.answer(Cancel())
            battle.advance()
