import pytest

from tests.battle.kit import Fight, pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player, play_out
from tui_battle.battle.protocol.requests import Command
from tui_battle.battle.protocol.setup import Member
from tui_battle.battle.roster import make_setup

HERO = Member(actor="hero")
FRIEND = "actors.friend.class = 'hero'\nsystem.party = ['hero', 'friend']"
BITER = "skills.bite.damage = 20\nenemies.foe.actions = ['bite']"
TONIC = "items.tonic.effects = [{ do = 'recover', amount = 60 }]"
MAGE = """
classes.hero.learns = { fire = 1, ice = 1 }
system.elements = { fire = "Fire", ice = "Ice" }
skills.fire = { cost = { mp = 2 }, damage = { formula = 25, element = "fire" } }
skills.ice = { cost = { mp = 2 }, damage = { formula = 25, element = "ice" } }
"""
SMALL = """
classes.hero.stats = { mhp = 10, atk = 2 }
enemies.foe.stats = { mhp = 12 }
"""


def choice(fight):
    """What the bot would have the next member do."""
    bot = make_player("smart")
    if fight.request.actor == "":
        fight.answer(bot.decide(fight.battle))
    return bot.decide(fight.battle)


def turn(fight):
    """Everything that the bot says until the turn is over."""
    bot, said, start = make_player("smart"), [], fight.battle.state.round
    while fight.battle.state.round == start and not fight.battle.over:
        said.append(bot.decide(fight.battle))
        fight.answer(said[-1])
    return [answer for answer in said if answer != Command("fight")]


def test_it_hits_a_weakness():
    weak = "enemies.foe.traits = [{ kind = 'element_rate', of = 'ice', value = 2 }]"
    assert choice(Fight(pack(MAGE, weak))) == Command("skill", "ice", "e0")


def test_it_does_not_pay_for_what_a_plain_attack_will_finish():
    assert choice(Fight(pack(MAGE, "enemies.foe.stats.mhp = 15"))).verb == "attack"


def test_two_members_do_not_both_finish_off_one_enemy():
    fight = Fight(pack(FRIEND, "enemies.foe.stats.mhp = 15\ntroops.fight.members = ['foe', 'foe']"))
    assert {answer.target for answer in turn(fight)} == {"e0", "e1"}


def test_it_keeps_its_items_until_they_are_needed():
    fight = Fight(pack(BITER, TONIC), party={"bag": {"tonic": 1}})
    assert choice(fight).verb == "attack"
    fight["hero"].hp = 15
    assert choice(fight) == Command("item", "tonic", "ahero")


def test_it_revives_the_fallen():
    salts = "items.salts = { target = 'one_fallen', effects = [{ do = 'revive', amount = 50 }] }"
    party = {"bag": {"salts": 1}, "members": (HERO, Member(actor="friend", hp=0))}
    fight = Fight(pack(FRIEND, salts, "enemies.foe.stats.mhp = 300"), party=party)
    assert choice(fight) == Command("item", "salts", "afriend")


def test_it_guards_against_a_telegraphed_blow():
    smash = "skills.smash.damage = 120\nenemies.foe.actions = ['smash']"
    assert choice(Fight(pack(smash))).verb == "guard"


@pytest.mark.parametrize(("shown", "verbs"), [("true", 2), ("false", 1)])
def test_it_answers_what_an_enemy_has_chosen_only_where_intents_are_shown(shown, verbs):
    smash = "skills.smash.damage = 120\nenemies.foe.actions = ['smash', 'wait']"
    database = pack(smash, f"system.show_intents = {shown}")
    assert len({choice(Fight(database, roll=roll)).verb for roll in (0.1, 0.9)}) == verbs


def test_it_puts_a_dangerous_enemy_to_sleep_unless_that_enemy_is_immune():
    lullaby = """
    classes.hero.learns.lull = 1
    skills.lull.effects = [{ do = "add_state", state = "sleep" }]
    states.sleep.restriction = "cannot_move"
    """
    immune = "enemies.foe.traits = [{ kind = 'state_resist', of = 'sleep' }]"
    assert choice(Fight(pack(BITER, lullaby))).key == "lull"
    assert choice(Fight(pack(BITER, lullaby, immune))).verb == "attack"


def test_it_powers_up_for_a_long_fight_and_not_for_a_short_one():
    rally = """
    classes.hero.learns.rally = 1
    skills.rally = { target = "user", effects = [{ do = "add_state", state = "bold" }] }
    states.bold = { turns = 5, traits = [{ kind = "param_rate", of = "atk", value = 1.5 }] }
    """
    assert choice(Fight(pack(rally, "enemies.foe.stats.mhp = 400"))).key == "rally"
    assert choice(Fight(pack(rally, "enemies.foe.stats.mhp = 35"))).verb == "attack"


def test_it_cures_what_holds_a_friend_back():
    cure = """
    classes.hero.learns.cure = 1
    skills.cure = { target = "one_ally", effects = [{ do = "cleanse" }] }
    states.bound = { restriction = "cannot_move", tags = ["bad"], turns = 4 }
    enemies.foe.stats.mhp = 400
    """
    bound = Member(actor="friend", states=(("bound", 4),))
    fight = Fight(pack(FRIEND, cure), party={"members": (HERO, bound)})
    assert choice(fight) == Command("skill", "cure", "afriend")


def test_it_does_not_jump_on_spikes():
    hammer = "classes.hero.learns.hammer = 1\nskills.hammer = { tags = ['hammer'], damage = 1 }"
    assert choice(Fight(pack(SMALL, hammer, rules="duo"))).verb == "attack"
    assert (
        choice(Fight(pack(SMALL, hammer, "enemies.foe.tags = ['spiked_top']", rules="duo"))).key == "hammer"
    )


def test_it_calls_the_partner_who_can_reach_the_enemy():
    partners = """
    system.party = ["hero", "mole", "bird"]
    actors.mole = { class = "hero", attack = "dig", tags = ["partner"] }
    actors.bird = { class = "hero", attack = "peck", tags = ["partner"] }
    skills.dig = { reach = ["ground"], damage = 3 }
    skills.peck.damage = 3
    enemies.foe = { position = "air", stats = { mhp = 40 } }
    """
    assert Command("partner", "bird") in turn(Fight(pack(SMALL, partners, rules="duo")))


THROWER = "actors.friend.attack = 'toss'\nskills.toss.damage = 3"


def test_a_member_who_cannot_reach_lets_a_friend_ground_the_enemy_first():
    fight = Fight(pack(SMALL, FRIEND, THROWER, "enemies.foe.position = 'air'", rules="relay"))
    assert [answer.verb for answer in turn(fight)] == ["switch", "attack", "attack"]


def test_a_member_who_can_do_nothing_relays():
    aloft = "enemies.foe = { position = 'air', tags = ['never_falls'] }"
    assert Command("relay", "afriend") in turn(Fight(pack(SMALL, FRIEND, THROWER, aloft, rules="relay")))


def test_a_sturdier_member_steps_into_the_way_of_a_blow():
    fight = Fight(pack(SMALL, FRIEND, BITER, "skills.bite.damage = 4", rules="relay"))
    fight["hero"].hp = 2
    turn(fight)
    assert (fight["hero"].hp, fight["friend"].hp) == (2, 6)


def test_it_uses_a_team_skill_only_when_that_beats_acting_apart():
    team = "classes.hero.learns.both = 1\nskills.both = {{ team = ['hero', 'friend'], damage = {} }}"
    assert choice(Fight(pack(SMALL, FRIEND, team.format(8), rules="relay"))).key == "both"
    assert choice(Fight(pack(SMALL, FRIEND, team.format(3), rules="relay"))).verb == "attack"


@pytest.mark.parametrize("rules", ["classic", "duo", "relay"])
def test_thinking_changes_nothing_and_draws_no_dice(rules):
    sly = """
    classes.hero.learns = { sly = 1, hex = 1 }
    skills.sly.damage = "b.gainHp(-5); $gameVariables.setValue(1, 7); Math.random() * 9"
    skills.hex.effects = [
      { do = "add_state", state = "weak", chance = "b.addDebuff(2, 3); Math.random()" },
      { do = "debuff", param = "def" },
    ]
    states.weak.traits = [{ kind = "param_rate", of = "atk", value = 0.5 }]
    """
    fight = Fight(pack(FRIEND, BITER, sly, rules=rules), roll=None)
    choice(fight)
    battle = fight.battle
    before = (
        battle.view(),
        dict(battle.state.variables),
        battle.state.dice.copy().fraction("hit"),
        fight["foe"].stats,
    )

    choice(fight)

    assert (
        battle.view(),
        battle.state.variables,
        battle.state.dice.copy().fraction("hit"),
        fight["foe"].stats,
    ) == before
    assert not battle.state.previewing and not battle.state.events


def test_it_spoils_a_wound_up_move_with_the_weaker_blow_that_does_so():
    puffed = """
    classes.hero.learns.hammer = 1
    skills.hammer = { tags = ["hammer"], damage = 1 }
    skills.pounce = { requires = 'a.stacks("puffed")', damage = 6 }
    enemies.foe = { actions = ["pounce"], states = ["puffed"] }
    [[states.puffed.triggers]]
    on = "hit_taken"
    when = 'tagged("hammer")'
    effects = [{ do = "remove_state", on = "user", state = "puffed" }]
    """
    assert choice(Fight(pack(SMALL, puffed, rules="duo"))).key == "hammer"


def test_it_stuns_for_one_turn_only_if_it_will_be_quick_enough():
    trip = """
    classes.hero.learns.trip = 1
    skills.trip.effects = [{ do = "add_state", state = "tripped" }]
    states.tripped = { restriction = "cannot_move", turns = 1 }
    skills.bite.damage = 60
    """
    assert choice(Fight(pack(BITER, trip))).key == "trip"
    assert choice(Fight(pack(BITER, trip, "enemies.foe.stats.agi = 99"))).key != "trip"


def played(database, policy="smart", **setup):
    battle = Battle(database, make_setup(database, "fight", **setup), reporting=False)
    play_out(battle, make_player(policy))
    return battle


@pytest.mark.parametrize("rules", ["classic", "duo", "relay"])
def test_it_finds_the_skill_that_wins_through_a_script(rules):
    smite = """
    classes.hero.learns.smite = 1
    skills.smite.effects = [{ do = "script", script = "smiting" }]
    scripts.smiting.steps = [{ do = "hurt", on = "troop", amount = 9999 }]
    """
    assert choice(Fight(pack(BITER, smite, rules=rules))).key == "smite"


def test_its_choice_does_not_depend_on_how_the_real_dice_will_fall():
    gamble = "classes.hero.learns.gamble = 1\nskills.gamble = { success = 0.1, damage = 99 }"
    assert {choice(Fight(pack(gamble), roll=roll)).verb for roll in (0.01, 0.99)} == {"attack"}


def test_it_does_not_spare_an_enemy_who_would_rise_again():
    rising = """
    [[enemies.foe.triggers]]
    on = "fallen"
    once_per = "battle"
    effects = [{ do = "revive", amount = 100 }]
    """
    assert played(pack(BITER, "skills.bite.damage = 1", rising), max_turns=12).outcome == "victory"


def test_when_nothing_hurts_the_enemy_it_tries_what_seems_useless():
    puzzle = """
    classes.hero.learns.knock = 1
    skills.knock = { cost = { mp = 1 }, target = "user", effects = [{ do = "add_state", state = "heard" }] }
    states.heard = { expires = "never", stacks = 3 }
    enemies.foe.traits = [{ kind = "damage_taken", value = 'b.stacks("heard") == 3 ? 1 : 0' }]
    """
    assert played(pack(puzzle), max_turns=80).outcome == "victory"


def test_it_ends_a_turn_in_which_it_could_gain_actions_for_ever():
    hurry = """
    classes.hero.learns.hurry = 1
    skills.hurry = { target = "user", effects = [{ do = "actions", amount = 5 }] }
    enemies.foe.tags = ["invulnerable"]
    """
    assert played(pack(hurry, rules="relay"), max_turns=1).outcome == "timeout"


@pytest.mark.parametrize("system", ["active", "wait"])
@pytest.mark.parametrize("policy", ["smart", "expert"])
def test_it_hits_a_weakness_under_time_progress(system, policy):
    weak = "enemies.foe.traits = [{ kind = 'element_rate', of = 'ice', value = 2 }]"
    timed = f"system.dialect = 'mz'\nsystem.battle_system = '{system}'"
    battle = played(pack(FRIEND, BITER, MAGE, weak, timed), policy)
    assert battle.outcome == "victory"
    assert Command("skill", "ice", "e0") in battle.answers


def test_the_expert_oils_an_enemy_before_it_uses_fire():
    oil = """
    classes.hero.learns.oil = 1
    skills.oil.effects = [{ do = "add_state", state = "oiled" }]
    states.oiled = { turns = 2, traits = [{ kind = "element_rate", of = "fire", value = 4 }] }
    enemies.foe.stats.mhp = 100
    """
    battle = played(pack(BITER, MAGE, oil), "expert")
    assert [answer.key for answer in battle.answers if answer.key] == ["oil", "fire"]


def test_it_turns_on_a_summoner_whose_helpers_keep_coming():
    summoner = """
    enemies.foe = { stats = { mhp = 200 }, actions = ["call"] }
    enemies.imp = { stats = { mhp = 15 }, actions = ["bite"] }
    skills.call = { target = "user", effects = [{ do = "summon", enemy = "imp" }] }
    skills.bite.damage = 1
    """
    assert played(pack(summoner), max_turns=40).outcome == "victory"
