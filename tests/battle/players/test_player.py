from collections import Counter

import pytest

from tests.battle.generated import generated_pack
from tests.battle.kit import pack
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import POLICIES, make_player, play_out
from tui_battle.battle.protocol.events import ActionStarted
from tui_battle.battle.protocol.requests import TimingRequest
from tui_battle.battle.roster import make_setup
from tui_battle.database.model.prompts import Block, Strike
from tui_battle.lab.matchup import events_of

SKILLS = """
classes.hero.learns = { second = 1, first = 1, dear = 1 }
skills.first.damage = 1
skills.dear = { damage = 1, cost = { mp = 99 } }
skills.second.damage = 30
enemies.foe.stats.mhp = 999
"""
DEADLY = "skills.bite.damage = 40\nenemies.foe = { actions = ['bite'], stats = { mhp = 999 } }"


def moves(policy, turns, content=SKILLS):
    battle = Battle(pack(content), make_setup(pack(content), "fight", max_turns=turns))
    told = events_of(battle, make_player(policy))
    return [event.skill.id for event in told if isinstance(event, ActionStarted) and event.user == "ahero"]


def test_attack_only_attacks():
    assert moves("attack", 2) == ["attack", "attack"]


def test_rotate_goes_round_attack_the_usable_skills_and_guard():
    assert moves("rotate", 5) == ["attack", "first", "second", "guard", "attack"]


def test_repeat_gives_its_first_order_until_it_is_refused_and_then_attacks():
    content = """
    classes.hero.learns = { weak = 1, strong = 1 }
    skills.weak.damage = 40
    skills.strong = { damage = 200, cost = { mp = 10 } }
    enemies.foe.stats.mhp = 999
    """
    assert moves("smart", 3, content)[2] == "weak"
    assert moves("repeat", 4, content) == ["strong", "strong", "attack", "attack"]


@pytest.mark.parametrize("accuracy", [0, 0.7, 1])
def test_a_bot_passes_prompts_at_its_accuracy(accuracy):
    bot, request = make_player("attack", 1, accuracy), TimingRequest(Strike(), 0, "ahero", (), None)
    passes = sum(bot.press(request).success for _ in range(1000))
    assert passes == pytest.approx(accuracy * 1000, abs=40 if 0 < accuracy < 1 else 0)


def grades(prompt, accuracy):
    bot, request = make_player("attack", 1, accuracy), TimingRequest(prompt, 0, "e0", (), None, True)
    return Counter(bot.press(request).grade for _ in range(1000))


def test_a_passed_block_is_a_super_block_at_the_bots_accuracy():
    expected = {"miss": 300, "good": 210, "perfect": 490}
    assert grades(Block(perfect_ms=100), 0.7) == pytest.approx(expected, abs=40)


def test_at_accuracy_1_every_press_gets_the_best_grade_that_its_prompt_has():
    assert grades(Block(perfect_ms=100), 1) == {"perfect": 1000}
    assert grades(Block(), 1) == {"good": 1000}


@pytest.mark.parametrize("rules", ["classic", "duo", "relay"])
@pytest.mark.parametrize("policy", POLICIES)
def test_every_policy_plays_every_rule_set_to_the_end_alike_each_time_and_never_retries(rules, policy):
    database = pack(DEADLY, rules=rules)
    setup = make_setup(database, "fight", can_retry=True, can_escape=False)
    battles = [Battle(database, setup, reporting) for reporting in (True, False)]
    for battle in battles:
        play_out(battle, make_player(policy, 5, 0.5))

    assert battles[0].outcome == "defeat"
    assert battles[0].answers == battles[1].answers


@pytest.mark.parametrize("rules", ["classic", "duo", "relay"])
@pytest.mark.parametrize("policy", ["attack", "rotate", "repeat", "smart"])
def test_a_bot_gives_only_legal_answers_and_never_dithers_whatever_the_content(rules, policy):
    for seed in range(15):
        database = generated_pack(seed, rules)
        battle = Battle(database, make_setup(database, "fight", seed=seed, max_turns=6), reporting=False)
        bot = make_player(policy, seed, 0.7)
        battle.advance()
        while not battle.over and len(battle.answers) < 10_000:
            battle.answer(bot.decide(battle))
            battle.advance()
        assert battle.over, seed
