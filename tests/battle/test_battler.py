import pytest

from tests.battle.kit import Fight, pack

STATES = """
states.sleep.restriction = "cannot_move"
states.stance.restriction_removes = true
states.ward.traits = [{ kind = "state_resist", of = "venom" }]
states.proof.traits = [{ kind = "state_resist", of = "bad" }]
states.undying.traits = [{ kind = "state_resist", of = "knockout" }]
states.venom = { tags = ["bad"], turns = 2, max_turns = 6 }
states.frail.traits = [{ kind = "param_rate", of = "mhp", value = 0.5 }]
states.rage = { stacks = 3, traits = [{ kind = "param_rate", of = "atk", value = 2 }] }
states.hot = { group = "heat", reapply = "add" }
states.cold = { group = "heat", reapply = "add_half" }
states.up.cancels = "down"
states.down.cancels = "up"
states.disarmed.traits = [{ kind = "seal_slot", of = "weapon" }]
equipment.sword = { kind = "weapon", stats = { atk = 5 } }
"""


def hero_with(*states, text=""):
    hero = Fight(pack(STATES, text))["hero"]
    for state in states:
        hero.add_state(state)
    return hero


def test_falling_wipes_states_and_buffs_but_keeps_mp():
    hero = hero_with("venom")
    hero.shift_buff(2, 1, 3)

    hero.gain_hp(-999)

    assert (hero.hp, hero.mp, list(hero.stacks), hero.stats.atk) == (0, 20, ["knockout"], 10)


def test_the_fallen_take_no_state_or_buff_and_hp_revives_them():
    hero = hero_with("knockout", "venom")
    hero.shift_buff(2, 1, 3)

    hero.gain_hp(5)

    assert (hero.alive, hero.hp, hero.stacks, hero.stats.atk) == (True, 5, {}, 10)


def test_one_who_resists_the_knockout_fights_on_at_nothing_and_falls_when_that_ends():
    hero = hero_with("undying")
    hero.gain_hp(-999)
    assert (hero.alive, hero.hp) == (True, 0)

    hero.remove_state("undying")

    assert hero.dead


def test_a_restriction_drops_planned_actions_and_states_that_need_freedom():
    hero = hero_with("stance", "sleep", "stance")

    assert (list(hero.stacks), hero.actions) == (["sleep"], [])


def test_the_unstoppable_act_through_a_stopping_state():
    assert hero_with("sleep", text='actors.hero.tags = ["unstoppable"]').can_move


def test_resisting_a_state_erases_it_and_resisting_a_tag_only_keeps_new_ones_off():
    assert list(hero_with("venom", "ward").stacks) == ["ward"]
    assert list(hero_with("venom", "proof").stacks) == ["venom", "proof"]
    assert list(hero_with("proof", "venom").stacks) == ["proof"]


def test_a_length_is_rolled_between_its_least_and_most():
    assert hero_with("venom").state_turns["venom"] == 4


def test_a_lower_maximum_cuts_hp_and_a_higher_one_gives_none_back():
    hero = hero_with("frail")
    hero.remove_state("frail")

    assert (hero.hp, hero.stats.mhp) == (50, 100)


def test_each_stack_counts_up_to_the_states_limit():
    assert hero_with(*["rage"] * 5).stats.atk == 80


def test_states_of_a_group_replace_each_other_and_opposites_cancel():
    assert list(hero_with("hot", "cold").stacks) == ["cold"]
    assert hero_with("up", "down").stacks == {}


def test_reapplying_adds_all_or_half_of_the_turns():
    assert hero_with("hot", "hot").state_turns["hot"] == 6
    assert hero_with("cold", "cold").state_turns["cold"] == 5


@pytest.mark.parametrize(("steps", "attack"), [([1], 13), ([1, 1, 1], 15), ([-1, -1, -1], 5), ([1, -1], 10)])
def test_a_buff_is_a_quarter_a_stage_up_to_two(steps, attack):
    hero = hero_with()

    for step in steps:
        hero.shift_buff(2, step, 3)

    assert hero.stats.atk == attack


def test_a_buff_lasts_its_turns_and_goes_after_the_next_action():
    duel = Fight(pack(STATES))
    duel["hero"].shift_buff(2, 1, 1)

    assert duel.do("guard")["hero"].stats.atk == 13
    assert duel.do("guard")["hero"].stats.atk == 10


def test_equipment_that_no_longer_fits_goes_to_the_bag_and_stays_off():
    hero = hero_with(text='actors.hero.equips = ["sword"]')
    assert hero.stats.atk == 15

    hero.add_state("disarmed"), hero.remove_state("disarmed")

    assert (hero.stats.atk, hero.battle.bag) == (10, {"sword": 1})


def test_a_trait_with_a_condition_counts_only_while_it_holds():
    hero = hero_with(
        text='actors.hero.traits = [{ kind = "param_rate", of = "atk", value = 3, when = "a.hp < 5" }]'
    )
    attacks = []

    for change in (-96, 1):
        hero.gain_hp(change)
        attacks.append(hero.stats.atk)

    assert attacks == [30, 10]


@pytest.mark.parametrize(("dialect", "attack", "magic"), [("mv", 999, 1), ("mz", 5000, 0)])
def test_only_mv_keeps_parameters_between_1_and_999(dialect, attack, magic):
    stats = hero_with(text=f'system.dialect = "{dialect}"\nclasses.hero.stats.atk = 5000').stats

    assert (stats.atk, stats.mat) == (attack, magic)


def test_enemies_of_one_name_are_lettered():
    foes = Fight(pack('troops.fight.members = ["foe", "foe"]')).battle.state.foes

    assert [foe.name for foe in foes] == ["Foe A", "Foe B"]
