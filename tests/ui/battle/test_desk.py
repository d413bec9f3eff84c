from msgspec.structs import replace

from tests.ui.battle.arena import asked, battle, database, fight, told
from tests.ui.kit import Seat
from tui_battle.battle.manager import Battle
from tui_battle.battle.protocol.requests import Cancel, Command, Target
from tui_battle.ui.battle.screen import BattleScreen

BOTH_ATTACK = ["enter"] * 5


def test_typed_ahead_keys_land_in_order_with_no_time_between_them():
    seat = fight(speed="normal").press("enter", "down", "enter", "enter", "down", "enter", "3")
    assert seat.screen.battle.answers == [
        Command("fight"),
        Command("skill", "spark"),
        Target("e1"),
        Command("guard"),
    ]


def test_going_back_from_a_target_returns_to_the_list_then_the_actor_then_the_party():
    seat = fight().press("enter", "2", "1")
    desk = seat.screen.conductor.desk
    assert desk.window is desk.enemies
    for window in (desk.skills, desk.actor_command, desk.party_command, desk.party_command):
        assert seat.press("escape") and desk.window is window
    assert seat.screen.battle.answers.count(Cancel()) == 2


def test_a_disabled_entry_says_why_and_is_not_chosen():
    seat = fight("imp").press("2")
    assert "no escaping" in seat.lines[-1]
    assert seat.screen.battle.answers == []


def test_each_hero_starts_on_its_last_choice_and_target():
    seat = asked(fight().press("enter", "2", "1", "2", "3")).press("enter")
    desk = seat.screen.conductor.desk
    labels = [desk.window.entry.label, *(seat.press("enter") and desk.window.entry.label for _ in range(3))]
    assert labels == ["Arts", "Spark", "Slug B", "Guard"]


def test_one_key_repeats_the_last_round_and_then_asks_again():
    seat = asked(fight().press("enter", "1", "2", "3"))
    answers = seat.screen.battle.answers
    first_round = list(answers)
    asked(seat.press("r"))
    assert answers == first_round * 2
    assert "Fight" in seat.text


def test_repeating_moves_on_to_an_enemy_that_still_stands():
    seat = asked(fight().press("enter", "2", "1", "1", "1", "1"))
    asked(seat.press("r"))
    assert seat.screen.battle.answers[-1] == Target("e1")


def test_repeating_stops_at_a_command_that_can_no_longer_be_given():
    seat = asked(fight().press("enter", "4", "1", "1", "4", "1", "1"))
    desk = seat.press("r").screen.conductor.desk
    assert desk.window is desk.actor_command


def test_the_target_window_previews_damage_weakness_and_intent():
    text = fight().press("enter", "2", "1").text
    assert "30 damage · Weak!" in text
    assert "Next: Nip →" in text and "Weak to Fire" in text


def test_a_pack_that_hides_intents_shows_no_previews():
    hiding = replace(database(), system=replace(database().system, show_intents=False))
    seat = asked(Seat(BattleScreen(Battle(hiding, battle().setup, watched=True)), speed="instant"))
    text = seat.press("enter", "2", "1").text
    assert "Weak" not in text and "Nip" not in text


def test_a_move_at_every_foe_points_at_them_all_and_previews_each():
    seat = fight().press("enter", "2", "down")
    assert seat.screen.conductor.desk.aimed_at() == ["e0", "e1"]
    assert "Each: KO 45 · KO 45" in seat.text


def test_the_mouse_picks_entries_and_sprites():
    seat = fight().click("Fight").click("Attack")
    conductor = seat.screen.conductor
    sprite = conductor.stage.locate("e1", conductor.tempo.now)
    cell = sprite.x + sprite.width // 2, sprite.y + sprite.height // 2
    assert seat.point("hover", *cell) and conductor.desk.window.entry.label == "Slug B"
    assert seat.point("click", *cell).screen.battle.answers[-1] == Target("e1")


def test_a_click_on_the_status_window_picks_an_ally():
    seat = fight().press("enter", "4", "1")
    x, y = seat.find("Pim ")
    assert seat.point("click", x, y).screen.battle.answers[-1] == Target("apim")


def test_names_that_look_like_markup_stay_as_written():
    seat = asked(fight("imp").press(*BOTH_ATTACK))
    assert "[b]Imp [/ takes 20 damage." in told(seat)
    assert "1 [b]Imp [/" in seat.press("enter", "enter").text
