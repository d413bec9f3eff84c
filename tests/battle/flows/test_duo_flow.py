import pytest

from tests.battle.casts import (
    BITES,
    FRAIL_FOE,
    FRAIL_HEROES,
    TWO_FOES,
    asked,
    duo,
    foe_uses,
    inflicts,
    knows,
    notes,
    page,
    pass_turn,
    trigger,
    why_not,
)
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Choose, Command, TargetRequest, TimingRequest
from tui_battle.battle.protocol.setup import Member
from tui_battle.battle.protocol.timing import automatic, failed, passed

BOTH_BITE = f'{BITES}\n{TWO_FOES}\nenemies.other.actions = ["bite"]'
DIPS = 'actors.hero.tags = ["double_dip", "triple_dip"]'
TONICS = {"bag": {"tonic": 5}}
HUSTLE = knows(f'target = "user", {inflicts("hustle")}')
EXCHANGED = 'troops.fight.tags = ["exchanged"]'
SECOND_WIND = 'items.tonic = { tags = ["auto_revive"], in_battle = false }'
CANCEL = '{ do = "cancel_turn" }'


def labels(entries):
    return [entry.label for entry in entries]


def hustling(*texts, **options):
    return duo(HUSTLE, *texts, **options).do("skill", "trick").do("pass")


# The turn


def test_a_turn_is_the_player_then_the_partner_then_the_enemies():
    fight = duo(BITES).do("attack").do("attack")

    assert fight.moves() == [("ahero", "attack"), ("apal", "butt"), ("e0", "bite")]
    assert (fight.battle.turn, asked(fight)) == (2, "hero")


def test_the_player_is_whoever_is_not_a_partner_and_may_fight_alone():
    assert asked(duo(actors=("pal", "hero"))) == "hero"

    alone = duo(BITES, actors=("hero",))
    assert why_not(alone, "swap") == "There is nobody to swap with."
    assert alone.do("attack").moves() == [("ahero", "attack"), ("e0", "bite")]


def test_the_partners_menu_has_no_items_guard_or_running():
    fight = duo()
    assert labels(fight.menu()) == ["Attack", "Item", "Swap", "Tactics"]
    assert labels(fight.menu()[-1].children) == ["Guard", "Partner: Spare", "Do nothing", "Escape"]

    fight.do("pass")

    assert labels(fight.menu()) == ["Attack", "Swap", "Tactics"]
    assert labels(fight.menu()[-1].children) == ["Partner: Spare", "Do nothing"]
    assert all(why_not(fight, *command) for command in [("item", "tonic"), ("guard",), ("escape",)])


def test_enemies_act_by_priority_and_otherwise_from_the_front():
    assert [user for user, _ in pass_turn(duo(BOTH_BITE)).moves()] == ["e0", "e1"]
    assert [user for user, _ in pass_turn(duo(BOTH_BITE, "enemies.other.stats.agi = 9")).moves()] == [
        "e1",
        "e0",
    ]


def test_a_summoned_enemy_first_acts_next_turn():
    fight = pass_turn(duo(foe_uses('target = "user", effects = [{ do = "summon", enemy = "other" }]')))
    assert fight.moves() == [("e0", "ploy")]

    assert ("e1", "wait") in pass_turn(fight).moves()


def test_going_back_from_a_target_pays_nothing():
    fight = duo(knows("damage = 1, cost.fp = 2"))
    fight.answer(Command("skill", "trick"))
    fight.answer(Cancel())

    assert (asked(fight), fight.battle.state.pools["fp"]) == ("hero", 5)


def test_a_move_with_no_target_to_pick_skips_targeting():
    fight = duo(party=TONICS)
    fight.answer(Command("item", "tonic"))

    assert fight.moves() == [("ahero", "tonic")]


def test_player_and_partner_pay_from_one_pool():
    fight = duo(knows("damage = 1, cost.fp = 3")).do("skill", "trick")

    assert why_not(fight, "skill", "trick") == "Not enough FP."


def test_a_discount_serves_both_and_stops_at_one():
    saver = 'actors.hero.traits = [{ kind = "discount", value = 2 }]'
    fight = duo(knows("damage = 1, cost.fp = 2"), saver).do("skill", "trick").do("skill", "trick")

    assert fight.battle.state.pools["fp"] == 3


def test_the_star_gauge_gains_an_eighth_a_turn_and_outlasts_the_battle():
    fight = pass_turn(duo(FRAIL_FOE), 2).do("attack")

    assert fight.battle.party_after().pools["star"] == 10


def test_guarding_gives_one_defence_until_the_turn_ends():
    assert pass_turn(duo(BITES).do("guard"), 2).damage_to("hero") == [2, 3]


def test_doing_nothing_uses_the_go_and_sets_off_rest_badges():
    fight = duo(trigger("classes.hero", "rest", '{ do = "gold", amount = 1 }')).do("pass").do("pass")

    assert (fight.battle.turn, fight.battle.state.gold) == (2, 2)


# First strikes


@pytest.mark.parametrize(
    ("opening", "move"),
    [("party", ("ahero", "attack")), ("partner", ("apal", "butt")), ("enemy", ("e0", "bite"))],
)
def test_a_first_strike_is_free_and_turn_one_follows_in_full(opening, move):
    fight = duo(BITES, opening=opening)
    assert (fight.moves(), fight.battle.turn) == ([move], 1)

    assert len(fight.do("attack").do("attack").moves()) == 4


def test_the_players_first_strike_is_on_the_first_enemy_with_its_command_and_hazards():
    assert duo(TWO_FOES, opening="party").damage_to("foe") == [1, 1]
    assert duo(opening="party", timing=failed).damage_to("foe") == [1]
    assert duo('enemies.foe.tags = ["spiked_top"]', opening="party").damage_to("hero") == [1]


def test_the_partners_first_strike_is_on_the_first_enemy_that_it_can_reach():
    flying = 'enemies.foe.position = "air"'

    assert duo(TWO_FOES, flying, opening="partner").damage_to("other") == [1]
    assert duo(flying, opening="partner").moves() == []


def test_only_the_enemy_of_highest_priority_strikes_first():
    assert duo(BOTH_BITE, "enemies.other.stats.agi = 9", opening="enemy").moves() == [("e1", "bite")]


def test_an_enemys_first_strike_can_be_blocked_and_inflicts_nothing():
    venom = foe_uses(f"damage = 3, {inflicts('poison')}")

    assert duo(venom, opening="enemy", block=passed).damage_to("hero") == [2]
    assert not duo(venom, opening="enemy")["hero"].states


def test_a_badge_turns_an_enemys_first_strike_into_none():
    assert duo(BITES, 'actors.hero.tags = ["no_surprise"]', opening="enemy").moves() == []


@pytest.mark.parametrize(("roll", "opening"), [(0.01, "party"), (0.5, "normal"), (0.99, "enemy")])
def test_a_random_opening_favours_each_side_one_time_in_twenty(roll, opening):
    assert duo(opening="random", roll=roll).events(events.BattleStarted)[0].opening == opening


@pytest.mark.parametrize("opening", ["party", "partner"])
def test_a_first_strike_can_win_the_battle_but_a_script_gets_its_say_first(opening):
    assert duo(FRAIL_FOE, opening=opening).battle.outcome == "victory"

    rises = page("a.isDead()", '{ do = "revive", on = "enemy:0" }')
    assert duo(FRAIL_FOE, rises, opening=opening).battle.outcome is None


# Swapping and changing partner


def test_swapping_is_free_and_can_be_repeated_and_moves_no_timer():
    fight = duo()
    fight["hero"].add_state("poison")

    fight.do("swap").do("swap").do("swap")

    assert (asked(fight), fight["hero"].hp, fight["hero"].state_turns["poison"]) == ("pal", 20, 3)


def test_the_partner_may_go_first():
    fight = duo().do("swap").do("attack")
    assert why_not(fight, "swap") == "Pal has had a go."

    assert [user for user, _ in fight.do("attack").moves()] == ["apal", "ahero", "e0"]


def test_swapping_is_refused_in_training_and_between_two_hustle_actions():
    assert why_not(duo('troops.fight.tags = ["training"]'), "swap") == "Not during the lesson."
    assert why_not(hustling(), "swap") == ""
    assert why_not(hustling().do("attack"), "swap") == "Not between two actions."


def test_changing_partner_uses_the_go_of_whoever_chose_it():
    assert asked(duo().do("partner", "spare")) == "spare"

    fight = duo().do("pass").do("partner", "spare")
    assert (fight.battle.turn, fight.battle.state.heroes[1].kind) == (2, "spare")


def test_a_quick_change_returns_to_the_choosers_menu():
    fight = duo('actors.hero.tags = ["quick_change"]').do("partner", "spare")
    assert asked(fight) == "hero"

    fight.do("pass").do("partner", "pal")
    assert (asked(fight), fight.battle.turn) == ("pal", 1)


def test_only_a_partner_in_reserve_can_be_called():
    assert why_not(duo(), "partner", "pal")
    assert why_not(duo(actors=("hero", "pal")), "partner", "spare")


def test_a_knocked_out_partner_cannot_be_swapped_to_or_changed():
    fight = duo()
    fight["pal"].gain_hp(-1)

    assert why_not(fight, "swap") == "Pal can't act."
    assert why_not(fight, "partner", "spare") == "Pal is knocked out."


def test_a_knocked_out_partner_loses_the_turn_in_which_its_count_ends():
    fight = duo()
    fight["pal"].gain_hp(-2)

    fight.do("pass").do("pass").do("pass")

    assert (fight.battle.turn, asked(fight)) == (3, "pal")


# Hustle and dips


def test_hustle_gives_two_actions_in_a_row_next_turn_and_only_then():
    fight = hustling().do("attack").do("attack").do("attack").do("attack").do("attack")

    assert [user for user, _ in fight.moves()[2:]] == ["ahero", "ahero", "apal", "e0", "ahero", "apal", "e0"]


def test_doing_nothing_discards_the_hustle():
    assert asked(hustling().do("pass")) == "pal"


def test_no_ailment_lands_while_a_hustle_waits():
    assert not hustling(foe_uses(inflicts("sleep")))["hero"].states


@pytest.mark.parametrize(("count", "cost"), [(2, 3), (3, 6)])
def test_a_dip_uses_several_items_as_one_action_and_is_paid_with_the_first(count, cost):
    fight = duo(DIPS, "system.pools.fp = { name = 'FP', size = 9 }", party=TONICS).do("dip", str(count))
    assert (labels(fight.menu()), fight.battle.state.pools["fp"]) == (["Tonic"], 9)
    assert why_not(fight, "attack") == "Choose an item."

    for _ in range(count):
        assert asked(fight) == "hero"
        fight.do("item", "tonic")

    assert (asked(fight), fight.battle.state.pools["fp"], fight.battle.state.bag) == (
        "pal",
        9 - cost,
        {"tonic": 5 - count},
    )


def test_a_dip_needs_its_badge_its_price_and_an_item():
    offered = duo(DIPS).menu()[-1].children

    assert [entry.refusal for entry in offered if entry.verb == "dip"] == [
        "No item can be used.",
        "Not enough FP.",
    ]
    assert why_not(duo(party=TONICS), "dip", "2")


def test_going_back_at_the_first_item_is_free_and_later_ends_the_go():
    fight = duo(DIPS, party=TONICS).do("dip", "2")
    fight.answer(Cancel())
    assert (asked(fight), fight.battle.state.pools["fp"], why_not(fight, "attack")) == ("hero", 5, "")

    fight.do("dip", "2").do("item", "tonic").answer(Cancel())
    assert asked(fight) == "pal"


def test_an_empty_bag_ends_a_dip_but_not_the_hustle():
    one = {"bag": {"tonic": 1}}

    assert asked(duo(DIPS, party=one).do("dip", "2").do("item", "tonic")) == "pal"
    assert asked(hustling(DIPS, party=one).do("dip", "2").do("item", "tonic")) == "hero"


def test_being_unable_to_act_ends_a_dip():
    fight = duo(DIPS, f"items.tonic = {{ {inflicts('stone')} }}", party=TONICS)

    assert asked(fight.do("dip", "2").do("item", "tonic")) == "pal"


def test_badges_for_the_end_of_a_go_wait_for_the_last_dip():
    fight = duo(DIPS, trigger("actors.hero", "go_ended", '{ do = "gold", amount = 1 }'), party=TONICS)

    assert fight.do("dip", "2").do("item", "tonic").do("item", "tonic").battle.state.gold == 1


# Cancelled turns


def test_a_cancelled_turn_is_lost_by_whoever_had_not_acted_and_enemy_states_wait():
    fight = duo(BITES, page("a.hp < 50", CANCEL))
    fight["foe"].add_state("shrunk")

    fight.do("attack")

    assert (fight.moves(), fight.battle.turn) == ([("ahero", "attack")], 2)
    assert fight["foe"].state_turns["shrunk"] == 3
    assert len(fight.do("attack").do("attack").moves()) == 4


def test_a_turn_cancelled_among_the_enemies_stops_the_rest():
    assert pass_turn(duo(BOTH_BITE, page("b.hp < 20", CANCEL))).moves() == [("e0", "bite")]


def test_a_turn_cancelled_as_it_begins_ends_after_the_first_go():
    fight = duo(BITES, page("turn == 1", CANCEL)).do("attack")

    assert (fight.moves(), fight.battle.turn) == ([("ahero", "attack")], 2)


def test_a_cancel_between_turns_costs_nobody_anything():
    assert asked(duo(page("a.hp < 50", CANCEL), opening="party").do("attack")) == "pal"


# Running and scripted ends


def test_an_encounter_can_forbid_running():
    entry = duo("troops.fight.can_escape = false").menu()[-1].children[-1]

    assert (entry.verb, entry.refusal) == ("escape", "There is no escaping this fight.")


def test_the_meter_starts_at_the_enemies_mean_and_a_disabled_one_counts_in_full():
    fight = duo(TWO_FOES, "enemies.foe.escape = 20\nenemies.other.escape = 0", timing=None)
    fight["other"].add_state("sleep")

    meter = fight.do("escape").request.prompt

    assert (meter.start, meter.time_ms, meter.gain, meter.drain) == (0.6, 2000, 0.018, 0)


def timing_off(prompt):
    return automatic(TimingRequest(prompt, 0, "ahero", (), None))


@pytest.mark.parametrize(
    ("hands", "roll", "outcome"),
    [(passed, 0.7, "escape"), (passed, 0.8, None), (timing_off, 0.4, "escape"), (timing_off, 0.6, None)],
)
def test_the_chance_of_running_is_the_meters_value(hands, roll, outcome):
    assert duo(timing=hands, roll=roll).do("escape").battle.outcome == outcome


def test_failing_to_run_loses_both_goes():
    fight = duo(BITES, "enemies.foe.escape = 0").do("escape")

    assert (fight.moves(), fight.battle.turn) == ([("e0", "bite")], 2)


@pytest.mark.parametrize(("roll", "gold", "left"), [(0.4, 20, 12), (0.5, 20, 20), (0.4, 3, 0)])
def test_running_drops_each_of_eight_coins_on_an_even_roll(roll, gold, left):
    assert duo(party={"gold": gold}, roll=roll).do("escape").battle.state.gold == left


@pytest.mark.parametrize(("badge", "kept"), [("", 0), ('actors.hero.tags = ["keeps_points"]', 7)])
def test_running_loses_the_star_points_earned_unless_a_badge_keeps_them(badge, kept):
    fight = duo(TWO_FOES, FRAIL_FOE, "enemies.foe.exp = 7", badge).do("attack").do("pass").do("escape")

    assert (fight.battle.outcome, fight.battle.state.progress) == ("escape", kept)


def test_the_sure_escape_switch_runs_as_the_next_turn_begins_and_turns_itself_off():
    fight = duo("enemies.foe.escape = 0", page("a.hp < 50", '{ do = "switch", ids = ["sure_escape"] }'))

    fight.do("attack").do("pass")

    assert (fight.battle.outcome, fight.battle.state.switches) == ("escape", set())


def test_a_player_who_leaves_by_a_move_has_escaped():
    assert (
        duo(knows('target = "user", effects = [{ do = "flee" }]')).do("skill", "trick").battle.outcome
        == "escape"
    )


def test_a_withdrawn_boss_leaves_a_win_with_no_celebration():
    fight = duo("enemies.foe.exp = 9", page("a.hp < 50", '{ do = "end", outcome = "withdraw" }')).do("attack")

    assert fight.phases()[-4:] == ["end_player_turn", "enemies_defeated", "victory", "end_battle"]
    assert (fight.battle.outcome, fight.battle.rewards) == ("victory", None)


def test_an_enemy_that_flees_pays_nothing():
    flees = foe_uses('target = "user", effects = [{ do = "flee" }]')
    worth = "enemies.foe.exp = 9\nenemies.other = { exp = 2, stats.mhp = 1 }"

    assert duo(TWO_FOES, flees, worth).do("attack", target="other").do("pass").battle.rewards.exp == 2


def test_scenery_does_not_count_against_victory():
    assert (
        duo(TWO_FOES, FRAIL_FOE, 'enemies.other.tags = ["dependent"]').do("attack").battle.outcome
        == "victory"
    )


def test_a_lesson_ends_by_script_with_states_cleared_and_no_reward():
    fight = duo("enemies.foe.exp = 9", page("a.hp < 50", '{ do = "end", outcome = "training" }'))
    fight["hero"].add_state("poison")

    fight.do("attack")

    assert fight.phases()[-2:] == ["end_training", "end_battle"]
    assert (fight.battle.outcome, fight.battle.rewards, fight["hero"].states) == ("victory", None, ())


def test_a_demo_passes_its_commands_unaided_and_stops_after_one_move():
    fight = duo('troops.fight.tags = ["demo"]', timing=None).do("attack")

    assert (fight.damage_to("foe"), fight.battle.outcome) == ([1, 1], "abort")


# Defeat


@pytest.mark.parametrize(("troop", "game_over"), [("", True), ("troops.fight.can_lose = true", False)])
def test_a_loss_is_game_over_unless_the_encounter_allows_it(troop, game_over):
    fight = pass_turn(duo(BITES, FRAIL_HEROES, troop))

    assert (fight.battle.outcome, fight.battle.game_over, fight["hero"].alive) == (
        "defeat",
        game_over,
        not game_over,
    )


def test_a_double_knock_out_is_a_loss():
    blast = foe_uses('damage = 30, after = [{ do = "hurt", amount = 99 }]')

    assert pass_turn(duo(blast)).battle.outcome == "defeat"


def test_an_auto_revive_item_is_used_up_gives_ten_and_the_turn_goes_on():
    fight = duo(BOTH_BITE, SECOND_WIND, party={"bag": {"tonic": 1}})
    fight["hero"].gain_hp(-19)

    pass_turn(fight)

    assert (fight["hero"].hp, fight.battle.state.bag, fight.battle.turn) == (7, {}, 2)


def test_a_player_who_is_saved_as_the_turn_begins_still_has_a_go():
    shell = foe_uses('effects = [{ do = "launch", skill = "bite", turns = 0 }]')
    fight = pass_turn(duo(shell, FRAIL_HEROES, SECOND_WIND, party={"bag": {"tonic": 1}}))

    assert "second_wind" in notes(fight)
    assert asked(fight) == "hero"


# Celebration


def test_victory_clears_states_and_the_partners_knock_out():
    fight = duo(FRAIL_FOE)
    fight["hero"].add_state("poison")
    fight["pal"].gain_hp(-3)

    assert [member.states for member in fight.do("attack").battle.party_after().members] == [(), (), ()]


@pytest.mark.parametrize(
    ("level", "size", "points"), [(6, 1, 3), (6, 2, 6), (11, 3, 18), (11, 4, 28), (1, 1, 0), (99, 4, 100)]
)
def test_star_points_follow_the_gap_in_levels_and_the_size_of_the_group(level, size, points):
    troop = f"enemies.foe.level = {level}\ntroops.fight.members = {['foe'] * size}"
    fight = duo(troop, knows('target = "all_foes", damage = 50')).do("skill", "trick")

    assert fight.battle.rewards.exp == points


def levelling(**party):
    members = (Member(actor="hero", hp=4, level=party.pop("level", 1)),)
    start = {"members": members, "progress": 95, "pools": {"fp": 0}} | party
    return duo(FRAIL_FOE, "enemies.foe.exp = 8", party=start).do("attack")


@pytest.mark.parametrize(("choice", "hp", "fp"), [(0, 25, 5), (1, 20, 10), (2, 20, 5)])
def test_a_hundred_points_make_a_level_that_refills_and_offers_one_upgrade(choice, hp, fp):
    fight = levelling()
    assert [option.detail for option in fight.options()] == ["Max HP +5", "FP +5", "BP +3"]

    fight.answer(Choose(choice))

    assert (fight["hero"].level, fight.battle.state.progress) == (2, 3)
    assert (fight["hero"].hp, fight.battle.state.pools["fp"]) == (hp, fp)


def test_a_capped_upgrade_is_disabled_and_with_all_capped_nothing_is_asked():
    assert [bool(option.refusal) for option in levelling(upgrades={"hp": 8}).options()] == [
        True,
        False,
        False,
    ]
    assert levelling(upgrades={"hp": 8, "fp": 9, "bp": 9}).battle.over


def test_the_top_level_is_twenty_seven():
    assert levelling(level=27)["hero"].level == 27


# Exchanged roles


def test_with_roles_exchanged_the_partner_leads_and_each_has_one_command():
    fight = duo(EXCHANGED, party=TONICS)
    assert labels(fight.menu()) == ["Butt"]
    assert all(why_not(fight, *command) for command in [("swap",), ("item", "tonic"), ("escape",), ("pass",)])

    fight.do("attack").do("attack")

    assert [user for user, _ in fight.moves()] == ["apal", "ahero", "e0"]
    assert "begin_player_turn" not in fight.phases()


def test_an_exchanged_players_support_move_is_still_confirmed_on_a_target():
    fight = duo(EXCHANGED, 'actors.hero.attack = "wait"').do("attack")
    fight.answer(Command("attack"))

    assert isinstance(fight.request, TargetRequest)


def test_an_exchanged_player_who_cannot_act_is_passed_over_and_recovers():
    fight = duo(EXCHANGED)
    fight["hero"].add_state("sleep", 1)

    fight.do("attack").do("attack").do("attack")

    assert (fight.battle.turn, asked(fight)) == (3, "hero")
    assert ("ahero", "attack") not in fight.moves()


# Statuses and their clocks


def test_a_disabling_ailment_of_two_turns_costs_the_player_two_turns_despite_damage():
    fight = duo(BITES).do("pass")
    fight["hero"].add_state("sleep", 2)
    order = []

    for _ in range(4):
        order.append((fight.battle.turn, asked(fight)))
        fight.do("pass")

    assert order == [(1, "pal"), (2, "pal"), (3, "pal"), (4, "hero")]


def test_a_disabling_ailment_of_two_turns_costs_an_enemy_two_turns():
    fight = duo(BITES, knows(inflicts("dizzy", "turns = 2"))).do("skill", "trick")

    assert pass_turn(fight, 2).damage_to("hero") == []
    assert pass_turn(fight).damage_to("hero") == [3]


def test_poison_hurts_the_player_before_its_count_down_and_an_enemy_after():
    fight = duo()
    for name in ("hero", "foe"):
        fight[name].add_state("poison", 2)

    pass_turn(fight, 4)

    assert (fight.damage_to("hero"), fight.damage_to("foe")) == ([1, 1], [1])


@pytest.mark.parametrize(
    ("name", "outcome", "state"),
    [("hero", "defeat", "begin_player_turn"), ("foe", "victory", "transfer_turn")],
)
def test_poison_can_kill(name, outcome, state):
    fight = duo()
    fight[name].gain_hp(1 - fight[name].hp)
    fight[name].add_state("poison")

    phases = pass_turn(fight).phases()

    assert fight.battle.outcome == outcome
    assert phases[phases.index(outcome) - 2] == state


def test_stone_cannot_act_or_be_hurt_and_pauses_other_timers():
    fight = duo(BITES)
    fight["hero"].add_state("poison", 3)
    fight["hero"].add_state("stone", 2)

    pass_turn(fight, 2)

    assert (fight["hero"].hp, fight["hero"].state_turns["poison"], asked(fight)) == (20, 3, "pal")


def test_chill_takes_three_off_an_enemys_attack_for_four_turns():
    fight = duo(foe_uses("damage = 5"), knows(inflicts("chill"))).do("skill", "trick")

    assert pass_turn(fight, 5).damage_to("hero") == [2, 2, 2, 2, 5]


def test_hiding_makes_attacks_miss_this_turn_and_costs_the_partner_its_next():
    rests = 'after = [{ do = "actions", amount = -1, next_turn = true }]'
    fight = (
        duo(BITES, knows(f'target = "one_ally", {inflicts("hidden")}, {rests}'))
        .do("pass")
        .do("skill", "trick")
    )
    assert fight.damage_to("hero") == []

    fight.do("pass")

    assert (fight.battle.turn, fight.damage_to("hero")) == (3, [3])


@pytest.mark.parametrize(
    ("state", "command"), [("jump_sealed", ("attack",)), ("items_sealed", ("item", "tonic"))]
)
def test_a_sealed_command_is_disabled_for_some_turns(state, command):
    fight = duo(party=TONICS)
    fight["hero"].add_state(state, 1)

    assert why_not(fight, *command)
    assert not why_not(pass_turn(fight), *command)


@pytest.mark.parametrize("name", ["hero", "pal", "foe"])
def test_a_buff_counts_down_once_a_turn_on_anyone(name):
    fight = duo()
    fight[name].shift_buff(2, 1, 2)

    assert any(pass_turn(fight)[name].buffs)
    assert not any(pass_turn(fight)[name].buffs)


def test_a_disabled_player_is_not_asked_to_block():
    fight = duo(BITES, block=None).do("pass")
    fight["hero"].add_state("sleep")

    assert not isinstance(fight.do("pass").request, TimingRequest)
    assert fight.damage_to("hero") == [3]
