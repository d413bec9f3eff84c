"""Parries, perfect moves, chains, flourishes, the chosen first strike, and drills."""

import pytest

from tests.battle.kit import Fight, pack
from tui_battle.battle.players.player import Player
from tui_battle.battle.protocol import events
from tui_battle.battle.protocol.requests import (
    Cancel,
    ChoiceRequest,
    Choose,
    Command,
    CommandRequest,
    Timing,
    TimingRequest,
)
from tui_battle.battle.protocol.timing import automatic, failed, passed
from tui_battle.database.model.prompts import Block, Flourish, Strike

BITES = """
skills.bite = { damage = 10, effects = [{ do = "add_state", state = "poison" }] }
enemies.foe.actions = ["bite"]
"""
PARRIES = "system.timing.parry = { risk = 2 }"
POGO = """
skills.pogo.damage = "hit < 2 ? 3 : 1"
skills.pogo.command = { kind = "chain", par = 3, window_ms = 200, shrink_ms = 50 }
classes.hero.learns = { pogo = 1 }
"""
FLOURISHES = "system.timing.flourish.gain = { star = 3 }"
GOOD, PERFECT = Timing("good", 1, 1), Timing("perfect", 1, 1)
PARRY, MISSED_PARRY = Timing("perfect", 1, 1, parry=True), Timing(parry=True)


def duo(*texts, **setup):
    return Fight(pack(*texts, rules="duo"), **setup)


def bitten(answer, *texts):
    return duo(BITES, *texts, block=lambda prompt: answer).do("pass")


def test_a_parry_cancels_the_blow_and_its_state():
    fight = bitten(PARRY, PARRIES)

    assert (fight["hero"].hp, list(fight["hero"].stacks)) == (100, [])
    assert fight.events(events.Missed) == [events.Missed("ahero", "parry")]


def test_a_missed_parry_costs_more_than_no_press():
    assert [bitten(answer, PARRIES).damage_to("hero")[0] for answer in (Timing(), MISSED_PARRY)] == [10, 12]


def test_a_parry_sets_off_what_answers_a_block():
    riposte = """actors.hero.triggers = [
        { on = "blocked", when = "parried", effects = [{ do = "hurt", amount = 4 }] }]"""

    assert [bitten(answer, PARRIES, riposte).damage_to("foe") for answer in (PARRY, GOOD)] == [[4], []]


@pytest.mark.parametrize("rules", ["", """system.timing.parry.when = 'b.kind != "foe"' """])
def test_where_there_is_no_parry_the_answer_is_only_a_block(rules):
    assert bitten(PARRY, rules).damage_to("hero") == [9]


@pytest.mark.parametrize(
    ("rules", "answer", "taken"), [("duo", GOOD, 7), ("relay", GOOD, 7), ("relay", PERFECT, 4)]
)
def test_a_block_takes_its_share_off_a_big_blow(rules, answer, taken):
    fight = Fight(pack(BITES, "system.timing.block_share = 0.3", rules=rules), block=lambda prompt: answer)

    assert fight.do("pass").damage_to("hero") == [taken]


@pytest.mark.parametrize(("rules", "dealt"), [("system.timing.perfect_ms = 70", [11, 10]), ("", [10, 10])])
def test_a_perfect_press_adds_to_the_first_hit(rules, dealt):
    assert duo(rules, timing=lambda prompt: PERFECT).do("attack").damage_to("foe") == dealt


def test_a_chain_deals_each_hit_before_it_asks_again_and_its_windows_shrink():
    fight, seen = duo(POGO, timing=None).do("skill", "pogo"), []
    for _ in range(6):
        seen.append((fight.request.prompt.window_ms, len(fight.damage_to("foe"))))
        fight.answer(GOOD)
    fight.answer(Timing())

    assert seen == [(200, 0), (150, 1), (100, 2), (60, 3), (60, 4), (60, 5)]
    assert fight.damage_to("foe") == [3, 3, 1, 1, 1, 1, 1]


def test_those_who_do_not_play_a_chain_stop_at_its_par():
    assert duo(POGO).do("skill", "pogo").damage_to("foe") == [3, 3, 1, 1]


def test_a_chain_ends_when_its_target_falls():
    fight = duo(POGO, "enemies.foe.stats.mhp = 5", timing=lambda prompt: GOOD).do("skill", "pogo")

    assert (len(fight.battle.answers), fight.battle.outcome) == (4, "victory")


def test_a_chain_with_several_targets_goes_along_the_line():
    fight = duo(POGO, 'skills.pogo.target = "all_foes"\ntroops.fight.members = ["foe", "foe", "foe"]')

    hits = fight.do("skill", "pogo").events(events.Damaged)

    assert [(hit.target, hit.amount) for hit in hits] == [("e0", 3), ("e1", 3), ("e2", 1)]


@pytest.mark.parametrize(
    ("move", "flourish", "gained"), [(passed, passed, 3), (passed, failed, 0), (failed, passed, 0)]
)
def test_a_flourish_after_a_timed_move_fills_its_pool(move, flourish, gained):
    def hands(prompt):
        return (flourish if isinstance(prompt, Flourish) else move)(prompt)

    with_it, without = (duo(rules, timing=hands).do("attack") for rules in (FLOURISHES, ""))

    assert with_it.battle.state.pools["star"] - without.battle.state.pools["star"] == gained


def test_a_bot_parries_a_passed_block_with_chance_accuracy():
    request = TimingRequest(Block(), 0, "e0", ("ahero",), None, defending=True, harder_ms=90)
    bot = Player(accuracy=0.7)

    answers = [bot.press(request) for _ in range(1000)]

    assert answers.count(PARRY) == pytest.approx(490, abs=45)
    assert answers.count(GOOD) == pytest.approx(210, abs=45)
    assert Player(accuracy=1).press(request) == PARRY


def test_with_timing_off_half_of_the_harder_presses_are_made():
    answers = [
        automatic(TimingRequest(Strike(), seed, "ahero", (), None, harder_ms=70)) for seed in range(10)
    ]

    assert (answers.count(PERFECT), answers.count(GOOD)) == (5, 5)


def test_with_timing_off_every_block_that_can_be_a_super_block_is_one():
    def answers(block):
        return {automatic(TimingRequest(block, seed, "e0", ("ahero",), None, True)) for seed in range(4)}

    assert (answers(Block(perfect_ms=100)), answers(Block(perfect_ms=0))) == ({PERFECT}, {GOOD})


def test_the_player_chooses_the_first_strike_and_still_has_the_first_turn():
    fight = duo(POGO, "system.chooses_first_strike = true", opening="party")
    assert fight.battle.refusal(Command("escape"))
    assert fight.battle.fork().request == fight.request

    fight.answer(Command("attack"))
    fight.answer(Cancel())
    fight.do("skill", "pogo")

    assert (fight.moves(), fight.battle.turn, fight.request) == (
        [("ahero", "pogo")],
        1,
        CommandRequest("ahero"),
    )


def test_a_first_strike_can_be_passed_up():
    fight = duo("system.chooses_first_strike = true", opening="party").do("pass")

    assert (fight.moves(), fight.battle.turn) == ([], 1)


def drilled(step, *texts, **setup):
    return duo(BITES, *texts, f'troops.fight.pages = [{{ steps = [{{ do = "drill", {step} }}] }}]', **setup)


def test_a_drill_repeats_without_harm_until_it_is_passed():
    fight = drilled('skill = "bite"', "classes.hero.stats.mhp = 5", block=None)
    for _ in range(3):
        fight.answer(Timing())
        assert (fight["hero"].hp, list(fight["hero"].stacks)) == (5, [])
        fight.answer(Choose(0))
    fight.answer(GOOD)

    assert (fight.moves(), fight["hero"].hp, fight.request) == (
        [("e0", "bite")] * 4,
        5,
        CommandRequest("ahero"),
    )


def test_a_drill_can_be_skipped():
    fight = drilled('skill = "bite", needs = "perfect"', PARRIES, block=passed)
    assert isinstance(fight.request, ChoiceRequest)

    fight.answer(Choose(1))

    assert isinstance(fight.request, CommandRequest)


def test_a_drill_brings_only_the_press_that_it_teaches():
    fight = drilled('hero = "hero"', FLOURISHES, "system.timing.perfect_ms = 70", timing=None)
    assert (fight.request.lesson, fight.request.harder_ms) == (True, 0)

    fight.answer(GOOD)

    assert (fight["foe"].hp, fight.request) == (100, CommandRequest("ahero"))


def test_a_drill_of_a_move_that_the_hero_lacks_is_left_out():
    assert drilled('hero = "hero", skill = "bite"').moves() == []
