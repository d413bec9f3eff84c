from tests.ui.kit import play
from tui_battle.settings import Settings, load_settings, settings_folder
from tui_battle.ui.modals.calibrate import BEAT_SECONDS
from tui_battle.ui.modals.settings import SETTINGS, SettingsScreen


async def tap_eight_beats(player):
    start = (await player.click("Latency")).clock.now
    for beat, late in enumerate([0.08, 0.07, 0.09, 0.4, 0.08, -0.3, 0.06, 0.1]):
        await player.wait(start + (beat + 0.5) * BEAT_SECONDS + late - player.clock.now, step=9)
        await player.press("space")


def test_every_setting_is_on_the_screen(looks_the_same):
    assert set(SETTINGS) == set(Settings.__struct_fields__)
    looks_the_same(SettingsScreen(), ["down"])


def test_remapping_looks_the_same(looks_the_same):
    looks_the_same(SettingsScreen(), ["end", "enter", "down", "enter"])


def test_measuring_looks_the_same(looks_the_same):
    looks_the_same(SettingsScreen(), tap_eight_beats)


async def test_a_change_is_applied_and_saved_at_once():
    async with play(SettingsScreen()) as player:
        assert (await player.click("ASCII only")).text.isascii()
    assert load_settings()[0].ascii


async def test_a_speed_from_the_command_line_is_not_saved_with_another_change():
    async with play(SettingsScreen(), speed="instant") as player:
        await player.press("down", "left")

    assert load_settings() == (Settings(timing="off"), [])


async def test_the_arrows_beside_a_value_can_be_clicked():
    async with play(SettingsScreen()) as player:
        _, y = player.find("Latency")
        for arrow in "▸▸◂":
            await player.point("click", player.lines[y].index(arrow), y)

        assert player.app.settings.latency_ms == 10


async def test_a_change_that_cannot_be_saved_still_applies_and_says_so():
    settings_folder().parent.mkdir(parents=True, exist_ok=True)
    settings_folder().write_text("a file where the folder should be")
    async with play(SettingsScreen()) as player:
        await player.press("right")

        assert player.app.settings.speed == "fast"
        assert "not saved" in player.text


async def test_a_remapped_key_works_at_once_and_is_saved():
    async with play(SettingsScreen()) as player:
        await player.click("Keys")
        await player.press("down", "enter", "s", "s", "enter", ";", "enter", "a")

    assert load_settings()[0].keys == {"down": ("s",), "left": ("a",)}


async def test_a_fixed_key_is_refused_and_the_usual_keys_can_be_put_back():
    async with play(SettingsScreen()) as player:
        await player.click("Keys")
        assert "Enter always keeps its meaning" in (await player.press("enter", "enter")).text

        await player.press("w")
        await player.click("Put the usual keys back")

        assert player.app.settings.keys == {}


async def test_latency_is_the_median_error_over_eight_beats():
    async with play(SettingsScreen()) as player:
        await tap_eight_beats(player)
        await player.click("Use 80 ms")

        assert load_settings()[0].latency_ms == 80
        assert "80 ms" in player.text
