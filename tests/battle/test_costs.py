import pytest

from tests.battle.casts import duo, foe_uses, knows, notes, pass_turn, relay, why_not
from tests.battle.kit import Fight, pack
from tui_battle.battle.actions.costs import refusal
from tui_battle.battle.protocol.refusals import Reason, Refusal
from tui_battle.battle.protocol.requests import Command


@pytest.mark.parametrize(
    ("skill", "reason"),
    [
        ("cost.tp = 90", "Not enough TP."),
        ("in_battle = false", "Not for use in battle."),
        ('weapon_types = ["bow"]', "Needs another kind of weapon."),
        ('requires = "a.hp < 5"', "The moment is not right."),
        ('target = "one_fallen"', "Nobody is down."),
    ],
)
def test_a_skill_that_cannot_be_used_says_why(skill, reason):
    duel = Fight(pack(knows(skill)))
    duel.answer(Command("fight"))

    assert why_not(duel, "skill", "trick") == reason


def test_an_item_that_is_not_in_the_bag_or_the_game_is_refused():
    assert why_not(duo(), "item", "tonic") == "None left."
    assert why_not(duo(), "item", "moonbeam") == "That is not on this menu."


def test_one_who_has_left_can_use_nothing():
    duel = Fight(pack())
    duel["foe"].leave()

    assert refusal(duel["foe"], duel.battle.database.skills["wait"]) == Refusal(Reason.ABSENT)


def test_a_forced_skill_is_paid_for_as_far_as_it_can_be():
    forces = knows('target = "user", effects = [{ do = "force", skill = "dear", aim = 0 }]')
    duel = Fight(pack(forces, "skills.dear = { damage = 7, cost = { mp = 99, tp = 99 } }")).do(
        "skill", "trick"
    )

    assert (duel.damage_to("foe"), duel["hero"].mp) == ([7], 0)


def test_a_pool_shown_in_bars_gets_no_discount():
    fight = duo(knows("cost.star = 8"), 'actors.hero.traits = [{ kind = "discount", value = 3 }]')

    assert fight.menu()[1].children[0].detail == "1 Star"
    assert fight.do("skill", "trick").battle.state.pools["star"] == 0


def test_an_enemy_has_no_pool_and_neither_pays_from_the_partys_nor_fills_it():
    ploy = foe_uses('damage = 2, cost.tp = 5, after = [{ do = "gain", pool = "tp", amount = 3 }]')
    fight = pass_turn(relay(ploy, party={"pools": {"tp": 1}}))

    assert (fight.damage_to("hero"), fight.battle.state.pools["tp"]) == ([2], 1)


@pytest.mark.parametrize("rules", [duo, relay])
def test_a_planned_move_whose_moment_has_gone_comes_to_nothing_and_next_turn_the_enemy_waits(rules):
    fight = pass_turn(rules(foe_uses('damage = 5, requires = "a.hp == 50"')).do("attack"), 2)

    assert (fight.damage_to("hero"), notes(fight).count("spoiled")) == ([], 1)
    assert fight.battle.turn == 3
