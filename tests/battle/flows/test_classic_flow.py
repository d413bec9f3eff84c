import pytest

from tests.battle.kit import Fight, pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.model.dice import Dice
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Command, IllegalAnswerError, Order, Target, TimeUp

PLAIN = """
skills.attack = { damage = "a.atk", effects = [{ do = "attack_states" }] }
skills.bite = { damage = 30 }
items.tonic = { effects = [{ do = "recover", amount = 20 }] }
"""
BITES = 'enemies.foe.actions = ["bite"]'
QUICK_FOE = "enemies.foe.stats.agi = 100"
FRAIL_FOE = "enemies.foe.stats.mhp = 10"
FRAIL_HERO = "classes.hero.stats.mhp = 30"
MATE = 'actors.mate.class = "hero"'
MZ = 'system.dialect = "mz"'


def fight(*texts, **options):
    return Fight(pack(PLAIN, *texts), **options)


def test_a_won_battle_passes_through_its_phases_in_order():
    won = fight(FRAIL_FOE).do("attack")

    assert won.phases() == ["start", "input", "turn", "action", "turn", "battle_end", "over"]
    assert won.battle.outcome == "victory"


def test_input_opens_on_fight_or_escape_and_then_the_actors_commands():
    duel = fight('system.skill_types.art = "Arts"\nskills.bite.type = "art"\nclasses.hero.learns.bite = 1')
    assert [entry.label for entry in duel.menu()] == ["Fight", "Escape"]

    duel.answer(Command("fight"))

    assert [entry.label for entry in duel.menu()] == ["Attack", "Arts", "Guard", "Item"]


def test_commands_walk_every_slot_and_cancel_walks_back_to_the_party_menu():
    duel = fight(MATE, 'actors.hero.traits = [{ kind = "extra_action", value = 1 }]')
    duel.do("guard").do("guard")
    walked = []

    while duel.request.actor:
        walked.append((duel[duel.request.actor].kind, duel.request.slot))
        duel.answer(Cancel())

    assert walked == [("mate", 0), ("hero", 1), ("hero", 0)]


def test_a_disabled_entry_says_why_and_choosing_it_changes_nothing():
    duel = fight("skills.bite.cost.mp = 50\nclasses.hero.learns.bite = 1")
    duel.answer(Command("fight"))
    before = duel.battle.view(), duel.request

    with pytest.raises(IllegalAnswerError, match="not enough: mp"):
        duel.battle.answer(Command("skill", "bite"))

    assert duel.menu()[1].children[0].refusal == "Not enough MP."
    assert (duel.battle.view(), duel.request) == before


@pytest.mark.parametrize("answer", [Target("e0"), Cancel(), Command("attack"), Order("attack"), TimeUp()])
def test_an_answer_to_another_question_is_refused(answer):
    with pytest.raises(IllegalAnswerError):
        fight().battle.answer(answer)


def test_a_command_cannot_name_a_target_out_of_its_scope():
    with pytest.raises(IllegalAnswerError, match="not a target"):
        fight().do("attack", target="hero")


def test_each_failed_escape_adds_a_tenth_loses_the_turn_and_keeps_states():
    duel = fight(BITES, "enemies.foe.stats.agi = 16\nstates.mark.turns = 9")
    duel["hero"].add_state("mark")

    duel.do("escape").do("escape")
    assert duel.moves() == [("e0", "bite")] * 2
    assert "mark" in duel["hero"].stacks
    duel.do("escape")

    assert [tried.success for tried in duel.events(events.EscapeTried)] == [False, False, True]
    assert duel.battle.outcome == "escape"


def test_escape_can_be_barred_and_so_are_skills_that_flee():
    smoke = 'skills.smoke = { target = "user", effects = [{ do = "flee" }] }\nclasses.hero.learns.smoke = 1'
    duel = fight("troops.fight.can_escape = false", smoke)

    for command in (("escape",), ("skill", "smoke")):
        with pytest.raises(IllegalAnswerError, match="no escape"):
            duel.do(*command)


def test_a_party_that_flees_by_skill_has_escaped():
    smoke = 'skills.smoke = { target = "user", effects = [{ do = "flee" }] }\nclasses.hero.learns.smoke = 1'

    assert fight(smoke).do("skill", "smoke").battle.outcome == "escape"


def test_after_a_preemptive_start_the_enemy_sits_out_one_turn_and_escape_is_sure():
    assert fight(BITES, opening="party").do("attack").do("attack").damage_to("hero") == [30]
    assert fight(QUICK_FOE, opening="party").do("escape").battle.outcome == "escape"


def test_a_surprised_party_is_hit_before_it_is_asked_unless_it_cannot_be_surprised():
    assert fight(BITES, opening="enemy").moves() == [("e0", "bite")]
    assert fight(BITES, 'actors.hero.tags = ["no_surprise"]', opening="enemy").moves() == []


@pytest.mark.parametrize(
    ("texts", "roll", "opening"),
    [
        ((), 0.04, "party"),
        ((QUICK_FOE,), 0.04, "enemy"),
        ((), 0.1, "normal"),
        (('actors.hero.tags = ["more_preemptive"]',), 0.1, "party"),
    ],
)
def test_a_random_encounter_rolls_its_opening_by_agility(texts, roll, opening):
    assert fight(*texts, opening="random", roll=roll).events(events.BattleStarted)[0].opening == opening


def test_the_quicker_acts_first_unless_a_skill_is_quicker_still():
    assert fight(BITES, QUICK_FOE).do("attack").moves() == [("e0", "bite"), ("ahero", "attack")]
    assert fight(BITES, QUICK_FOE).do("guard").moves() == [("ahero", "guard"), ("e0", "bite")]


def test_one_knocked_out_before_its_turn_does_not_act_and_blows_move_to_the_first_living():
    duel = fight(BITES, FRAIL_FOE, MATE, 'troops.fight.members = ["foe", "foe", "foe"]')

    duel.do("attack", target="e0").do("attack", target="e0")

    assert [action.targets for action in duel.events(events.ActionStarted)][:2] == [("e0",), ("e1",)]
    assert duel.moves()[2:] == [("e2", "bite")]


def test_the_last_item_cannot_be_chosen_twice_and_going_back_frees_it():
    duel = fight(MATE, party={"bag": {"tonic": 1}}).do("item", "tonic")
    with pytest.raises(IllegalAnswerError, match="last one taken"):
        duel.do("item", "tonic")

    duel.answer(Cancel())
    duel.do("guard").do("item", "tonic")

    assert duel.battle.state.bag == {}
    assert duel.moves().count(("amate", "tonic")) == 1


def test_a_cost_is_checked_again_when_the_action_runs():
    sap = 'skills.bite.damage = { formula = 99, pool = "mp" }\nskills.zap = { damage = 5, cost = { mp = 5 } }'
    duel = fight(BITES, QUICK_FOE, sap, "classes.hero.learns.zap = 1").do("skill", "zap")

    assert duel.moves() == [("e0", "bite")]


def test_the_revived_are_asked_for_a_command_next_turn():
    salts = 'items.salts = { target = "one_fallen", effects = [{ do = "revive", amount = 5 }] }'
    falls = 'troops.fight.pages = [{ steps = [{ do = "gain", on = "actor:mate", amount = -999 }] }]'
    duel = fight(MATE, salts, falls, party={"bag": {"salts": 1}})

    duel.do("item", "salts").do("guard")

    assert (duel[duel.request.actor].kind, duel["mate"].hp) == ("mate", 5)


def test_with_nobody_able_to_act_turns_pass_without_a_menu_until_the_cap():
    lull = """
    states.sleep = { restriction = "cannot_move", expires = "never" }
    troops.fight.pages = [{ steps = [{ do = "add_state", on = "party", state = "sleep", sure = true }] }]
    """
    battle = fight(lull, max_turns=7).battle

    assert (battle.outcome, battle.turn, battle.answers) == ("timeout", 7, [])


def test_a_confused_actor_is_not_asked_and_hits_its_own_side():
    daze = """
    states.mad = { restriction = "attack_friend", turns = 1 }
    troops.fight.pages = [{ steps = [{ do = "add_state", on = "party", state = "mad", sure = true }] }]
    """
    assert fight(daze).damage_to("hero") == [10]


def test_auto_battle_takes_the_move_that_takes_the_largest_share():
    assert fight("classes.hero.learns.bite = 1").do("auto").moves()[0] == ("ahero", "bite")


def test_auto_battle_heals_whoever_needs_it_most():
    mend = """
    skills.mend = { target = "one_ally", damage = { formula = 80, kind = "recover" } }
    classes.hero.learns.mend = 1
    """
    duel = fight(MATE, mend)
    duel["mate"].gain_hp(-70)

    duel.do("auto").do("attack")

    assert duel.events(events.ActionStarted)[0].targets == ("amate",)


@pytest.mark.parametrize(("roll", "skill"), [(0.0, "bite"), (0.74, "bite"), (0.76, "wait"), (0.99, "wait")])
def test_enemies_choose_by_rating_among_the_actions_whose_conditions_hold(roll, skill):
    actions = """enemies.foe.actions = [
      { skill = "bite", rating = 6 }, { skill = "attack", rating = 3 }, { skill = "wait", rating = 4 },
      { skill = "guard", rating = 9, when = "a.hpRate() < 0.5" },
    ]"""
    assert fight(actions, roll=roll).do("guard").moves()[1] == ("e0", skill)


def test_a_planned_move_is_spoiled_when_what_it_requires_is_gone():
    duel = fight(BITES, 'skills.bite.requires = "a.hp == a.mhp"').do("attack")

    assert duel.damage_to("hero") == []
    assert duel.events(events.Noted)[0].message == "spoiled"


@pytest.mark.parametrize(("turns", "held"), [(1, False), (2, True)])
def test_a_state_counts_down_at_turn_end_whenever_in_the_turn_it_came(turns, held):
    mark = f'states.mark.turns = {turns}\nskills.bite.effects = [{{ do = "add_state", state = "mark" }}]'

    for speed in ("", QUICK_FOE):
        assert ("mark" in fight(BITES, mark, speed).do("attack")["hero"].stacks) == held


def test_a_state_that_ends_with_an_action_lasts_through_its_bearers_next_one():
    duel = fight('states.mark = { turns = 1, expires = "action_end" }')
    duel["hero"].add_state("mark")

    assert "mark" in duel.do("attack")["hero"].stacks
    assert "mark" not in duel.do("attack")["hero"].stacks


@pytest.mark.parametrize(("kills", "hp"), [("false", 1), ("true", 0)])
def test_slip_damage_kills_only_where_the_system_allows(kills, hp):
    duel = fight(f"system.slip_kills = {kills}", 'actors.hero.traits = [{ kind = "hrg", value = -1 }]')

    assert duel.do("guard")["hero"].hp == hp


def test_regeneration_restores_shares_of_hp_and_mp_at_turn_end():
    duel = fight('actors.hero.traits = [{ kind = "hrg", value = 0.1 }, { kind = "mrg", value = 0.25 }]')
    duel["hero"].gain_hp(-50), duel["hero"].gain_mp(-20)

    hero = duel.do("attack")["hero"]

    assert (hero.hp, hero.mp) == (60, 5)


def test_victory_pays_experience_gold_and_drops_once_and_teaches_at_a_new_level():
    rich = """
    enemies.foe = { exp = 60, gold = 7, drops = ["tonic", { item = "tonic", one_in = 4 }] }
    classes.hero.learns.bite = 2
    """
    won = fight(FRAIL_FOE, rich).do("attack")
    party = won.battle.party_after()

    assert won.events(events.Rewarded) == [events.Rewarded(60, 7, ("tonic",))]
    assert (party.gold, party.bag, party.members[0].level) == (7, {"tonic": 1}, 2)
    assert [skill.id for skill in won.events(events.LevelledUp)[0].skills] == ["bite"]


def test_party_abilities_double_gold_and_drops_and_a_rate_scales_experience():
    lucky = """
    enemies.foe = { exp = 5, gold = 7, drops = [{ item = "tonic", one_in = 3 }] }
    actors.hero = { tags = ["double_gold", "double_drops"], traits = [{ kind = "exr", value = 1.5 }] }
    """
    won = fight(FRAIL_FOE, lucky).do("attack")

    assert (won.battle.state.gold, won.battle.state.bag, won["hero"].exp) == (14, {"tonic": 1}, 8)


@pytest.mark.parametrize(("shared", "exp"), [("false", 0), ("true", 5)])
def test_reserves_gain_experience_only_where_the_system_says(shared, exp):
    five = "\n".join(f'actors.mate{number}.class = "hero"' for number in range(4))
    duel = fight(FRAIL_FOE, five, f"enemies.foe.exp = 5\nsystem.reserves_gain_exp = {shared}")

    for _ in range(4):
        duel.do("attack")

    assert duel["mate3"].exp == exp


def test_battle_states_buffs_and_tp_go_at_the_end_and_lasting_states_stay():
    duel = fight(FRAIL_FOE, "states.mark = {}\nstates.curse.ends_with_battle = false")
    hero = duel["hero"]
    hero.add_state("mark"), hero.add_state("curse"), hero.shift_buff(2, 1, 5)

    member = duel.do("attack").battle.party_after().members[0]

    assert (member.states, member.tp, hero.stats.atk) == ((("curse", 3),), 0, 10)


def test_defeat_is_game_over_unless_losing_is_allowed_when_the_party_gets_up():
    lost = fight(BITES, FRAIL_HERO).do("attack")
    spared = fight(BITES, FRAIL_HERO, "troops.fight.can_lose = true").do("attack")

    assert (lost.battle.outcome, lost.battle.game_over, lost["hero"].hp) == ("defeat", True, 0)
    assert (spared.battle.outcome, spared.battle.game_over, spared["hero"].hp) == ("defeat", False, 1)


def test_a_double_knockout_is_a_defeat():
    blast = 'skills.blast = { target = "everyone", damage = 999 }\nclasses.hero.learns.blast = 1'

    assert fight(blast).do("skill", "blast").battle.outcome == "defeat"


def test_the_timer_aborts_even_while_a_menu_is_open_and_a_resumed_battle_agrees():
    duel = fight('troops.fight.pages = [{ steps = [{ do = "timer", seconds = 30 }] }]').do("attack")
    duel.answer(Command("fight"))

    duel.answer(TimeUp())
    resumed = Battle.resumed(duel.battle.database, duel.battle.setup, duel.battle.answers)
    resumed.advance()

    assert duel.phases()[-3:] == ["aborting", "battle_end", "over"]
    assert duel.battle.outcome == resumed.outcome == "abort"


@pytest.mark.parametrize(("dialect", "turns_left"), [("", 3), (MZ, 2)])
def test_a_forced_action_stops_that_turns_counters_in_mv_alone(dialect, turns_left):
    forced = """
    states.mark.turns = 3
    troops.fight.pages = [{ when = "turn == 1", steps = [{ do = "force", on = "enemy:0", skill = "bite" }] }]
    """
    duel = fight(forced, dialect)
    duel["hero"].add_state("mark")

    duel.do("attack")

    assert duel.moves() == [("e0", "bite"), ("ahero", "attack")]
    assert duel["hero"].state_turns["mark"] == turns_left


def test_a_cancelled_turn_drops_the_actions_still_to_come():
    duel = fight(BITES, 'skills.attack.after = [{ do = "cancel_turn" }]').do("attack")

    assert duel.moves() == [("ahero", "attack")]


def test_the_view_lists_who_is_still_to_act():
    duel = fight(BITES, 'skills.attack.command = { kind = "strike" }', timing=None).do("attack")

    assert duel.battle.view().order == ("ahero", "e0")


def test_a_reaction_follows_the_action_that_set_it_off():
    riposte = 'enemies.foe.triggers = [{ on = "hit_taken", effects = [{ do = "react", skill = "bite" }] }]'

    assert fight(riposte).do("attack").moves() == [("ahero", "attack"), ("e0", "bite"), ("e0", "wait")]


def test_going_back_from_a_target_asks_the_same_actor_again():
    duel = fight()
    for answer in (Command("fight"), Command("attack"), Cancel()):
        duel.answer(answer)

    assert (duel[duel.request.actor].kind, duel.moves()) == ("hero", [])


def test_one_who_preserves_tp_starts_and_ends_with_its_own():
    duel = fight(FRAIL_FOE, 'actors.hero.tags = ["preserve_tp"]')
    assert duel["hero"].tp == 0
    duel["hero"].gain_tp(40)

    assert duel.do("attack").battle.party_after().members[0].tp == 40


def test_a_state_that_persists_says_so_at_each_turns_end():
    duel = fight('states.mark = { turns = 3, persists = "%1 is still marked." }')
    duel["hero"].add_state("mark")

    changes = [event.change for event in duel.do("attack").do("attack").events(events.StateChanged)]

    assert changes == ["added", "persists", "persists"]


@pytest.mark.parametrize(("dialect", "bites"), [("", 1), (MZ, 0)])
def test_only_mv_performs_a_forced_action_after_the_last_enemy_has_fallen(dialect, bites):
    forces = 'skills.attack.effects = [{ do = "force", on = "user", skill = "bite" }]'

    assert fight(FRAIL_FOE, forces, dialect).do("attack").moves().count(("ahero", "bite")) == bites


def test_a_slow_second_action_holds_back_the_first():
    twice = 'actors.hero.traits = [{ kind = "extra_action", value = 1 }]\nskills.attack.speed = -100'

    assert fight(twice).do("attack").do("guard").moves()[0] == ("e0", "wait")


@pytest.mark.parametrize(("settled", "orders"), [("true", 1), ("false", 2)])
def test_a_settled_order_does_not_depend_on_any_roll_after_planning(settled, orders):
    planning = fight("enemies.foe.stats.agi = 10", f"system.settled_order = {settled}", roll=None).battle
    firsts = set()
    for seed in range(20):
        told = planning.fork(dice=Dice.seeded(seed)).follow(
            [Command("fight"), Command("attack", target="e0"), Command("fight")]
        )
        firsts.add(next(event.user for event in told if isinstance(event, events.ActionStarted)))

    assert len(firsts) == orders
