import pytest

from tests.battle.casts import (
    BITES,
    FRAIL_FOE,
    FRAIL_HEROES,
    TWO_FOES,
    asked,
    foe_uses,
    inflicts,
    knows,
    notes,
    page,
    pass_turn,
    relay,
    super_block,
    trigger,
    trio,
    why_not,
)
from tui_battle.battle.forecast import forecast_move
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Choose, Command, Timing
from tui_battle.battle.protocol.setup import Member
from tui_battle.battle.protocol.timing import failed, passed
from tui_battle.battle.rules.relay.flow import exp_for_next

TWO_MOVES = 'enemies.foe.traits = [{ kind = "moves" }]'
TEAM = knows('damage = "team + 2", team = ["hero", "mid"], cost.tp = 6')
FLIP = knows('damage = 1, tags = ["flip"]')
RIPOSTE = trigger("enemies.foe", "hit_taken", '{ do = "react", skill = "bite" }')
TONICS = {"bag": {"tonic": 5}}
A_COIN = '{ do = "gold", amount = 1 }'


def line(fight):
    return [member.kind for member in fight.battle.state.heroes]


def budgets(fight):
    return [member.budget for member in fight.battle.state.heroes]


# The turn


def test_a_turn_is_the_player_phase_the_enemy_phase_and_its_end():
    fight = relay(BITES).do("attack").do("attack").do("attack")

    assert [user for user, _ in fight.moves()] == ["ahero", "amid", "aback", "e0"]
    assert fight.phases() == ["start", "player_phase", "enemy_phase", "turn_end", "player_phase"]


def test_the_menu_has_every_choice():
    menu = relay(FLIP).menu()

    assert [entry.verb for entry in menu] == ["attack", "skill", "item", "relay", "switch", "tactics"]
    assert [entry.verb for entry in menu[-1].children] == ["rotate", "swap", "swap", "spy", "pass", "escape"]
    assert why_not(relay(), "guard") and why_not(relay(), "relay", "ahero")


def test_switching_cycles_through_the_free_at_no_cost_and_restarts_after_an_action():
    fight = relay()

    assert [asked(fight.do("switch")) for _ in range(4)] == ["mid", "back", "hero", "mid"]
    assert asked(fight.do("attack")) == "hero"
    assert asked(fight.do("switch")) == "back"


def test_switching_can_name_anyone_who_is_free():
    fight = relay().do("switch", "aback").do("attack")

    assert why_not(fight, "switch", "aback")
    assert why_not(fight.do("attack"), "switch") == "Nobody else is free."


def test_going_back_from_a_target_costs_nothing():
    fight = relay().do("switch")
    fight.answer(Command("attack"))
    fight.answer(Cancel())

    assert (asked(fight), budgets(fight)) == ("mid", [1, 1, 1])


def test_each_enemy_uses_all_its_actions_before_the_next():
    assert [user for user, _ in pass_turn(relay(TWO_FOES, TWO_MOVES)).moves()] == ["e0", "e0", "e1"]


def test_the_battle_ends_as_soon_as_a_side_is_gone_and_defeat_is_tested_first():
    assert relay(FRAIL_FOE).do("attack").battle.outcome == "victory"

    blast = knows('damage = 99, after = [{ do = "hurt", on = "allies", amount = 99 }]')
    assert relay(blast).do("skill", "trick").battle.outcome == "defeat"


def test_a_guest_acts_once_when_nobody_is_free():
    guest = trigger("actors.back", "go_ended", '{ do = "hurt", on = "random_foe", amount = 50 }')
    fight = relay(BITES, guest).do("switch", "aback").do("pass").do("pass")
    assert fight["foe"].hp == 50

    assert (fight.do("pass").battle.outcome, fight.moves()) == ("victory", [])


def test_an_enemys_go_ends_once_after_its_last_move():
    assert pass_turn(relay(TWO_MOVES, trigger("enemies.foe", "go_ended", A_COIN))).battle.state.gold == 1


def test_unused_actions_are_lost_and_banked_ones_come_next_turn():
    fight = relay(knows('target = "user", effects = [{ do = "actions", next_turn = true }]'))
    fight["back"].add_state("numb", 1)

    assert budgets(fight.do("skill", "trick").do("pass")) == [2, 1, 1]


def test_a_cancelled_turn_is_lost_by_both_sides():
    fight = relay(BITES, page("a.hp < 50", '{ do = "cancel_turn" }')).do("attack")

    assert (fight.moves(), fight.battle.turn) == ([("ahero", "attack")], 2)


def test_after_five_turns_with_no_choice_the_stopped_are_freed():
    fight = pass_turn(relay(foe_uses(f'target = "all_foes", {inflicts("numb", "turns = 50")}')))

    assert (fight.battle.turn, notes(fight).count("unstuck")) == (7, 3)


# Choices


def test_a_failed_command_makes_an_attacks_power_one():
    assert relay(timing=failed).do("switch").do("attack").damage_to("foe") == [1]


def test_skills_are_paid_from_one_pool_and_a_discount_stops_at_one():
    assert why_not(relay(knows("cost.tp = 6")).do("skill", "trick"), "skill", "trick") == "Not enough TP."

    saver = 'actors.hero.traits = [{ kind = "discount", value = 9 }]'
    assert relay(knows("cost.tp = 6"), saver).do("skill", "trick").battle.state.pools["tp"] == 9


def test_a_skill_paid_in_hp_must_leave_one():
    in_blood = knows("cost.tp = 6"), 'actors.hero.tags = ["pays_in_hp"]'
    fight = relay(*in_blood, party=trio(hp=7)).do("skill", "trick")

    assert (fight["hero"].hp, fight.battle.state.pools["tp"]) == (1, 10)
    assert why_not(relay(*in_blood, party=trio(hp=6)), "skill", "trick") == "Not enough HP."


@pytest.mark.parametrize(
    ("command", "tired"),
    [
        (("attack",), 1),
        (("skill", "trick"), 1),
        (("item", "tonic"), 0),
        (("relay", "amid"), 0),
        (("spy",), 0),
        (("pass",), 0),
    ],
)
def test_each_choice_costs_an_action_and_only_attacks_and_skills_tire(command, tired):
    hero = relay(knows('target = "user"'), party=TONICS).do(*command)["hero"]

    assert (hero.budget, hero.tired) == (0, tired)


def test_an_item_cannot_be_aimed_underground():
    fight = relay('items.tonic.target = "one_foe"\nenemies.foe.position = "underground"', party=TONICS)

    assert why_not(fight, "item", "tonic") == "Nothing is within its reach."


def test_rotating_and_swapping_are_free_until_someone_has_run_out_of_actions():
    fight = relay().do("rotate")
    assert (line(fight), asked(fight)) == (["mid", "back", "hero"], "mid")

    assert (line(fight.do("swap", "ahero")), budgets(fight)) == (["hero", "back", "mid"], [1, 1, 1])

    fight.do("pass")
    assert why_not(fight, "rotate") == why_not(fight, "swap", "amid") != ""


def test_rotating_passes_over_the_fallen():
    assert asked(relay(party=trio(hp=0)).do("rotate")) == "back"


def test_spying_shows_a_kinds_hp_from_then_on_and_failing_costs_the_action():
    twins = 'troops.fight.members = ["foe", "foe", "other"]'
    fight = relay(twins).do("spy")
    assert [foe.studied for foe in fight.battle.view().troop] == [True, True, False]
    assert fight.battle.party_after().studied == ("foe",)

    fumbled = relay(twins, timing=failed).do("spy")
    assert (fumbled.battle.state.studied, asked(fumbled)) == ((), "mid")


def test_spying_is_three_shrinking_presses_and_some_enemies_refuse_it():
    prompt = relay(timing=None).do("spy").request.prompt

    assert (prompt.beats, prompt.shrink_ms > 0) == (3, True)
    assert why_not(relay('enemies.foe.tags = ["unspyable"]'), "spy")


def test_spying_is_not_a_hit():
    fight = relay(RIPOSTE, 'enemies.foe = { position = "air", states = ["plating"] }')
    assert len(forecast_move(fight.battle, "ahero", fight.battle.database.skills["spy"], "e0").moves) == 1

    foe = fight.do("spy")["foe"]

    assert (foe.position, list(foe.stacks), len(fight.moves())) == ("air", ["plating"], 1)


def test_a_medal_makes_spying_free_and_certain():
    fight = relay('actors.back.tags = ["free_spy"]', timing=None).do("spy")

    assert (fight.battle.state.studied, budgets(fight)) == (("foe",), [1, 1, 1])


def test_rest_medals_work_once_a_member_a_turn():
    fight = relay(trigger("classes.hero", "rest", A_COIN), opening="party")

    assert pass_turn(fight, 2).battle.state.gold == 6


def test_fleeing_takes_six_keys_or_three_with_a_medal():
    prompt = relay(timing=None).do("escape").request.prompt

    assert (prompt.length, prompt.time_ms) == (6, 4167)
    assert relay('actors.mid.tags = ["quick_flee"]', timing=None).do("escape").request.prompt.length == 3
    assert why_not(relay("troops.fight.can_escape = false"), "escape")


def test_fleeing_drops_coins_and_pays_nothing():
    battle = relay(party={"gold": 20}).do("escape").battle

    assert (battle.outcome, battle.state.gold, battle.rewards) == ("escape", 14, None)


def test_failing_to_flee_drops_ten_more_and_ends_the_phase():
    fight = relay(BITES, party={"gold": 20}, timing=failed).do("escape")

    assert (fight.battle.state.gold, fight.moves()) == (4, [("e0", "bite")])


# Relay, exhaustion, formation and charge


def test_a_member_may_receive_any_number_of_actions_and_tires_with_each():
    fight = relay().do("relay", "aback").do("relay", "aback").do("attack").do("attack").do("attack")

    assert fight.damage_to("foe") == [2, 1, 0]
    assert (fight.battle.turn, fight["back"].tired) == (2, 0)


def test_a_member_who_has_acted_can_receive_but_each_gives_once_a_turn():
    fight = relay().do("relay", "amid").do("relay", "ahero")

    assert why_not(fight, "relay", "aback") == "Hero has already relayed this turn."
    assert why_not(pass_turn(fight), "relay", "aback") == ""


@pytest.mark.parametrize("state", ["knockout", "freeze", "taunted", "sturdy"])
def test_the_fallen_the_stopped_the_taunted_and_the_sturdy_cannot_receive(state):
    fight = relay()
    fight["mid"].add_state(state)

    assert why_not(fight, "relay", "amid") == "Mid can't take an action now."


@pytest.mark.parametrize(
    ("state", "refused"),
    [("taunted", ["skill", "item", "relay"]), ("inked", ["skill"]), ("sticky", ["item"])],
)
def test_some_conditions_seal_choices(state, refused):
    fight = relay(FLIP, party=TONICS)
    fight["hero"].add_state(state)
    commands = {"attack": "", "skill": "trick", "item": "tonic", "relay": "amid", "spy": ""}

    assert [verb for verb, key in commands.items() if why_not(fight, verb, key)] == refused


def test_a_medal_hands_over_conditions_and_charge_with_the_action():
    fight = relay(trigger("actors.hero", "relay", '{ do = "pass_states" }'))
    fight["hero"].add_state("charge", stacks=2)

    fight.do("relay", "amid")

    assert (fight["hero"].stacks, fight["mid"].stacks) == ({}, {"charge": 2})


def test_an_overeager_member_tires_twice_on_the_first_turn_only():
    fight = relay('actors.hero.tags = ["overeager"]').do("attack")

    assert fight["hero"].tired == 2
    assert pass_turn(fight).do("attack")["hero"].tired == 1


def test_enemies_tire_too_unless_tireless_or_in_hard_mode():
    assert pass_turn(relay(BITES, TWO_MOVES)).damage_to("hero") == [3, 2]
    assert pass_turn(relay(BITES, TWO_MOVES, 'enemies.foe.tags = ["tireless"]')).damage_to("hero") == [3, 3]
    assert pass_turn(relay(BITES, TWO_MOVES, hard=True)).damage_to("hero") == [4, 4]


def test_the_front_member_deals_one_more():
    assert relay().do("rotate").do("attack").do("attack").do("attack").damage_to("foe") == [3, 2, 2]


def victims(*texts, rolls=5, **options):
    fights = (pass_turn(relay(*texts, roll=(n + 0.5) / rolls, **options)) for n in range(rolls))
    return [hit.target for fight in fights for hit in fight.events(events.Damaged)]


def test_enemies_aim_three_to_one_to_one_and_never_at_the_fallen():
    assert victims(BITES) == ["ahero"] * 3 + ["amid", "aback"]
    assert victims(BITES, rolls=4, party=trio(hp=0)) == ["amid"] * 3 + ["aback"]


@pytest.mark.parametrize("scope", ["one_foe", "random_foes"])
def test_every_enemy_aims_by_the_one_rule_which_minds_medals(scope):  # B8
    lure = 'actors.back.traits = [{ kind = "tgr", value = 2 }]'

    assert (
        victims(foe_uses(f'damage = 1, target = "{scope}"'), lure, rolls=6)
        == ["ahero"] * 3 + ["amid"] + ["aback"] * 2
    )


def test_a_blow_is_aimed_at_a_place_so_rotating_changes_who_takes_it():
    fight = relay(BITES)
    assert fight.battle.view().troop[0].intents[0].target == "ahero"

    assert pass_turn(fight.do("rotate")).damage_to("mid") == [3]


def test_a_taunt_draws_single_attacks_for_one_turn():
    fight = (
        relay(BITES, knows(f'target = "user", {inflicts("provoking")}'))
        .do("switch", "aback")
        .do("skill", "trick")
    )

    assert [hit.target for hit in pass_turn(fight, 2).events(events.Damaged)] == ["aback", "ahero"]


def test_a_team_skill_takes_an_action_from_each_tires_each_and_is_paid_once():
    fight = relay(TEAM).do("switch").do("skill", "trick")

    assert [(member.budget, member.tired) for member in fight.battle.state.heroes] == [(0, 1), (0, 1), (1, 0)]
    assert fight.battle.state.pools["tp"] == 4


def test_all_of_a_team_must_be_free():
    assert why_not(relay(TEAM).do("pass"), "skill", "trick") == "Hero must be free to join in."


def test_team_power_sums_its_members_with_no_front_bonus_and_spends_their_charge():
    fight = relay(TEAM, opening="party").do("attack")
    fight["hero"].add_state("attack_up")
    fight["mid"].add_state("charge", stacks=3)

    assert fight.do("skill", "trick").damage_to("foe")[1] == (2 + 1 - 1) + (2 + 3) + 2
    assert not fight["mid"].states


def test_team_power_is_at_least_one():
    assert relay(
        TEAM, "classes.hero.stats.atk = 0", 'actors.mid.traits = [{ kind = "attack_bonus", value = -5 }]'
    ).do("skill", "trick").damage_to("foe") == [3]


def test_charge_stacks_to_three_lasts_survives_items_and_is_spent_by_an_attack():
    fight = relay(party=TONICS)
    fight["hero"].add_state("charge", stacks=5)

    pass_turn(fight.do("item", "tonic"), 4).do("attack")

    assert (fight.damage_to("foe"), fight["hero"].stacks) == ([6], {})


def test_falling_clears_conditions_and_tiredness_and_the_revived_act_at_once():
    salts = 'items.tonic = { target = "one_fallen", effects = [{ do = "revive" }] }'
    fight = relay(salts, RIPOSTE, "classes.hero.stats.mhp = 4", party=TONICS, opening="party")
    hero = fight["hero"]
    hero.add_state("attack_up")

    fight.do("attack").do("attack").do("item", "tonic")

    assert (asked(fight), hero.budget, hero.tired, hero.stacks) == ("hero", 1, 0, {})


@pytest.mark.parametrize("state", ["freeze", "sleep"])
def test_an_enemy_that_is_thawed_or_woken_keeps_all_its_moves(state):  # B3
    fight = relay(BITES, TWO_MOVES, knows(inflicts(state))).do("skill", "trick")
    assert not fight.battle.view().troop[0].intents

    assert len(fight.do("attack").battle.view().troop[0].intents) == 2
    assert fight.do("pass").damage_to("hero") == [3, 2]


def test_a_member_who_is_cured_keeps_its_action():  # B3
    fight = relay('items.tonic.effects = [{ do = "cleanse" }]', party=TONICS)
    fight["mid"].add_state("numb")

    assert asked(fight.do("item", "tonic", target="mid")) == "mid"


# Enemy features


def test_a_reaction_follows_the_action_can_be_blocked_and_costs_nothing():
    fight = (
        relay(BITES, RIPOSTE, knows("damage = 1, repeats = 2"), block=passed)
        .do("switch")
        .do("skill", "trick")
    )
    assert (fight.moves(), fight.damage_to("mid")) == ([("amid", "trick"), ("e0", "bite")], [2])

    assert pass_turn(fight).damage_to("hero") == [2]


def test_an_enemy_can_react_when_its_ally_is_hit():
    avenges = trigger(
        "enemies.other", "ally_hit", '{ do = "react", skill = "bite" }', "when = 'b.kind == \"foe\"'"
    )

    assert relay(TWO_FOES, avenges).do("attack").moves()[1:] == [("e1", "bite")]


@pytest.mark.parametrize("state", ["numb", "flipped"])
def test_a_stopped_or_flipped_enemy_does_not_react(state):
    fight = relay(RIPOSTE)
    fight["foe"].add_state(state)

    assert len(fight.do("attack").moves()) == 1


def test_reactions_never_set_off_reactions():
    fight = relay(RIPOSTE, trigger("actors.hero", "hit_taken", '{ do = "react", skill = "bite" }'))

    assert len(fight.do("attack").moves()) == 2


LOBS = """
skills.lob.effects = [{ do = "launch", skill = "bite" }]
enemies.foe.actions = [{ skill = "lob", when = "turn == 1", rating = 9 }, { skill = "wait" }]
"""


def test_a_projectile_lands_a_turn_later_on_whoever_stands_there_and_outlives_its_owner():
    fight = pass_turn(relay(TWO_FOES, LOBS, block=passed, hard=True))
    assert [bool(member.incoming) for member in fight.battle.view().party] == [True, False, False]
    fight["foe"].gain_hp(-99)

    pass_turn(fight.do("rotate"))

    assert [(hit.target, hit.amount) for hit in fight.events(events.Damaged)] == [("amid", 2)]


def test_a_projectile_does_not_hit_the_fallen():
    fight = pass_turn(relay(LOBS))
    fight["hero"].gain_hp(-99)

    assert not pass_turn(fight.do("switch")).events(events.Damaged)


def test_projectiles_land_newest_first():
    two = 'skills.lob.effects = [{ do = "launch", skill = "bite" }, { do = "launch", skill = "nip" }]'

    assert pass_turn(relay(LOBS, two, "skills.nip.damage = 1"), 2).damage_to("hero") == [1, 3]


def test_a_struggle_that_is_won_counts_as_a_block_and_later_hits_get_a_whole_window():  # B9
    fight = pass_turn(relay(foe_uses('damage = 3, repeats = 2, command = { kind = "mash" }'), block=None))

    fight.answer(passed(fight.request.prompt))
    block = fight.request.prompt
    assert (fight.damage_to("hero"), block.window_ms, block.perfect_ms) == ([2], 317, 100)
    assert block.lead_ms >= 400

    fight.answer(super_block(block))
    assert fight.damage_to("hero") == [2, 1]


LEECH = foe_uses('damage = { formula = 1, kind = "drain" }, command = { kind = "mash", time_ms = -1 }')


def test_an_endless_struggle_keeps_draining_until_the_meter_is_full():
    fight = pass_turn(relay(LEECH, block=None).do("attack"))
    fight.answer(Timing("miss", 0.4))
    fight.answer(Timing("miss", 0.7))
    assert (fight.request.prompt.time_ms, fight.request.prompt.start) == (1250, 0.7)

    fight.answer(passed(fight.request.prompt))

    assert (fight.damage_to("hero"), fight["foe"].hp, fight.battle.turn) == ([1, 1, 1], 50, 2)


def test_an_endless_struggle_ends_when_the_victim_falls():
    fight = pass_turn(relay(LEECH, FRAIL_HEROES))

    assert (fight.damage_to("hero"), asked(fight)) == ([1, 1, 1], "mid")


def test_a_hold_that_is_never_broken_lets_go_after_five_hits():
    assert pass_turn(relay(LEECH)).damage_to("hero") == [1] * 5


def test_an_endless_struggle_that_does_no_harm_still_ends():
    assert pass_turn(relay(LEECH, 'actors.hero.tags = ["shielded"]')).battle.turn == 2


THIEF = """
skills.snatch = { damage = 1, effects = [{ do = "steal" }] }
skills.bolt = { target = "user", effects = [{ do = "flee" }] }
enemies.foe.tags = ["thief"]
enemies.foe.actions = [{ skill = "snatch", when = "turn == 1", rating = 9 }, { skill = "bolt" }]
"""


def test_a_thief_leaves_with_its_loot_unless_it_is_blocked_or_flipped():
    assert pass_turn(relay(THIEF, party=TONICS), 2).battle.state.bag == {"tonic": 4}
    assert pass_turn(relay(THIEF, party=TONICS, block=passed)).battle.state.bag == {"tonic": 5}
    assert pass_turn(relay(THIEF, FLIP, party=TONICS)).do("skill", "trick").battle.state.bag == {"tonic": 5}


def test_a_reserve_fills_an_emptied_place_and_must_be_beaten_too():
    fight = relay(FRAIL_FOE, 'troops.fight.members = ["foe", "foe", "foe", "foe", "other"]').do("attack")

    assert [foe.kind for foe in fight.battle.state.troop.alive] == ["other", "foe", "foe", "foe"]


def test_dependents_fall_when_only_they_remain():
    assert (
        relay(TWO_FOES, FRAIL_FOE, 'enemies.other.tags = ["dependent"]').do("attack").battle.outcome
        == "victory"
    )


def test_an_unstoppable_boss_acts_through_stopping_conditions():
    fight = relay(BITES, 'enemies.foe.tags = ["unstoppable"]', knows(inflicts("numb"))).do("skill", "trick")

    assert pass_turn(fight).damage_to("hero") == [3]


SWALLOWS = foe_uses(inflicts("swallowed"))


def test_the_swallowed_are_drained_never_aimed_at_and_count_as_fallen():
    fight = pass_turn(relay(SWALLOWS), 3)

    assert (fight.battle.outcome, fight.damage_to("hero")) == ("defeat", [1, 1])


def test_the_swallowed_are_freed_by_their_captors_trigger_or_the_battles_end():
    spits = trigger("enemies.foe", "fallen", '{ do = "remove_state", on = "foes", state = "swallowed" }')

    assert asked(pass_turn(relay(TWO_FOES, FRAIL_FOE, SWALLOWS, spits)).do("attack")) == "hero"
    assert not pass_turn(relay(FRAIL_FOE, SWALLOWS)).do("attack")["hero"].states


# Medals


def wearing(medal, *texts, copies=2, **options):
    return relay(
        f'equipment.medal = {{ kind = "badge", {medal} }}',
        *texts,
        party=trio(badges=("medal",) * copies),
        **options,
    )


def test_copies_of_a_medal_stack_even_if_each_works_once_an_action():
    medal = f'triggers = [{{ on = "hit_dealt", once_per = "action", effects = [{A_COIN}] }}]'

    assert wearing(medal, knows("damage = 1, repeats = 3")).do("skill", "trick").battle.state.gold == 2


@pytest.mark.parametrize(("moment", "when"), [("fallen", "true"), ("turn_end", "a.isDead()")])
def test_two_medals_that_revive_once_a_battle_revive_twice(moment, when):
    revive = '{ do = "revive" }'
    medal = f'triggers = [{{ on = "{moment}", when = "{when}", once_per = "battle", effects = [{revive}] }}]'
    fight = pass_turn(wearing(medal, foe_uses("damage = 30")), 3)

    assert (len(fight.events(events.Revived)), fight["hero"].dead) == (2, True)


def test_a_medal_can_add_an_action_each_turn_at_low_hp():
    fight = wearing('traits = [{ kind = "moves", when = "a.hp <= 17" }]', BITES, copies=1)

    assert (fight["hero"].budget, pass_turn(fight)["hero"].budget) == (1, 2)


def test_a_medal_that_minds_the_formation_follows_a_rotation():
    medal = 'traits = [{ kind = "param_rate", of = "atk", value = 2, when = "a.isBack()" }]'
    fight = wearing(medal, copies=1)

    assert (fight["hero"].stats.atk, fight.do("rotate")["hero"].stats.atk) == (2, 4)


# Victory


@pytest.mark.parametrize(("base", "rank", "exp"), [(10, 1, 9), (10, 2, 6), (10, 9, 1), (500, 1, 100)])
def test_experience_falls_with_rank_and_is_from_one_to_a_ranks_worth(base, rank, exp):
    assert relay(FRAIL_FOE, f"enemies.foe.exp = {base}", level=rank).do("attack").battle.rewards.exp == exp


@pytest.mark.parametrize(("roll", "gold"), [(0, 0), (0.999, 6)])
def test_coins_are_rolled_up_to_the_enemys_most(roll, gold):
    assert relay(FRAIL_FOE, "enemies.foe.gold = 6", roll=roll).do("attack").battle.state.gold == gold


def test_the_fallen_return_with_one_hp():
    assert relay(FRAIL_FOE, party=trio(hp=0)).do("attack").battle.party_after().members[0].hp == 1


def test_each_rank_takes_a_little_more_than_the_last():
    steps = [exp_for_next(rank) - exp_for_next(rank - 1) for rank in (2, 13, 14, 22, 23)]

    assert (exp_for_next(1), steps) == (100, [1, 1, 2, 2, 3])


def test_a_pack_may_have_a_rank_give_back_only_a_share():
    members = (Member(actor="hero", hp=2), Member(actor="mid", hp=19))
    party = {"members": members, "progress": 99, "pools": {"tp": 1}}
    fight = relay(FRAIL_FOE, "system.level_healing = 0.25", party=party).do("attack")

    fight.answer(Choose(0))

    assert [member.hp for member in fight.battle.state.heroes] == [2 + 6, 21]
    assert fight.battle.state.pools["tp"] == 1 + 3


def test_a_rank_heals_fully_and_offers_hp_for_everyone_or_tp_or_medal_points():
    party = {"members": (Member(actor="hero", hp=0), Member(actor="mid")), "progress": 99, "pools": {"tp": 0}}
    fight = relay(FRAIL_FOE, party=party).do("attack")
    assert [option.detail for option in fight.options()] == ["Max HP +1", "TP +3", "MP +3"]

    fight.answer(Choose(0))

    assert ([member.hp for member in fight.battle.state.heroes], fight.battle.state.pools["tp"]) == (
        [21, 21],
        10,
    )


@pytest.mark.parametrize(("revision", "taken"), [(0, [[1], [3]]), (1, [[4], [3]])])
def test_an_enemy_with_no_actions_strikes_plainly_where_it_once_used_the_partys_timed_attack(revision, taken):
    crab = "enemies.foe = { actions = [], stats.atk = 4 }"
    fights = [relay(crab, actors=["hero"], block=block, revision=revision) for block in (failed, passed)]

    assert [pass_turn(fight).damage_to("hero") for fight in fights] == taken
