import math
import random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.ui.battle.arena import DUO, asked, battle, database, fight, told
from tests.ui.kit import play
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.events import Said
from tui_battle.battle.protocol.requests import Choose, Command, Edit, TimeUp
from tui_battle.text.narration import Sentence
from tui_battle.ui.battle.screen import BattleScreen

BOTH_ATTACK = ["enter"] * 5
SWEEP = ["enter", "4", "2"]
STOMP = ["enter", "6", "1", "2"]


async def seconds_until(player, sentence):
    start = player.clock.now
    await player.until(lambda: sentence in told(player), step=1 / 30)
    return player.clock.now - start


async def test_a_battle_is_won_and_returns_itself_once_the_rewards_are_read():
    results = []
    async with fight("imp") as player:
        await player.app.push_screen(screen := BattleScreen(battle()), results.append)
        await asked(await asked(await player.settle()), *SWEEP)
        assert "Victory" in player.text and "Gained 60 EXP." in player.text
        await player.press("enter")
    assert results == [screen.battle]


async def test_a_key_meant_to_hurry_does_not_dismiss_the_rewards():
    async with fight(speed="normal") as player:
        await player.press(*SWEEP)
        await player.hold("enter", 4, every=0.2)
        assert "Gained" in player.text
        await player.wait(1, step=1)
        await player.burst("enter")
        assert (await player.wait(1, step=0.5)).has_quit


async def test_a_key_held_through_a_round_does_not_begin_the_next():
    async with fight(speed="fast") as player:
        await player.press(*BOTH_ATTACK)
        given = len(player.screen.battle.answers)
        await player.hold("enter", 2.5, every=0.1)
        assert "Turn 2" in player.text and player.screen.battle.answers[given:] == [Command("fight")]


async def test_the_turn_order_names_those_who_are_still_to_act():
    async with fight(speed="normal") as player:
        await player.press(*BOTH_ATTACK)
        assert "Next Pim › Slug" in (await player.wait(0.1)).text


async def test_a_battle_can_be_lost():
    async with fight("ogre") as player:
        assert "Defeat" in (await asked(await asked(player, *BOTH_ATTACK[:3]), "r", "r")).text


async def test_a_battle_can_be_fled():
    async with fight() as player:
        assert "Escaped" in (await asked(player, "2")).text
        assert player.screen.controller.stage.figure("amaren").visibility == "hidden"


async def test_gauges_and_inspect_show_the_callback_being_played_and_not_the_engines_later_state():
    async with fight(speed="normal") as player:
        screen = (await player.press(*BOTH_ATTACK)).screen
        assert (screen.battle.state.battlers["e0"].hp, screen.controller.stage.figure("e0").hp) == (20, 40)
        assert (await player.press("i")).screen.menu.entries[0].detail == "40/40"
        await player.press("escape")
        await player.until("takes 20 damage")
        assert screen.controller.stage.figure("e0").hp == 20


@pytest.mark.parametrize(("keys", "least", "most"), [([], 0.8, 1.3), (["q"], 0, 0.5), (["enter"], 0, 0.5)])
async def test_a_plain_attack_takes_about_a_second_and_any_key_hurries_it(keys, least, most):
    async with fight(speed="normal") as player:
        assert least < await seconds_until(await player.press(*BOTH_ATTACK, *keys), "Pim attacks!") < most


async def test_speed_changes_nothing_that_happens():
    logs = []
    for speed in ("fast", "instant"):
        async with fight(speed=speed) as player:
            logs.append(told(await asked(player, *BOTH_ATTACK)))
    assert logs[0] == logs[1]


async def test_the_status_window_slides_to_the_centre_while_actions_play():
    async with fight(speed="normal") as player:
        status = player.screen.panels.status
        await player.press(*BOTH_ATTACK)
        assert 70 < status.region.right <= 80
        await player.wait(0.3)
        assert abs(status.region.x - (80 - status.region.right)) <= 1


async def test_the_log_keeps_an_actions_heading_in_sight_while_its_results_scroll():
    async with fight(speed="normal") as player:
        await player.press(*SWEEP)
        assert "Maren uses Sweep!" in (await player.until("Slug B takes", step=0.1)).text


async def test_a_log_of_two_rows_runs_an_actions_results_on_after_it():
    async with fight(speed="normal") as player:
        await player.press("enter", "3", "1", "2")
        await player.until("weak spot")
        assert "uses Spark!" in player.lines[player.find("weak spot")[1]]


async def test_the_log_scrolls_back_by_key_and_by_wheel():
    async with fight() as player:
        await asked(await asked(player, *BOTH_ATTACK), "r", "r")
        for number in range(20):
            player.screen.controller.log.add_text(Sentence(f"Line {number}", "text"))
        assert "Slug appears!" not in (await player.press("pageup")).text
        assert "Slug appears!" in (await player.press("home")).text
        assert "Slug appears!" not in (await player.press("escape")).text
        assert "Line 5" in (await player.point("wheel_up", 40, 5)).text


async def test_a_pause_stops_the_battle_where_it_is():
    async with fight(speed="normal") as player:
        await player.press(*BOTH_ATTACK)
        before = told(await player.wait(0.2))
        await player.press("p")
        await player.wait(30, step=10)
        assert told(await player.press("p")) == before


async def test_the_battle_timer_aborts_even_while_a_menu_is_open():
    async with fight("timed") as player:
        await player.press("enter", "enter")
        assert "0:15" in (await player.wait(5, step=1)).text
        await player.wait(16, step=1)
        assert isinstance(player.screen.battle.answers[-1], TimeUp)
        assert player.screen.battle.outcome == "abort"
        assert "Time has run out." in (await player.wait(2, step=1)).text


async def test_the_battle_timer_stands_still_while_the_terminal_is_too_small():
    async with fight("timed") as player:
        await player.resize(40, 10)
        await player.wait(60, step=30)
        assert "0:20" in (await player.resize(80, 24)).text


async def test_an_opening_speech_passes_by_itself_and_a_later_one_waits_for_a_key():
    async with fight("talker") as player:
        assert "Halt, Maren! The toll is five G." in player.text
        await player.press("2", "4", "up", "enter")
        await player.wait(20, step=2)
        assert "Only 41?" in player.text and player.screen.controller.message.unread
        assert player.screen.battle.answers == [Choose(1), Choose(41)]


async def test_a_number_can_be_pasted():
    async with fight("talker") as player:
        await player.press("2")
        await player.paste("37\n")
        assert (await player.press("enter")).screen.battle.answers[-1] == Choose(37)


@pytest.mark.parametrize(("early_by", "damage"), [(0.02, 30), (0.6, 5)])
async def test_an_action_command_is_judged_by_when_the_key_was_pressed(early_by, damage):
    async with fight() as player:
        await player.press(*STOMP)
        impact = player.screen.controller.prompting.prompt.impacts[0]
        await player.wait(impact - player.clock.now - early_by, step=0.3)
        assert f"Slug A takes {damage} damage." in told(await asked(player, "space"))


async def test_the_hero_lands_as_the_marker_arrives_even_after_a_pause():
    async with fight(speed="fast") as player:
        controller = (await player.press(*STOMP)).screen.controller
        await player.until(lambda: controller.prompting)
        for seconds in (0.6, 5):
            await player.wait(seconds, step=1)
            await player.press("p")
        left = controller.prompting.prompt.impacts[0] - player.clock.now
        assert left > 0.8
        assert await player.wait(left - 0.02, step=0.1) and controller.stage.is_moving(controller.clock.now)
        assert await player.wait(0.03) and not controller.stage.is_moving(controller.clock.now)


async def test_with_timing_off_no_prompt_is_shown():
    async with fight(timing="off") as player:
        assert "Slug A takes 30 damage." in told(await asked(player, *STOMP))


async def test_a_bot_plays_to_the_end_and_every_answer_is_reported():
    played, heard = battle("talker"), []
    async with play(BattleScreen(played, make_player("smart"), heard.append), speed="instant") as player:
        await asked(player)
    assert played.outcome == "victory"
    assert heard == played.answers


async def test_a_battle_resumed_after_any_answer_plays_on_to_the_same_end():
    async with fight(timing="off") as player:
        whole = (await asked(await asked(player, *STOMP), "4", "2")).screen.battle
        assert whole.over
        for given in range(len(whole.answers) + 1):
            resumed = Battle.resumed(database(), whole.setup, whole.answers[:given], watched=True)
            await player.app.switch_screen(BattleScreen(resumed, make_player("attack")))
            assert "Victory" in (await asked(await player.settle())).text


async def test_an_edit_leaves_the_menu_waiting():
    async with fight() as player:
        (await player.press("enter")).screen.answer(Edit("variable", "1", 7))
        assert "Attack" in (await player.wait(0.1)).text


async def test_a_menu_asks_for_few_frames():
    async with fight(speed="normal") as player:
        await player.wait(2, step=0.5)
        assert (
            0.01
            < max(
                player.screen.advance(player.clock.now + n / 10) - player.clock.now - n / 10 for n in range(5)
            )
            < math.inf
        )


async def test_a_battle_that_ends_on_a_wait_says_how_to_go_on():
    played = battle("slug", DUO)
    async with play(BattleScreen(played, make_player("attack")), timing="off", speed="fast") as player:
        await player.until(lambda: player.screen.controller.finished, step=0.5)
        assert "Continue" in player.lines[-1]


@pytest.mark.parametrize("troop", ["slugs", "talker", "timed"])
async def test_a_monkey_finds_no_crash_and_no_ragged_row(troop):
    dice = random.Random(troop)
    keys = ["enter"] * 6 + ["up", "down", "left", "escape", "2", "4", "r", "pageup", "space", "end", "i", "?"]
    async with fight(troop, speed="fast") as player:
        for _ in range(60):
            width, height = player.app.size
            match dice.randrange(10):
                case 0:
                    await player.resize(*dice.choice([(80, 24), (80, 24), (81, 30), (100, 36), (20, 5)]))
                case 1 | 2:
                    gesture = dice.choice(["hover", "click", "wheel_up", "wheel_down"])
                    await player.point(gesture, dice.randrange(width), dice.randrange(height))
                case 3 | 4:
                    await player.wait(0.6, step=0.3)
                case _:
                    await player.press(dice.choice(keys))
            if player.has_quit:
                break
            assert {strip.cell_length for strip in player.strips} == {player.app.size.width}


async def test_the_history_stays_where_it_was_scrolled_to_as_lines_are_added():
    async with fight() as player:
        controller = player.screen.controller
        for number in range(60):
            controller.log.add_text(Sentence(f"Line {number}", "text"))
        before = (await player.press("pageup", "pageup")).text
        controller.log.add_text(Sentence("One more", "text"))
        controller.touch()
        assert (await player.settle()).text == before and "Line 30" in before
        assert "One more" in (await player.press("pagedown", "pagedown")).text


async def test_a_bot_that_thinks_long_gives_one_order_a_frame():
    def decide(fought):
        player.clock.now += 0.02
        return make_player("attack").decide(fought)

    async with fight() as player:
        controller = player.screen.controller
        controller.player, controller.windows.current = SimpleNamespace(decide=decide), None
        controller.advance(player.clock.now)
        assert len(controller.battle.answers) == 1


@pytest.mark.parametrize("is_lesson", [True, False])
async def test_a_lessons_last_words_stay_up_until_its_orders_are_played(is_lesson):
    lesson = Battle(database(), replace(battle().setup, pays=not is_lesson), watched=True)
    async with fight(lesson) as player:
        player.screen.controller._queue([Said("Pick Attack, twice.", "Rook")])
        player.screen.windows.current = None  # asked again once it has been said
        await asked(player)
        assert ("Pick Attack, twice." in (await player.press("enter")).lines[0]) == is_lesson
        await (await player.press(*BOTH_ATTACK[1:])).until("Turn 2")
        assert "Pick Attack" not in player.lines[0]
