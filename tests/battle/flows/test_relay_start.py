"""How a relay battle starts, and starts again."""

import pytest

from tests.battle.casts import BITES, TWO_FOES, asked, foe_uses, knows, notes, pass_turn, relay, trigger, trio
from tui_battle.battle.model.dice import FixedDice
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import Cancel, Choose
from tui_battle.battle.protocol.timing import passed
from tui_battle.text.menus import choice_title

RANDOM_START = 'actors.hero.tags = ["random_start"]'
BOTH_BITE = f'{BITES}\n{TWO_FOES}\nenemies.other.actions = ["bite"]'
WIPES_OUT = foe_uses('damage = 99, target = "all_foes"')
RETRY, REFIT, GIVE_UP = Choose(0), Choose(1), Choose(2)


def story(fight):
    """The steps that a player would notice, in order."""
    steps = []
    for event in fight.told:
        match event:
            case events.PhaseEntered(name) | events.Noted(name):
                steps.append(name)
            case events.ScreenChanged(effect):
                steps.append(effect.seconds)
            case events.StateChanged(_, state):
                steps.append(state.id)
            case events.BattleStarted() | events.Damaged() | events.Moved():
                steps.append(type(event).__name__)
    return steps


def test_a_plain_start_reveals_the_field_pauses_and_hints_at_switching():
    fight = relay()

    assert story(fight) == ["start", "BattleStarted", 0.2, "switch_hint", "player_phase"]
    assert (asked(fight), [member.budget for member in fight.battle.state.heroes]) == ("hero", [1, 1, 1])


def test_with_the_advantage_come_the_extra_action_the_ambush_the_hint_and_the_random_start():
    fight = relay(
        RANDOM_START, 'enemies.foe.position = "air"', opening="party", party=trio(badges=("ambush",)), roll=0
    )

    assert story(fight)[3:] == [
        "advantage", "extra_action", 0.5, "Damaged", "Moved", 0.5, "switch_hint", "attack_up", "player_phase",
    ]  # fmt: skip


def test_a_first_strike_comes_after_the_hint_and_before_the_random_start():
    fight = relay(BITES, RANDOM_START, opening="enemy", roll=0)

    assert story(fight)[3:] == [
        "switch_hint",
        "enemy_first_strike",
        0.15,
        "Damaged",
        "attack_up",
        "player_phase",
    ]


def test_the_advantage_gives_the_first_who_stands_one_more_action_for_one_turn():
    fight = relay(opening="party", party=trio(hp=0))

    assert [member.budget for member in fight.battle.state.party.alive] == [2, 1]
    assert [member.budget for member in pass_turn(fight).battle.state.party.alive] == [1, 1]


def test_each_ambush_medal_takes_one_from_every_enemy_past_defence_but_never_the_last():
    troop = "enemies.foe.stats.def = 5\nenemies.other.stats.mhp = 2"
    fight = relay(TWO_FOES, troop, opening="party", party=trio(badges=("ambush",) * 3))

    assert (fight["foe"].hp, fight["other"].hp) == (47, 1)


def test_an_ambush_needs_the_advantage_and_spares_those_that_never_fall():
    hovers = 'enemies.foe = { position = "air", tags = ["never_falls"] }'

    assert relay(party=trio(badges=("ambush",)))["foe"].hp == 50
    assert relay(hovers, opening="party", party=trio(badges=("ambush",)))["foe"].position == "air"


def test_the_front_enemy_strikes_first_and_in_hard_mode_they_all_do():
    assert relay(BOTH_BITE, opening="enemy").moves() == [("e0", "bite")]
    assert relay(BOTH_BITE, opening="enemy", hard=True).moves() == [("e0", "bite"), ("e1", "bite")]


def test_a_first_strike_can_be_blocked_and_its_script_can_tell():
    fight = relay(foe_uses('damage = "firstStrike ? 9 : 3"'), opening="enemy", block=passed)

    assert pass_turn(fight).damage_to("hero") == [8, 2]


def test_a_medal_prevents_the_first_strike():
    assert relay(BITES, 'actors.back.tags = ["no_surprise"]', opening="enemy").moves() == []


def test_after_a_first_strike_conditions_tick_and_projectiles_advance_but_it_is_not_a_turn():
    ploy = foe_uses(
        'damage = 1, effects = [{ do = "add_state", state = "poison" }, { do = "launch", skill = "bite" }]'
    )
    fight = relay(ploy, trigger("actors.hero", "turn_end", '{ do = "gold", amount = 1 }'), opening="enemy")

    assert (fight.damage_to("hero"), fight["hero"].state_turns["poison"]) == ([1, 1], 1)
    assert [shot.turns for shot in fight.battle.state.projectiles] == [1]
    assert (fight.battle.turn, fight.battle.state.gold) == (1, 0)


def test_the_party_can_lose_to_a_first_strike_and_nobody_strikes_the_fallen():
    fight = relay(BOTH_BITE, WIPES_OUT, opening="enemy", hard=True)

    assert (fight.battle.outcome, fight.moves()) == ("defeat", [("e0", "ploy")])
    assert "rested" not in notes(fight)


def test_after_a_first_strike_an_enemy_is_fresh_and_keeps_all_its_moves():  # B1
    fight = relay(BITES, 'enemies.foe.traits = [{ kind = "moves" }]', opening="enemy")

    assert pass_turn(fight).damage_to("hero") == [3, 3, 2]


def test_conditions_with_no_turns_left_are_dropped_and_the_rest_show_as_icons():
    fight = relay(party=trio(states=(("poison", 0), ("attack_up", 2))))

    assert [(icon.state.id, icon.turns) for icon in fight.battle.view().party[0].states] == [("attack_up", 2)]


def random_start(place, *texts):
    hero = relay(RANDOM_START, *texts, roll=(place + 0.5) / 16)["hero"]
    return next(((state.id, hero.state_turns[state.id]) for state in hero.states), ("actions", hero.budget))


def test_the_random_start_has_sixteen_weights():
    assert [random_start(place) for place in range(16)] == [
        *[("attack_up", 2)] * 3,
        *[("defence_up", 2)] * 3,
        *[("charge", 3)] * 2,
        *[("poison", 2)] * 2,
        *[("actions", 2)] * 2,
        *[("hp_regen", 2)] * 2,
        *[("tp_regen", 2)] * 2,
    ]


@pytest.mark.parametrize(
    "immunity",
    [
        'kind = "state_resist", of = "poison"',
        'kind = "state_resist", of = "bad"',
        'kind = "state_rate", of = "poison", value = 0',
    ],
)
def test_a_member_immune_to_poison_gets_a_charge_instead(immunity):
    assert random_start(8, f"actors.hero.traits = [{{ {immunity} }}]")[0] == "charge"


def test_with_lasting_poison_the_random_starts_poison_never_ends():
    fight = relay('actors.hero.tags = ["random_start", "lasting_poison"]', roll=8.5 / 16)

    assert [(icon.state.id, icon.turns) for icon in pass_turn(fight, 5).battle.view().party[0].states] == [
        ("poison", None)
    ]


def test_only_those_who_wear_the_medal_roll():
    assert [bool(member.states) for member in relay(RANDOM_START, roll=0).battle.state.heroes] == [
        True,
        False,
        False,
    ]


# Retrying


def test_defeat_offers_a_retry_a_change_of_medals_or_giving_up():
    fight = pass_turn(relay(WIPES_OUT, can_retry=True))
    assert [option.verb for option in fight.options()] == ["retry", "refit", "give_up"]

    fight.answer(GIVE_UP)

    assert (fight.battle.outcome, fight.battle.game_over) == ("defeat", True)


def test_an_encounter_that_may_be_lost_simply_returns():
    fight = pass_turn(relay(WIPES_OUT, "troops.fight.can_lose = true", can_retry=True))

    assert (fight.battle.outcome, fight.battle.game_over, fight["hero"].hp) == ("defeat", False, 1)


@pytest.mark.parametrize("opening", ["normal", "party", "enemy"])
def test_a_retry_begins_from_exactly_the_saved_state(opening):
    mayhem = knows("""damage = 1, cost.tp = 4, effects = [
        { do = "add_state", state = "numb", turns = 1 }, { do = "remove_state", state = "plating" },
        { do = "launch", skill = "bite", turns = 5 }, { do = "grow", on = "party", param = "atk" },
        { do = "switch", ids = ["lit"] }, { do = "variable", ids = ["n"], value = 3 },
        { do = "gold", amount = 5 }, { do = "summon", enemy = "other" }, { do = "transform", enemy = "king" },
    ]""")
    foes = f"""{BITES}\n{TWO_FOES}\nenemies.foe.states = ["guard_stance"]
        skills.doom = {{ damage = 99, target = "all_foes" }}
        enemies.king = {{ stats.mhp = 70, tags = ["flippable"], actions = ["doom"] }}"""
    start = trio(hp=15, states=(("attack_up", 3),), badges=("ambush",)) | {
        "bag": {"tonic": 2},
        "pools": {"tp": 7},
    }
    fight = relay(mayhem, foes, party=start, opening=opening, can_retry=True)
    battle = fight.battle

    def state():
        return (
            battle.view(),
            battle.party_after(),
            [foe.resistance for foe in battle.state.foes],
            battle.state.projectiles[:],
        )

    saved = battle.view(), battle.party_after(), [{}, {}], []
    pass_turn(fight.do("rotate").do("item", "tonic").do("skill", "trick"), 2)
    assert all(now != then for now, then in zip(state(), saved, strict=True))

    fight.answer(RETRY)

    assert state() == saved
    assert asked(fight) == "hero"


def test_a_retry_keeps_an_opening_that_was_rolled_but_rolls_the_random_start_again():
    fight = pass_turn(relay(WIPES_OUT, RANDOM_START, opening="random", roll=0.01, can_retry=True))
    fight.battle.state.dice = FixedDice(0.99)

    fight.answer(RETRY)

    assert [start.opening for start in fight.events(events.BattleStarted)] == ["party", "party"]
    assert list(fight["hero"].stacks) == ["tp_regen"]


MEDALS = """
equipment.heart = { kind = "badge", points = 4, stats.mhp = 10 }
equipment.wary = { kind = "badge", points = 2, tags = ["no_surprise"] }
"""


MORE_TP = 'equipment.heart.traits = [{ kind = "pool_max", of = "tp", value = 5 }]'


def refitting(**options):
    party = trio(hp=25, badges=("heart",)) | {"bag": {"wary": 1, "tonic": 1}, "pools": {"tp": 15}}
    fight = pass_turn(relay(WIPES_OUT, MEDALS, MORE_TP, party=party, can_retry=True, **options))
    fight.answer(REFIT)
    return fight


def test_medals_are_changed_within_the_budget():
    fight = refitting()

    assert choice_title(fight.battle.database, fight.request) == "Medals: 1 MP free"
    assert [(option.label, option.refusal) for option in fight.options()[:3]] == [
        ("Done", ""),
        ("Hero: take off Heart", ""),
        ("Hero: wear Wary", "Not enough points."),
    ]


def test_a_refit_takes_effect_on_the_retry_and_caps_hp_and_tp():
    fight = refitting(opening="enemy")
    fight.answer(Choose(1))
    fight.answer(Choose([option.label for option in fight.options()].index("Mid: wear Wary")))

    fight.answer(Choose(0))

    assert (fight["hero"].hp, fight.battle.state.pools["tp"], asked(fight)) == (20, 10, "hero")
    assert fight.battle.party_after().bag == {"heart": 1, "tonic": 1}


def test_leaving_the_refit_retries_as_things_are():
    fight = refitting()

    fight.answer(Cancel())

    assert (fight["hero"].hp, asked(fight)) == (25, "hero")
