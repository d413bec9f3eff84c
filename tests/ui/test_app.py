import asyncio
import time

import pytest
from textual.widgets import Input

from tests.ui.battle.arena import battle
from tests.ui.kit import key_event, make_app, play
from tui_battle.ui.app import GameApp
from tui_battle.ui.battle.screen import BattleScreen
from tui_battle.ui.gate import UNASKED
from tui_battle.ui.modals.help import HelpScreen
from tui_battle.ui.modals.pause import PauseScreen
from tui_battle.ui.screen import GameModal, GameScreen
from tui_battle.ui.widgets.hint_bar import HintBar
from tui_battle.ui.widgets.menu import Entry, Menu


class Asking(GameModal):
    """Each choice opens another of these, and is noted."""

    DEFAULT_CSS = "Asking Menu { width: 20; }"

    def __init__(self, chosen):
        super().__init__()
        entries = [Entry("ok", "One"), Entry("ok", "Two")]
        self.depth, self.chosen = len(chosen), chosen
        self.menu = Menu(f"Depth {self.depth}", entries, ok=self.choose, cancel=lambda: self.dismiss("gone"))
        self.menu.styles.offset = 0, -4 * self.depth

    def compose(self):
        yield self.menu
        yield HintBar()

    def choose(self):
        self.chosen.append((self.depth, self.menu.entry.label))
        self.app.push_screen(type(self)(self.chosen), self.chosen.append)


class Rewarding(Asking):
    GUARD = UNASKED


class Typing(GameScreen):
    def compose(self):
        yield Input()


async def test_keys_typed_ahead_reach_each_new_screen_in_order():
    async with play(Asking(chosen := [])) as player:
        await player.burst("down", "enter", "enter", "escape", "down", "enter")
    assert chosen == [(0, "Two"), (1, "One"), "gone", (1, "Two")]


async def test_a_held_key_does_not_choose_on_the_screen_that_it_opened():
    async with play(Asking(chosen := [])) as player:
        await player.hold("enter", 1)
        assert chosen == [(0, "One")]
        await player.wait(0.15, step=1)
        await player.burst("enter")
        assert chosen == [(0, "One"), (1, "One")]


@pytest.mark.parametrize("every", [1 / 30, 0.2])
async def test_a_reward_waits_for_a_pause_in_the_tapping_or_for_another_key(every):
    async with play(Rewarding(chosen := [])) as player:
        await player.hold("enter", 1.4, every)
        assert len(chosen) == 1 and "Let go of the key" in player.lines[-1]
        await player.burst("down", "enter")
        await player.wait(1, step=1)
        await player.burst("enter")
        assert chosen == [(0, "One"), (1, "Two"), (2, "One")]


@pytest.mark.parametrize(("presses", "choices"), [(1, 2), (3, 1)], ids=["a fresh press", "a first repeat"])
async def test_a_held_keys_first_repeat_is_told_from_a_fresh_press_by_what_follows(presses, choices):
    async with play(Rewarding(chosen := [])) as player:
        await player.burst("enter")
        player.clock.now += 0.5
        for _ in range(presses):
            player.send(key_event("enter"))
            player.clock.now += 1 / 30
        await player.settle()
    assert len(chosen) == choices


async def test_a_modal_shows_the_screen_beneath():
    async with play(Asking([])) as player:
        await player.press("enter")
        assert "Depth 0" in player.text and "Depth 1" in player.text


async def test_dismissing_the_first_screen_ends_the_game():
    async with play(Asking([])) as player:
        assert (await player.point("right_click", 0, 0)).has_quit


async def test_a_small_terminal_pauses_says_what_it_needs_and_resumes_intact():
    async with play(screen := Asking([])) as player:
        await player.press("down")
        assert "It is 79x24, and the game needs 80x24." in (await player.resize(79, 24)).text
        await player.press("enter", "escape")
        await player.resize(1, 1)
        await player.resize(80, 24)
        assert player.screen is screen and screen.menu.index == 1 and screen.chosen == []


async def test_a_screen_under_a_modal_follows_resizes_that_were_made_during_the_pause():
    async with play(screen := Asking([])) as player:
        player.app.push_screen(PauseScreen())
        await (await player.settle()).resize(60, 20)
        await player.resize(120, 40)

        assert screen.size == (120, 40) and screen.has_class("-wide")
        assert [strip.cell_length for strip in player.strips] == [120] * 40
        assert player.find("╭─ Depth 0")[0] == 50


def test_a_small_terminal_looks_the_same(looks_the_same):
    looks_the_same(Asking([]), size=(50, 10))


async def test_hints_name_their_keys_and_can_be_clicked():
    async with play(Asking(chosen := [])) as player:
        assert "Enter Choose" in player.lines[-1]
        await player.click("Choose")
    assert chosen == [(0, "One")]


async def test_the_settings_remap_the_bindings():
    async with play(Asking(chosen := []), keys={"down": (",",), "confirm": ("j",)}) as player:
        await player.press("z", ",", "j")
    assert chosen == [(0, "Two")]


async def test_it_is_played_by_textuals_own_pilot_in_a_russian_layout():
    async with make_app(Asking(chosen := [])).run_test() as pilot:
        await pilot.press("о", "Я")
    assert chosen == [(0, "Two")]


async def test_a_field_gets_letters_as_they_were_typed_and_a_paste_in_its_turn():
    async with play(Typing()) as player:
        player.send(key_event("Я"))
        await player.paste("48")
        await player.press("z")
        assert player.screen.query_one(Input).value == "Я48z"


async def test_a_decision_waits_for_the_last_save_but_quitting_does_not():
    saving = True
    app = GameApp(Asking(chosen := []))
    app.saving = lambda: saving
    async with app.run_test() as pilot:
        await pilot.press("down", "enter", "down", "enter")
        assert (chosen, app.screen.menu.entry.label) == ([], "Two")
        saving = False
        while app.gate._arrived.is_set():
            await asyncio.sleep(0.002)
        await app.gate.settle()
        assert chosen == [(0, "Two"), (1, "Two")]
        saving = True
        await pilot.press("1", "ctrl+c")
        assert app.return_code == 0 and len(chosen) == 2


async def test_a_screens_own_stylesheet_is_read_without_parsing_the_others_again(tmp_path, monkeypatch):
    class Styled(Asking):
        CSS_PATH = tmp_path / "styled.tcss"

    Styled.CSS_PATH.write_text("Styled Menu { width: 31; }")
    async with play(Asking([])) as player:
        monkeypatch.delattr(type(player.app.stylesheet), "reparse")
        await player.app.push_screen(Styled([]))
        assert (await player.settle()).screen.menu.region.width == 31


async def test_ending_just_as_a_screen_opens_is_no_crash():
    async with play(Asking([])) as player:
        player.app.push_screen(screen := BattleScreen(battle()))
        player.app.exit()
        while not screen.is_ready:
            await asyncio.sleep(0)
        player.app.frame()
    assert player.app.return_code == 0


async def test_text_that_is_too_long_names_the_key_that_scrolls_it():
    async with play(HelpScreen("Long", ["Words"] * 40), keys={"page_down": ("n",)}) as player:
        assert "N ▼" in player.text


async def test_a_key_is_not_kept_waiting_by_frames_that_take_all_the_time():
    class Busy(Asking):
        frames = 0

        def advance(self, now):
            time.sleep(0.02)
            self.frames += 1
            self.menu.refresh()
            return now

        def on_menu_highlighted(self):
            answered.set_result(self.frames)

    answered, app = asyncio.Future(), GameApp(screen := Busy([]))
    async with app.run_test():
        while screen.frames < 3:
            await asyncio.sleep(0)
        before = screen.frames
        app.post_message(key_event("down"))
        assert await answered - before <= 3
        while screen.frames < before + 6:  # and the frames go on
            await asyncio.sleep(0)
