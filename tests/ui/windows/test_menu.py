from collections.abc import Sequence

from tests.ui.kit import Seat
from tui_battle.ui.screen import GameScreen
from tui_battle.ui.windows.gauge import gauge
from tui_battle.ui.windows.menu import Entry, Menu
from tui_battle.ui.windows.page import TextWindow


class Showing(GameScreen):
    def __init__(self, window):
        super().__init__()
        self.activate(self.add(window))
        self.picked = []
        window.set_handler("ok", lambda: self.picked.append(window.entry.label))

    def arrange_windows(self, width, height):
        self.active_window.place(0, 0, 40, 6)


class Counted(Sequence):
    def __init__(self, length):
        self.length, self.reads = length, 0

    def __len__(self):
        return self.length

    def __getitem__(self, index):
        self.reads += 1
        return Entry("thing", f"Thing {index}")


def seated(count, **options):
    menu = Menu("Things", Counted(count), **options)
    return Seat(Showing(menu)), menu


def test_the_cursor_wraps_round():
    seat, menu = seated(3)
    assert seat.press("up") and menu.index == 2
    assert seat.press("j") and menu.index == 0


def test_a_grid_moves_both_ways_and_keeps_inside_a_short_last_row():
    seat, menu = seated(5, columns=2)
    assert [seat.press(key) and menu.index for key in ("right", "down", "down", "down")] == [1, 3, 4, 0]


def test_a_long_list_is_read_only_where_it_is_in_sight():
    seat, menu = seated(20_000)
    assert "Thing 19999" in seat.press("end").text
    assert "20000/20000" in seat.text
    assert menu.entries.reads < 50


def test_a_digit_picks_the_entry_that_shows_it():
    seat, _ = seated(100)
    assert "2 Thing 97" in seat.press("end").text
    assert seat.press("2").screen.picked == ["Thing 97"]


def test_a_handler_named_by_the_entry_comes_before_ok():
    seat, menu = seated(2)
    menu.set_handler("thing", lambda: seat.screen.picked.append("by name"))
    assert seat.press("enter").screen.picked == ["by name"]


def test_an_empty_menu_says_so_and_takes_any_key():
    seat, _ = seated(0)
    seat.press("up", "down", "end", "pagedown", "1", "enter")
    assert seat.screen.picked == [] and "Nothing here" in seat.lines[-1]


def test_the_mouse_hovers_scrolls_and_clicks():
    seat, menu = seated(9)
    assert seat.point("hover", *seat.find("Thing 2")) and menu.index == 2
    assert seat.point("wheel_down", 5, 2) and menu.index == 3
    assert seat.click("Thing 1").screen.picked == ["Thing 1"]


def test_a_page_scrolls_to_its_end_and_no_further():
    seat = Seat(Showing(TextWindow("Page", [f"Line {number}" for number in range(9)])))
    assert "Line 4" in seat.press("end", "down", "up").lines[1]


def test_a_gauge_is_empty_only_at_nothing_and_full_only_at_the_top():
    bars = ["".join(text for text, _ in gauge(value, 1000, 3, "good")) for value in (0, 1, 999, 1000)]
    assert bars == ["───", "╸──", "━━╸", "━━━"]
