"""The same screen under duo and relay."""

import pytest

from tests.ui.battle.arena import PACK, asked, battle, fight, told
from tests.ui.kit import Seat
from tui_battle.battle.players import make_player
from tui_battle.ui.battle.screen import BattleScreen

DUO, RELAY = PACK.with_name("duo"), PACK.with_name("relay")
THUMP = ["2", "1", "1"]
MENUS = {
    "duo": (DUO, []),
    "duo_partner": (DUO, ["right"]),
    "duo_tactics": (DUO, ["5"]),
    "duo_upgrade": (DUO, THUMP),
    "relay": (RELAY, ["4", "1"]),
    "relay_tactics": (RELAY, ["6"]),
    "duo_moves": (DUO, ["2"]),
    "duo_items": (DUO, ["3"]),
    "duo_target": (DUO, ["2", "1"]),
    "relay_skills": (RELAY, ["2"]),
    "relay_receiver": (RELAY, ["4"]),
}


@pytest.mark.parametrize("menu", MENUS)
def test_each_menu_looks_the_same(menu, looks_the_same):
    pack, keys = MENUS[menu]
    looks_the_same(asked(fight("slug", pack).press(*keys)).wait(1, step=1))


def test_an_enemys_blow_connects_as_the_block_window_ends():
    seat = fight("slug", DUO, speed="normal").press("5", "1")
    conductor = seat.screen.conductor
    asked(seat).press("4", "2").until(lambda: conductor.prompting)
    seat.wait(conductor.prompting.prompt.impacts[0] - seat.clock.now - 0.03).press("space")
    assert conductor.stage.is_moving(conductor.tempo.now) and "Blocked!" not in told(seat)
    assert "Blocked!" in told(seat.wait(0.2))


def test_the_status_window_shows_who_can_act_who_is_tired_and_who_is_in_front():
    seat = asked(fight("ogre", RELAY).press(*THUMP))
    ada, bo, cy = (seat.lines[seat.find(f"{name} ")[1]] for name in ("Ada", "Bo", "Cy"))
    assert all(mark in ada for mark in ("○ Ada", "Front", "Tired"))
    assert "▶ Bo" in bo and "● Cy" in cy


def test_a_projectile_is_shown_against_the_hero_it_will_land_on():
    seat = fight("gunner", RELAY, timing="off")
    for _ in range(3):
        asked(seat.press(*THUMP))
    assert "Cy" in seat.lines[seat.find("▼Nip")[1]]
    assert "Gunner's Nip will land where Cy stands!" in told(seat)


def test_defeat_offers_a_change_of_medals_and_a_retry_starts_afresh(looks_the_same):
    screen = BattleScreen(battle("ogre", RELAY, can_retry=True))
    seat = asked(Seat(screen, speed="instant", timing="off", colours="none"))
    while "Retry" not in seat.text:
        asked(seat.press("enter"))
    looks_the_same(seat.wait(1, step=1))
    assert "Defeat" in seat.text and "take off Charm" in seat.press("2").text
    asked(seat.press("1"))
    assert "Defeat" not in seat.text and "HP 10/10" in seat.text


@pytest.mark.parametrize("pack", [DUO, RELAY], ids=["duo", "relay"])
@pytest.mark.parametrize("opening", ["normal", "party", "enemy"])
def test_a_random_player_is_shown_to_the_end(pack, opening):
    played = battle("slug", pack, opening=opening)
    seat = Seat(BattleScreen(played, make_player("random", accuracy=0.5)), speed="fast")
    assert seat.until(lambda: seat.screen.conductor.finished, limit=600, step=0.5) and played.over
