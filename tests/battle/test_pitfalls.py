"""Faults that battle games are known to ship, tried under every rule set."""

import pytest

from tests.battle.kit import Fight, pack
from tui_battle.battle.forecast import forecast_move
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Command, CommandRequest, IllegalAnswerError
from tui_battle.database.loading import BUILT_IN

CAST = """
system.party = ["hero", "pal"]
actors.pal.class = "hero"
classes.hero.learns = { zap = 1, blast = 1, greed = 1 }
skills.zap = { damage = 5, hit_type = "certain" }
skills.blast = { target = "everyone", damage = 99, hit_type = "certain" }
skills.greed = { damage = "a.gainHp(-1); b.addState('bound'); 1 + Math.random() * 5" }
states.bound = { restriction = "cannot_move", expires = "never" }
states.doomed.expires = "never"
states.doomed.triggers = [{ on = "turn_end", effects = [{ do = "hurt", amount = 99 }] }]
items.tonic.effects = [{ do = "recover", amount = 1 }]
classes.hero.stats.mhp = 20
enemies.foe = { stats.mhp = 5, gold = 7 }
"""


@pytest.fixture(params=BUILT_IN)
def fight(request):
    return lambda *texts, **options: Fight(pack(CAST, *texts, rules=request.param), **options)


def at_the_start(step):
    return f"troops.fight.pages = [{{ steps = [{{ {step} }}] }}]"


def asked(fight):
    if fight.request.actor == "":
        fight.answer(Command("fight"))
    return fight[fight.request.actor].kind


def test_the_last_item_is_used_once(fight):
    duel = fight("enemies.foe.stats.mhp = 50", party={"bag": {"tonic": 1}})
    duel["hero"].gain_hp(-5)
    duel["pal"].gain_hp(-5)

    duel.do("item", "tonic")
    try:
        duel.do("item", "tonic")
    except IllegalAnswerError:
        duel.do("skill", "zap")

    assert [skill for _, skill in duel.moves()].count("tonic") == 1
    assert duel.battle.state.bag == {}


def test_an_enemy_that_falls_before_its_go_does_not_act(fight):
    duel = fight('troops.fight.members = ["foe", "ox"]\nenemies.ox = { stats.mhp = 99, actions = ["wait"] }')

    duel.do("skill", "zap").do("skill", "zap")

    assert duel["foe"].dead and duel["foe"].key not in dict(duel.moves())


@pytest.mark.parametrize("fight", ["classic", "relay"], indirect=True)  # in duo, a partner has no HP
def test_a_revived_member_is_asked_for_a_command_again(fight):
    salts = 'items.salts = { target = "one_fallen", effects = [{ do = "revive", amount = 5 }] }'
    felled = at_the_start('do = "hurt", on = "actor:pal", amount = 99')
    duel = fight(salts, felled, "enemies.foe.stats.mhp = 99", party={"bag": {"salts": 1}})
    assert duel["pal"].dead

    duel.do("item", "salts")

    assert "pal" in [asked(duel), asked(duel.do("skill", "zap")), asked(duel.do("skill", "zap"))]


def test_a_party_that_is_bound_from_the_start_is_never_shown_a_menu_and_the_battle_ends(fight):
    duel = fight(at_the_start('do = "add_state", on = "party", state = "bound", sure = true'), max_turns=4)

    assert (duel.battle.outcome, duel.battle.answers) == ("timeout", [])


@pytest.mark.parametrize(
    "step", ['do = "hurt", amount = 99', 'do = "add_state", state = "doomed", sure = true']
)
def test_a_win_by_a_script_or_a_state_is_noticed_and_paid_once(fight, step):
    duel = fight("enemies.foe.stats.mhp = 50", at_the_start(f'{step}, on = "troop"'))
    while isinstance(duel.request, CommandRequest) and duel.battle.turn < 3:
        duel.do("skill", "zap")

    (reward,) = duel.events(events.Rewarded)
    assert duel.battle.outcome == "victory" and duel.battle.turn <= 1
    assert duel.battle.state.gold == reward.gold > 0


def test_a_double_knockout_is_a_defeat_and_pays_nothing(fight):
    duel = fight().do("skill", "blast")
    play_out(duel.battle, make_player("attack"))

    assert (duel.battle.outcome, duel.battle.state.gold) == ("defeat", 0)


def test_a_preview_or_a_bots_thought_changes_neither_the_fighters_nor_the_dice(fight):
    duel = fight(roll=None)
    asked(duel)
    battle, dice = duel.battle, duel.battle.state.dice.copy()
    before = battle.view()

    forecast_move(battle, duel["hero"].key, battle.database.skills["greed"], duel["foe"].key)
    for policy in ("auto", "smart"):
        make_player(policy).decide(battle)

    assert battle.view() == before and battle.state.dice.fraction("hit") == dice.fraction("hit")
