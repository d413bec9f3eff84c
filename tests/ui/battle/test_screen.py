import math
import random

import pytest

from tests.ui.battle.arena import asked, battle, database, fight, told
from tests.ui.kit import Seat
from tui_battle.battle.manager import Battle
from tui_battle.battle.players import make_player
from tui_battle.battle.protocol.requests import Choose, Edit, TimeUp
from tui_battle.battle.roster import make_setup
from tui_battle.database.loading import load
from tui_battle.ui.battle.screen import BattleScreen

BOTH_ATTACK = ["enter"] * 5
STOMP = ["enter", "2", "4", "1", "3"]


def seconds_until(seat, wanted):
    start = seat.clock.now
    seat.until(wanted, step=1 / 30)
    return seat.clock.now - start


def test_a_battle_is_won_and_closes_with_itself_once_the_rewards_are_read():
    seat = asked(fight().press("enter", "2", "2", "3"))
    screen, results = seat.screen, []
    screen.then = results.append
    assert "Victory" in seat.text and "Gained 60 EXP." in seat.text
    assert seat.press("enter").has_quit
    assert results == [screen.battle]


def test_a_key_meant_to_hurry_does_not_dismiss_the_rewards():
    seat = asked(fight(speed="normal").press("enter", "2", "2", "3"))
    assert "Gained" in seat.press("enter").wait(1, step=0.5).text
    assert seat.press("enter").wait(1, step=0.5).has_quit


def test_the_turn_order_names_those_who_are_still_to_act():
    assert "Next Pim › Slug" in fight(speed="normal").press(*BOTH_ATTACK).wait(0.1).text


def test_a_battle_can_be_lost():
    seat = asked(asked(fight("ogre").press(*BOTH_ATTACK)).press("r"))
    assert "Defeat" in seat.text


def test_a_battle_can_be_fled():
    seat = asked(fight().press("2"))
    assert "Escaped" in seat.text
    assert seat.screen.conductor.stage.figure("amaren").visibility == "hidden"


def test_gauges_show_the_callback_being_played_and_not_the_engines_later_state():
    seat = fight(speed="normal").press(*BOTH_ATTACK)
    stage = seat.screen.conductor.stage
    assert (seat.screen.battle.state.battlers["e0"].hp, stage.figure("e0").hp) == (20, 40)
    seat.until("takes 20 damage")
    assert stage.figure("e0").hp == 20


def test_a_plain_attack_takes_about_a_second_and_any_key_hurries_it():
    calm, hurried = (fight(speed="normal").press(*BOTH_ATTACK) for _ in range(2))
    assert 0.8 < seconds_until(calm, "Pim attacks!") < 1.3
    assert seconds_until(hurried.press("q"), "Pim attacks!") < 0.5


def test_speed_changes_nothing_that_happens():
    slow, instant = (asked(fight(speed=speed).press(*BOTH_ATTACK)) for speed in ("fast", "instant"))
    assert told(slow) == told(instant)


def test_the_status_window_slides_to_the_centre_while_actions_play():
    seat = fight(speed="normal")
    status = seat.screen.panels.status
    assert status.box.right == 80
    seat.press(*BOTH_ATTACK).wait(0.3)
    assert abs(status.box.x - (80 - status.box.right)) <= 1


def test_the_log_keeps_an_actions_heading_in_sight_while_its_results_scroll():
    seat = fight(speed="normal").press("enter", "2", "2", "3").until("Slug B takes", step=0.05)
    assert "Maren uses Sweep!" in seat.text


def test_the_log_scrolls_back_by_key_and_by_wheel():
    seat = asked(asked(fight().press(*BOTH_ATTACK)).press("r"))
    assert "Slug appears!" in seat.press("pageup", "home").text
    assert "Slug appears!" not in seat.press("escape").text
    assert "Maren attacks!" in seat.point("wheel_up", 40, 5).text


def test_a_pause_stops_the_battle_where_it_is():
    seat = fight(speed="normal").press(*BOTH_ATTACK).wait(0.2)
    before = told(seat)
    seat.press("p").wait(30, step=10).press("p")
    assert told(seat) == before


def test_the_battle_timer_aborts_even_while_a_menu_is_open():
    seat = fight("timed").press("enter", "enter").wait(5, step=1)
    assert "0:15" in seat.text
    seat.wait(16, step=1)
    assert isinstance(seat.screen.battle.answers[-1], TimeUp)
    assert seat.screen.battle.outcome == "abort"
    assert "Time has run out." in seat.wait(2, step=1).text


def test_the_battle_timer_stands_still_while_the_terminal_is_too_small():
    seat = fight("timed").resize(40, 10).wait(60, step=30).resize(80, 24)
    assert "0:20" in seat.text


def test_an_opening_speech_passes_by_itself_and_a_later_one_waits_for_a_key():
    seat = fight("talker")
    assert "Halt, Maren! The toll is five G." in seat.text
    seat.press("2", "4", "up", "enter").wait(20, step=1)
    assert "Only 41?" in seat.text and seat.screen.conductor.message.unread
    assert seat.screen.battle.answers == [Choose(1), Choose(41)]


@pytest.mark.parametrize(("early_by", "damage"), [(0.02, 30), (0.6, 5)])
def test_an_action_command_is_judged_by_when_the_key_was_pressed(early_by, damage):
    seat = fight().press(*STOMP)
    impact = seat.screen.conductor.prompting.prompt.impacts[0]
    asked(seat.wait(impact - seat.clock.now - early_by).press("space"))
    assert f"Slug A takes {damage} damage." in told(seat)


def test_the_hero_lands_as_the_marker_arrives_even_after_a_pause():
    seat = fight(speed="fast").press(*STOMP)
    conductor = seat.screen.conductor
    seat.until(lambda: conductor.prompting).wait(0.6).press("p").wait(5, step=5).press("p")
    left = conductor.prompting.prompt.impacts[0] - seat.clock.now
    assert left > 0.8
    assert seat.wait(left - 0.02) and conductor.stage.is_moving(conductor.tempo.now)
    assert seat.wait(0.03) and not conductor.stage.is_moving(conductor.tempo.now)


def test_with_timing_off_no_prompt_is_shown():
    assert "Slug A takes 30 damage." in told(asked(fight(timing="off").press(*STOMP)))


def test_a_bot_plays_to_the_end_and_every_answer_is_reported():
    played, heard = battle("talker"), []
    asked(Seat(BattleScreen(played, make_player("smart"), heard.append), speed="instant"))
    assert played.outcome == "victory"
    assert heard == played.answers


def test_a_battle_resumed_after_any_answer_plays_on_to_the_same_end():
    whole = asked(
        asked(fight(timing="off").press(*STOMP)).press("enter", "2", "up", "up", "enter", "3")
    ).screen.battle
    assert whole.over
    for given in range(len(whole.answers) + 1):
        resumed = Battle.resumed(database(), whole.setup, whole.answers[:given], watched=True)
        seat = asked(Seat(BattleScreen(resumed, make_player("attack")), speed="instant"))
        assert "Victory" in seat.text


def test_an_edit_leaves_the_menu_waiting():
    seat = fight().press("enter")
    seat.screen.answer(Edit("variable", "1", 7))
    assert "Attack" in seat.wait(0.1).text


def test_a_menu_asks_for_few_frames():
    seat = fight(speed="normal").wait(2, step=0.5)
    assert 0.01 < max(seat.wait(0.1).app.frame() for _ in range(5)) < math.inf


@pytest.mark.parametrize("troop", ["slugs", "talker", "timed"])
def test_a_monkey_finds_no_crash_and_no_ragged_row(troop):
    dice = random.Random(troop)
    keys = ["enter"] * 6 + ["up", "down", "left", "escape", "2", "4", "r", "pageup", "space", "end", "i", "?"]
    seat = fight(troop, speed="fast")
    for _ in range(150):
        if seat.has_quit:
            seat = fight(troop, speed="fast")
        width, height = seat.app.cells
        match dice.randrange(10):
            case 0:
                seat.resize(*dice.choice([(80, 24), (80, 24), (81, 30), (100, 36), (20, 5)]))
            case 1 | 2:
                gesture = dice.choice(["hover", "click", "wheel_up", "wheel_down"])
                seat.point(gesture, dice.randrange(width), dice.randrange(height))
            case 3 | 4:
                seat.wait(0.6, step=0.3)
            case _:
                seat.press(dice.choice(keys))
        if not seat.has_quit:
            assert {strip.cell_length for strip in seat.screen.picture()} == {seat.app.cells.width}


def test_inspect_shows_what_is_on_screen_while_the_battle_runs_ahead():
    seat = fight(speed="normal")
    battle, cast = seat.screen.battle, seat.screen.conductor.cast
    while [foe.hp for foe in cast.view.troop] == [foe.hp for foe in battle.state.foes]:
        seat.press("enter").wait(0.05)
    shown = [f"{foe.hp}/{foe.mhp}" for foe in cast.view.troop]

    seat.press("i")

    assert [entry.detail for entry in seat.screen.menu.entries[: len(shown)]] == shown


def test_a_log_of_two_rows_runs_an_actions_results_on_after_it():
    seat = fight(speed="normal").press("enter", "2", "1", "1", "3").until("weak spot")
    assert "uses Spark!" in seat.lines[seat.find("weak spot")[1]]


def test_a_battle_that_ends_on_a_wait_says_how_to_go_on():
    duo = load("duo")
    seat = Seat(BattleScreen(Battle(duo, make_setup(duo, "training"), watched=True)), timing="off")
    conductor = seat.screen.conductor
    while not conductor.finished:
        if conductor.desk.window or conductor.message.unread:
            seat.press("enter")
        seat.wait(0.2, step=0.2)
    assert "Continue" in seat.wait(5, step=1).lines[-1]
