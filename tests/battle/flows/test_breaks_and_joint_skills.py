import pytest

from tests.battle.casts import trigger
from tests.battle.kit import Fight, pack
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Command

POISED = """
system = { elements = { fire = "Fire" } }
states.poise = { stacks = 9, expires = "never" }
states.broken = { restriction = "cannot_move", turns = 1 }
skills.bite = { damage = 3 }
skills.spark = { damage = { formula = 2, element = "fire" } }
skills.shove = { effects = [{ do = "stagger", amount = 2 }] }
classes.hero.learns = { spark = 1, shove = 1 }
enemies.foe = { poise = 2, actions = ["bite"], traits = [{ kind = "element_rate", of = "fire", value = 2 }] }
"""
PAIR = """
actors.mate.class = "hero"
skills.duet = { damage = 30, cost = { tp = 40 }, team = ["hero", "mate"], joint = true }
skills.solo = { damage = 5, cost = { tp = 30 } }
classes.hero.learns = { duet = 1, solo = 1 }
"""


def poise(fight):
    """As the player is shown it."""
    return sum(held.stacks for held in fight.battle.view().troop[0].states if held.state.id == "poise")


def bites(fight):
    return fight.moves().count(("e0", "bite"))


def pair(hero_tp, mate_tp, *texts):
    fight = Fight(pack(PAIR, *texts))
    fight["hero"].tp, fight["mate"].tp = hero_tp, mate_tp
    fight.answer(Command("fight"))
    return fight


def test_only_a_hit_on_a_weakness_takes_poise():
    fight = Fight(pack(POISED))

    assert [poise(fight), poise(fight.do("attack")), poise(fight.do("skill", "spark"))] == [2, 2, 1]


def test_a_break_cancels_the_move_and_poise_comes_back_higher():
    fight = Fight(pack(POISED)).do("skill", "spark").do("skill", "spark")

    assert (bites(fight), poise(fight)) == (1, 3)
    assert bites(fight.do("attack")) == 2


def test_a_foe_that_has_moved_loses_its_next_move():
    fight = Fight(pack(POISED, "enemies.foe.stats.agi = 100")).do("skill", "shove")

    assert [bites(fight), bites(fight.do("attack")), bites(fight.do("attack"))] == [1, 1, 2]


def test_a_break_at_the_end_of_a_turn_costs_one_move():
    lob = 'skills.shove.effects = [{ do = "launch", skill = "spark", turns = 0 }]\nenemies.foe.poise = 1'
    fight = Fight(pack(POISED, lob)).do("skill", "shove")

    assert [bites(fight), bites(fight.do("attack")), bites(fight.do("attack"))] == [1, 1, 2]


def test_an_enemy_without_poise_never_breaks():
    assert bites(Fight(pack(POISED, "enemies.foe.poise = 0")).do("skill", "shove").do("skill", "spark")) == 2


def test_a_trigger_can_ask_whether_a_hit_was_on_a_weakness():
    paid = trigger("actors.hero", "hit_dealt", '{ do = "gold", amount = 1 }', 'when = "weak"')

    assert Fight(pack(POISED, paid)).do("attack").do("skill", "spark").battle.state.gold == 1


def test_both_pay_for_a_joint_skill_and_the_partner_still_moves():
    fight = pair(50, 75).do("skill", "duet").do("skill", "solo")

    assert (fight["hero"].tp, fight["mate"].tp, fight.damage_to("foe")) == (10, 5, [30, 5])
    assert fight.events(events.ActionStarted)[0].helpers == ("amate",)


def test_a_joint_skill_needs_the_partners_tp():
    assert pair(50, 39).refusal(Command("skill", "duet")) == "Mate has not enough TP to join in."


@pytest.mark.parametrize(
    ("first", "second", "short"),
    [("duet", "solo", "Mate"), ("solo", "duet", "Hero"), ("duet", "duet", "Mate")],
)
def test_tp_cannot_be_promised_twice(first, second, short):
    fight = pair(50, 50).do("skill", first)

    assert fight.refusal(Command("skill", second)) == f"{short}'s TP is spoken for."


def test_going_back_frees_the_promised_tp():
    fight = pair(50, 50).do("skill", "duet")
    fight.answer(Cancel())

    assert not fight.do("attack").refusal(Command("skill", "duet"))


def test_a_joint_skill_comes_to_nothing_if_the_partner_falls_first():
    slay = """
    skills.slay = { target = "all_foes", damage = 'b.kind == "mate" ? 999 : 0' }
    enemies.foe = { actions = ["slay"], stats = { agi = 100 } }
    """
    fight = pair(50, 50, slay).do("skill", "duet").do("attack")

    assert (fight["hero"].tp, fight.damage_to("foe")) == (50, [])
