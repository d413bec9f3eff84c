import pytest

from tests.ui.kit import Seat
from tui_battle.settings import Settings, load_settings, settings_folder
from tui_battle.ui.menus.calibration import BEAT_SECONDS
from tui_battle.ui.menus.settings import SETTINGS, SettingsScreen


@pytest.fixture
def seat():
    return Seat(SettingsScreen())


def test_every_setting_is_on_the_screen(seat, looks_the_same):
    assert set(SETTINGS) == set(Settings.__struct_fields__)
    looks_the_same(seat.press("down"))


def test_a_change_is_applied_and_saved_at_once(seat):
    seat.click("ASCII only")

    assert seat.text.isascii()
    assert load_settings()[0].ascii


def test_a_speed_from_the_command_line_is_not_saved_with_another_change():
    Seat(SettingsScreen(), speed="instant").press("down", "left")

    assert load_settings() == (Settings(timing="off"), [])


def test_the_arrows_beside_a_value_can_be_clicked(seat):
    _, y = seat.find("Latency")
    right, left = seat.lines[y].index("▸"), seat.lines[y].index("◂")

    seat.point("click", right, y).point("click", right, y).point("click", left, y)

    assert seat.app.settings.latency_ms == 10


def test_a_change_that_cannot_be_saved_still_applies_and_says_so(seat):
    settings_folder().parent.mkdir(parents=True, exist_ok=True)
    settings_folder().write_text("a file where the folder should be")

    seat.press("right")

    assert seat.app.settings.speed == "fast"
    assert "not saved" in seat.text


def test_a_remapped_key_works_at_once_and_is_saved(seat, looks_the_same):
    seat.click("Keys").press("down", "enter")
    looks_the_same(seat)

    seat.press("s", "s", "enter", "a")

    assert load_settings()[0].keys == {"down": ("s",), "left": ("a",)}


def test_a_fixed_key_is_refused_and_the_usual_keys_can_be_put_back(seat):
    seat.click("Keys").press("enter", "enter")
    assert "Enter always keeps its meaning" in seat.text

    seat.press("w").click("Put the usual keys back")

    assert seat.app.settings.keys == {}


def test_latency_is_the_median_error_over_eight_beats(seat, looks_the_same):
    seat.click("Latency")
    start = seat.clock.now
    for beat, late in enumerate([0.08, 0.07, 0.09, 0.4, 0.08, -0.3, 0.06, 0.1]):
        seat.wait(start + (beat + 0.5) * BEAT_SECONDS + late - seat.clock.now, step=1).press("space")
    looks_the_same(seat)

    seat.click("Use 80 ms")

    assert load_settings()[0].latency_ms == 80
    assert "80 ms" in seat.text
