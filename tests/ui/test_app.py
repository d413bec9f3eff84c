from textual import events

from tests.ui.kit import Seat, SteppedClock
from tui_battle.ui.app import GameApp
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.windows.menu import Entry, Menu


class Asking(GameScreen):
    """Each choice opens another of these, and is noted."""

    overlay = True

    def __init__(self, chosen):
        super().__init__()
        self.menu = self.add(Menu(f"Depth {len(chosen)}", [Entry("ok", "One"), Entry("ok", "Two")]))
        self.menu.set_handler("ok", self.choose)
        self.menu.set_handler("cancel", lambda: self.close("gone"))
        self.activate(self.menu)
        self.chosen, self.pauses = chosen, []

    def choose(self):
        self.chosen.append((self.menu.heading, self.menu.entry.label))
        self.game.open(Asking(self.chosen), self.chosen.append)

    def arrange_windows(self, width, height):
        self.menu.place(20 * self.game.stack.index(self), 0, 20, 4)

    def interrupted(self, seconds):
        self.pauses.append(seconds)


async def test_keys_typed_ahead_reach_each_new_screen_in_order():
    chosen = []
    app = GameApp(Asking(chosen), clock=SteppedClock())
    async with app.run_test() as pilot:
        for key in ("down", "enter", "enter", "escape", "down", "enter"):
            app.post_message(events.Key(key, None))
        await pilot.pause()
        await pilot.pause()
        assert chosen == [("Depth 0", "Two"), ("Depth 1", "One"), "gone", ("Depth 1", "Two")]
        assert app.screen is app.top


def test_an_overlay_shows_the_screen_beneath():
    assert "Depth 0" in Seat(Asking([])).press("enter").lines[0]


def test_closing_the_last_screen_ends_the_game():
    assert Seat(Asking([])).press("escape").has_quit


def test_a_small_terminal_pauses_says_what_it_needs_and_resumes_intact():
    seat = Seat(Asking([])).press("down")
    screen = seat.screen
    assert "It is 79x24, and the game needs 80x24." in seat.resize(79, 24).text
    seat.press("enter", "escape").resize(1, 1).wait(3, step=3).resize(80, 24)
    assert seat.screen is screen and screen.menu.index == 1 and screen.chosen == []
    assert 3 in screen.pauses


def test_hints_name_their_keys_and_can_be_clicked():
    seat = Seat(Asking([]))
    assert "Enter Choose" in seat.lines[-1]
    assert seat.click("Choose").screen.chosen == [("Depth 0", "One")]


async def test_a_decision_waits_for_the_last_save_and_later_keys_keep_their_order():
    chosen, saving = [], True
    app = GameApp(Asking(chosen))
    app.saving = lambda: saving
    async with app.run_test():
        for key in ("down", "enter", "down", "enter"):
            await app.on_event(events.Key(key, None))
        assert (chosen, app.top.menu.entry.label) == ([], "Two")
        saving = False
        await app.show()
        assert chosen == [("Depth 0", "Two"), ("Depth 1", "Two")]
