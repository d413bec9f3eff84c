import pytest

from tests.battle.casts import BITES, TWO_FOES, duo, foe_uses, knows, relay, trigger
from tests.battle.kit import Fight, pack
from tui_battle.battle.forecast import Press, forecast_move, forecast_round, playing
from tui_battle.battle.protocol.requests import Command
from tui_battle.text.forecasts import in_a_sentence, outcome_for
from tui_battle.text.narration import Narrator
from tui_battle.text.plans import intents, threats

CLASSIC = """
system.settled_order = true
skills.attack.damage = 10
skills.bite.damage = 30
actors.mate.class = "hero"
classes.hero.stats.agi = 50
enemies.foe.actions = ["bite"]
"""
ATTACK, TRICK = Command("attack", target="e0"), Command("skill", "trick", "e0")


def classic(*texts, **options):
    return Fight(pack(CLASSIC, *texts), **options)


def preview(fight, skill="attack"):
    battle = fight.battle
    forecast = forecast_move(battle, "ahero", battle.database.skills[skill], "e0")
    return in_a_sentence(outcome_for(Narrator(battle), forecast, forecast.moves[0], "e0"))


def party_loses(forecast):
    return [200 - forecast.hp["ahero"][end] - forecast.hp["amate"][end] for end in (1, 0)]


@pytest.mark.parametrize(
    ("tag", "said"),
    [
        ("spiked_top", "0 damage, Hero takes 1"),
        ("electrified", "1 damage, Hero takes 1"),
        ("spiked_front", "2 damage in 2 hits"),
    ],
)
def test_a_preview_plays_each_hit_and_stops_where_a_hazard_stops_the_move(tag, said):
    assert preview(duo(f'enemies.foe.tags = ["{tag}"]')) == said


def test_a_preview_warns_of_a_reaction():
    fight = relay(trigger("enemies.foe", "attacked", '{ do = "react", skill = "bite" }'))

    assert preview(fight).endswith("answered with Bite")


@pytest.mark.parametrize(
    ("skill", "foe", "said"),
    [
        ("damage = { formula = 20, variance = 20 }, repeats = 2", "", "32-48 damage in 2 hits"),
        ("damage = 100", "", "100 damage, knocks out"),
        ("damage = { formula = 100, variance = 10 }", "", "90-110 damage, may knock out"),
        ('damage = 10, hit_type = "physical"', '{ kind = "eva", value = 0.25 }', "0-10 damage, 75% to hit"),
        ('damage = 20, hit_type = "magical"', '{ kind = "mrf", value = 1 }', "reflected, Hero takes 20"),
        ('effects = [{ do = "add_state", state = "guard", chance = 0.6 }]', "", "Guard 60%"),
    ],
)  # fmt: skip
def test_chance_is_a_range_or_a_percentage_and_knocks_out_means_certainly(skill, foe, said):
    assert preview(classic(knows(skill), f"enemies.foe.traits = [{foe}]"), "trick") == said


def test_each_state_has_its_own_chance_which_is_not_the_chance_to_hit():
    effects = ", ".join(
        f'{{ do = "add_state", state = "{state}", chance = 0.5 }}' for state in ("wet", "cold")
    )
    fight = classic(knows(f"damage = 5, effects = [{effects}]"), "states = { wet = {}, cold = {} }")

    assert preview(fight, "trick") == "5 damage, Wet 50%, Cold 50%"


def test_a_round_takes_in_the_orders_given_so_far():
    oil = knows('damage = "v[1] = 5; 1", speed = 100')
    fight = classic(oil, 'skills.attack.damage = "10 * (v[1] || 1)"')
    fight.do("skill", "trick")

    assert forecast_round(fight.battle, [("amate", ATTACK)]).hp["e0"] == (49, 49)


@pytest.mark.parametrize(("chance", "lost"), [(0, [30, 30]), (0.5, [0, 30]), (1, [0, 0])])
def test_a_stun_cancels_a_move_as_surely_as_it_lands(chance, lost):
    stun = knows(f'effects = [{{ do = "add_state", state = "stun", chance = {chance} }}]')
    fight = classic(stun, 'states.stun.restriction = "cannot_move"')

    assert party_loses(forecast_round(fight.battle, [("ahero", TRICK)])) == lost


def test_an_attack_at_random_marks_everyone_whom_it_may_hit():
    fight = classic('skills.bite = { target = "random_foes", random_targets = 2 }')
    forecast = forecast_round(fight.battle)

    assert forecast.hp["ahero"] == forecast.hp["amate"] == (40, 100)
    assert [impact.is_certain for impact in forecast.moves_of("e0")[0].impacts.values()] == [False, False]


@pytest.mark.parametrize("settled", ["true", "false"])
def test_the_order_is_certain_only_where_no_roll_is_still_to_come(settled):
    fight = classic(f"system.settled_order = {settled}", "enemies.foe.stats.agi = 50")

    assert forecast_round(fight.battle).order_is_certain == (settled == "true")


def test_a_forecast_neither_draws_the_real_dice_nor_changes_the_battle():
    battle = classic(knows("damage = { formula = \"b.addState('guard'); 20\", variance = 20 }")).battle
    before, battle.state.dice = battle.view(), None

    assert forecast_round(battle, [("ahero", TRICK)]).hp["e0"].high < 100
    assert battle.view() == before


def test_a_block_has_its_own_figure():
    battle = duo('enemies.foe.actions = ["bite"]').battle
    unblocked, blocked = (forecast_round(battle, press=Press(blocks=blocks)) for blocks in (False, True))

    assert blocked.hp["ahero"].low == unblocked.hp["ahero"].low + 1


def test_a_forecast_is_the_same_whatever_an_unspied_enemys_hp():
    def seen(hp):
        fight = relay(f"enemies.foe = {{ stats.mhp = {hp}, actions = ['bite'] }}")
        forecast = forecast_round(fight.battle, [("ahero", ATTACK)])
        return preview(fight), forecast.hp, forecast.outcome, [move.is_certain for move in forecast.moves]

    assert seen(1) == seen(50)
    assert "e0" not in seen(1)[1]


def test_an_intent_names_the_hero_who_will_step_in_to_take_it():
    fight = classic('actors.mate.tags = ["substitute"]', 'skills.bite.hit_type = "physical"', roll=0)
    fight["hero"].hp = 10
    view, forecast = fight.battle.view(), forecast_round(fight.battle)

    assert [intent.in_words for intent in intents(view.troop[0], view, forecast)] == ["Bite at Mate for 30"]
    assert not list(threats("ahero", forecast))


def test_a_move_at_random_may_spend_every_hit_on_one_whom_an_earlier_one_could_have_felled():
    beams = """
    skills.bite = { target = "random_foes", random_targets = 3, damage = 10 }
    troops.fight.members = ["foe", "foe"]
    actors = { third.class = "hero", fourth.class = "hero" }
    """
    fight = classic(beams)
    fight["fourth"].hp = 25
    (later,) = forecast_round(fight.battle).moves_of("e1")

    assert {impact.damage for impact in later.impacts.values()} == {(0, 30)}


def test_an_unspied_enemy_may_fall_to_any_hit_and_rise_without_its_boost():
    rises = trigger("enemies.foe", "fallen", '{ do = "revive", amount = 5 }', 'once_per = "battle"')
    angry = 'enemies.foe.states = ["attack_up"]'
    fight = relay(BITES, rises, angry, knows("damage = 5, repeats = 2"), actors=["hero"])
    (bite,) = forecast_round(fight.battle, [("ahero", TRICK)]).moves_of("e0")

    assert bite.impacts["ahero"].damage == (3, 4)


def test_one_unspied_enemys_fall_may_bring_down_the_next():
    bursts = trigger("enemies.foe", "fallen", '{ do = "hurt", amount = 2, on = "other_allies" }')
    haunts = trigger("enemies.other", "fallen", '{ do = "hurt", amount = 2, on = "foes" }')
    blows_up = foe_uses('target = "user", effects = [{ do = "hurt", amount = "a.hp" }]')
    fight = relay(TWO_FOES, bursts, haunts, blows_up, actors=["hero"])
    (blast,) = forecast_round(fight.battle, [("ahero", ATTACK)]).moves_of("e0")

    assert blast.impacts["ahero"].damage == (0, 2)


def test_an_unspied_boss_may_enter_any_of_its_phases():
    phases = """
    enemies.other.actions = ["bite"]
    troops.fight.pages = [
      { when = "a.hpRate() < 0.7", steps = [{ do = "transform", on = "enemy:0", enemy = "other" }] },
      { when = "a.hpRate() < 0.3", steps = [{ do = "transform", on = "enemy:0", enemy = "foe" }] },
    ]
    """
    battle = relay(phases, actors=["hero"]).battle

    assert forecast_round(battle, [("ahero", ATTACK)]).hp["ahero"] == (17, 20)


def test_a_search_that_is_cut_short_promises_nothing(monkeypatch):
    fight = classic(knows("damage = { formula = 200, variance = 10 }"))
    whole = forecast_round(fight.battle, [("ahero", TRICK)])
    monkeypatch.setattr(playing, "MOST_PLAYS", 1)
    cut = forecast_round(fight.battle, [("ahero", TRICK)])

    assert (whole.outcome, whole.moves[0].impacts["e0"].knocks_out) == ("victory", True)
    assert (cut.outcome, cut.hp, cut.order_is_certain, cut.moves[0].is_certain) == ("", {}, False, False)
    assert not cut.moves[0].impacts["e0"].knocks_out and cut.moves[0].impacts["e0"].damage.low == 0
    view = fight.battle.view()
    assert [(each.is_stopped, each.is_certain) for each in intents(view.troop[0], view, cut)] == [
        (False, False)
    ]


def test_one_who_covers_a_friend_may_still_be_passed_over_by_every_random_hit():
    beams = """
    skills.bite = { target = "random_foes", random_targets = 3, damage = 1, hit_type = "physical" }
    actors = { third.class = "hero", fourth.class = "hero", hero.tags = ["substitute"] }
    """
    fight = classic(beams, actors=["mate", "third", "hero", "fourth"])
    fight["mate"].hp = fight["third"].hp = fight["fourth"].hp = 25

    assert forecast_round(fight.battle).hp["ahero"] == (97, 100)
