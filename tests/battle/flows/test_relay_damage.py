import pytest

from tests.battle.casts import (
    BITES,
    TWO_FOES,
    asked,
    foe_uses,
    inflicts,
    knows,
    pass_turn,
    reachable,
    relay,
    super_block,
    trigger,
)
from tui_battle.battle.protocol.timing import failed, passed

FLIP = 'damage = 4, tags = ["flip"]'
ARMOURED = "enemies.foe.stats.def = 2"
FLYING = 'enemies.foe.position = "air"'


def tagged(*tags):
    return f"enemies.foe.tags = {list(tags)}"


def dealt(skill, *texts, mine=(), its=(), **options):
    """By the middle member, who has no front bonus."""
    fight = relay(knows(skill), *texts, **options)
    for name, states in (("mid", mine), ("foe", its)):
        for state in states:
            fight[name].add_state(state)
    return fight.do("switch").do("skill", "trick").damage_to("foe")


def suffered(skill, *texts, mine=(), **options):
    fight = relay(foe_uses(skill), *texts, **options)
    for state in mine:
        fight["hero"].add_state(state)
    return pass_turn(fight.do("switch")).damage_to("hero")


# The steps of a hit


@pytest.mark.parametrize(("block", "amount"), [(failed, 5), (passed, 4), (super_block, 3)])
def test_a_block_takes_off_one_and_a_super_block_two(block, amount):
    assert suffered("damage = 5", block=block) == [amount]


def test_a_medal_strengthens_super_blocks():
    medal = 'actors.hero.traits = [{ kind = "block_bonus", when = "perfect" }]'

    assert [suffered("damage = 5", medal, block=block) for block in (passed, super_block)] == [[4], [2]]


def test_one_press_covers_all_but_a_stopped_member():
    fight = relay(foe_uses('damage = 5, target = "all_foes"'), block=passed)
    fight["back"].add_state("sleep")

    pass_turn(fight)

    assert [fight.damage_to(name) for name in ("hero", "mid", "back")] == [[4], [4], [5]]


def test_a_block_or_a_shield_stops_the_hits_condition():
    ink = foe_uses(f"damage = 1, {inflicts('inked')}")

    assert "inked" in pass_turn(relay(ink))["hero"].stacks
    assert "inked" not in pass_turn(relay(ink, block=passed))["hero"].stacks
    assert "inked" not in pass_turn(relay(ink, 'actors.hero.tags = ["shielded"]'))["hero"].stacks


def test_a_shield_stops_hits_but_not_direct_damage():
    assert dealt('damage = 9, effects = [{ do = "hurt", amount = 2 }]', its=["shield"]) == [0, 2]


def test_plating_stops_one_hit_and_breaks():
    assert relay('enemies.foe.states = ["plating"]').do("attack").do("attack").damage_to("foe") == [0, 2]


def test_the_attackers_side_adds_charge_and_conditions_but_not_to_an_item():
    assert dealt("damage = 2", mine=["charge", "attack_up"]) == [4]
    assert dealt("damage = 2", mine=["attack_down"]) == [1]

    fight = relay(
        'items.tonic = { target = "one_foe", damage = 2, effects = [] }', party={"bag": {"tonic": 1}}
    )
    assert fight.do("item", "tonic").damage_to("foe") == [2]


@pytest.mark.parametrize("kind", ["attack", "defence"])
def test_opposite_conditions_cancel(kind):  # B2
    hero = relay()["hero"]
    hero.add_state(f"{kind}_up")

    hero.add_state(f"{kind}_down")

    assert not hero.states


def test_a_frozen_target_takes_one_more_and_thaws_but_not_from_a_tick():
    fight = relay()
    fight["foe"].add_state("freeze", 5)
    fight["foe"].add_state("poison", 1)

    assert pass_turn(fight).do("switch").do("attack").do("switch").do("attack").damage_to("foe") == [2, 3, 2]


def test_defence_down_counts_once_on_the_numb_and_with_a_flip():  # B4
    assert dealt("damage = 4", ARMOURED, its=["numb", "defence_down"]) == [2]
    assert dealt(FLIP, "enemies.foe.stats.def = 1", its=["defence_down"]) == [4]


def test_a_flip_ignores_one_point_of_the_whole_defence_and_piercing_all():  # B5
    guarded = ["defence_up", "guard_stance"]

    assert dealt("damage = 4", its=guarded) == [2]
    assert dealt(FLIP, its=guarded) == dealt(FLIP, its=["defence_up", "numb"]) == [3]
    assert dealt('damage = 4, tags = ["pierce"]', ARMOURED, its=["defence_up", "numb"]) == [4]


def test_a_members_defence_may_be_negative_and_cannot_be_pierced():
    assert suffered("damage = 3", mine=["defence_down"]) == [4]
    assert suffered('damage = 3, tags = ["pierce", "flip"]', mine=["defence_up"]) == [2]


def test_bonuses_read_the_one_who_hits_and_not_the_one_selected():  # B6
    desperate = 'actors.back.traits = [{ kind = "attack_bonus", value = 5, when = "a.hp <= 4" }]'
    fight = relay(desperate, knows('effects = [{ do = "force", on = "actor:back", skill = "bite" }]'))
    fight["back"].gain_hp(-16)

    assert fight.do("skill", "trick").damage_to("foe") == [3 + 5]


def test_a_hit_carries_several_tags_and_each_counts():  # B10
    weak = """enemies.foe.traits = [{ kind = "damage_bonus", when = 'tagged("magic")' }]"""
    fight = relay(
        knows('damage = 3, tags = ["magic", "pierce", "flip"]'), ARMOURED, weak, tagged("flippable")
    )

    fight.do("switch").do("skill", "trick")

    assert (fight.damage_to("foe"), list(fight["foe"].stacks)) == ([4], ["flipped"])


def test_sturdy_takes_off_three_and_each_brace_one():
    assert suffered("damage = 9", mine=["brace", "brace", "sturdy"]) == [4]


def test_an_unblocked_enemy_attack_and_a_hit_that_flips_deal_at_least_one():
    wall = "classes.hero.stats.def = 9\nenemies.foe.stats.def = 9"

    assert (suffered("damage = 1", wall), suffered("damage = 1", wall, block=passed)) == ([1], [0])
    assert (dealt(FLIP, wall, tagged("flippable")), dealt(FLIP, wall)) == ([1], [0])


def test_no_hit_deals_more_than_ninety_nine():
    assert dealt("damage = 500") == [99]


def test_later_hits_of_a_skill_are_direct_and_each_one_less():
    assert dealt("damage = 4, repeats = 4", ARMOURED, mine=["charge"]) == [3, 2, 1, 0]


@pytest.mark.parametrize(("revision", "total"), [(1, 4), (0, 9)])
def test_a_shield_that_goes_up_in_mid_move_stops_the_later_hits(revision, total):
    harden = '{ do = "add_state", on = "user", state = "hard" }'
    hardens = f'enemies.foe.triggers = [{{ on = "hit_taken", effects = [{harden}] }}]'
    hard = 'states.hard.tags = ["invulnerable"]'

    assert sum(dealt("damage = 4, repeats = 3", hardens, hard, revision=revision)) == total


def test_a_healing_skill_gains_nothing_from_the_front():
    fight = relay(knows('target = "user", damage = { formula = 5, kind = "recover" }'))
    fight["hero"].gain_hp(-9)

    assert fight.do("skill", "trick")["hero"].hp == 16


# Conditions


def test_a_two_turn_stop_from_an_enemy_costs_a_member_one_phase():
    once = 'enemies.foe.actions = [{ skill = "ploy", when = "turn == 1", rating = 9 }, { skill = "wait" }]'
    fight = relay(foe_uses(inflicts("freeze")), once)

    assert [asked(pass_turn(fight)) for _ in range(2)] == ["mid", "hero"]


@pytest.mark.parametrize(
    ("rate", "roll", "lands"), [(0.7, 0.699, True), (0.7, 0.7, False), (0, 0, False), (1, 0.999, True)]
)
def test_a_conditions_chance_is_exactly_what_its_resistance_leaves(rate, roll, lands):  # B7
    wary = f'enemies.foe.traits = [{{ kind = "state_rate", of = "sleep", value = {rate} }}]'

    assert bool(relay(knows(inflicts("sleep")), wary, roll=roll).do("skill", "trick")["foe"].states) == lands


@pytest.mark.parametrize(
    ("state", "normal", "hard"), [("numb", 17, 22), ("sleep", 9, 13), ("freeze", 13, 18)]
)
def test_each_condition_raises_an_enemys_own_resistance_to_it(state, normal, hard):  # B7
    for mode, growth in ((False, normal), (True, hard)):
        foe = relay(knows(inflicts(state)), hard=mode).do("skill", "trick")["foe"]

        assert foe.resistance == {state: pytest.approx(growth / 100)}


@pytest.mark.parametrize(("turns", "growth"), [(1, 0.25), (2, 0.13)])
def test_freezing_two_turns_running_raises_resistance_faster(turns, growth):
    fight = pass_turn(relay(knows(inflicts("freeze", "turns = 1"))).do("skill", "trick"), turns)

    assert fight.do("skill", "trick")["foe"].resistance["freeze"] == pytest.approx(0.13 + growth)


def test_grown_resistance_stops_a_condition_and_members_grow_none():
    fight = relay(knows(inflicts("numb", "turns = 1")), roll=0.9).do("skill", "trick")

    assert not pass_turn(fight).do("skill", "trick")["foe"].states
    assert not pass_turn(relay(foe_uses(inflicts("numb"))))["hero"].resistance


@pytest.mark.parametrize(
    ("name", "state", "turns"),
    [
        ("hero", "attack_up", 5),
        ("hero", "hp_regen", 5),
        ("foe", "poison", 5),
        ("hero", "poison", 3),
        ("foe", "burn", 4),
        ("foe", "numb", 3),
    ],
)
def test_reapplying_adds_or_adds_half_or_resets(name, state, turns):
    battler = relay()[name]
    battler.add_state(state, 2)

    battler.add_state(state, 3)

    assert battler.state_turns[state] == turns


@pytest.mark.parametrize(
    ("state", "mhp", "member", "enemy"),
    [
        ("poison", 8, -1, -1),
        ("poison", 25, -2, -2),
        ("poison", 90, -3, -2),
        ("burn", 8, -2, -2),
        ("burn", 90, -3, -3),
        ("sleep", 11, 2, 2),
        ("sleep", 90, 9, 4),
        ("hp_regen", 90, 2, 2),
    ],
)
def test_ticks_follow_maximum_hp_within_their_bounds(state, mhp, member, enemy):
    fight = relay(f"classes.hero.stats.mhp = {mhp}\nenemies.foe.stats.mhp = {mhp}")
    bearers = fight["back"], fight["foe"]
    for bearer in bearers:
        bearer.gain_hp(5 - mhp)
        bearer.add_state(state)

    pass_turn(fight)

    assert [bearer.hp - 5 for bearer in bearers] == [member, enemy]


@pytest.mark.parametrize("state", ["poison", "burn"])
def test_poison_and_burns_never_take_the_last_hp(state):
    fight = relay()
    fight["hero"].gain_hp(-18)
    fight["hero"].add_state(state)

    assert pass_turn(fight, 2)["hero"].hp == 1


def test_tp_regeneration_gives_two_a_turn_for_two_turns():
    fight = relay(party={"pools": {"tp": 0}})
    fight["hero"].add_state("tp_regen")

    assert pass_turn(fight, 3).battle.state.pools["tp"] == 4


def test_only_damage_above_nothing_wakes_a_sleeper():
    fight = relay(ARMOURED)
    fight["foe"].add_state("sleep")

    assert fight.do("switch").do("attack")["foe"].states
    assert not fight.do("attack")["foe"].states


def test_sturdy_ends_its_actions_and_takes_no_new_condition():
    fight = relay(knows(f'target = "user", {inflicts("sturdy")}'), opening="party").do("skill", "trick")

    assert asked(fight) == "mid"
    assert not any(fight["hero"].add_state(state) for state in ("poison", "attack_up"))


def test_a_cleanse_takes_good_and_bad_and_charge_but_not_a_flip_a_taunt_or_a_swallowing():
    fight = relay(knows('effects = [{ do = "cleanse", tags = ["good", "bad"] }]'))
    for state in ("poison", "attack_up", "charge", "flipped", "taunted", "swallowed"):
        fight["foe"].add_state(state)

    assert set(fight.do("skill", "trick")["foe"].stacks) == {"flipped", "taunted", "swallowed"}


# Positions


@pytest.mark.parametrize(
    ("skill", "kinds"),
    [
        ('reach = ["ground", "air"]', ["bat", "foe", "other"]),
        ('reach = ["ground"], front_only = true', ["foe"]),
        ('reach = ["ground", "underground"]', ["worm", "foe", "other"]),
    ],
)
def test_each_attack_reaches_its_own_places(skill, kinds):
    troop = """
        enemies.bat = { stats.mhp = 9, position = "air", actions = ["wait"] }
        enemies.worm = { stats.mhp = 9, position = "underground", actions = ["wait"] }
        troops.fight.members = ["bat", "worm", "foe", "other"]"""

    assert reachable(relay(troop, knows(skill))) == kinds


def test_an_enemy_out_of_reach_cannot_even_be_spied_on():
    assert reachable(relay(TWO_FOES, 'enemies.foe.position = "away"'), "spy") == ["other"]


def test_any_hit_but_a_tick_grounds_a_flier_unless_it_never_falls():
    fight = relay(FLYING, knows("damage = 0"))
    fight["foe"].add_state("poison")

    assert pass_turn(fight)["foe"].position == "air"
    assert fight.do("skill", "trick")["foe"].position == "ground"
    assert relay(FLYING, tagged("never_falls"), knows(FLIP)).do("skill", "trick")["foe"].position == "air"


def test_damage_above_nothing_unearths():
    fight = relay('enemies.foe.position = "underground"', knows('damage = 0, reach = ["underground"]'))

    assert fight.do("switch").do("skill", "trick")["foe"].position == "underground"
    assert fight.do("skill", "trick")["foe"].position == "ground"


def test_a_flipped_enemy_has_no_defence_until_it_rights_itself_and_still_acts():
    fight = relay(BITES, ARMOURED, tagged("flippable"), knows(FLIP))

    fight.do("skill", "trick").do("attack").do("pass").do("attack")

    assert (fight.damage_to("foe"), fight.damage_to("hero")) == ([4, 2, 1], [3])


def test_a_steady_enemy_wobbles_first_and_recovers_when_it_acts():
    fight = relay(tagged("flippable", "steady"), knows(FLIP))
    assert list(fight.do("skill", "trick")["foe"].stacks) == ["toppled"]

    assert list(pass_turn(fight).do("skill", "trick")["foe"].stacks) == ["toppled"]
    assert list(fight.do("skill", "trick")["foe"].stacks) == ["flipped"]


def test_a_steady_flier_falls_to_the_second_hit():
    fight = relay(FLYING, tagged("steady"), knows("damage = 1"))

    assert [fight.do("skill", "trick")["foe"].position for _ in range(2)] == ["air", "ground"]


@pytest.mark.parametrize(
    "end",
    [
        pass_turn,
        lambda fight: fight.do("skill", "trick"),
        lambda fight: fight["foe"].add_state("numb"),
    ],
)
def test_a_hit_raises_a_guard_until_the_enemy_acts_is_flipped_or_is_stopped(end):
    fight = relay(tagged("guards"), knows(FLIP)).do("attack")
    assert fight["foe"].stacks == {"guard_stance": 2}

    end(fight)

    assert "guard_stance" not in fight["foe"].stacks


def test_blocking_can_deal_damage_back_but_never_the_last_hp():
    thorns = trigger("actors.hero", "blocked", '{ do = "hurt", amount = 2, lethal = false }')
    fight = relay(BITES, thorns, "enemies.foe.stats.mhp = 4", block=passed)

    assert pass_turn(fight, 3).damage_to("foe") == [2, 1]
