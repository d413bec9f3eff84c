from typing import get_args

import pytest

from tests.battle.kit import Fight, pack
from tui_battle.battle.effects.registry import HANDLERS
from tui_battle.battle.protocol import events
from tui_battle.database.model.effects import Effect

BASE = """
states.mark = { tags = ["bad"] }
states.boon = { tags = ["good"] }
skills.bite = { damage = 30 }
items.tonic = { effects = [{ do = "recover", amount = 10, share = 0.1 }] }
equipment.sword = { kind = "weapon", stats = { atk = 5 } }
enemies.ogre = { stats = { mhp = 300, atk = 50 }, actions = ["bite"], gold = 9 }
classes.sage = { stats = { mhp = 50, mat = 40 }, learns = { bite = 1 } }
classes.hero = { learns = { move = 1 }, growth = { atk = 2 } }
actors.mate.class = "hero"
system.party = ["hero"]
"""


def use(*effects, text="", before=None, **options):
    """The hero uses a skill with these effects on the foe."""
    duel = Fight(pack(BASE, f"skills.move.effects = [{', '.join(effects)}]", text), **options)
    if before:
        before(duel)
    return duel.do("skill", "move")


def test_an_items_healing_is_scaled_by_the_users_and_the_receivers_rates():
    rates = (
        'actors.hero.traits = [{ kind = "pha", value = 2 }, { kind = "rec", value = 1.5 }]\nskills.move = {}'
    )
    duel = Fight(pack(BASE, rates), party={"bag": {"tonic": 2}})
    duel["hero"].gain_hp(-90)

    assert (duel.do("item", "tonic")["hero"].hp, duel.battle.state.bag) == (70, {"tonic": 1})


@pytest.mark.parametrize("do", ['do = "gain", amount = -500', 'do = "hurt", amount = 500'])
def test_a_loss_that_may_not_kill_leaves_one(do):
    assert use(f"{{ {do}, lethal = false }}")["foe"].hp == 1
    assert use(f"{{ {do} }}")["foe"].dead


def test_recover_all_wipes_even_a_knockout():
    duel = use('{ do = "hurt", amount = 500 }', '{ do = "recover_all" }')

    assert (duel["foe"].hp, len(duel.events(events.Revived))) == (100, 1)


@pytest.mark.parametrize(
    ("rate", "sure", "lands"), [(1, "false", True), (0.4, "false", False), (0, "true", True)]
)
def test_a_state_must_get_past_the_targets_rate_unless_it_is_sure(rate, sure, lands):
    resists = f'enemies.foe.traits = [{{ kind = "state_rate", of = "mark", value = {rate} }}]'
    duel = use(f'{{ do = "add_state", state = "mark", sure = {sure} }}', text=resists)

    assert ("mark" in duel["foe"].stacks) == lands


@pytest.mark.parametrize(("change", "left"), [(2, 4), (-3, None)])
def test_a_target_can_lengthen_a_state_or_shorten_it_to_nothing(change, left):
    modifier = f'enemies.foe.traits = [{{ kind = "state_turns", of = "mark", value = {change} }}]'

    assert use('{ do = "add_state", state = "mark" }', text=modifier)["foe"].state_turns.get("mark") == left


def test_a_weapons_states_ride_on_the_attack():
    venom = 'actors.hero.traits = [{ kind = "attack_state", of = "mark", value = 0.6 }]'

    assert "mark" in use('{ do = "attack_states" }', text=venom)["foe"].stacks


def test_a_cleanse_ends_the_states_with_its_tags():
    duel = use('{ do = "cleanse" }', text='enemies.foe.states = ["mark", "boon"]')

    assert list(duel["foe"].stacks) == ["boon"]


def test_states_can_be_handed_over_with_their_turns():
    duel = use('{ do = "pass_states" }', before=lambda duel: duel["hero"].add_state("mark", 9))

    assert (duel["hero"].stacks, duel["foe"].state_turns) == ({}, {"mark": 8})


@pytest.mark.parametrize(
    ("effects", "stage"),
    [
        (["buff"], 1),
        (["debuff"], -1),
        (["buff", "remove_buff"], 0),
        (["buff", "remove_debuff"], 1),
        (["debuff", "remove_debuff"], 0),
        (["debuff", "remove_buff"], -1),
    ],
)
def test_buffs_and_debuffs_are_removed_only_by_their_own_effect(effects, stage):
    assert use(*(f'{{ do = "{do}", param = "atk" }}' for do in effects))["foe"].buffs[2] == stage


def test_growth_and_learning_outlast_the_battle():
    grow, learn = (
        '{ do = "grow", on = "user", param = "atk", amount = 3 }',
        '{ do = "learn", on = "user", skill = "bite" }',
    )
    member = use(grow, learn, '{ do = "hurt", amount = 500 }').battle.party_after().members[0]

    assert (member.growth[2], member.skills) == (3, ("bite",))


def test_a_skill_can_be_forgotten():
    assert use('{ do = "learn", on = "user", skill = "move", forget = true }')["hero"].skills() == ()


def test_levels_and_experience_move_each_other():
    raised = use('{ do = "level", on = "user", amount = 2 }')["hero"]
    lowered = use('{ do = "experience", on = "user", amount = -9999 }', level=5)["hero"]

    assert (raised.level, raised.stats.atk, raised.exp) == (3, 14, 162)
    assert (lowered.level, lowered.exp) == (1, 0)


@pytest.mark.parametrize(("dialect", "skills"), [("mv", ["move"]), ("mz", ["bite", "move"])])
def test_a_new_class_teaches_its_earlier_skills_only_in_mz(dialect, skills):
    hero = use('{ do = "change_class", on = "user", class = "sage" }', text=f'system.dialect = "{dialect}"')[
        "hero"
    ]

    assert (hero.stats.mat, hero.hp, [skill.id for skill in hero.skills()]) == (40, 50, skills)


@pytest.mark.parametrize(("bag", "attack"), [({}, 10), ({"sword": 1}, 15)])
def test_only_a_piece_from_the_bag_can_be_put_on(bag, attack):
    duel = use('{ do = "equip", on = "user", slot = 0, piece = "sword" }', party={"bag": bag})

    assert (duel["hero"].stats.atk, duel.battle.state.bag) == (attack, {})


def test_taking_an_item_can_strip_it_from_its_wearer():
    duel = use(
        '{ do = "item", item = "sword", amount = -1, strip = true }', text='actors.hero.equips = ["sword"]'
    )

    assert (duel["hero"].stats.atk, duel.battle.state.bag) == (10, {})


def test_gold_never_goes_below_nothing():
    assert use('{ do = "gold", amount = -50 }', party={"gold": 20}).battle.state.gold == 0


@pytest.mark.parametrize("dialect", ["mv", "mz"])
def test_an_actor_can_join_and_leave_but_the_leader_stays(dialect):
    join, text = '{ do = "member", actor = "mate", reset = true }', f'system.dialect = "{dialect}"'
    leave = [f'{{ do = "member", actor = "{actor}", leave = true }}' for actor in ("mate", "hero")]

    assert [hero.kind for hero in use(join, text=text).battle.state.heroes] == ["hero", "mate"]
    assert [hero.kind for hero in use(join, *leave, text=text).battle.state.heroes] == ["hero"]


def test_a_transformed_enemy_keeps_its_hp_and_plans_again():
    duel = use('{ do = "transform", enemy = "ogre" }')

    assert (duel["e0"].name, duel["e0"].hp, duel.moves()[-1]) == ("Ogre", 100, ("e0", "bite"))


def test_a_hidden_enemy_acts_from_the_turn_after_it_appears():
    lurker = 'troops.fight.members = ["foe", { enemy = "ogre", hidden = true }]'
    duel = use('{ do = "appear", on = "troop" }', text=lurker)

    assert duel.damage_to("hero") == []
    assert duel.do("guard").damage_to("hero") == [15]


def test_a_summoned_enemy_pays_nothing():
    duel = use('{ do = "summon", enemy = "ogre" }', '{ do = "hurt", on = "foes", amount = 999 }')

    assert (len(duel.events(events.Fell)), duel.battle.outcome, duel.battle.state.gold) == (2, "victory", 0)


def test_a_thief_gives_back_its_loot_when_it_falls_and_keeps_it_when_it_flees():
    steal, party = '{ do = "steal", on = "target" }', {"bag": {"tonic": 1}}

    assert use(steal, '{ do = "hurt", amount = 500 }', party=party).battle.state.bag == {"tonic": 1}
    assert use(steal, '{ do = "flee" }', party=party).battle.state.bag == {}


def test_a_granted_action_comes_with_the_next_classic_turn():
    duel = use('{ do = "actions", on = "user" }').do("guard")

    assert (duel[duel.request.actor].kind, duel.request.slot) == ("hero", 1)


@pytest.mark.parametrize(
    ("on", "hurt"),
    [
        ("allies", ["ahero", "amate"]),
        ("other_allies", ["amate"]),
        ("foes", ["e0", "e1"]),
        ("random_foe", ["e0"]),
        ("enemy:1", ["e1"]),
        ("enemy:7", []),
        ("actor:mate", ["amate"]),
        ("actor_in:unset", ["ahero", "amate"]),
    ],
)
def test_an_effect_can_be_on_a_group(on, hurt):
    pair = 'troops.fight.members = ["foe", "foe"]'
    duel = use(f'{{ do = "hurt", on = "{on}" }}', text=pair, actors=("hero", "mate")).do("guard")

    assert [hit.target for hit in duel.events(events.Damaged)] == hurt


@pytest.mark.parametrize(
    ("limit", "times"),
    [("", 4), ('once_per = "action",', 2), ('once_per = "battle",', 1), ("chance = 0.4,", 0)],
)
def test_a_trigger_fires_as_often_as_it_is_allowed(limit, times):
    thorns = f"""
    skills.move.repeats = 2
    enemies.foe.triggers = [{{ on = "hit_taken", {limit} effects = [{{ do = "hurt" }}] }}]
    """
    assert use(text=thorns).do("skill", "move").damage_to("hero") == [1] * times


def test_the_fallen_have_last_words_and_their_allies_answer():
    text = """
    troops.fight.members = ["foe", "foe"]
    enemies.foe.triggers = [
      { on = "fallen", effects = [{ do = "hurt", on = "foes", amount = 5 }] },
      { on = "ally_fallen", effects = [{ do = "add_state", on = "user", state = "boon" }] },
    ]
    """
    duel = use('{ do = "hurt", amount = 500 }', text=text)

    assert (duel.damage_to("hero"), list(duel["e1"].stacks)) == ([5], ["boon"])


def test_triggers_that_set_each_other_off_come_to_an_end():
    phoenix = """enemies.foe.triggers = [
      { on = "fallen", effects = [{ do = "revive" }, { do = "hurt", amount = 9 }] },
    ]"""

    assert use('{ do = "hurt", amount = 500 }', text=phoenix).battle.outcome == "victory"


def test_a_battler_can_be_renamed_and_given_tp():
    duel = use('{ do = "rename", name = "Gus" }', '{ do = "gain", pool = "tp", amount = 500 }')

    assert (duel["foe"].name, duel["foe"].tp) == ("Gus", 100)


def test_a_slot_can_be_emptied():
    duel = use('{ do = "equip", on = "user", slot = 0 }', text='actors.hero.equips = ["sword"]')

    assert (duel["hero"].stats.atk, duel.battle.state.bag) == (10, {"sword": 1})


def test_a_new_form_keeps_its_letter_if_it_keeps_its_name_and_takes_its_own_position():
    twins = 'troops.fight.members = ["foe", "foe"]\nenemies.ogre = { name = "Foe", position = "air" }'
    foe = use('{ do = "transform", enemy = "ogre" }', text=twins)["e0"]

    assert (foe.name, foe.position) == ("Foe A", "air")


def test_studying_a_kind_twice_records_it_once():
    assert use('{ do = "study" }', '{ do = "study" }').battle.state.studied == ("foe",)


def test_only_so_many_projectiles_can_be_in_the_air():
    lob = '{ do = "launch", skill = "bite", turns = 5 }'

    assert len(use(lob, text="skills.move.repeats = 30").battle.state.projectiles) == 24


def test_a_classic_projectile_lands_at_the_end_of_the_next_turn():
    duel = use('{ do = "launch", skill = "bite" }')
    assert duel.damage_to("foe") == []

    assert duel.do("guard").damage_to("foe") == [30]


def test_the_first_ending_that_is_asked_for_stands():
    assert use('{ do = "end" }', '{ do = "end", outcome = "defeat" }').battle.outcome == "abort"


def test_a_script_with_a_condition_runs_only_if_it_holds():
    scripts = 'scripts.tip.steps = [{ do = "gold", amount = 3 }]'

    assert use('{ do = "script", script = "tip", when = "b.hp > 0" }', text=scripts).battle.state.gold == 3
    assert use('{ do = "script", script = "tip", when = "b.hp < 0" }', text=scripts).battle.state.gold == 0


def test_a_screen_effect_is_passed_on_to_the_display():
    assert use('{ do = "screen", kind = "shake" }').events(events.ScreenChanged)[0].effect.kind == "shake"


def test_a_forced_revival_is_aimed_at_one_of_the_fallen():
    raises = 'skills.raise = { target = "one_fallen", effects = [{ do = "revive", amount = 8 }] }'
    fells = '{ do = "hurt", on = "actor:mate", amount = 999 }'
    duel = use(fells, '{ do = "force", on = "user", skill = "raise" }', text=raises, actors=("hero", "mate"))

    assert duel.do("guard")["mate"].hp == 8


@pytest.mark.parametrize(("chance", "gold"), [(0.4, 0), (0.6, 1)])
@pytest.mark.parametrize("limit", ["", ', once_per = "turn"'])
def test_a_trigger_can_be_left_to_chance(chance, gold, limit):
    coin = f'on = "go_ended", chance = {chance}, effects = [{{ do = "gold", amount = 1 }}]{limit}'

    assert use(text=f"actors.hero.triggers = [{{ {coin} }}]").battle.state.gold == gold


def test_the_fallen_set_off_no_trigger_that_does_not_raise_them():
    coin = 'actors.mate.triggers = [{ on = "turn_end", effects = [{ do = "gold", amount = 1 }] }]'
    fells = '{ do = "hurt", on = "actor:mate", amount = 999 }'

    assert use(fells, text=coin, actors=("hero", "mate")).do("guard").battle.state.gold == 0


def test_a_runaway_or_meaningless_figure_is_cut_off():
    assert use('{ do = "hurt", amount = "1 / 0" }').battle.outcome == "victory"
    assert use('{ do = "hurt", amount = "0 / 0" }')["foe"].hp == 100
    assert use(text='skills.move.damage = "1 / 0"').battle.outcome == "victory"


def test_every_effect_that_content_can_write_has_a_function():
    assert set(HANDLERS) == set(get_args(Effect))
